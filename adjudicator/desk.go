package adjudicator

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"iter"
	"log/slog"
	"net"
	"os"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/monitor"
	"adjutant/rules"
	"adjutant/store"
)

// A desk is a host with its database open.
type desk struct {
	Host
	store *store.Store
	film  func(views iter.Seq[rules.View], room int) (mapview.Animation, error)
	// locks make the work on one game serial, with no memory spent on each game.
	locks [64]sync.Mutex
	// visiting makes the visits to the lobby serial. It is never taken under a game's lock.
	visiting sync.Mutex
	// posted wakes the sender when a commit has queued mail.
	posted chan struct{}
	// wound wakes the timekeeper when a commit has set an alarm.
	wound chan struct{}
	signs monitor.Stats
}

// open waits so long for the database, and then fails with store.ErrBusy.
func (h Host) open(wait time.Duration) (*desk, error) {
	if h.Data == "" {
		return nil, errors.New("no data folder is set")
	}
	if err := os.MkdirAll(h.Data, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w", err)
	}
	db, err := store.Open(h.database(), wait)
	if err != nil {
		return nil, err
	}
	h.Log = cmp.Or(h.Log, slog.New(slog.DiscardHandler))
	h.clock = cmp.Or(h.clock, clock(wallClock{}))
	if h.draw == nil {
		h.draw = drawMaps
	}
	if h.resolve == nil {
		h.resolve = net.DefaultResolver.LookupTXT
	}
	d := &desk{
		Host: h, store: db, film: painter.Replay,
		posted: make(chan struct{}, 1), wound: make(chan struct{}, 1),
	}
	if err := d.pauseRestored(); err != nil {
		db.Close()
		return nil, err
	}
	return d, nil
}

// lock keeps others from a game until its result is called.
func (d *desk) lock(game string) (unlock func()) {
	mu := &d.locks[crc32.ChecksumIEEE([]byte(gameKey(game)))%uint32(len(d.locks))]
	mu.Lock()
	return mu.Unlock
}

// gameKey is the name under which a game is stored: its own, in any case.
func gameKey(name string) string { return strings.ToLower(name) }

// errUnsaved marks a failure that lies with the disk and not with the mail,
// which is therefore tried again.
var errUnsaved = errors.New("cannot write to the database")

// reaching lets a test make a step between fetch and send fail.
func (h Host) reaching(step string) error {
	if h.fault == nil {
		return nil
	}
	return h.fault(step)
}

// write runs a step that changes the database.
func (d *desk) write(step string, change func() error) error {
	err := d.reaching(step)
	if err == nil {
		err = change()
	}
	if d.signs.CannotWrite.Store(err != nil); err != nil {
		return fmt.Errorf("%w: %w", errUnsaved, err)
	}
	return nil
}

func (d *desk) commit(change store.Change) error {
	if err := d.write("commit", func() error { return d.store.Commit(change) }); err != nil {
		return err
	}
	if len(change.Outgoing) > 0 {
		wake(d.posted)
	}
	if !change.Alarm.IsZero() {
		wake(d.wound)
	}
	return nil
}

func wake(sleeper chan struct{}) {
	select {
	case sleeper <- struct{}{}:
	default:
	}
}

func (d *desk) note(key string, into any) error {
	data, err := d.store.Note(key)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// guard turns a panic into an error, so that one mail or command cannot stop the rest.
func (d *desk) guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			d.Log.Error("panic", "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("a fault in Adjutant: %v", cause)
		}
	}()
	return work()
}

// A clock is where the time comes from. Tests bring their own.
type clock interface {
	now() time.Time
	// until delivers once that time has come.
	until(time.Time) <-chan time.Time
}

type wallClock struct{}

func (wallClock) now() time.Time                     { return time.Now().UTC().Truncate(time.Second) }
func (wallClock) until(t time.Time) <-chan time.Time { return time.After(time.Until(t)) }
