package adjudicator

import (
	"cmp"
	"context"
	"sync"
	"time"

	"adjutant/mailer"
	"adjutant/store"
)

const (
	// readNote holds a time by which all the mail in the mailbox had been handled.
	readNote = "read"
	// noteEvery is how often that is brought up to date.
	noteEvery = time.Hour
	// oldMail is how much older than that a mail must be to be left unread. It
	// allows for the server's clock, and for a host who writes before the first start.
	oldMail = 24 * time.Hour
)

// watch reads INBOX and the folder for spam until the context ends, and finishes what it has begun.
func (d *desk) watch(ctx context.Context, inbox mailer.Inbox) {
	folders := []string{"INBOX"}
	if d.Junk != "off" {
		folders = append(folders, cmp.Or(d.Junk, mailer.Junk))
	}
	var watchers sync.WaitGroup
	defer watchers.Wait()
	var looks []chan chan struct{}
	for _, folder := range folders {
		t, own, look := d.newIntake(ctx), inbox, make(chan chan struct{})
		t.folder, looks = folder, append(looks, look)
		own.Folder, own.Log, own.Resume, own.Since, own.Handle = folder, d.Log, t.resume, d.horizon, t.handle
		own.Looks, own.Looked = look, func(done chan struct{}) {
			t.working.Wait()
			if !t.stalled.Load() {
				close(done)
			}
		}
		watchers.Go(func() {
			defer t.working.Wait()
			_ = own.Watch(ctx) // It ends only with the context.
		})
	}
	watchers.Go(func() { d.keepReading(ctx, cmp.Or(inbox.Poll, time.Minute)) })
	d.shareLooks(ctx, looks)
}

// shareLooks answers each of the desk's looks once every folder has had one.
func (d *desk) shareLooks(ctx context.Context, folders []chan chan struct{}) {
	for {
		select {
		case <-ctx.Done():
			return
		case done := <-d.looks:
			for _, folder := range folders {
				if !look(ctx, folder) {
					return
				}
			}
			close(done)
		}
	}
}

// look asks for a look at the mail, and reports whether that was over before the context ended.
func look(ctx context.Context, looks chan<- chan struct{}) bool {
	done := make(chan struct{})
	select {
	case looks <- done:
	case <-ctx.Done():
	}
	select {
	case <-done:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// keepReading notes, at every poll, up to when the mailbox has been read.
func (d *desk) keepReading(ctx context.Context, poll time.Duration) {
	var noted time.Time
	for began := time.Now(); look(ctx, d.looks); began = time.Now() {
		d.signs.Read.Store(began.Unix())
		err := d.announceRestored()
		if err == nil && began.Sub(noted) > noteEvery {
			noted = began
			err = d.commit(store.Change{Notes: map[string][]byte{readNote: []byte(began.Format(time.RFC3339))}})
		}
		if err != nil {
			d.Log.Error("cannot note that the mailbox has been read", "error", err)
		}
		sleep(ctx, poll)
	}
}

// horizon is the time before which mail is left unread in a folder that the
// database does not know: a mailbox with years of old mail, or one that has been rebuilt.
func (d *desk) horizon() time.Time {
	var read time.Time
	if note, err := d.store.Note(readNote); err != nil || read.UnmarshalText(note) != nil {
		read = time.Now()
	}
	return read.Add(-oldMail)
}
