package setup

import (
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
)

// loadForces reads four tables: [absent], the pieces that no "*" is to bring in; [set-up]; [arrivals]; and [states],
// which changes the state in which the pieces that those place begin.
func (l loader) loadForces(set *data.Set) {
	l.SetUp, l.Rows = make([]army.Unit, len(l.Roster.Pieces)), make([]*data.Row, len(l.Roster.Pieces))
	for id := range l.SetUp {
		l.SetUp[id] = absent(&l.Roster.Pieces[id])
	}
	for _, row := range set.Table("absent") {
		for i := range row.Len() {
			if p := l.singlePiece(row, i); p != nil {
				l.Rows[p.ID] = row
			}
		}
	}
	for _, row := range set.Table("set-up") {
		l.place(row)
	}
	l.loadArrivals(set.Table("arrivals"))
	stated := map[army.ID]*data.Row{}
	for _, row := range set.Table("states") {
		if p := l.singlePiece(row, 0); p != nil {
			row.Replaces(stated[p.ID], "the state of "+p.Name)
			stated[p.ID] = row
			l.readState(&l.SetUp[p.ID], row, 1)
		}
	}
}

// singlePiece reads field i as one piece, for a table that does not accept whole commands.
func (l loader) singlePiece(row *data.Row, i int) *army.Piece {
	if strings.HasSuffix(row.Word(i), "*") {
		row.FaultAt(i, `%q: this table takes no "*", so name the pieces one by one`, row.Word(i))
	}
	return l.Roster.Named(row, i)
}

// absent returns a piece as it is before any row places it.
func absent(p *army.Piece) army.Unit {
	return army.Unit{Piece: p, Under: p.Superior, Strength: p.Full, Start: p.Full}
}

// unplaced returns those of a leader's command, named in field i, that no row has yet placed.
func (l loader) unplaced(row *data.Row, i int, leader *army.Piece) []army.ID {
	ids := slices.DeleteFunc(l.Roster.Command(leader.ID), func(id army.ID) bool { return l.Rows[id] != nil })
	if len(ids) == 0 && row.Own() {
		row.FaultAt(i, "%s brings nobody, since other rows, such as %s, account for them all: take it out, or name pieces one by one",
			row.Word(i), l.Rows[leader.ID].Where())
	}
	return ids
}

// place reads a piece, its cell, and then its formation, marks or strength, in
// any order. "Heth*" is a leader with all of his command that no row above has
// placed: they take the cells listed, and then the free ones nearest the first.
func (l loader) place(row *data.Row) {
	p := l.Roster.Named(row, 0)
	if p == nil {
		return
	}
	if !strings.HasSuffix(row.Word(0), "*") {
		if l.Rows[p.ID] != nil {
			row.Fault("%s is set up twice", p.Name)
		}
		l.putOnMap(&l.SetUp[p.ID], l.Field.Cell(row, 1), row)
		l.readState(&l.SetUp[p.ID], row, 2)
		return
	}
	listed := l.Field.Cells(row, 1)
	if len(listed) == 0 {
		row.Fault("%s needs somewhere to stand", row.Word(0))
		return
	}
	cells := slices.Clone(listed)
	for _, stop := range l.Field.Explore(listed[0], setUpRadius, field.CountSteps) {
		cells = append(cells, stop.Cell)
	}
	for _, id := range l.unplaced(row, 0, p) {
		u := &l.SetUp[id]
		at := listed[0]
		if free := slices.IndexFunc(cells, l.vacant); u.IsCombatUnit() && free >= 0 {
			at = cells[free]
		}
		l.putOnMap(u, at, row)
	}
}

// setUpRadius is how far from its first cell a command may be set up.
const setUpRadius = 6

func (l loader) vacant(c field.Cell) bool {
	return l.Field.At(c).Cover < field.Marsh && !slices.ContainsFunc(l.SetUp, func(u army.Unit) bool { return u.At == c && u.IsCombatUnit() })
}

// putOnMap puts a piece on the map: cavalry mounted, and the others ready to fight.
func (l loader) putOnMap(u *army.Unit, at field.Cell, row *data.Row) {
	if at != field.Nowhere {
		u.At, u.Status, l.Rows[u.ID] = at, army.Present, row
	}
	fighting, marching := u.Kind.Formations()
	if u.Formation = fighting; u.Kind == army.Cavalry {
		u.Formation = marching
	}
}

// readState reads a piece's formation, marks or strength from a row's fields, from index first on.
func (l loader) readState(u *army.Unit, row *data.Row, first int) {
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
		case word == "routed" && u.IsCombatUnit(), word == "repl" && u.Kind == army.Leader:
			u.Marks |= army.ParseMark(word)
		case notNumber == nil && u.IsCombatUnit():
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
	id := s.Roster.Add(p)
	if id != army.Nobody {
		s.SetUp, s.Rows = append(s.SetUp, army.Unit{Piece: &s.Roster.Pieces[id]}), append(s.Rows, p.Row)
	}
	return id
}
