package inbox

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"adjutant/mailer"
	"adjutant/store"
)

const (
	// mostAttempts is how often a mail may be begun before it is Poison.
	mostAttempts = 3
	// largeMail is a size that only attachments reach.
	largeMail = 4 << 20
	// diskRetry is the longest wait before a commit that failed is tried again.
	diskRetry = time.Minute
)

// A Folder hands the mail that arrives in one IMAP folder to its games. Its methods are for the one goroutine that watches it.
type Folder struct {
	*Settings
	name    string
	looks   chan func()
	slots   chan struct{}
	working sync.WaitGroup
	// stalled is set when the daemon stops with a mail unsaved. No later mail may then be handled before it.
	stalled atomic.Bool

	mu      sync.Mutex
	newest  uint32
	running map[uint32]bool
	tails   map[string]chan struct{} // closed when the game's newest mail is done
}

func newFolder(s *Settings, name string) *Folder {
	return &Folder{
		Settings: s, name: name, looks: make(chan func()), slots: make(chan struct{}, 2*runtime.GOMAXPROCS(0)),
		running: map[uint32]bool{}, tails: map[string]chan struct{}{},
	}
}

// mailbox is the name under which the folder's progress is stored.
func (f *Folder) mailbox(validity uint32) string {
	return fmt.Sprintf("%s/%s/%d", f.Address, f.name, validity)
}

// Wait returns when no mail is being handled.
func (f *Folder) Wait() { f.working.Wait() }

// Resume is as in [mailer.Inbox].
func (f *Folder) Resume(validity uint32) (uint32, error) {
	f.Wait()
	f.mu.Lock()
	f.newest = 0 // It may be of another UIDVALIDITY.
	f.mu.Unlock()
	return f.Store.LowWater(f.mailbox(validity))
}

// Handle starts the work on a mail, unless it is done already.
func (f *Folder) Handle(ctx context.Context, a mailer.Arrival) error {
	select {
	case f.slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	var before int
	var done bool
	err := f.Write("begin", func() (err error) {
		before, done, err = f.Store.Begin(f.mailbox(a.Validity), a.UID)
		return err
	})
	if done || err != nil {
		<-f.slots
		return err
	}
	f.Stats.Received.Add(1)
	f.Log.Info("mail fetched", "folder", f.name, "uid", a.UID, "bytes", len(a.Raw))
	if before > 0 || len(a.Raw) > largeMail {
		// A mail that may have crashed the daemon runs alone, so that no other is blamed
		// with it. A large one does too, so that two are never in memory together.
		f.Wait()
		defer f.Wait()
	}
	game, work := f.Admit(Mail{Arrival: a, Poison: before >= mostAttempts, Mark: func() store.Mark { return f.markOf(a) }})
	f.start(ctx, a.UID, game, work)
	return nil
}

// start runs a mail's work once the game's earlier mails are done. The work is
// tried until it is saved or the daemon stops.
func (f *Folder) start(ctx context.Context, uid uint32, game string, work func() error) {
	done := make(chan struct{})
	f.mu.Lock()
	earlier := f.tails[game]
	f.newest, f.running[uid], f.tails[game] = max(f.newest, uid), true, done
	f.mu.Unlock()
	f.working.Go(func() {
		if earlier != nil {
			<-earlier
		}
		saved := f.retryUntilSaved(ctx, work)
		f.mu.Lock()
		if saved {
			delete(f.running, uid)
		}
		if f.tails[game] == done {
			delete(f.tails, game)
		}
		f.mu.Unlock()
		close(done)
		<-f.slots
	})
}

func (f *Folder) retryUntilSaved(ctx context.Context, work func() error) (saved bool) {
	for wait := 100 * time.Millisecond; !f.stalled.Load(); wait = min(2*wait, diskRetry) {
		err := work()
		if err == nil {
			return true
		}
		f.Log.Error("a mail waits", "error", err, "retry", wait)
		if !sleep(ctx, wait) {
			f.stalled.Store(true)
		}
	}
	return false
}

// markOf returns the mark that finishes a mail, with the UID up to which all mail is then done.
func (f *Folder) markOf(a mailer.Arrival) store.Mark {
	f.mu.Lock()
	defer f.mu.Unlock()
	low := f.newest
	if a.Withheld > 0 {
		low = min(low, a.Withheld-1)
	}
	for uid := range f.running {
		if uid != a.UID {
			low = min(low, uid-1)
		}
	}
	return store.Mark{Mailbox: f.mailbox(a.Validity), UID: a.UID, Low: low}
}

// catchUp returns once the folder's mail has been handled or the context ends. Any goroutine may call it.
func (f *Folder) catchUp(ctx context.Context) {
	done := make(chan struct{})
	looked := func() {
		if f.Wait(); !f.stalled.Load() {
			close(done)
		}
	}
	select {
	case f.looks <- looked:
	case <-ctx.Done():
	}
	select {
	case <-done:
	case <-ctx.Done():
	}
}
