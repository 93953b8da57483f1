package table

import (
	"cmp"
	"errors"
	"fmt"
	"time"
)

// mostStops is for how many prompts in a game a bounce may stop one player's clock. He can fake the bounce of his own mail.
const mostStops = 3

// A Delivery is what is known of whether a player has had his open prompt.
type Delivery struct {
	Arrived bool      `json:"arrived,omitempty"` // he has written under its ticket
	Bounced bool      `json:"bounced,omitempty"`
	Resend  time.Time `json:"resend,omitzero"` // when it is to be sent again
	// Stopped is set while his clock waits because of a bounce, which it does at most until Until.
	Stopped bool      `json:"stopped,omitempty"`
	Until   time.Time `json:"until,omitzero"`
}

// Bounce notes that a player's open prompt has bounced, and reports whether that has stopped his clock. If he has a
// clock and it runs on, the error says why. The first bounce fixes the latest end of the stop, and later ones never move it.
// That bounce also forgives a first miss of the prompt's deadline.
func (t *Table) Bounce(st *Seat, now time.Time) (stopped bool, why error) {
	d := &st.Delivery
	if !d.Bounced {
		d.Bounced, d.Resend = true, now.Add(cmp.Or(t.Terms.ReminderLead(), 24*time.Hour))
	}
	switch {
	case d.Stopped || st.Timer.Due.IsZero():
		return false, nil
	case st.Timer.Lapsed(), st.Timer.Missed() && !d.Until.IsZero():
		return false, errors.New("the deadline has been missed already")
	case d.Until.IsZero() && st.Stops >= mostStops:
		return false, fmt.Errorf("bounces have stopped it for %d prompts, which is the most in one game", mostStops)
	case d.Until.IsZero():
		st.Stops++
		d.Until = now.Add(t.Terms.Allowed)
	case !d.Until.After(now):
		return false, errors.New("it has waited for this prompt as long as it may")
	}
	if d.Stopped = true; st.Timer.Missed() { // A server may try for days before it gives a mail back.
		st.Timer, st.Missed = t.Terms.Start(now), max(0, st.Missed-1)
		st.Timer.Move(t.Terms, -t.Terms.Allowed, now)
	}
	return true, nil
}

// Alarm returns when the prompt is next to be sent again, or zero for never. That is also done when a stop ends.
func (d *Delivery) Alarm() time.Time {
	if d.Stopped {
		return earliest(d.Resend, d.Until)
	}
	return d.Resend
}

// Advance notes that the prompt is being sent again, because its alarm is due.
func (d *Delivery) Advance(now time.Time) {
	d.Resend, d.Stopped = time.Time{}, d.Stopped && d.Until.After(now)
}

// earliest returns the earlier of two alarms, of which zero means never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
