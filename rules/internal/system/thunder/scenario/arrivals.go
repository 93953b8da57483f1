package scenario

import (
	"slices"
	"strings"
	"time"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
)

// The two options of variable arrival (T-6.12.1, T-6.12.4).
const (
	PlannedArrival = "6.12.1"
	ShortArrival   = "6.12.4"
)

// Plot is what a player may decide about a force before play.
type Plot string

// What a player may plot.
const (
	NoPlot    Plot = ""
	EntryOnly Plot = "entry" // its entry (T-4.2d)
	MayPlot   Plot = "may"   // its entry and its orders
	MustPlot  Plot = "must"  // the same, or it does not come at all (T-4.3f)
)

// Arrival is one row of an order of arrival (T-OA.1).
type Arrival struct {
	When, FirstRoll time.Time // FirstRoll is when it starts rolling under variable arrival, or zero
	Entry           field.Cell
	Needs           [][]string // sets of variants, of which one must be wholly on; nil for a historical row
	Pieces          []army.ID
}

// offMapEntry is where troops come on when their entry is not on the one map in use (T-6.1b).
type offMapEntry struct {
	At          field.Cell
	Late, Spent int // the turns that they are late, and the MP that they have spent
}

// schedule is the orders of arrival.
type schedule struct {
	Arrivals []Arrival
	OffMap   map[field.Cell]offMapEntry
	Forces   [][]army.ID // those of variable arrival (T-6.12.5)
	Detours  []int       // the hours lost by using an entry 1, 2, 3... letters from a force's own
}

func loadSchedule(s *setup.Scenario, set *data.Set) schedule {
	t := schedule{OffMap: map[field.Cell]offMapEntry{}}
	for _, row := range set.Table("one-map") {
		t.OffMap[s.Entry(row, 0)] = offMapEntry{s.Field.Cell(row, 1), row.Int(2, 0, 99), row.Int(3, 0, 13)}
	}
	for _, row := range set.Table("reinforcements") {
		a := loadArrival(s, row)
		t.Arrivals = append(t.Arrivals, a)
		if len(a.Pieces) == 0 || a.Needs != nil || a.Entry == field.Nowhere {
			continue
		}
		if home, at := s.Home(s.SetUp[a.Pieces[0]].Side), t.EntryFor(a.Entry).At; !slices.Contains(home.Entries, at) && len(s.Field.Links(at)) > 0 {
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
		t.Forces = append(t.Forces, pieces)
	}
	for i, row := range set.Table("detours") {
		row.Int(0, i+1, i+1)
		t.Detours = append(t.Detours, row.Int(1, 0, 999))
	}
	return t
}

func loadArrival(s *setup.Scenario, row *data.Row) Arrival {
	a := Arrival{When: setup.Time(row, 0), Entry: s.Entry(row, 4)}
	if row.Word(3) != "-" {
		a.FirstRoll, _ = setup.TimeAfter(row, 3, a.When.AddDate(0, 0, -1))
	} else {
		s.Track.RefuseLate(row) // one that is rolled for may come early
	}
	if row.Word(5) != "-" {
		for all := range strings.SplitSeq(row.Word(5), "|") {
			a.Needs = append(a.Needs, strings.Split(all, "+"))
		}
	} else {
		s.Track.RefuseEarly(row) // a variant's troops may be due before the start, and then come at the start
	}
	for i := 6; i < max(7, row.Len()); i++ {
		for _, id := range readPieces(s, row, i) {
			if !s.SetUp[id].Has("optional") && s.Rows[id] == nil || !strings.HasSuffix(row.Word(i), "*") {
				a.Pieces = append(a.Pieces, id)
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

// EntryFor returns where troops for an entry come on. That is the entry itself, unless it is off the map in use.
func (t *schedule) EntryFor(entry field.Cell) offMapEntry {
	if by, off := t.OffMap[entry]; off {
		return by
	}
	return offMapEntry{At: entry}
}
