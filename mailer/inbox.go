package mailer

import (
	"cmp"
	"context"
	"log/slog"
	"time"
)

const (
	firstRetry = 250 * time.Millisecond
	lastRetry  = 2 * time.Minute
)

// An Inbox watches a mailbox over IMAP. It opens the mailbox read-only, so it
// never marks, moves or deletes a mail; the caller remembers what is done.
type Inbox struct {
	Account Account
	// Poll is the longest time between looks for mail: a minute, if zero. A
	// server that offers IDLE announces mail sooner.
	Poll time.Duration
	Log  *slog.Logger // optional

	// Resume is asked, on every connection, for the UID up to which all mail is
	// done. UIDs hold only under one UIDVALIDITY: for a value that it has not
	// met the caller answers 0, and must know repeats by their content.
	Resume func(validity uint32) (after uint32, err error)
	// Handle is given each later mail, one at a time and in the order of their
	// UIDs. After an error the inbox waits, connects anew and asks Resume again.
	Handle func(Arrival) error

	// Looks, if set, asks for a look at the mailbox. For each channel received
	// from it, Looked is called once all the mail that had come by then has
	// been handed over, however many connections that takes.
	Looks  <-chan chan struct{}
	Looked func(chan struct{})
	asked  chan struct{} // the look that is under way
}

// An Arrival is a mail as it lies in the mailbox.
type Arrival struct {
	Validity, UID uint32
	Received      time.Time // when the server took it, whatever its Date says
	Raw           []byte
	// Refused is set for a mail too large to fetch, and is a sentence for its
	// sender. Raw then holds only the header.
	Refused error
}

// Watch hands over mail until the context ends, and then returns its error.
// It outlasts every failure, connecting again after longer and longer waits.
func (in Inbox) Watch(ctx context.Context) error {
	log := cmp.Or(in.Log, slog.New(slog.DiscardHandler))
	wait := firstRetry
	for {
		err := in.follow(ctx, log, func() { wait = firstRetry })
		if ctx.Err() != nil {
			return ctx.Err()
		}
		log.Warn("cannot read the mailbox", "error", err, "retry", wait)
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
		wait = min(2*wait, lastRetry)
	}
}

// follow serves one connection until it fails, calling healthy after each
// whole round of looking and waiting.
func (in *Inbox) follow(ctx context.Context, log *slog.Logger, healthy func()) error {
	box, err := openMailbox(ctx, in.Account)
	if err != nil {
		return in.Account.explain("IMAP", err)
	}
	defer box.close()
	after, err := in.Resume(box.validity)
	if err != nil {
		return err
	}
	log.Info("watching the mailbox", "server", in.Account.Server, "user", in.Account.User, "idle", box.canIdle)
	for {
		entries, err := box.list(ctx, after)
		if err != nil {
			return in.Account.explain("IMAP", err)
		}
		for _, entry := range entries {
			arrival, found, err := box.fetch(ctx, entry)
			if err != nil {
				return in.Account.explain("IMAP", err)
			}
			if found {
				if err := in.Handle(arrival); err != nil {
					return err
				}
			}
			after = uint32(entry.UID)
		}
		if in.asked != nil {
			in.Looked(in.asked)
		}
		if in.asked, err = box.wait(ctx, cmp.Or(in.Poll, time.Minute), in.Looks); err != nil {
			return in.Account.explain("IMAP", err)
		}
		healthy()
	}
}
