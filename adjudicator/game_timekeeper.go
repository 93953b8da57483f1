package adjudicator

import (
	"context"
	"errors"
	"time"

	"adjutant/store"
)

const (
	// longestNap bounds the wait for an alarm, because timers do not follow a clock that is set.
	longestNap = time.Minute
	// alarmsARound is how many games are rung for one look at the mailbox.
	alarmsARound = 200
	// snooze is how long the alarm of a game that cannot be handled is put off.
	snooze = time.Hour
)

// keepTime rings the games' alarms until the context ends. It rings none before
// all the mail that had come by its time has been handled, and so none while
// the mailbox cannot be read.
func (d *desk) keepTime(ctx context.Context, look func(context.Context) bool) {
	for ctx.Err() == nil {
		now := d.clock.now()
		wake := now.Add(longestNap)
		alarms, err := d.store.Alarms(alarmsARound)
		if err == nil && len(alarms) > 0 && !alarms[0].At.After(now) {
			if !look(ctx) {
				return
			}
			if err = d.ringAll(ctx, alarms, now); err == nil {
				continue
			}
		}
		if err != nil && ctx.Err() == nil {
			d.Log.Error("deadlines wait", "error", err)
		} else if len(alarms) > 0 && alarms[0].At.Before(wake) {
			wake = alarms[0].At
		}
		select {
		case <-d.clock.until(wake):
		case <-d.wound:
		case <-ctx.Done():
		}
	}
}

// ringAll rings the alarms up to a time, each game in a commit of its own.
func (d *desk) ringAll(ctx context.Context, alarms []store.Alarm, upTo time.Time) error {
	for _, alarm := range alarms {
		if alarm.At.After(upTo) {
			break
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		_, err := d.sit(alarm.Game, func(s *sitting) error { return s.ring(upTo) })
		if err != nil && !errors.Is(err, errUnsaved) {
			d.Log.Error("cannot keep a game's deadline", "game", alarm.Game, "error", err, "retry", snooze)
			err = d.putOff(alarm.Game)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// putOff keeps a damaged game from standing in the way of the others.
func (d *desk) putOff(game string) error {
	defer d.lock(game)()
	record, revision, err := d.store.Game(game)
	if err != nil {
		return err
	}
	return d.commit(store.Change{Game: game, Revision: revision, Record: record, Alarm: d.clock.now().Add(snooze)})
}

// dispatched starts the clock that waits for a mail which the server has now taken.
func (d *desk) dispatched(m store.Mail) error {
	if m.Starts == "" {
		return nil
	}
	defer d.lock(m.Game)()
	s, err := d.loadRecord(m.Game)
	if err != nil {
		d.Log.Error("cannot start a game's clock", "game", m.Game, "error", err)
		return nil
	}
	for _, st := range s.Seats {
		if st.Ticket == m.Starts {
			st.Timer.Sent(s.now)
		}
	}
	return s.save()
}
