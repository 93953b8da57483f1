package inbox

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"adjutant/mailer"
)

// spooled matches the files in which mails wait for their turn.
const spooled = "waiting-*.eml"

// queue has a mail that is not begun wait for its turn in a file, so that any number may wait while later mail is fetched.
// The file need not outlast the daemon, because the mail is still in the mailbox.
func (f *Folder) queue(ctx context.Context, a mailer.Arrival, game string) error {
	file, err := os.CreateTemp(f.Spool, spooled)
	if err != nil {
		return fmt.Errorf("cannot keep a mail that waits for its game: %w", err)
	}
	size, err := file.Write(a.Raw)
	if err = errors.Join(err, file.Close()); err != nil {
		return fmt.Errorf("cannot keep a mail that waits for its game: %w", errors.Join(err, os.Remove(file.Name())))
	}
	a.Raw = nil
	f.start(a, game, func() bool {
		defer os.Remove(file.Name())
		defer f.takeSlot(size)()
		load := func() (err error) {
			a.Raw, err = os.ReadFile(file.Name())
			return err
		}
		// A daemon that is stopping leaves its queues for the next start.
		return ctx.Err() == nil && f.retryUntilSaved(ctx, load) && f.takeUp(ctx, a)
	})
	return nil
}

// postpone takes back the beginning of a mail that is to wait, since no crash in the meantime is its fault.
func (f *Folder) postpone(a mailer.Arrival) error {
	return f.Write("postpone", func() error { return f.Store.Postpone(f.mailbox(a.Validity), a.UID) })
}

// takeUp begins a mail whose turn has come, and does its work.
func (f *Folder) takeUp(ctx context.Context, a mailer.Arrival) (saved bool) {
	var work func() error
	return f.retryUntilSaved(ctx, func() error {
		if work == nil {
			before, done, err := f.begin(a)
			if done || err != nil {
				return err
			}
			_, work = f.admit(a, before)
		}
		return work()
	})
}

// clearSpool removes the files that a killed daemon has left.
func (s *Settings) clearSpool() {
	names, _ := fs.Glob(os.DirFS(s.Spool), spooled) // The pattern is valid, so there is no error.
	for _, name := range names {
		if err := os.Remove(filepath.Join(s.Spool, name)); err != nil {
			s.Log.Warn("cannot remove a file", "error", err)
		}
	}
}
