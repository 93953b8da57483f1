// Package deadline is the arithmetic of a game's clock: its terms, the timer on
// one prompt, spans as people write them, and time zones. It reads no clock.
package deadline

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"
)

// A Policy says what happens to a prompt that is still open after its grace.
type Policy string

// The policies, as `--late` spells them.
const (
	Wait  Policy = "wait"  // the opponent and the referee are told
	Staff Policy = "staff" // standing orders and the staff answer
)

// usualLeave is how long each player may be away in a game that says nothing else.
const usualLeave = 21 * day

// Terms are a game's settings for time.
type Terms struct {
	Allowed time.Duration `json:"allowed,omitempty"` // for each prompt; zero is no limit
	Grace   time.Duration `json:"grace,omitempty"`
	Late    Policy        `json:"late"`
	Leave   time.Duration `json:"leave,omitempty"` // for each player, in the whole game
}

// Read makes terms from settings as people write them. Any may be empty.
func Read(allowed, grace, late, leave string) (t Terms, err error) {
	t.Late, t.Leave = Policy(cmp.Or(strings.ToLower(late), string(Wait))), usualLeave
	switch {
	case t.Late != Wait && t.Late != Staff:
		return t, fmt.Errorf("late is wait or staff, not %q", late)
	case allowed == "" && grace+late+leave != "":
		return t, errors.New("grace, late and away mean nothing without a deadline; give one, such as 3d")
	case allowed == "":
		return t, nil
	}
	if t.Allowed, err = ReadSpan(allowed); err != nil {
		return t, err
	}
	if t.Grace, err = readOr(grace, t.ReminderLead()); err != nil {
		return t, err
	}
	t.Leave, err = readOr(leave, usualLeave)
	return t, err
}

// readOr reads a span that may be zero. If the text is empty it returns the usual span.
func readOr(text string, usual time.Duration) (time.Duration, error) {
	switch strings.ToLower(text) {
	case "":
		return usual, nil
	case "0", "0d", "0h", "0m", "0s", "none", "off":
		return 0, nil
	}
	return ReadSpan(text)
}

// Allow changes the time for each prompt. A game that had no deadlines gets the usual grace.
func (t *Terms) Allow(allowed time.Duration) {
	had := t.Allowed > 0
	if t.Allowed = allowed; !had {
		t.Grace = t.ReminderLead()
	}
}

// ReminderLead is how long before a deadline its reminder goes, and the least time
// that a player is left after an interruption.
func (t Terms) ReminderLead() time.Duration { return min(t.Allowed/3, day).Truncate(time.Second) }

// String tells the terms to a player.
func (t Terms) String() string {
	if t.Allowed == 0 {
		return "The game has no deadlines."
	}
	text := "Each answer is due within " + Spell(t.Allowed)
	if t.Grace > 0 {
		text += ", with a grace of " + Spell(t.Grace)
	}
	if t.Late == Staff {
		text += ". After that the staff answers for whoever is late."
	} else {
		text += ". After that the game waits, and the opponent and the referee are told."
	}
	if t.Leave > 0 {
		text += " Each player may be away for " + Spell(t.Leave) + ` in all: send "away 5d", say.`
	}
	return text
}
