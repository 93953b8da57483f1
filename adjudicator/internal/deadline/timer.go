package deadline

import (
	"slices"
	"time"
)

// slack is how late an alarm may be handled and still be on time. If it is
// later, it has been overtaken: the daemon was down, the mailbox could not be read, or
// the clock has jumped.
const slack = 15 * time.Minute

type stage string

const (
	unsent   stage = "unsent" // the prompt is still in the outbox
	running  stage = "running"
	reminded stage = "reminded"
	inGrace  stage = "grace"
	missed   stage = "missed" // Due is now the second deadline
	lapsed   stage = "lapsed" // that has passed too, and nothing more will happen
)

// A Timer follows one prompt. The zero Timer has no deadline.
type Timer struct {
	Stage stage     `json:"stage,omitempty"`
	Due   time.Time `json:"due,omitzero"`
	// Since is when it began to count. That lies ahead while the player is away.
	Since     time.Time `json:"since,omitzero"`
	Held      time.Time `json:"held,omitzero"` // when it was stopped, if it is
	Reprieved bool      `json:"reprieved,omitempty"`
}

// An Event is what comes of a timer's alarm.
type Event int

// The events, in the order in which a silent player meets them.
const (
	Reminder   Event = iota
	Overdue          // the grace begins
	Miss             // the grace is over
	SecondMiss       // as long again has passed
	Reprieve         // the alarm was overtaken, so the player gets more time instead
)

// Start returns the timer for a new prompt. It has no alarm until it is Sent.
func (t Terms) Start(from time.Time) Timer {
	if t.Allowed == 0 {
		return Timer{}
	}
	return Timer{Stage: unsent, Since: from, Due: from.Add(t.Allowed)}
}

// Unsent reports whether the timer waits for its prompt to leave the outbox.
func (t Timer) Unsent() bool { return t.Stage == unsent }

// Missed reports whether the deadline and its grace have passed.
func (t Timer) Missed() bool { return t.Stage == missed || t.Stage == lapsed }

// Lapsed reports whether the deadline has been missed twice over.
func (t Timer) Lapsed() bool { return t.Stage == lapsed }

// Sent starts the timer, and gives back the time that the prompt spent in the outbox.
func (t *Timer) Sent(now time.Time) {
	if !t.Unsent() {
		return
	}
	if t.Stage = running; !t.Held.IsZero() {
		now = t.Held // Hold gives back the rest.
	}
	t.giveBack(t.Since, now)
}

// CreditOutboxTime gives back the time that the prompt has spent in the outbox so far, so
// that nobody is shown a deadline that cannot fall.
func (t *Timer) CreditOutboxTime(now time.Time) {
	if t.Unsent() && t.Held.IsZero() {
		t.giveBack(t.Since, now)
	}
}

func (t *Timer) giveBack(from, to time.Time) {
	if to.After(from) {
		t.Due, t.Since = t.Due.Add(to.Sub(from)), to
	}
}

// Hold stops the timer or lets it go on. It goes on with the time that it had
// left, and with at least the ReminderLead.
func (t *Timer) Hold(terms Terms, hold bool, now time.Time) {
	switch {
	case t.Stage == "" || hold != t.Held.IsZero():
	case hold:
		t.Held = now
	default:
		t.giveBack(later(t.Held, t.Since), now)
		t.Held = time.Time{}
		t.Move(terms, 0, now)
	}
}

// Move is Shift, but leaves the player at least the ReminderLead.
func (t *Timer) Move(terms Terms, by time.Duration, now time.Time) {
	if !t.Held.IsZero() {
		now = t.Held
	}
	t.Shift(terms, later(t.Due.Add(by), now.Add(terms.ReminderLead())).Sub(t.Due), now)
}

// Shift moves the deadline either way. A reminder that is then still to come is sent again.
func (t *Timer) Shift(terms Terms, by time.Duration, now time.Time) {
	if t.Stage == "" || t.Stage == lapsed {
		return
	}
	switch t.Due = t.Due.Add(by); {
	case t.Stage == unsent || t.Stage == missed:
	case t.Due.After(now.Add(terms.ReminderLead())):
		t.Stage = running
	case t.Due.After(now) || terms.Grace == 0:
		t.Stage = reminded
	default:
		t.Stage = inGrace
	}
}

// Shown returns the deadline to tell the players, or zero if none is running.
func (t Timer) Shown(terms Terms) time.Time {
	switch {
	case !t.Held.IsZero() || t.Stage == lapsed:
		return time.Time{}
	case t.Stage == inGrace:
		return t.Due.Add(terms.Grace)
	}
	return t.Due
}

// Alarm returns when Advance must next be called, or zero for never.
func (t Timer) Alarm(terms Terms) time.Time {
	switch {
	case !t.Held.IsZero() || t.Unsent():
		return time.Time{}
	case t.Stage == running:
		return t.Due.Add(-terms.ReminderLead())
	}
	return t.Shown(terms)
}

// Advance moves a timer on by one stage when its alarm is due. It never skips a stage,
// so a player is warned before he is late, however the clock behaves.
func (t *Timer) Advance(terms Terms, now time.Time) Event {
	overtaken := now.Sub(t.Alarm(terms)) > slack
	switch {
	case t.Stage == running:
		if t.Stage = reminded; overtaken {
			t.Move(terms, 0, now)
		}
		return Reminder
	case overtaken && !t.Reprieved:
		// This happens only once, or a host that runs an hour a day would never see a deadline pass.
		t.Reprieved = true
		t.Move(terms, 0, now)
		return Reprieve
	case t.Stage == reminded && terms.Grace > 0:
		if t.Stage = inGrace; overtaken {
			t.Due = now
		}
		return Overdue
	case t.Stage == missed:
		t.Stage = lapsed
		return SecondMiss
	}
	t.Stage, t.Due = missed, now.Add(terms.Allowed)
	return Miss
}

func later(a, b time.Time) time.Time { return slices.MaxFunc([]time.Time{a, b}, time.Time.Compare) }
