package mailer

import (
	"context"
	"fmt"
	"time"
)

// A watcher is what an inbox remembers from one connection to the next.
type watcher struct {
	Inbox
	retry       time.Duration
	pendingLook func() // the look that is under way
	withheld    withheld
}

// runConnection serves one connection until it fails.
func (w *watcher) runConnection(ctx context.Context) error {
	box, err := openMailbox(ctx, w.Account)
	if err != nil {
		return w.Account.explain("IMAP", err)
	}
	defer box.close()
	for {
		if box.folder == "" {
			if err := w.open(ctx, box); err != nil {
				return err
			}
		}
		if box.folder != "" {
			if err := w.fetchNew(ctx, box); err != nil {
				return err
			}
		}
		if w.pendingLook != nil && w.withheld.lowest(0) == 0 {
			w.pendingLook()
			w.pendingLook = nil
		}
		if err := w.wait(ctx, box); err != nil {
			return w.Account.explain("IMAP", err)
		}
		w.retry = minRetryDelay
	}
}

// open opens the folder, if there is one, and finds where to begin in it.
func (w *watcher) open(ctx context.Context, box *mailbox) (err error) {
	if err := box.open(ctx, w.Folder); err != nil {
		return w.Account.explain("IMAP", err)
	}
	if box.folder == "" {
		return nil
	}
	if box.after, err = w.Resume(box.validity); err != nil {
		return err
	}
	if box.after == 0 && w.Since != nil {
		box.since = w.Since()
	}
	w.Log.Info("watching the mailbox", "server", w.Account.Server, "user", w.Account.User, "folder", box.folder, "idle", box.canIdle)
	return nil
}

// fetchNew hands over what is new in the folder, and what was withheld before.
func (w *watcher) fetchNew(ctx context.Context, box *mailbox) error {
	from := box.after
	if lowest := w.withheld.lowest(0); lowest > 0 {
		from = min(from, lowest-1)
	}
	listed, err := box.list(ctx, from)
	if err != nil {
		return w.Account.explain("IMAP", err)
	}
	w.withheld.keepListed(box.validity, listed)
	for _, mail := range listed {
		isNew := mail.UID > box.after && !mail.Received.Before(box.since)
		if box.after = max(box.after, mail.UID); !w.withheld.shouldFetch(mail.UID, isNew) {
			continue
		}
		if mail.Raw, err = w.fetch(ctx, box, &mail); err != nil {
			return w.Account.explain("IMAP", err)
		}
		mail.Withheld = w.withheld.lowest(mail.UID)
		if err := w.Handle(mail.Arrival); err != nil {
			return err
		}
		w.withheld.forget(mail.UID)
	}
	w.withheld.endRound()
	box.since = time.Time{} // Whatever is put in the folder from now on is meant to be read.
	return nil
}

// fetch gets as much of a mail as is to be had.
func (w *watcher) fetch(ctx context.Context, box *mailbox, mail *listing) ([]byte, error) {
	switch {
	case w.withheld.shouldGiveUp(mail.UID):
		w.Log.Error("the server lists a mail that it never serves; giving up on it", "folder", box.folder, "uid", mail.UID)
		mail.Refused = errWithheld
		header, _ := box.fetch(ctx, mail.UID, true) // With no header there is nobody to tell.
		return header, ctx.Err()
	case mail.size > maxSize:
		mail.Refused = errTooLarge
	}
	raw, err := box.fetch(ctx, mail.UID, mail.Refused != nil)
	if err == nil && len(raw) == 0 && mail.size > 0 {
		err = fmt.Errorf("mail %d came without its text", mail.UID)
	}
	if err != nil {
		w.withheld.recordFailure(mail.UID)
	}
	return raw, err
}

// wait returns when there may be new mail, or a look is asked for.
func (w *watcher) wait(ctx context.Context, box *mailbox) error {
	looks := w.Looks
	if w.pendingLook != nil {
		looks = nil
	}
	look, err := box.wait(ctx, w.Poll, looks)
	if look != nil {
		w.pendingLook = look
	}
	return err
}
