package order

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/setup"
)

// Wait says what an order for later waits for: a turn, a condition, or both.
type Wait struct {
	Turn int        `json:"turn,omitempty"`
	When *Condition `json:"when,omitempty"`
	Said string     `json:"-"` // the turn as the player gave it, if not by number: "next turn", "at 11am"
}

// clockTime matches the times that a player may write, and halfDayTime those that lack "am" or "pm".
var (
	clockTime   = regexp.MustCompile(`^(\pL+ \d\d? )?(noon|midnight|\d\d?([:.]\d\d)? ?[ap]\.?m|\d\d?:\d\d|\d{4})$`)
	halfDayTime = regexp.MustCompile(`(^| )([1-9]|1[0-2]):\d\d$`)
)

// turnNamed reads "turn 4" or a time. It returns the first turn that is not before then, and whether that begins just then.
// The turn is 0 if the text is neither, or could mean either of two times.
func (r Reader) turnNamed(text string) (turn int, exact bool) {
	if number, isTurn := strings.CutPrefix(text, "turn "); isTurn {
		turn, _ = strconv.Atoi(number)
		return max(turn, 0), true
	}
	if !clockTime.MatchString(text) {
		return 0, false
	}
	track, texts := r.Scenario.Track, []string{text}
	if halfDayTime.MatchString(text) {
		texts = []string{text + "am", text + "pm"}
	}
	// A time with no date is today's, unless that is more than half a day ago.
	now := track[r.Turn-1].Time
	from := slices.MaxFunc([]time.Time{now.Truncate(24 * time.Hour), now.Add(-12 * time.Hour)}, time.Time.Compare).Add(-time.Minute)
	var times []time.Time
	for _, text := range texts {
		when, ok := setup.NextTime(from, text)
		if ok && (len(texts) == 1 || !when.Before(track[0].Time) && track.From(when) <= len(track)) {
			times = append(times, when)
		}
	}
	if len(times) != 1 {
		return 0, false
	}
	turn = track.From(times[0])
	return turn, turn <= len(track) && track[turn-1].Time.Equal(times[0])
}

// timeTest reads a test of the time, whose "not" and comparison are in said, and reports whether it could.
func (r Reader) timeTest(said Test, text string) (Test, bool) {
	text = strings.TrimPrefix(strings.TrimPrefix(text, "it "), "at ")
	turn, exact := r.turnNamed(text)
	t := Test{Fact: Time, Not: said.Not, Word: text, Compare: cmp.Or(said.Compare, "="), N: turn}
	if !exact && (t.Compare == ">" || t.Compare == "<=") { // the time falls within the turn before
		t.N--
	}
	return t, turn > 0 && said.Fact != Odds
}

// ReadTurn reads a heading such as "next turn", "turn 4" or "at 11am". For the present turn it returns the zero Wait.
func (r Reader) ReadTurn(text string) (Wait, *core.Refusal) {
	text = strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(text, ",", " "))), " ")
	w, track := Wait{Said: text}, r.Scenario.Track
	w.Turn, _ = r.turnNamed(strings.TrimPrefix(text, "at "))
	switch {
	case text == "next turn":
		w.Turn = r.Next
	case text == "this turn":
		w.Turn = r.Turn
	case w.Turn == 0:
		return w, core.Refuse("", "%q names no one turn", text).Try(`Write "next turn:", "turn 4:", "at 11am:" or "at July 2 8am:".`)
	}
	switch _, exact := r.turnNamed(strings.TrimPrefix(text, "at ")); {
	case w.Turn > len(track):
		return w, core.Refuse("", "the game ends before then, with turn %d, %s", len(track), track[len(track)-1].Clock()).Try("Name an earlier turn.")
	case w.Turn < r.Turn || w.Turn == r.Turn && !exact && strings.HasPrefix(text, "at "):
		return w, core.Refuse("", "that time is past: this is turn %d, %s", r.Turn, track[r.Turn-1].Clock()).Try("Name a turn to come. For another day, give the date.")
	case w.Turn < r.Next:
		return Wait{}, nil
	}
	return w, nil
}
