package field

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
)

// maxArea is the highest number that an area may have.
const maxArea = 999

// areas lays cells out as numbered groups of another field's hexes. Two areas
// are neighbours if any of their hexes are.
type areas struct {
	ground   *Field
	hexes    *hexes
	all      []area // by Cell; the first is Nowhere
	of       []Cell // by hex: its area
	numbered map[int]Cell
	steps    [][]int32 // by Cell and Cell
}

type area struct {
	hexes    []Cell // the first is its centre
	border   []side
	capacity int
	facings  []uint8
	row      *data.Row
}

// loadAreas reads rows of a number, a capacity, facings and hexes. A later row
// with the same number replaces an earlier one. It returns nil after a fault
// that leaves no map to play on.
func loadAreas(ground *Field, h *hexes, rows []*data.Row) *Field {
	a := &areas{ground: ground, hexes: h, all: make([]area, 1), of: make([]Cell, ground.Size()), numbered: map[int]Cell{}}
	f := &Field{layout: a, cells: make([]Ground, 1)}
	for _, row := range rows {
		number := row.Int(0, 1, maxArea)
		if a.numbered[number] == Nowhere {
			a.numbered[number] = Cell(len(a.all))
			a.all, f.cells = append(a.all, area{}), append(f.cells, Ground{Name: strconv.Itoa(number)})
		}
		a.all[a.numbered[number]] = area{capacity: row.Int(1, 1, 9999), hexes: ground.Cells(row, 3), row: row}
	}
	if !a.claimHexes(f) {
		return nil
	}
	for c := Cell(1); int(c) < len(a.all); c++ {
		if !a.setGround(c, f.At(c)) {
			return nil
		}
		a.loadFacings(f, c)
	}
	a.steps = make([][]int32, len(a.all))
	for c := range a.steps {
		a.steps[c] = f.Costs([]Cell{Cell(c)}, CountSteps)
	}
	if far := slices.Index(a.steps[1][1:], Far); far >= 0 {
		a.all[1+far].row.Fault("no chain of neighbours joins area %s to area %s", f.Name(Cell(1+far)), f.Name(1))
		return nil
	}
	a.copyPlacesAndEntries(f)
	f.toWay = sync.OnceValue(f.stepsToWays)
	f.board = sync.OnceValue(func() *core.Board { return a.draw(f) })
	return f
}

func (a *areas) claimHexes(f *Field) bool {
	valid := true
	for i, ar := range a.all[1:] {
		if len(ar.hexes) == 0 {
			ar.row.Fault("an area is a number, a capacity, its facings and then its hexes")
			valid = false
		}
		for _, hex := range ar.hexes {
			if other := a.of[hex]; other != Nowhere {
				ar.row.Fault("%s is already in area %s", a.ground.Name(hex), f.Name(other))
				valid = false
			}
			a.of[hex] = Cell(i + 1)
		}
	}
	return valid
}

// setGround gives an area its neighbours, clockwise, and the mean height of its hexes. If at least half of its hexes
// have cover, it gets the commonest kind. It returns false after a fault.
func (a *areas) setGround(c Cell, g *Ground) bool {
	ar := &a.all[c]
	if ar.border = a.trace(c); ar.border == nil {
		ar.row.Fault("the hexes of area %s should make one piece, with no hole in it", g.Name)
		return false
	}
	for _, s := range ar.border {
		if s.beyond != Nowhere && !slices.ContainsFunc(g.Links, func(l Link) bool { return l.To == s.beyond }) {
			g.Links = append(g.Links, Link{To: s.beyond, Dir: uint8(len(g.Links))})
		}
	}
	if len(g.Links) == 0 || len(g.Links) > maxLinks {
		ar.row.Fault("area %s should have from 1 to %d neighbours", g.Name, maxLinks)
		return false
	}
	covers := make([]int, len(CoverNames()))
	for _, hex := range ar.hexes {
		part := a.ground.At(hex)
		g.Feet, g.Edge = g.Feet+part.Feet, g.Edge|part.Edge
		covers[part.Cover]++
	}
	if 2*covers[Clear] <= len(ar.hexes) {
		g.Cover = 1 + Cover(slices.Index(covers[1:], slices.Max(covers[1:])))
	}
	g.Feet, g.Centre = g.Feet/len(ar.hexes), a.ground.At(ar.hexes[0]).Centre
	return true
}

// maxLinks keeps the count of the units around an area within a byte.
const maxLinks = 30

// loadFacings reads "any", or the neighbours that may be faced, as "12/15/19".
func (a *areas) loadFacings(f *Field, c Cell) {
	ar := &a.all[c]
	if strings.EqualFold(ar.row.Word(2), "any") {
		for _, l := range f.Links(c) {
			ar.facings = append(ar.facings, l.Dir)
		}
		return
	}
	for name := range strings.SplitSeq(ar.row.Word(2), "/") {
		to, _ := a.parse(name)
		l, touches := f.Link(c, to)
		if !touches {
			ar.row.FaultAt(2, `facings are "any", or neighbours as 12/15/19; %q is no neighbour of area %s`, name, f.Name(c))
		}
		ar.facings = append(ar.facings, l.Dir)
	}
}

// copyPlacesAndEntries converts the places and entries from hexes to areas. A place includes the area of its labelled
// hex, and each area of which it covers at least a third.
func (a *areas) copyPlacesAndEntries(f *Field) {
	for _, p := range a.ground.Places {
		covered := map[Cell]int{}
		cells := []Cell{a.of[p.At]}
		for _, hex := range p.Cells {
			c := a.of[hex]
			if covered[c]++; c != Nowhere && 3*covered[c] >= len(a.all[c].hexes) && !slices.Contains(cells, c) {
				cells = append(cells, c)
			}
		}
		if p.At, p.Cells = cells[0], cells; p.At != Nowhere {
			f.Places = append(f.Places, p)
		}
	}
	for _, e := range a.ground.Entries {
		if e.At = a.of[e.At]; e.At != Nowhere {
			f.Entries = append(f.Entries, e)
		}
	}
}

// draw lays the areas over the picture of the ground, with a note on each that has cover or less than the usual
// capacity.
func (a *areas) draw(f *Field) *core.Board {
	b := *a.ground.Board()
	b.Noun, b.Cells = a.noun(), nil
	usual := slices.SortedFunc(slices.Values(a.all[1:]), func(p, q area) int { return p.capacity - q.capacity })[(len(a.all)-1)/2].capacity
	for c := Cell(1); int(c) < len(a.all); c++ {
		var notes []string
		if cover := f.At(c).Cover; cover != Clear {
			notes = append(notes, cover.String())
		}
		if room := a.all[c].capacity; room < usual {
			notes = append(notes, "max "+strconv.Itoa(room))
		}
		b.Cells = append(b.Cells, core.Shape{Name: f.Name(c), Centre: f.At(c).Centre, Outline: a.outline(c), Note: strings.Join(notes, ", ")})
	}
	b.ID = fingerprint(&b)
	return &b
}

func (a *areas) noun() string { return "area" }

// parse reads an area's number. A hex's name also counts as looking like a cell, so that a player who writes one is
// told that this map has no such area.
func (a *areas) parse(name string) (Cell, bool) {
	if number, err := strconv.ParseUint(name, 10, 16); err == nil {
		return a.numbered[int(number)], true
	}
	_, cellLike := a.hexes.parse(name)
	return Nowhere, cellLike
}

func (a *areas) distance(from, to Cell) int { return int(a.steps[from][to]) }

// between follows the line of hexes from centre to centre.
func (a *areas) between(from, to Cell, visit func(one, other Cell) bool) {
	var last [2]Cell
	a.hexes.between(a.all[from].hexes[0], a.all[to].hexes[0], func(left, right Cell) bool {
		pair := [2]Cell{a.of[left], a.of[right]}
		if pair == last || slices.Contains(pair[:], from) || slices.Contains(pair[:], to) {
			return true
		}
		last = pair
		return visit(pair[0], pair[1])
	})
}
