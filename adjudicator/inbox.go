package adjudicator

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"adjutant/mailer"
	"adjutant/store"
)

const (
	// mostAttempts is how often a mail may be begun. One that has outlived so
	// many daemons is taken to be what killed them.
	mostAttempts = 3
	// largeMail is a size that only attachments reach.
	largeMail = 4 << 20
	// diskRetry is the longest wait before a commit that failed is tried again.
	diskRetry = time.Minute
)

// An intake hands arrivals to their games: in order within a game, and
// different games side by side. Its methods are called by one goroutine.
type intake struct {
	*desk
	ctx     context.Context
	folder  string
	slots   chan struct{}
	working sync.WaitGroup
	// stalled is set when the daemon stops with a mail unsaved, which no later one may overtake.
	stalled atomic.Bool

	mu      sync.Mutex
	newest  uint32
	running map[uint32]bool
	tails   map[string]chan struct{} // closed when the game's newest mail is done
}

func (d *desk) newIntake(ctx context.Context) *intake {
	return &intake{
		desk: d, ctx: ctx, folder: "INBOX",
		slots:   make(chan struct{}, 2*runtime.GOMAXPROCS(0)),
		running: map[uint32]bool{}, tails: map[string]chan struct{}{},
	}
}

func (t *intake) mailbox(validity uint32) string {
	return fmt.Sprintf("%s/%s/%d", t.Address, t.folder, validity)
}

func (t *intake) resume(validity uint32) (uint32, error) {
	t.working.Wait()
	t.mu.Lock()
	t.newest = 0 // It may be of another UIDVALIDITY.
	t.mu.Unlock()
	return t.store.LowWater(t.mailbox(validity))
}

func (t *intake) handle(a mailer.Arrival) error {
	select {
	case t.slots <- struct{}{}:
	case <-t.ctx.Done():
		return t.ctx.Err()
	}
	var before int
	var done bool
	err := t.write("begin", func() (err error) {
		before, done, err = t.store.Begin(t.mailbox(a.Validity), a.UID)
		return err
	})
	if done || err != nil {
		<-t.slots
		return err
	}
	t.signs.Received.Add(1)
	t.Log.Info("mail fetched", "folder", t.folder, "uid", a.UID, "bytes", len(a.Raw))
	if before > 0 || len(a.Raw) > largeMail {
		// A mail that may have killed a daemon runs alone, so that no other shares
		// the blame, and a large one so that no two are in memory together.
		t.working.Wait()
		defer t.working.Wait()
	}
	in := &incoming{raw: a.Raw, received: a.Received, unreadable: a.Refused, mark: func() store.Mark { return t.markOf(a) }}
	var fault error
	if before >= mostAttempts {
		fault = errors.New("it has been begun three times and never finished")
	} else {
		fault = t.guard(func() error { return cmp.Or(t.reaching("read"), t.read(in)) })
	}
	if fault != nil {
		t.readHeader(in)
	}
	t.start(a.UID, in.game, func() error {
		if fault != nil {
			return t.setAside(in, fault)
		}
		return t.adjudicate(in)
	})
	return nil
}

// readHeader finds the game of a mail whose body is not safe to read.
func (d *desk) readHeader(in *incoming) {
	header, _, _ := bytes.Cut(bytes.ReplaceAll(in.raw, []byte("\r\n"), []byte("\n")), []byte("\n\n"))
	short := &incoming{raw: append(header, "\n\n"...)}
	if d.guard(func() error { return d.read(short) }) == nil {
		in.Message, in.game, in.tickets = short.Message, short.game, short.tickets
	}
}

// start runs a mail's work once the game's earlier mails are done. The work is
// tried until it is saved or the daemon stops.
func (t *intake) start(uid uint32, game string, work func() error) {
	done := make(chan struct{})
	t.mu.Lock()
	earlier := t.tails[game]
	t.newest, t.running[uid], t.tails[game] = max(t.newest, uid), true, done
	t.mu.Unlock()
	t.working.Go(func() {
		if earlier != nil {
			<-earlier
		}
		saved := t.persist(work)
		t.mu.Lock()
		if saved {
			delete(t.running, uid)
		}
		if t.tails[game] == done {
			delete(t.tails, game)
		}
		t.mu.Unlock()
		close(done)
		<-t.slots
	})
}

func (t *intake) persist(work func() error) (saved bool) {
	for wait := 100 * time.Millisecond; !t.stalled.Load(); wait = min(2*wait, diskRetry) {
		err := work()
		if err == nil {
			return true
		}
		t.Log.Error("a mail waits", "error", err, "retry", wait)
		if !sleep(t.ctx, wait) {
			t.stalled.Store(true)
		}
	}
	return false
}

// markOf gives the mark that finishes an arrival, with all that is done below it.
func (t *intake) markOf(a mailer.Arrival) store.Mark {
	t.mu.Lock()
	defer t.mu.Unlock()
	low := t.newest
	if a.Withheld > 0 {
		low = min(low, a.Withheld-1)
	}
	for uid := range t.running {
		if uid != a.UID {
			low = min(low, uid-1)
		}
	}
	return store.Mark{Mailbox: t.mailbox(a.Validity), UID: a.UID, Low: low}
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
