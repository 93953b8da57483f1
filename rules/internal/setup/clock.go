package setup

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// Turn is one game turn.
type Turn struct {
	Time time.Time
	Tags []string // such as twilight or night; the rule system gives them meaning
}

// Clock formats the turn's time: "July 1, 9:00am".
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

// From returns the number of the first turn at or after a time, or len(t)+1 if the time is after the last turn.
func (t Track) From(when time.Time) int {
	i, _ := slices.BinarySearchFunc(t, when, func(turn Turn, when time.Time) int { return turn.Time.Compare(when) })
	return i + 1
}

func parseDateTime(text string) (time.Time, bool) {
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
	if when, ok := parseDateTime(text); ok {
		return when, true
	}
	since, ok := timeOfDay(strings.ReplaceAll(text, " ", ""))
	when := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC).Add(since)
	if !when.After(now) {
		when = when.AddDate(0, 0, 1)
	}
	return when, ok
}

// ambiguousHour matches a time that could be before noon or after it.
var ambiguousHour = regexp.MustCompile(`(^|\s)([1-9]|1[0-2]):\d\d$`)

// MeantTime is NextTime for what a player types. "2:00" means the next 2:00, whether am or pm. After a date, such a
// time is refused unless its hour is from 9 to 12, which is taken to be by day.
func MeantTime(now time.Time, text string) (time.Time, bool) {
	if !ambiguousHour.MatchString(text) {
		return NextTime(now, text)
	}
	if when, ok := parseDateTime(text); ok {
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
