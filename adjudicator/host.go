// Package adjudicator is the referee's desk: seats, tickets, drafts and the
// referee's commands. One mail comes in, one commit is made, and mails go out.
//
// [Host.Serve] is the daemon. The other methods of [Host] are commands: they
// reach a running daemon through its socket, and open the database themselves
// when none runs.
package adjudicator

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"iter"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"adjutant/adjudicator/internal/control"
	"adjutant/adjudicator/internal/mapview"
	"adjutant/adjudicator/internal/monitor"
	"adjutant/mailer"
	"adjutant/rules"
	"adjutant/store"
)

// A Host is one installation of Adjutant.
type Host struct {
	Address string       // the bare address of its mailbox, in lower case
	Data    string       // the folder for the database and the control socket
	Hosts   []string     // the first is the referee of a game that names none
	Log     *slog.Logger // optional

	IMAP, SMTP mailer.Account
	// Poll is the longest time between looks for mail: a minute, if zero.
	Poll time.Duration
	// Junk is the folder that is read besides INBOX: the server's own for spam if empty, and none if "off".
	Junk string
	// PerMinute and PerDay cap the mails that are sent, unless they are zero.
	PerMinute, PerDay int
	// Key, if set, signs every mail, and opens those that are encrypted to it.
	Key *mailer.SecretKey
	// Monitor, if set, is the host and port that serve /healthz and /metrics.
	Monitor string

	// Tests bring their own of these.
	clock   clock           // the wall's, if nil
	resolve mailer.Resolver // the system's, if nil
	draw    artist          // drawMaps, if nil
	fault   func(step string) error
}

// A desk is a host with its database open.
type desk struct {
	Host
	store *store.Store
	film  func(views iter.Seq[rules.View], room int) (mapview.Animation, error)
	// locks make the work on one game serial, with no memory spent on each game.
	locks [64]sync.Mutex
	// posted wakes the sender when a commit has queued mail.
	posted chan struct{}
	// wound wakes the timekeeper when a commit has set an alarm.
	wound chan struct{}
	signs monitor.Signs
}

func (h Host) database() string { return filepath.Join(h.Data, "adjutant.db") }

func (h Host) control() control.Folder { return control.Folder(filepath.Join(h.Data, "control")) }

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
