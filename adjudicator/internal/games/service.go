// Package games locks, loads and commits games. It is where package play meets
// the database: [Service.Update] loads a match, lets its caller give the match
// one input, and commits the entries together with the mails that they cause.
package games

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"time"

	"adjutant/adjudicator/internal/monitor"
	"adjutant/adjudicator/internal/play"
	"adjutant/store"
)

// A Service holds every game of one database. It is safe for concurrent use.
type Service struct {
	Config
	// Stats counts what the daemon has done, for the monitor.
	Stats monitor.Stats
	// MailQueued delivers when a commit has put mail in the outbox, or a game that was too busy for the outbox is free.
	MailQueued chan struct{}

	alarmSet chan struct{} // delivers when a commit has set an alarm
	locks    locks
}

// Config is what a Service is made from.
type Config struct {
	Store *store.Store
	Log   *slog.Logger
	Now   func() time.Time
	Until func(time.Time) <-chan time.Time // delivers once that time has come
	// Env is handed to every match. New fills in Log, Zone and GamesOf.
	Env play.Env
	// Render turns the messages in the effects into mails, and adds them to the transaction.
	Render func(*Tx, play.Effects) error
	// Fault is called before each step between fetching a mail and sending its answers. A test makes the step fail with it.
	Fault func(step string) error
}

// New returns the service for an open database.
func New(c Config) *Service {
	s := &Service{Config: c, MailQueued: make(chan struct{}, 1), alarmSet: make(chan struct{}, 1)}
	s.locks.games = map[string]*gameLock{}
	s.Env.Log, s.Env.Zone, s.Env.GamesOf = c.Log, s.zoneOf, s.GamesOf
	return s
}

// Key returns the name under which a game is stored, so that its name may be typed in any case.
func Key(name string) string { return strings.ToLower(name) }

// ErrUnsaved marks a failure that is the disk's and not the input's, so the input is to be tried again.
var ErrUnsaved = errors.New("cannot write to the database")

// Write runs a step that changes the database. Any failure is an ErrUnsaved.
func (s *Service) Write(step string, change func() error) error {
	err := s.Fault(step)
	if err == nil {
		err = change()
	}
	if s.Stats.CannotWrite.Store(err != nil); err != nil {
		return fmt.Errorf("%w: %w", ErrUnsaved, err)
	}
	return nil
}

// Commit stores a change, and wakes whoever waits for its mails or its alarm.
func (s *Service) Commit(change store.Change) error {
	if err := s.Write("commit", func() error { return s.Store.Commit(change) }); err != nil {
		return err
	}
	if len(change.Outgoing) > 0 {
		wake(s.MailQueued)
	}
	if !change.Alarm.IsZero() {
		wake(s.alarmSet)
	}
	return nil
}

func wake(sleeper chan struct{}) {
	select {
	case sleeper <- struct{}{}:
	default:
	}
}

// Guard runs some work and turns a panic into an error, so that one mail or command cannot stop the rest.
func Guard(log *slog.Logger, work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Error("panic", "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("a fault in Adjutant: %v", cause)
		}
	}()
	return work()
}
