package setup

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
)

// maxTurns is far above the 144 of the longest published scenario.
const maxTurns = 2000

// loadTrack reads [turns], and keeps those from the setting "begins" to the setting "ends".
func loadTrack(set *data.Set, tags []string) Track {
	all := loadTurns(set, tags)
	begins, ends := set.Need("begins"), set.Need("ends")
	first, last := all.index(begins), all.index(ends)
	if first < 0 || last < 0 {
		return nil
	}
	if last < first {
		ends.Fault("the scenario ends before it begins, on %s: give a later turn", all[first].Clock())
		return nil
	}
	return slices.Clip(all[first : last+1])
}

// loadTurns reads rows of a date and time, the time of the row's last turn, the
// minutes between turns, and tags. It returns nil if their times are at fault.
func loadTurns(set *data.Set, tags []string) Track {
	var all Track
	valid := true
	for _, row := range set.Table("turns") {
		at, hasFirst := readTime(row, 0)
		last, hasLast := TimeAfter(row, 3, at.Add(-time.Minute))
		step := time.Duration(row.Int(4, 1, 1440)) * time.Minute
		var has []string
		for i := 5; i < row.Len(); i++ {
			has = append(has, tags[max(0, row.OneOf(i, tags...))])
		}
		switch {
		case !hasFirst || !hasLast:
			valid = false
		case len(all) > 0 && !at.After(all[len(all)-1].Time):
			row.Fault("these turns should come after those above")
			valid = false
		case last.Sub(at)%step != 0:
			row.Fault("turns of %s minutes from %s do not reach %s: change the minutes or the last time", row.Word(4), row.Word(2), row.Word(3))
			valid = false
		}
		for ; valid && !at.After(last) && len(all) <= maxTurns; at = at.Add(step) {
			all = append(all, Turn{at, has})
		}
	}
	if !valid {
		return nil
	}
	if len(all) == 0 || len(all) > maxTurns {
		set.Fault("[turns] must have from 1 to %d turns", maxTurns)
		return nil
	}
	return all
}

// index reads a setting that names one of the turns, and returns its index, or -1 after a fault.
func (t Track) index(row *data.Row) int {
	when, ok := readTime(row, 0)
	if row.End(3); !ok || len(t) == 0 {
		return -1
	}
	i := t.From(when) - 1
	if i < len(t) && t[i].Time.Equal(when) {
		return i
	}
	var near []string
	for _, turn := range t[max(0, i-1):min(len(t), i+1)] {
		near = append(near, turn.Time.Format("January 2 3:04pm"))
	}
	row.Fault("%s is no turn of [turns]: write %s, or add the turn", row.Text(0), core.List(near, "or"))
	return -1
}

// RefuseLate notes a fault if a row of the scenario's own file is for a time
// after the last turn. Shared files may have such rows, for longer scenarios.
func (t Track) RefuseLate(row *data.Row) {
	if when, ok := readTime(row, 0); ok && row.Own() && len(t) > 0 && t.From(when) > len(t) {
		row.Fault(`this comes after the last turn, %s, and would be left out: change its time or "ends:", or take it out`, t[len(t)-1].Clock())
	}
}

// RefuseEarly is RefuseLate for a time before the first turn.
func (t Track) RefuseEarly(row *data.Row) {
	if when, ok := readTime(row, 0); ok && row.Own() && len(t) > 0 && when.Before(t[0].Time) {
		row.Fault("this comes before the first turn, %s, and would be left out: change its time, or place its pieces in [set-up]", t[0].Clock())
	}
}

// Time reads three fields from i on, such as July 1 9:00am.
func Time(row *data.Row, i int) time.Time {
	when, _ := readTime(row, i)
	return when
}

func readTime(row *data.Row, i int) (time.Time, bool) {
	text := fmt.Sprint(row.Word(i), " ", row.Word(i+1), " ", row.Word(i+2))
	when, ok := parseDateTime(text)
	if !ok {
		row.FaultAt(i, "%q should be a date and time such as July 1 9:00am", text)
	}
	return when, ok && unambiguous(row, i+2)
}

// TimeAfter reads field i as a time of day, and returns its next occurrence after another time. It returns false after
// a fault.
func TimeAfter(row *data.Row, i int, after time.Time) (time.Time, bool) {
	when, ok := NextTime(after, row.Word(i))
	if !ok {
		row.FaultAt(i, "%q should be a time such as 7:00pm", row.Word(i))
	}
	return when, ok && unambiguous(row, i)
}

// unambiguous notes a fault unless field i tells morning from afternoon.
func unambiguous(row *data.Row, i int) bool {
	word := row.Word(i)
	if ambiguousHour.MatchString(strings.Trim(word, ",")) {
		row.FaultAt(i, "%q could be before noon or after it: write %[2]sam or %[2]spm, with no space", word, word)
		return false
	}
	return true
}
