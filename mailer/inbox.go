package mailer

import (
	"cmp"
	"context"
	"log/slog"
	"time"
)

const (
	minRetryDelay = 250 * time.Millisecond
	maxRetryDelay = 2 * time.Minute
)

// Junk is the [Inbox.Folder] that stands for whichever the server puts spam in.
const Junk = `\Junk`

// An Inbox watches one folder over IMAP. It opens the folder read-only, so it
// never marks, moves or deletes a mail; the caller remembers what is done.
type Inbox struct {
	Account Account
	// Folder is INBOX, if empty. Any other counts as empty until it exists.
	Folder string
	// Poll is the longest time between looks for mail: a minute, if zero. A
	// server that offers IDLE announces mail sooner.
	Poll time.Duration
	Log  *slog.Logger // optional

	// Resume is asked, on every connection, for the UID up to which all mail is
	// done. UIDs hold only under one UIDVALIDITY: for a value that it has not
	// met the caller answers 0, and must know repeats by their content.
	Resume func(validity uint32) (after uint32, err error)
	// Since, if set, is asked when Resume answers 0. Mail that is in the folder
	// already, and came before that time, is never fetched.
	Since func() time.Time
	// Handle is given each later mail, one at a time and in the order of their
	// UIDs, but for one that the server has withheld. After an error the inbox
	// waits, connects anew and asks Resume again.
	Handle func(Arrival) error

	// Looks, if set, asks for a look at the mailbox. Each function received from
	// it is called, between calls to Handle, once all the mail that had come by
	// then has been handed over, however many connections that takes.
	Looks <-chan func()
}

// An Arrival is a mail as it lies in the mailbox.
type Arrival struct {
	Validity, UID uint32
	Received      time.Time // when the server took it, whatever its Date says
	Raw           []byte
	// Refused is set for a mail that cannot be fetched, and is a sentence for
	// its sender. Raw then holds at most the header.
	Refused error
	// Withheld is the lowest UID that the server has listed but not yet served,
	// or 0. Resume must not answer with it or anything higher.
	Withheld uint32
}

// Watch hands over mail until the context ends, and then returns its error.
// It outlasts every failure, connecting again after longer and longer waits.
func (in Inbox) Watch(ctx context.Context) error {
	in.Folder, in.Poll = cmp.Or(in.Folder, inboxName), cmp.Or(in.Poll, time.Minute)
	in.Log = cmp.Or(in.Log, slog.New(slog.DiscardHandler))
	w := &watcher{Inbox: in, retry: minRetryDelay, withheld: withheld{poll: in.Poll}}
	for {
		err := w.runConnection(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		w.Log.Warn("cannot read the mailbox", "folder", w.Folder, "error", err, "retry", w.retry)
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(w.retry):
		}
		w.retry = min(2*w.retry, maxRetryDelay)
	}
}

// Check logs in, and returns the name of the folder that Watch would read, or
// "" if the server has no such folder.
func (in Inbox) Check(ctx context.Context) (folder string, err error) {
	box, err := openMailbox(ctx, in.Account)
	if err == nil {
		defer box.close()
		err = box.open(ctx, cmp.Or(in.Folder, inboxName))
	}
	if err != nil {
		return "", in.Account.explain("IMAP", err)
	}
	return box.folder, nil
}
