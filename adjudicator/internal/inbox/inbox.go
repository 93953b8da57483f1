// Package inbox works through the host's mailbox. It tries each mail until its one
// commit is made. The mails of one game are handled in order, and different games
// side by side, so that no game waits for another. It does not read what a mail says; its caller does.
package inbox

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"time"

	"adjutant/adjudicator/internal/monitor"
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

// Settings say which mailbox is read, and for whom.
type Settings struct {
	Address string
	Account mailer.Account
	Poll    time.Duration
	Junk    string // the folder to read besides INBOX: the server's own for spam if empty, and none if "off"

	Store *store.Store
	Spool string // the folder in which mail waits for its game's earlier mail
	// Write runs each step that changes the store.
	Write func(step string, change func() error) error
	Log   *slog.Logger
	Stats *monitor.Stats

	// Admit returns a mail's game, and the work that commits its mark.
	// The work is tried until it succeeds, so it may fail only if nothing can be saved.
	Admit func(Mail) (game string, work func() error)
	// CaughtUp is called at every poll, once all the mail has been handled.
	CaughtUp func() error
}

// A Mail is one that has yet to be finished.
type Mail struct {
	mailer.Arrival
	// Poison is set if work on the mail has begun so often without finishing that it may be what crashes the daemon.
	Poison bool
	// Glance is set if only the mail's game is wanted, and only if its header shows that for certain. There is no work then.
	Glance bool
	// Mark returns the mark that finishes the mail. Call it just before the commit.
	Mark func() store.Mark
}

// A Reader reads INBOX and the folder for spam.
type Reader struct {
	Settings
	Folders []*Folder // INBOX first
}

// New returns a reader that has yet to connect.
func New(s Settings) *Reader {
	r := &Reader{Settings: s}
	r.Folders = []*Folder{newFolder(&r.Settings, "INBOX")}
	if s.Junk != "off" {
		r.Folders = append(r.Folders, newFolder(&r.Settings, cmp.Or(s.Junk, mailer.Junk)))
	}
	return r
}

// Run reads until the context ends, and finishes what it has begun.
func (r *Reader) Run(ctx context.Context) {
	r.clearSpool()
	var watchers sync.WaitGroup
	defer watchers.Wait()
	for _, f := range r.Folders {
		watchers.Go(func() {
			defer f.Wait()
			_ = mailer.Inbox{ // It ends only with the context.
				Account: r.Account, Folder: f.name, Poll: r.Poll, Log: r.Log, Resume: f.Resume, Since: r.oldestToRead, Looks: f.looks,
				Handle: func(a mailer.Arrival) error { return f.Handle(ctx, a) },
			}.Watch(ctx)
		})
	}
	r.keepReading(ctx)
}

// CatchUp returns once all the mail that has come by now has been fetched, or the context has ended.
// It returns what is still to be handled of that mail, in each folder.
func (r *Reader) CatchUp(ctx context.Context) (unfinished []Backlog) {
	for _, f := range r.Folders {
		unfinished = append(unfinished, f.look(ctx))
	}
	return unfinished
}

// finishAll returns once all the mail that has come by now has been handled, and
// reports whether that was before the context ended.
func (r *Reader) finishAll(ctx context.Context) bool {
	for _, backlog := range r.CatchUp(ctx) {
		for _, done := range backlog {
			<-done
		}
	}
	return ctx.Err() == nil
}

// keepReading notes, at every poll, up to when the mailbox has been read.
func (r *Reader) keepReading(ctx context.Context) {
	var noted time.Time
	for began := time.Now(); r.finishAll(ctx); began = time.Now() {
		r.Stats.Read.Store(began.Unix())
		err := r.CaughtUp()
		if err == nil && began.Sub(noted) > noteEvery {
			noted = began
			note := map[string][]byte{readNote: []byte(began.Format(time.RFC3339))}
			err = r.Write("note", func() error { return r.Store.Commit(store.Change{Notes: note}) })
		}
		if err != nil {
			r.Log.Error("cannot note that the mailbox has been read", "error", err)
		}
		sleep(ctx, cmp.Or(r.Poll, time.Minute))
	}
}

// oldestToRead is the time before which mail is left unread in a folder that the
// database does not know: a mailbox with years of old mail, or one that has been rebuilt.
func (r *Reader) oldestToRead() time.Time {
	var read time.Time
	if note, err := r.Store.Note(readNote); err != nil || read.UnmarshalText(note) != nil {
		read = time.Now()
	}
	return read.Add(-oldMail)
}

// sleep reports whether the time passed before the context ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
