package setup

import (
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
)

// loadForces reads [absent], pieces that no "*" is to bring in; [set-up];
// [arrivals]; and [states], which changes how pieces so placed begin.
func (s *Scenario) loadForces(set *data.Set) {
	s.SetUp, s.Rows = make([]army.Unit, len(s.Roster.Pieces)), make([]*data.Row, len(s.Roster.Pieces))
	for id := range s.SetUp {
		s.SetUp[id] = absent(&s.Roster.Pieces[id])
	}
	for _, row := range set.Table("absent") {
		for i := range row.Len() {
			if p := s.single(row, i); p != nil {
				s.Rows[p.ID] = row
			}
		}
	}
	for _, row := range set.Table("set-up") {
		s.place(row)
	}
	s.loadArrivals(set.Table("arrivals"))
	stated := map[army.ID]*data.Row{}
	for _, row := range set.Table("states") {
		if p := s.single(row, 0); p != nil {
			row.Replaces(stated[p.ID], "the state of "+p.Name)
			stated[p.ID] = row
			s.dress(&s.SetUp[p.ID], row, 1)
		}
	}
}

// single reads field i as one piece, in a table that takes no whole commands.
func (s *Scenario) single(row *data.Row, i int) *army.Piece {
	if strings.HasSuffix(row.Word(i), "*") {
		row.FaultAt(i, `%q: this table takes no "*", so name the pieces one by one`, row.Word(i))
	}
	return s.Roster.Named(row, i)
}

// absent is a piece as it is before any row places it.
func absent(p *army.Piece) army.Unit {
	return army.Unit{Piece: p, Under: p.Superior, Strength: p.Full, Start: p.Full}
}

// unplaced returns those of a leader's command, named in field i, that no row has yet placed.
func (s *Scenario) unplaced(row *data.Row, i int, leader *army.Piece) []army.ID {
	ids := slices.DeleteFunc(s.Roster.Command(leader.ID), func(id army.ID) bool { return s.Rows[id] != nil })
	if len(ids) == 0 && row.Own() {
		row.FaultAt(i, "%s brings nobody, since other rows, such as %s, account for them all: take it out, or name pieces one by one",
			row.Word(i), s.Rows[leader.ID].Where())
	}
	return ids
}

// place reads a piece, its cell, and then its formation, marks or strength, in
// any order. "Heth*" is a leader with all of his command that no row above has
// placed: they take the cells listed, and then the free ones nearest the first.
func (s *Scenario) place(row *data.Row) {
	p := s.Roster.Named(row, 0)
	if p == nil {
		return
	}
	if !strings.HasSuffix(row.Word(0), "*") {
		if s.Rows[p.ID] != nil {
			row.Fault("%s is set up twice", p.Name)
		}
		s.stand(&s.SetUp[p.ID], s.Field.Cell(row, 1), row)
		s.dress(&s.SetUp[p.ID], row, 2)
		return
	}
	listed := s.Field.Cells(row, 1)
	if len(listed) == 0 {
		row.Fault("%s needs somewhere to stand", row.Word(0))
		return
	}
	cells := slices.Clone(listed)
	for _, stop := range s.Field.Explore(listed[0], spread, field.Steps) {
		cells = append(cells, stop.Cell)
	}
	for _, id := range s.unplaced(row, 0, p) {
		u := &s.SetUp[id]
		at := listed[0]
		if free := slices.IndexFunc(cells, s.vacant); u.Fights() && free >= 0 {
			at = cells[free]
		}
		s.stand(u, at, row)
	}
}

// spread is how far from its first cell a command may be set up.
const spread = 6

func (s *Scenario) vacant(c field.Cell) bool {
	return s.Field.At(c).Cover < field.Marsh && !slices.ContainsFunc(s.SetUp, func(u army.Unit) bool { return u.At == c && u.Fights() })
}

// stand puts a piece on the map: cavalry mounted, and the others ready to fight.
func (s *Scenario) stand(u *army.Unit, at field.Cell, row *data.Row) {
	if at != field.Nowhere {
		u.At, u.Status, s.Rows[u.ID] = at, army.Present, row
	}
	fighting, marching := u.Kind.Formations()
	if u.Formation = fighting; u.Kind == army.Cavalry {
		u.Formation = marching
	}
}

// dress reads a piece's formation, marks or strength from the fields of a row, from first on.
func (s *Scenario) dress(u *army.Unit, row *data.Row, first int) {
	fighting, marching := u.Kind.Formations()
	given := map[string]string{}
	once := func(what string, i int) {
		if earlier, twice := given[what]; twice {
			row.FaultAt(i, "%s is given two %ss, %s and %s: keep one", u.Name, what, earlier, row.Word(i))
		}
		given[what] = row.Word(i)
	}
	for i := first; i < row.Len(); i++ {
		word := strings.ToLower(row.Word(i))
		_, notNumber := strconv.Atoi(word)
		switch {
		case word != "" && (army.Formation(word) == fighting || army.Formation(word) == marching):
			once("formation", i)
			u.Formation = army.Formation(word)
		case word == "routed" && u.Fights(), word == "repl" && u.Kind == army.Leader:
			u.Marks |= army.ParseMark(word)
		case notNumber == nil && u.Fights():
			once("strength", i)
			u.Strength = row.Int(i, 1, u.Full)
			u.Start = u.Strength
		default:
			row.FaultAt(i, "%q is no formation, state or strength that %s can have", row.Word(i), u.Name)
		}
	}
}

// Spare adds a piece that no file lists, such as a detachment, for a rule
// system to bring into play. It is absent from the set-up. Spare returns
// army.Nobody if the name is taken.
func (s *Scenario) Spare(p army.Piece) army.ID {
	id := s.Roster.Enlist(p)
	if id != army.Nobody {
		s.SetUp, s.Rows = append(s.SetUp, army.Unit{Piece: &s.Roster.Pieces[id]}), append(s.Rows, p.Row)
	}
	return id
}
