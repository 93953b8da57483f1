package setup

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
)

// loadArrivals reads rows of a date and time, an entry, and the pieces that come.
// A shared file's arrival before the first turn or after the last is left out,
// so that scenarios can use one table.
func (l loader) loadArrivals(rows []*data.Row) {
	for _, row := range rows {
		when, entry := Time(row, 0), l.Entry(row, 3)
		l.Track.RefuseEarly(row)
		l.Track.RefuseLate(row)
		due := l.Track.From(when)
		inPlay := due <= len(l.Track) && !when.Before(l.Track[0].Time) && entry != field.Nowhere
		for i := 4; i < max(5, row.Len()); i++ {
			p := l.Roster.Named(row, i)
			if p == nil {
				continue
			}
			for _, id := range l.arrivingPieces(row, i, p, rows) {
				l.SetUp[id], l.Rows[id] = absent(l.SetUp[id].Piece), row
				if u := &l.SetUp[id]; inPlay {
					_, u.Formation = u.Kind.Formations()
					u.Status, u.Due, u.Entry = army.Due, due, entry
				}
			}
			if home := l.Home(p.Side); inPlay && !slices.Contains(home.Entries, entry) {
				home.Entries = append(home.Entries, entry)
			}
		}
	}
}

// arrivingPieces returns the pieces that field i of an arrival brings on. "Heth*" is a leader with all of his command
// that no row above has placed. Naming a piece by itself overrides any arrival that an earlier file gave it.
func (l loader) arrivingPieces(row *data.Row, i int, p *army.Piece, arrivals []*data.Row) []army.ID {
	if strings.HasSuffix(row.Word(i), "*") {
		return l.unplaced(row, i, p)
	}
	if placed := l.Rows[p.ID]; placed == nil || row.Corrects(placed) && slices.Contains(arrivals, placed) {
		return []army.ID{p.ID}
	}
	l.RefusePlaced(row, i, p.ID)
	return nil
}

// RefusePlaced notes a fault for an arrival whose field i names a piece that
// another row has placed, unless that row is a later file's correction.
func (s *Scenario) RefusePlaced(row *data.Row, i int, id army.ID) {
	if placed := s.Rows[id]; placed != nil && placed != row && !placed.Corrects(row) {
		row.FaultAt(i, "%s cannot arrive here, since %s already accounts for it: keep it in one of the two", s.SetUp[id].Name, placed.Where())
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
