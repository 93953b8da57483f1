package table

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/rules"
)

// StartClock gives a seat's prompt its deadline, counted from his return if he is away.
func (t *Table) StartClock(st *Seat, now time.Time) {
	st.Timer, st.Excused = deadline.Timer{}, false
	if st.Prompt == NoPrompt {
		return
	}
	if st.Back.After(now) {
		st.Timer = t.Terms.Start(st.Back)
	} else {
		st.Timer = t.Terms.Start(now)
	}
}

// UpdateClocks stops or releases each timer as the game now stands, and returns the next alarm, or zero.
func (t *Table) UpdateClocks(now time.Time) (alarm time.Time) {
	stopped := t.Paused || t.Appealed || t.AwaitsPlayer()
	for _, st := range t.Players() {
		st.Timer.CreditOutboxTime(now)
		st.Timer.Hold(t.Terms, stopped || st.Excused || st.Delivery.Stopped, now)
		alarm = earliest(alarm, earliest(st.Timer.Alarm(t.Terms), st.Delivery.Alarm()))
	}
	return alarm
}

// Due returns the seat's own deadline, or else that of the seat that it is waiting for.
func (t *Table) Due(st *Seat) time.Time {
	for _, other := range append([]*Seat{st}, t.Seats...) {
		if other.Prompt != NoPrompt {
			return other.Timer.Shown(t.Terms)
		}
	}
	return time.Time{}
}

// MoveDeadlines moves one side's open deadline, or both if no side is named. It returns what everybody is to be told.
func (t *Table) MoveDeadlines(only rules.Side, by time.Duration, now time.Time) (string, error) {
	var said []string
	for _, st := range t.Players() {
		switch {
		case st.Timer.Due.IsZero() || only != "" && only != st.Side():
		case by > 0:
			t.extend(st, by, now)
			said = append(said, fmt.Sprintf("The referee has given the %s %s more.", st.Title(), deadline.Spell(by)))
		case !st.Timer.Missed():
			st.Timer.Move(t.Terms, by, now)
			said = append(said, fmt.Sprintf("The referee has brought the %s's deadline forward.", st.Title()))
		}
	}
	if said == nil {
		return "", errors.New(`no such deadline is running; "deadline 3d" sets the time for every answer`)
	}
	return strings.Join(said, "\n"), nil
}

// extend gives a player more time. One who is late already is forgiven, and his new time counts from now.
func (t *Table) extend(st *Seat, by time.Duration, now time.Time) {
	if st.Excused = false; !st.Timer.Missed() {
		st.Timer.Move(t.Terms, by, now)
		return
	}
	st.Timer, st.Missed = t.Terms.Start(now), 0
	st.Timer.Move(t.Terms, by-t.Terms.Allowed, now)
}

// ChangeTerms sets the time allowed for every answer, which may be "off", and starts the open clocks again.
func (t *Table) ChangeTerms(span string, now time.Time) (what string, err error) {
	var allowed time.Duration
	if !strings.EqualFold(span, "off") {
		if allowed, err = deadline.ReadSpan(span); err != nil {
			return "", err
		}
	}
	t.Terms.Allow(allowed)
	for _, st := range t.Players() {
		t.StartClock(st, now)
	}
	return "The referee has changed the deadlines. " + t.Terms.String(), nil
}

// TakeLeave postpones a player's deadlines, and takes the time out of his allowance. The span "off" gives back what he has not used.
func (t *Table) TakeLeave(st *Seat, span string, now time.Time) (err error) {
	unused := max(0, st.Back.Sub(now))
	by := -unused
	if span = strings.TrimPrefix(strings.ToLower(span), "for "); span != "off" {
		by, err = deadline.ReadSpan(span)
	}
	switch left := t.Terms.Leave - st.Away; {
	case err != nil:
		return err
	case t.Terms.Allowed == 0:
		return errors.New(`this game has no deadlines to put off; "say" tells your opponent`)
	case by == 0:
		return errors.New("you are not away")
	case by > left:
		return fmt.Errorf("you have %s of leave left; the referee can give you more time", deadline.Spell(left))
	}
	st.Away, st.Back = st.Away+by, now.Add(unused+by)
	st.Timer.Shift(t.Terms, by, now)
	if st.Timer.Since.After(st.Back) { // He is back early, so a pause from now on costs him time.
		st.Timer.Since = st.Back
	}
	return nil
}
