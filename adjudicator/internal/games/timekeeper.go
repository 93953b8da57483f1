package games

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"adjutant/adjudicator/internal/play"
	"adjutant/store"
)

const (
	// longestSleep limits the wait for an alarm, because a timer does not notice when the system's clock is set.
	longestSleep = time.Minute
	// alarmsARound is how many games get their Tick after one look at the mailbox.
	alarmsARound = 200
	// snooze is how long an alarm is put off when its game cannot be handled.
	snooze = time.Hour
)

// KeepTime gives each game its Tick when its alarm is due, until the context ends. First it calls catchUp, which returns
// once all the mail that has arrived has been fetched. It returns, by game, channels that close when that mail has been
// handled. So no deadline passes while an answer lies unread, or while the mailbox cannot be read.
func (s *Service) KeepTime(ctx context.Context, catchUp func(context.Context) []map[string]chan struct{}) {
	late := &lateTicks{Service: s}
	defer late.running.Wait()
	for ctx.Err() == nil {
		now := s.Now()
		wake := now.Add(longestSleep)
		alarms, err := s.Store.Alarms(alarmsARound)
		if alarms = slices.DeleteFunc(alarms, late.has); err == nil && len(alarms) > 0 && !alarms[0].At.After(now) {
			unfinished := catchUp(ctx)
			alarms = slices.DeleteFunc(alarms, func(a store.Alarm) bool { return !a.At.After(now) && late.take(ctx, a, now, unfinished) })
			if err = s.Tick(ctx, alarms, now); err == nil {
				continue
			}
		}
		if err != nil && ctx.Err() == nil {
			s.Log.Error("deadlines wait", "error", err)
		} else if len(alarms) > 0 && alarms[0].At.Before(wake) {
			wake = alarms[0].At
		}
		select {
		case <-s.Until(wake):
		case <-s.alarmSet:
		case <-ctx.Done():
		}
	}
}

// lateTicks holds the alarms that wait for their games' mail, so that no other game's alarm waits with them.
type lateTicks struct {
	*Service
	games   sync.Map
	running sync.WaitGroup
	ticking sync.Mutex // Many may stop waiting at once, and each needs memory.
}

func (l *lateTicks) has(a store.Alarm) bool {
	_, waits := l.games.Load(a.Game)
	return waits
}

// take takes charge of an alarm if its game has unfinished mail, and reports whether it did.
func (l *lateTicks) take(ctx context.Context, a store.Alarm, now time.Time, unfinished []map[string]chan struct{}) bool {
	var mails []chan struct{}
	for _, byGame := range unfinished {
		if done := byGame[a.Game]; done != nil {
			mails = append(mails, done)
		}
	}
	if len(mails) == 0 {
		return false
	}
	l.games.Store(a.Game, true)
	l.running.Go(func() {
		for _, done := range mails {
			<-done
		}
		l.ticking.Lock()
		defer l.ticking.Unlock()
		_ = l.Tick(ctx, []store.Alarm{a}, now) // After a failure the alarm is still due, and KeepTime tries it again.
		l.games.Delete(a.Game)
		wake(l.alarmSet)
	})
	return true
}

// Tick handles those of the alarms that were due by a time, each game in a commit of its own.
func (s *Service) Tick(ctx context.Context, alarms []store.Alarm, upTo time.Time) error {
	for _, alarm := range alarms {
		if alarm.At.After(upTo) {
			break
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		_, err := s.Update(alarm.Game, func(tx *Tx) (play.Effects, error) { return tx.Match.Tick(upTo) })
		if err != nil && !errors.Is(err, ErrUnsaved) {
			s.Log.Error("cannot keep a game's deadline", "game", alarm.Game, "error", err, "retry", snooze)
			err = s.putOff(alarm.Game)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// putOff postpones the alarm of a damaged game, so that it does not hold up the others.
func (s *Service) putOff(game string) error {
	defer s.lock(game)()
	record, revision, err := s.Store.Game(game)
	if err != nil {
		return err
	}
	return s.Commit(store.Change{Game: game, Revision: revision, Record: record, Alarm: s.Now().Add(snooze)})
}

// MailSent starts the clock, if any, that was waiting for the mail server to take a mail. It may fail as TryUpdate does.
func (s *Service) MailSent(m store.Mail) error {
	if m.Starts == "" {
		return nil
	}
	_, err := s.tryUpdateRecord(m.Game, func(tx *Tx) (play.Effects, error) {
		for _, st := range tx.Match.Seats {
			if st.Ticket == m.Starts {
				st.Timer.Sent(tx.Match.Now)
			}
		}
		return tx.Match.Notify()
	})
	if err != nil && !errors.Is(err, ErrUnsaved) && !errors.Is(err, store.ErrBusy) {
		s.Log.Error("cannot start a game's clock", "game", m.Game, "error", err)
		return nil
	}
	return err
}
