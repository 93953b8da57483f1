package setup

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"adjutant/rules/internal/data"
)

// Turn is one game turn.
type Turn struct {
	Time time.Time
	Tags []string // such as twilight or night; the rule system gives them meaning
}

// Clock spells the turn's time: "July 1, 9:00am".
func (t Turn) Clock() string { return t.Time.Format("January 2, 3:04pm") }

// Is reports whether the turn has a tag.
func (t Turn) Is(tag string) bool { return slices.Contains(t.Tags, tag) }

// Light is "night", "twilight", or empty by day.
func (t Turn) Light() string {
	for _, light := range []string{"night", "twilight"} {
		if t.Is(light) {
			return light
		}
	}
	return ""
}

// Track is a scenario's turns, numbered from 1.
type Track []Turn

// From returns the number of the first turn at or after a time; past the last, len+1.
func (t Track) From(when time.Time) int {
	i, _ := slices.BinarySearchFunc(t, when, func(turn Turn, when time.Time) int { return turn.Time.Compare(when) })
	return i + 1
}

// maxTurns is far above the 144 of the longest published scenario.
const maxTurns = 2000

// loadTrack reads [turns], whose rows are a date and time, the time of the
// row's last turn, the minutes between turns, and tags. It keeps those from the
// setting "begins" to the setting "ends".
func loadTrack(set *data.Set, tags []string) Track {
	begins, ends := Time(set.Need("begins"), 0), Time(set.Need("ends"), 0)
	var track Track
	for _, row := range set.Table("turns") {
		at := Time(row, 0)
		last, ok := NextTime(at.Add(-time.Minute), row.Word(3))
		if !ok {
			row.Fault("%q should be a time such as 7:00pm", row.Word(3))
		}
		step := time.Duration(row.Int(4, 1, 1440)) * time.Minute
		var has []string
		for i := 5; i < row.Len(); i++ {
			has = append(has, tags[max(0, row.OneOf(i, tags...))])
		}
		for ; ok && !at.After(last) && len(track) <= maxTurns; at = at.Add(step) {
			if len(track) > 0 && !at.After(track[len(track)-1].Time) && !at.Before(begins) {
				row.Fault("these turns should come after those above")
				break
			}
			if !at.Before(begins) && !at.After(ends) {
				track = append(track, Turn{at, has})
			}
		}
	}
	if len(track) == 0 || len(track) > maxTurns {
		set.Fault(`[turns] must have from 1 to %d turns between "begins" and "ends"`, maxTurns)
	}
	return track
}

// Time reads three fields from i on, such as July 1 9:00am.
func Time(row *data.Row, i int) time.Time {
	text := fmt.Sprint(row.Word(i), " ", row.Word(i+1), " ", row.Word(i+2))
	when, ok := dated(text)
	if !ok {
		row.FaultAt(i, "%q should be a date and time such as July 1 9:00am", text)
	}
	return when
}

func dated(text string) (time.Time, bool) {
	words := strings.Fields(strings.ReplaceAll(text, ",", " "))
	if len(words) < 3 {
		return time.Time{}, false
	}
	day, err := time.Parse("January 2", words[0]+" "+words[1])
	since, ok := timeOfDay(strings.Join(words[2:], ""))
	return day.Add(since), ok && err == nil
}

// NextTime reads "2pm", "2:30 pm", "14:00", "noon" or "July 2 8am". A time
// without a date is the next such time after now.
func NextTime(now time.Time, text string) (time.Time, bool) {
	if when, ok := dated(text); ok {
		return when, true
	}
	since, ok := timeOfDay(strings.ReplaceAll(text, " ", ""))
	when := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC).Add(since)
	if !when.After(now) {
		when = when.AddDate(0, 0, 1)
	}
	return when, ok
}

// eitherHalf matches a time that could be before noon or after it.
var eitherHalf = regexp.MustCompile(`(^|\s)([1-9]|1[0-2]):\d\d$`)

// MeantTime is NextTime for a player's words. "2:00" is the next time that a
// watch shows it. After a date it is refused, unless it can only be by day.
func MeantTime(now time.Time, text string) (time.Time, bool) {
	if !eitherHalf.MatchString(text) {
		return NextTime(now, text)
	}
	if when, ok := dated(text); ok {
		return when, when.Hour() > 8
	}
	am, ok := NextTime(now, text+"am")
	if pm, _ := NextTime(now, text+"pm"); pm.Before(am) {
		return pm, ok
	}
	return am, ok
}

func timeOfDay(text string) (time.Duration, bool) {
	text = strings.NewReplacer("noon", "12pm", "midnight", "12am", "a.m", "am", "p.m", "pm").Replace(strings.ToLower(text))
	for _, layout := range []string{"3:04pm", "3pm", "15:04", "3.04pm", "1504"} {
		if t, err := time.Parse(layout, text); err == nil {
			return time.Duration(t.Hour())*time.Hour + time.Duration(t.Minute())*time.Minute, true
		}
	}
	return 0, false
}
