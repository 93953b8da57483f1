package thunder

import (
	"slices"
	"strings"
	"time"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
)

// arrival is one row of an order of arrival (T-OA.1).
type arrival struct {
	when, first time.Time // first is its first roll under the short method, or zero
	entry       field.Cell
	needs       [][]string // sets of variants, of which one must be on; none for a historical row
	pieces      []army.ID
}

// bypass is where troops come on whose entry lies off the one map in use (T-6.1b).
type bypass struct {
	at          field.Cell
	late, spent int // turns, and movement points
}

// schedule is the orders of arrival.
type schedule struct {
	arrivals []arrival
	bypasses map[field.Cell]bypass
	forces   [][]army.ID // those of variable arrival (T-6.12.5)
	detours  []int       // the hours lost by an entry so many letters away, from 1
}

func loadSchedule(s *setup.Scenario, set *data.Set) schedule {
	t := schedule{bypasses: map[field.Cell]bypass{}}
	for _, row := range set.Table("one-map") {
		t.bypasses[s.Entry(row, 0)] = bypass{s.Field.Cell(row, 1), row.Int(2, 0, 99), row.Int(3, 0, 13)}
	}
	for _, row := range set.Table("reinforcements") {
		a := loadArrival(s, row)
		t.arrivals = append(t.arrivals, a)
		if len(a.pieces) == 0 || a.needs != nil || a.entry == field.Nowhere {
			continue
		}
		if home, at := s.Home(s.SetUp[a.pieces[0]].Side), t.gate(a.entry).at; !slices.Contains(home.Entries, at) && len(s.Field.Links(at)) > 0 {
			home.Entries = append(home.Entries, at)
		}
	}
	for _, row := range set.Table("forces") {
		row.Side(0)
		row.Int(1, 1, 999)
		var pieces []army.ID
		for i := 2; i < max(3, row.Len()); i++ {
			pieces = append(pieces, readPieces(s, row, i)...)
		}
		t.forces = append(t.forces, pieces)
	}
	for i, row := range set.Table("detours") {
		row.Int(0, i+1, i+1)
		t.detours = append(t.detours, row.Int(1, 0, 999))
	}
	return t
}

func loadArrival(s *setup.Scenario, row *data.Row) arrival {
	a := arrival{when: setup.Time(row, 0), entry: s.Entry(row, 4)}
	if row.Word(3) != "-" {
		a.first, _ = setup.TimeAfter(row, 3, a.when.AddDate(0, 0, -1))
	} else {
		s.Track.RefuseLate(row) // one that is rolled for may come early
	}
	if row.Word(5) != "-" {
		for all := range strings.SplitSeq(row.Word(5), "|") {
			a.needs = append(a.needs, strings.Split(all, "+"))
		}
	} else {
		s.Track.RefuseEarly(row) // a variant's troops are late, not lost
	}
	for i := 6; i < max(7, row.Len()); i++ {
		for _, id := range readPieces(s, row, i) {
			if _, optional := s.SetUp[id].Trait("optional"); !optional && s.Rows[id] == nil || !strings.HasSuffix(row.Word(i), "*") {
				a.pieces = append(a.pieces, id)
			}
		}
	}
	return a
}

// refuseDeployed notes a fault where the scenario's own file has a piece arrive that begins on the map.
func refuseDeployed(s *setup.Scenario, set *data.Set) {
	for _, row := range set.Table("reinforcements") {
		for i := 6; i < row.Len() && row.Own(); i++ {
			if p := s.Roster.Find(row.Word(i)); p != nil && !strings.HasSuffix(row.Word(i), "*") && s.SetUp[p.ID].Status != army.Absent {
				s.RefusePlaced(row, i, p.ID)
			}
		}
	}
}

func (t *schedule) gate(entry field.Cell) bypass {
	if by, off := t.bypasses[entry]; off {
		return by
	}
	return bypass{at: entry}
}

// timetable returns the rows that this game's variants call for, each piece in only the first that has it.
func (b battle) timetable() []arrival {
	var rows []arrival
	listed := map[army.ID]bool{}
	allOn := func(names []string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return !b.plays(name) })
	}
	for _, a := range b.sys.command.arrivals {
		if a.needs != nil && !slices.ContainsFunc(a.needs, allOn) {
			continue
		}
		if start := b.game.Track[0].Time; a.needs != nil && a.when.Before(start) { // a variant's troops are late, not lost
			a.when, a.first = start, time.Time{}
		}
		a.pieces = slices.DeleteFunc(slices.Clone(a.pieces), func(id army.ID) bool { return listed[id] || b.game.Unit(id).Status != army.Absent })
		for _, id := range a.pieces {
			listed[id] = true
		}
		if len(a.pieces) > 0 && !a.when.Before(b.game.Track[0].Time) {
			rows = append(rows, a)
		}
	}
	return rows
}

// expect makes a piece due by an entry, and reports whether that is before the game's end.
func (b battle) expect(u *army.Unit, when time.Time, entry field.Cell) bool {
	gate := b.sys.command.gate(entry)
	due := b.game.Track.From(when) + gate.late
	if due > len(b.game.Track) {
		return false
	}
	_, u.Formation = u.Kind.Formations()
	u.Status, u.Due, u.Entry = army.Due, due, gate.at
	return true
}

// tire charges arriving pieces for the road that lies off the one map in use (T-6.1b).
func (b battle) tire(u *army.Unit) {
	for _, by := range b.sys.command.bypasses {
		if u.Status == army.Arriving && u.Entry == by.at {
			u.Spent = max(u.Spent, by.spent*mp)
		}
	}
}
