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
		p := &s.Roster.Pieces[id]
		s.SetUp[id] = army.Unit{Piece: p, Under: p.Superior, Strength: p.Full, Start: p.Full}
	}
	for _, row := range set.Table("absent") {
		for i := range row.Len() {
			if p := s.Roster.Named(row, i); p != nil {
				s.Rows[p.ID] = row
			}
		}
	}
	for _, row := range set.Table("set-up") {
		s.place(row)
	}
	for _, row := range set.Table("arrivals") {
		s.schedule(row)
	}
	for _, row := range set.Table("states") {
		if p := s.Roster.Named(row, 0); p != nil {
			s.dress(&s.SetUp[p.ID], row, 1)
		}
	}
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
	for _, id := range s.Roster.Command(p.ID) {
		u := &s.SetUp[id]
		if s.Rows[id] != nil {
			continue
		}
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
	for i := first; i < row.Len(); i++ {
		word := strings.ToLower(row.Word(i))
		_, notNumber := strconv.Atoi(word)
		switch {
		case word != "" && (army.Formation(word) == fighting || army.Formation(word) == marching):
			u.Formation = army.Formation(word)
		case word == "routed" && u.Fights(), word == "repl" && u.Kind == army.Leader:
			u.Marks |= army.ParseMark(word)
		case notNumber == nil && u.Fights():
			u.Strength = row.Int(i, 1, u.Full)
			u.Start = u.Strength
		default:
			row.FaultAt(i, "%q is no formation, state or strength that %s can have", row.Word(i), u.Name)
		}
	}
}

// schedule reads a date and time, an entry, and the pieces that come; "Heth*"
// is a leader with all of his command that no row above has placed. An arrival
// before the first turn or after the last is left out, so that scenarios can
// share one table.
func (s *Scenario) schedule(row *data.Row) {
	when, entry := Time(row, 0), s.Entry(row, 3)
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

// Entry reads the key of an entry, or a cell.
func (s *Scenario) Entry(row *data.Row, i int) field.Cell {
	for _, e := range slices.Backward(s.Field.Entries) {
		if strings.EqualFold(e.Key, row.Word(i)) {
			return e.At
		}
	}
	return s.Field.Cell(row, i)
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
