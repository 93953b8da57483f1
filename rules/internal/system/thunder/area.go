package thunder

import (
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
)

// area is ground where a scenario lets pieces set up, or makes them stay.
type area struct {
	cells  []field.Cell
	with   army.ID // the hexes of this piece, or of this leader's troops, count among cells
	within int     // hexes from one of cells
	points int     // or else a leader's movement points from one
	clear  int     // the least distance from the enemy
	// The area lies no farther south than north, no farther west than east, and so on.
	north, east, south, west field.Cell
	post                     field.Cell // where the staff would rather be
	except                   field.Cell // near which one brigade may leave it
}

// posted is a row of pieces and their area.
type posted struct {
	area
	named, implied []army.ID      // by name, and by a leader's "*"
	formation      army.Formation // if the row fixes one
	row            *data.Row
}

// readPosted reads pieces, hexes, a formation, and words such as within=2, in any order.
func readPosted(s *setup.Scenario, row *data.Row) posted {
	p := posted{row: row}
	formations := []army.Formation{army.Line, army.Column, army.Mounted, army.Dismounted, army.Limbered, army.Unlimbered}
	for i, word := range row.Fields {
		key, value, keyed := strings.Cut(word, "=")
		switch _, shaped := s.Field.Parse(word); {
		case keyed:
			if !p.set(s, strings.ToLower(key), value) {
				row.FaultAt(i, "%q should be within=, mp= or clear= and a number; with= and a piece; or north=, east=, south=, west=, post= or except= and a hex", word)
			}
		case shaped:
			p.cells = append(p.cells, s.Field.Cell(row, i))
		case slices.Contains(formations, army.Formation(word)):
			p.formation = army.Formation(word)
		case strings.HasSuffix(word, "*"):
			p.implied = append(p.implied, readPieces(s, row, i)...)
		default:
			p.named = append(p.named, readPieces(s, row, i)...)
		}
	}
	return p
}

// readPieces reads field i: a piece, or with "*" a leader and all his command.
func readPieces(s *setup.Scenario, row *data.Row, i int) []army.ID {
	p := s.Roster.Named(row, i)
	switch {
	case p == nil:
		return nil
	case strings.HasSuffix(row.Word(i), "*"):
		return s.Roster.Command(p.ID)
	}
	return []army.ID{p.ID}
}

func (a *area) set(s *setup.Scenario, key, value string) bool {
	numbers := map[string]*int{"within": &a.within, "mp": &a.points, "clear": &a.clear}
	cells := map[string]*field.Cell{"north": &a.north, "east": &a.east, "south": &a.south, "west": &a.west, "post": &a.post, "except": &a.except}
	switch {
	case numbers[key] != nil:
		n, err := strconv.Atoi(value)
		*numbers[key] = n
		return err == nil && n >= 0
	case cells[key] != nil:
		*cells[key], _ = s.Field.Parse(value)
		return *cells[key] != field.Nowhere
	case key == "with" && s.Roster.Find(value) != nil:
		a.with = s.Roster.Find(value).ID
		return true
	}
	return false
}

// centre returns the hexes from which the area is measured, as some pieces stand.
func (a *area) centre(units []army.Unit) []field.Cell {
	if a.with == army.Nobody {
		return a.cells
	}
	cells := slices.Clone(a.cells)
	for i := range units[1:] {
		u := &units[i+1]
		if u.Active() && (u.ID == a.with && u.Kind != army.Leader || u.Troops() && under(units, u, a.with)) {
			cells = append(cells, u.At)
		}
	}
	return cells
}

func under(units []army.Unit, u *army.Unit, leader army.ID) bool {
	for u.Under != army.Nobody && u.Under != leader {
		u = &units[u.Under]
	}
	return u.Under == leader
}

// outside is about how many hexes lie between a cell and the area, or 0 within it.
func (a *area) outside(f *field.Field, centre []field.Cell, c field.Cell) int {
	gap := 0
	if len(centre) > 0 {
		gap = max(0, f.Nearest(c, centre)-a.within)
	}
	col, row := f.Grid(c)
	beyond := func(limit field.Cell, east, north int) {
		if limit != field.Nowhere {
			limitCol, limitRow := f.Grid(limit)
			gap += max(0, (limitCol-col)*east+(limitRow-row)*north)
		}
	}
	beyond(a.north, 0, 1)
	beyond(a.east, 1, 0)
	beyond(a.south, 0, -1)
	beyond(a.west, -1, 0)
	return gap
}

// test returns whether a piece may set up in a cell of the area, as some pieces stand.
func (a *area) test(f *field.Field, units []army.Unit, id army.ID) func(field.Cell) bool {
	centre, enemies := a.centre(units), foesOf(units, id)
	return func(c field.Cell) bool {
		return len(f.Links(c)) > 0 && a.outside(f, centre, c) == 0 && (enemies == nil || f.Nearest(c, enemies) >= max(1, a.clear))
	}
}

// foesOf returns where the enemies of a piece stand.
func foesOf(units []army.Unit, of army.ID) []field.Cell {
	var cells []field.Cell
	for i := range units[1:] {
		if u := &units[i+1]; u.Active() && u.Fights() && u.Side != units[of].Side {
			cells = append(cells, u.At)
		}
	}
	return cells
}
