package setup

import (
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
)

func (s *Scenario) loadForces(set *data.Set) {
	s.SetUp, s.Rows = make([]army.Unit, len(s.Roster.Pieces)), make([]*data.Row, len(s.Roster.Pieces))
	for id := range s.SetUp {
		p := &s.Roster.Pieces[id]
		s.SetUp[id] = army.Unit{Piece: p, Under: p.Superior, Strength: p.Full, Start: p.Full}
	}
	for _, row := range set.Table("set-up") {
		s.place(row)
	}
	for _, row := range set.Table("arrivals") {
		s.schedule(row)
	}
}

// place reads a piece, its cell, and then its formation, marks or strength, in any order.
func (s *Scenario) place(row *data.Row) {
	p := s.Roster.Named(row, 0)
	if p == nil {
		return
	}
	u := &s.SetUp[p.ID]
	if s.Rows[p.ID] != nil {
		row.Fault("%s is set up twice", p.Name)
	}
	if u.At = s.Field.Cell(row, 1); u.At != field.Nowhere {
		u.Status, s.Rows[p.ID] = army.Present, row
	}
	fighting, marching := p.Kind.Formations()
	if u.Formation = fighting; p.Kind == army.Cavalry {
		u.Formation = marching
	}
	for i := 2; i < row.Len(); i++ {
		word := strings.ToLower(row.Word(i))
		_, notNumber := strconv.Atoi(word)
		switch mark := army.ParseMark(word) & (army.Routed | army.Repl); {
		case word != "" && (army.Formation(word) == fighting || army.Formation(word) == marching):
			u.Formation = army.Formation(word)
		case mark != 0:
			u.Marks |= mark
		case notNumber == nil && p.Fights():
			u.Strength = row.Int(i, 1, p.Full)
			u.Start = u.Strength
		default:
			row.FaultAt(i, "%q is no formation, state or strength that %s can have", row.Word(i), p.Name)
		}
	}
}

// schedule reads a date and time, an entry, and the pieces that come; "Heth*"
// is a leader with all of his command that no row above has placed. An arrival
// before the first turn or after the last is left out, so that scenarios can
// share one table.
func (s *Scenario) schedule(row *data.Row) {
	when, entry := Time(row, 0), s.entry(row, 3)
	due := s.Track.From(when)
	inPlay := due <= len(s.Track) && !when.Before(s.Track[0].Time) && entry != field.Nowhere
	for i := 4; i < max(5, row.Len()); i++ {
		p := s.Roster.Named(row, i)
		if p == nil {
			continue
		}
		ids := []army.ID{p.ID}
		if strings.HasSuffix(row.Word(i), "*") {
			ids = s.Roster.Command(p.ID)
		}
		for _, id := range ids {
			if s.Rows[id] != nil {
				continue
			}
			u := &s.SetUp[id]
			if s.Rows[id] = row; inPlay {
				_, u.Formation = u.Kind.Formations()
				u.Status, u.Due, u.Entry = army.Due, due, entry
			}
		}
		if home := s.Home(p.Side); inPlay && !slices.Contains(home.Entries, entry) {
			home.Entries = append(home.Entries, entry)
		}
	}
}

// entry reads the key of an entry, or a cell.
func (s *Scenario) entry(row *data.Row, i int) field.Cell {
	for _, e := range slices.Backward(s.Field.Entries) {
		if strings.EqualFold(e.Key, row.Word(i)) {
			return e.At
		}
	}
	return s.Field.Cell(row, i)
}
