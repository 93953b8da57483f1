// Package setup loads what every scenario has, whatever its rule system: a
// field, armies, a turn track, a set-up, arrivals and objectives.
package setup

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
)

// Scenario is the part of a game that never changes.
type Scenario struct {
	Title    string
	Briefing []string
	Field    *field.Field
	Roster   *army.Roster
	Track    Track
	First    core.Side

	SetUp      []army.Unit // as they stand before the first turn, by ID
	Rows       []*data.Row // the row that placed each piece, by ID
	Objectives []Objective
	Homes      [2]Home
	History    [2]int // each side's real losses in men, or 0
}

// Objective is a place that scores for the side that holds all its cells.
type Objective struct {
	Name   string
	Cells  []field.Cell
	Points [2]int    // by the holder's Index
	Holder core.Side // at the start
}

// Home is a side's own edges of the map.
type Home struct {
	Edges   field.Edge
	Steps   []int32      // by Cell: the number of steps to the nearest of those edges
	Entries []field.Cell // where its reinforcements come on
}

// loader fills in a Scenario from the tables of its files.
type loader struct{ *Scenario }

// Load reads a scenario whose turns may carry the given tags. It returns nil if there is no field; other faults are
// noted in the set.
func Load(set *data.Set, tags []string) *Scenario {
	s := &Scenario{
		Title: set.Need("title").Text(0), First: set.Need("first").Side(0),
		Field: field.Load(set), Roster: army.LoadRoster(set), Track: loadTrack(set, tags),
	}
	if s.Field == nil {
		return nil
	}
	for _, row := range set.Table("briefing") {
		s.Briefing = append(s.Briefing, row.Text(0))
	}
	set.Need("first").End(1)
	l := loader{s}
	l.loadHistory(set)
	l.loadHomes(set)
	l.loadForces(set)
	l.loadObjectives(set)
	return s
}

func (l loader) loadHistory(set *data.Set) {
	var rows [2]*data.Row
	for _, row := range set.Table("history") {
		i := row.Side(0).Index()
		row.Replaces(rows[i], "this side's loss")
		l.History[i], rows[i] = row.Int(1, 0, 1000000), row
		row.End(2)
	}
}

// loadObjectives lets a later file's objective replace an earlier one of the same name.
func (l loader) loadObjectives(set *data.Set) {
	rows := map[string]*data.Row{}
	for _, row := range set.Table("objectives") {
		o := l.loadObjective(row)
		key := core.Fold(o.Name)
		row.Replaces(rows[key], fmt.Sprintf("the objective %q", o.Name))
		rows[key] = row
		l.Objectives = append(slices.DeleteFunc(l.Objectives, func(old Objective) bool { return core.Fold(old.Name) == key }), o)
	}
}

func (l loader) loadHomes(set *data.Set) {
	rows := set.Chart("homes", string(core.Union), string(core.Confederate))
	for _, side := range core.Sides() {
		row, home := rows[string(side)], &l.Homes[side.Index()]
		for i := 1; i < max(2, row.Len()); i++ {
			home.Edges |= 1 << max(0, row.OneOf(i, field.EdgeNames()...))
		}
		home.Steps = l.Field.Costs(l.Field.EdgeCells(home.Edges), field.CountSteps)
	}
}

// loadObjective reads a name, the points for each side, the first holder and the cells.
func (l loader) loadObjective(row *data.Row) Objective {
	o := Objective{Name: row.Word(0), Points: [2]int{row.Int(1, 0, 999), row.Int(2, 0, 999)}, Cells: l.Field.Cells(row, 4)}
	if row.Word(3) != "-" {
		o.Holder = row.Side(3)
	}
	if row.Len() == 4 {
		if p := l.Field.Place(o.Name); p != nil {
			o.Cells = p.Cells
		} else {
			row.Fault("the map has no place called %q: give the objective's cells after its holder", o.Name)
		}
	}
	return o
}

// Home returns a side's own edges.
func (s *Scenario) Home(side core.Side) *Home { return &s.Homes[side.Index()] }

// EntryName describes the cell where reinforcements come on.
func (s *Scenario) EntryName(c field.Cell) string {
	for _, e := range s.Field.Entries {
		if e.At == c {
			return e.Name + " (" + s.Field.Name(c) + ")"
		}
	}
	return s.Field.Name(c)
}
