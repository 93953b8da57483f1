package mailer

import (
	"context"
	"fmt"
	"time"
)

// A watcher holds the state that an inbox keeps from one connection to the next.
type watcher struct {
	Inbox
	retry       time.Duration
	pendingLook func() // the function from Looks that has not been called yet
	withheld    withheld
}

// runConnection connects, and then handles mail until the connection fails.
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

// fetchNew passes to Handle the new mails in the folder, and any withheld mails that are due for another try.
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
	box.since = time.Time{} // From now on, mail that is put in the folder is read whatever its date.
	return nil
}

// fetch returns a whole mail, or only its header if the mail is too large or the server never serves it.
func (w *watcher) fetch(ctx context.Context, box *mailbox, mail *listing) ([]byte, error) {
	switch {
	case w.withheld.shouldGiveUp(mail.UID):
		w.Log.Error("the server lists a mail that it never serves; giving up on it", "folder", box.folder, "uid", mail.UID)
		mail.Refused = errWithheld
		header, _ := box.fetch(ctx, mail.UID, true) // If this fails too, the sender cannot be told.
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

// wait returns when there may be new mail, or when the caller asks for a check through Looks.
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
