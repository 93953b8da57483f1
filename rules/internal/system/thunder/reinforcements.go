package thunder

import (
	"slices"
	"time"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/scenario"
)

// timetable returns the rows that this game's variants call for, each piece in only the first that has it.
func (r *arrivalRules) timetable() []scenario.Arrival {
	var rows []scenario.Arrival
	listed := map[army.ID]bool{}
	allOn := func(names []string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return !optionOn(r.game, name) })
	}
	for _, a := range r.scenario.Arrivals {
		if a.Needs != nil && !slices.ContainsFunc(a.Needs, allOn) {
			continue
		}
		if start := r.game.Track[0].Time; a.Needs != nil && a.When.Before(start) { // a variant's troops are late, not lost
			a.When, a.FirstRoll = start, time.Time{}
		}
		a.Pieces = slices.DeleteFunc(slices.Clone(a.Pieces), func(id army.ID) bool { return listed[id] || r.game.Unit(id).Status != army.Absent })
		for _, id := range a.Pieces {
			listed[id] = true
		}
		if len(a.Pieces) > 0 && !a.When.Before(r.game.Track[0].Time) {
			rows = append(rows, a)
		}
	}
	return rows
}

// makeDue makes a piece due by an entry, and reports whether that is before the game's end.
func (r *arrivalRules) makeDue(u *army.Unit, when time.Time, entry field.Cell) bool {
	gate := r.scenario.EntryFor(entry)
	due := r.game.Track.From(when) + gate.Late
	if due > len(r.game.Track) {
		return false
	}
	_, u.Formation = u.Kind.Formations()
	u.Status, u.Due, u.Entry = army.Due, due, gate.At
	return true
}

// payOffMap charges arriving pieces for the road that lies off the one map in use (T-6.1b).
func (r *arrivalRules) payOffMap(u *army.Unit) {
	for _, by := range r.scenario.OffMap {
		if u.Status == army.Arriving && u.Entry == by.At {
			u.Spent = max(u.Spent, by.Spent*mp)
		}
	}
}
