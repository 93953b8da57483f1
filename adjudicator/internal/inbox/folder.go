package inbox

import (
	"context"
	"fmt"
	"maps"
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
	// fewestSlots is how many games are worked on at once, however few the cores. So a few slow games leave room for the rest.
	fewestSlots = 8
	// diskRetry is the longest wait before a commit that failed is tried again.
	diskRetry = time.Minute
)

// A Folder hands the mail that arrives in one IMAP folder to its games. Its methods are for the one goroutine that watches it.
type Folder struct {
	*Settings
	name    string
	looks   chan func()
	slots   chan struct{} // each mail at work holds one, so a game never has two
	large   chan struct{} // held by the one large mail at work, to bound the memory
	working sync.WaitGroup
	// stalled is set when the daemon stops with a mail unsaved. No later mail may then be handled before it.
	stalled atomic.Bool

	mu       sync.Mutex
	validity uint32
	newest   uint32
	withheld uint32          // as in the mail that was fetched last
	running  map[uint32]bool // the mails that are at work or wait for it
	tails    Backlog
}

// A Backlog has a channel for each game that has unfinished mail. It is closed when the newest of those mails is done.
// Mail that is for no one game is under the empty name.
type Backlog = map[string]chan struct{}

func newFolder(s *Settings, name string) *Folder {
	return &Folder{
		Settings: s, name: name, looks: make(chan func()),
		slots: make(chan struct{}, max(fewestSlots, 2*runtime.GOMAXPROCS(0))), large: make(chan struct{}, 1),
		running: map[uint32]bool{}, tails: Backlog{},
	}
}

// mailbox is the name under which the folder's progress is stored.
func (f *Folder) mailbox(validity uint32) string {
	return fmt.Sprintf("%s/%s/%d", f.Address, f.name, validity)
}

// Wait returns when no mail is being handled.
func (f *Folder) Wait() { f.working.Wait() }

// Resume is as in [mailer.Inbox]. The mails of an earlier connection go on, unless their UIDs have lost their meaning.
func (f *Folder) Resume(validity uint32) (uint32, error) {
	if validity != f.validity {
		f.Wait()
		f.mu.Lock()
		f.validity, f.newest = validity, 0
		f.mu.Unlock()
	}
	return f.Store.LowWater(f.mailbox(validity))
}

// Handle starts the work on a mail, or queues it behind its game's earlier mails, unless it is known already.
// It waits only while every slot is taken.
func (f *Folder) Handle(ctx context.Context, a mailer.Arrival) error {
	f.mu.Lock()
	known := f.running[a.UID]
	f.mu.Unlock()
	if known {
		return nil
	}
	if game, _ := f.Admit(Mail{Arrival: a, Glance: true}); game != "" && f.mustWait(ctx, a, game) {
		f.noteFetched(a)
		return f.queue(ctx, a, game)
	}
	before, done, err := f.begin(a)
	if done || err != nil {
		return err
	}
	f.noteFetched(a)
	if before >= mostAttempts-1 {
		return f.handleAlone(ctx, a)
	}
	game, work := f.admit(a, before)
	if f.mustWait(ctx, a, game) {
		if err := f.postpone(a); err != nil {
			return err
		}
		return f.queue(ctx, a, game)
	}
	release := f.takeSlot(len(a.Raw))
	f.start(a, game, func() bool {
		defer release()
		return f.retryUntilSaved(ctx, work)
	})
	return nil
}

func (f *Folder) noteFetched(a mailer.Arrival) {
	f.Stats.Received.Add(1)
	f.Log.Info("mail fetched", "folder", f.name, "uid", a.UID, "bytes", len(a.Raw))
}

// mustWait reports whether a mail has to be queued. So has any once the daemon is
// stopping, because an earlier mail of its game may have been dropped from the queue.
func (f *Folder) mustWait(ctx context.Context, a mailer.Arrival, game string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.tails[game] != nil || ctx.Err() != nil || len(a.Raw) > largeMail && len(f.large) > 0
}

// handleAlone gives a mail that may have crashed the daemon its last try. No other runs then, so that none is blamed with it.
func (f *Folder) handleAlone(ctx context.Context, a mailer.Arrival) error {
	if err := f.postpone(a); err != nil {
		return err
	}
	if f.Wait(); ctx.Err() != nil {
		return ctx.Err()
	}
	f.start(a, "", func() bool { return f.takeUp(ctx, a) })
	f.Wait()
	return nil
}

func (f *Folder) begin(a mailer.Arrival) (before int, done bool, err error) {
	err = f.Write("begin", func() (err error) {
		before, done, err = f.Store.Begin(f.mailbox(a.Validity), a.UID)
		return err
	})
	return before, done, err
}

func (f *Folder) admit(a mailer.Arrival, before int) (game string, work func() error) {
	return f.Admit(Mail{Arrival: a, Poison: before >= mostAttempts, Mark: func() store.Mark { return f.markOf(a) }})
}

// takeSlot waits until a mail of that size may be worked on.
func (f *Folder) takeSlot(size int) (release func()) {
	if size > largeMail {
		f.large <- struct{}{}
	}
	f.slots <- struct{}{}
	return func() {
		if <-f.slots; size > largeMail {
			<-f.large
		}
	}
}

// start runs a mail's work once the game's earlier mails are done.
func (f *Folder) start(a mailer.Arrival, game string, work func() (saved bool)) {
	uid, done := a.UID, make(chan struct{})
	f.mu.Lock()
	earlier := f.tails[game]
	f.newest, f.withheld, f.running[uid], f.tails[game] = max(f.newest, uid), a.Withheld, true, done
	f.mu.Unlock()
	f.working.Go(func() {
		if earlier != nil {
			<-earlier
		}
		saved := work()
		f.mu.Lock()
		if saved {
			delete(f.running, uid)
		}
		if f.tails[game] == done {
			delete(f.tails, game)
		}
		f.mu.Unlock()
		close(done)
	})
}

// retryUntilSaved tries some work until it succeeds or the daemon stops.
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
	if f.withheld > 0 {
		low = min(low, f.withheld-1)
	}
	for uid := range f.running {
		if uid != a.UID {
			low = min(low, uid-1)
		}
	}
	return store.Mark{Mailbox: f.mailbox(a.Validity), UID: a.UID, Low: low}
}

// look returns once the folder's mail has been fetched, with what is unfinished then. It returns
// nil if the context ends first. Any goroutine may call it.
func (f *Folder) look(ctx context.Context) Backlog {
	found := make(chan Backlog, 1)
	looked := func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		found <- maps.Clone(f.tails)
	}
	select {
	case f.looks <- looked:
	case <-ctx.Done():
	}
	select {
	case backlog := <-found:
		return backlog
	case <-ctx.Done():
		return nil
	}
}
