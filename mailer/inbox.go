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

// Junk is the value of [Inbox.Folder] that means the server's spam folder, whatever its name is.
const Junk = `\Junk`

// An Inbox watches one folder over IMAP. It opens the folder read-only, so it never marks, moves or deletes a mail. The
// caller keeps track of which mails it has handled.
type Inbox struct {
	Account Account
	// Folder defaults to INBOX. Any other folder is treated as empty until it exists.
	Folder string
	// Poll is the longest time between checks for new mail. Zero means a minute. A server that offers IDLE announces
	// mail sooner.
	Poll time.Duration
	Log  *slog.Logger // optional

	// Resume is called on every connection, and returns the UID up to which all mail has been handled. UIDs are valid
	// only under one UIDVALIDITY. For a value that it has not seen, the caller returns 0 and must then recognize
	// repeated mails by their content.
	Resume func(validity uint32) (after uint32, err error)
	// Since, if set, is called when Resume returns 0. Mail that is already in the folder, and that arrived before the
	// returned time, is never fetched.
	Since func() time.Time
	// Handle is called with each later mail, one at a time and in UID order, except that a mail which the server failed
	// to serve may come late. After an error the inbox waits, reconnects and calls Resume again.
	Handle func(Arrival) error

	// Looks, if set, lets the caller ask for an immediate check of the mailbox. Each function received from it is
	// called, between calls to Handle, once all the mail that had arrived by then has been handled. That may take
	// several connections.
	Looks <-chan func()
}

// An Arrival is a raw mail, with what the IMAP server knows about it.
type Arrival struct {
	Validity, UID uint32
	Received      time.Time // when the server received it, whatever its Date header says
	Raw           []byte
	// Refused is set for a mail that cannot be fetched, and is a sentence for
	// its sender. Raw then holds at most the header.
	Refused error
	// Withheld is the lowest UID that the server has listed but has so far failed to serve, or 0. Resume must return a
	// UID below it.
	Withheld uint32
}

// Watch passes mail to Handle until the context ends, and then returns the context's error. After any failure it
// reconnects, with exponential backoff.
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
