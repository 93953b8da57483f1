// Package field is the battlefield: a graph of cells with their ground, the
// links between them, and the named places on it. Hexes are one layout of
// cells; nothing that uses a Field need know which layout it has.
package field

import (
	"slices"
	"sync"

	"adjutant/rules/internal/core"
)

// Cell is a hex or an area, numbered from 1 within its field.
type Cell int32

// Nowhere is the cell of whatever is off the map.
const Nowhere Cell = 0

// Cover is the terrain that fills a cell.
type Cover uint8

// The kinds of cover.
const (
	Clear Cover = iota
	Woods
	Orchard
	Town
	Rough
	Marsh
	Water
)

// CoverNames lists the kinds of cover as files spell them, in order.
func CoverNames() []string {
	return []string{"clear", "woods", "orchard", "town", "rough", "marsh", "water"}
}

func (c Cover) String() string { return CoverNames()[c] }

// Feature is a set of things that lie along or across a link.
type Feature uint16

// The features. Wall and Sunken shelter the cell that the link leads to.
const (
	Pike Feature = 1 << iota
	Road
	Lane
	Railroad
	Run
	Creek
	Bridge
	Ford
	Wall
	Sunken

	AnyRoad = Pike | Road | Lane
)

// FeatureNames lists the features as files spell them, from the lowest bit.
func FeatureNames() []string {
	return []string{"pike", "road", "lane", "railroad", "run", "creek", "bridge", "ford", "wall", "sunken"}
}

// Edge is a set of the map's edges.
type Edge uint8

// The edges.
const (
	North Edge = 1 << iota
	East
	South
	West
)

// EdgeNames lists the edges as files spell them, from the lowest bit.
func EdgeNames() []string { return []string{"north", "east", "south", "west"} }

// Link is the way from a cell into a neighbour.
type Link struct {
	To  Cell
	Has Feature
	// Out is the wall or sunken road that shelters the cell it leaves. The link crosses that too.
	Out Feature
	// Dir is the side it leaves by, counted clockwise; between hexes 0 is north.
	Dir uint8
}

// Ground describes one cell.
type Ground struct {
	Name   string
	Cover  Cover
	Feet   int
	Edge   Edge
	Links  []Link
	Centre core.Point // for drawing only
}

// Place is a named feature. An order to move there means the cell At, and an order to attack or defend it means all its
// Cells.
type Place struct {
	Name, Kind string
	Also       []string // other names for it
	At         Cell
	Cells      []Cell
}

// Entry is where reinforcements come on.
type Entry struct {
	Key, Name string
	At        Cell
}

// layout is the geometry of a field: hexes or areas. Distance and Between call the concrete types, because through an
// interface the first is not inlined and the second allocates.
type layout interface {
	noun() string
	parse(name string) (c Cell, cellLike bool)
	outline(c Cell) []core.Point
}

// Field is a map. It does not change once loaded, and may be shared.
type Field struct {
	Places  []Place
	Roads   []Place // those that have a name; At is half way along
	Entries []Entry

	cells   []Ground // by Cell; the first is Nowhere
	layout  layout
	strokes []core.Stroke
	credits []string
	board   func() *core.Board
	toWay   func() []int32
	scratch sync.Pool
}

// Size is one more than the highest Cell.
func (f *Field) Size() int { return len(f.cells) }

// At returns a cell's ground.
func (f *Field) At(c Cell) *Ground { return &f.cells[c] }

// Name returns what players call a cell; Nowhere has the empty name.
func (f *Field) Name(c Cell) string { return f.cells[c].Name }

// Names returns the names of some cells.
func (f *Field) Names(cells []Cell) []string {
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = f.Name(c)
	}
	return names
}

// Noun is what players call a cell: "hex" or "area".
func (f *Field) Noun() string { return f.layout.noun() }

// Parse reads a cell's name as people type it. It also reports whether the name looks like a cell's, even if there is
// no such cell.
func (f *Field) Parse(name string) (c Cell, cellLike bool) { return f.layout.parse(name) }

// Links returns the ways out of a cell.
func (f *Field) Links(c Cell) []Link { return f.cells[c].Links }

// Link returns the way from one cell into another, if they are neighbours.
func (f *Field) Link(from, to Cell) (Link, bool) {
	for _, l := range f.cells[from].Links {
		if l.To == to {
			return l, true
		}
	}
	return Link{}, false
}

// Distance is the least number of steps between two cells, whatever the ground.
func (f *Field) Distance(a, b Cell) int {
	if h, is := f.layout.(*hexes); is {
		return h.distance(a, b)
	}
	return f.layout.(*areas).distance(a, b)
}

// Nearest returns the distance from c to the nearest of some cells, of which
// there must be at least one.
func (f *Field) Nearest(c Cell, cells []Cell) int {
	least := f.Distance(c, cells[0])
	for _, other := range cells[1:] {
		least = min(least, f.Distance(c, other))
	}
	return least
}

// Between visits the cells that the line from a's centre to b's passes through, leaving out both ends, until visit
// returns false. Where the line runs along a boundary, visit gets the cells on both sides, of which one may be Nowhere.
// Elsewhere it gets the same cell twice.
func (f *Field) Between(a, b Cell, visit func(one, other Cell) bool) {
	if h, is := f.layout.(*hexes); is {
		h.between(a, b, visit)
	} else {
		f.layout.(*areas).between(a, b, visit)
	}
}

// Blocker returns the first cell between two others that blocks the line, or Nowhere. A line that runs along a boundary
// is blocked only if the cells on both sides block it.
func (f *Field) Blocker(a, b Cell, blocks func(Cell) bool) Cell {
	found := Nowhere
	f.Between(a, b, func(one, other Cell) bool {
		if one != Nowhere && other != Nowhere && blocks(one) && (other == one || blocks(other)) {
			found = one
		}
		return found == Nowhere
	})
	return found
}

// Carries reports whether any of the features leads out of a cell.
func (f *Field) Carries(c Cell, features Feature) bool {
	return slices.ContainsFunc(f.cells[c].Links, func(l Link) bool { return l.Has&features != 0 })
}

// EdgeCells returns the cells along some edges of the map.
func (f *Field) EdgeCells(edges Edge) []Cell {
	var rim []Cell
	for c := range f.cells {
		if f.cells[c].Edge&edges != 0 {
			rim = append(rim, Cell(c))
		}
	}
	return rim
}

// Place finds a place by any of its names.
func (f *Field) Place(name string) *Place {
	name = core.Fold(name)
	same := func(other string) bool { return core.Fold(other) == name }
	for i := range f.Places {
		if p := &f.Places[i]; same(p.Name) || slices.ContainsFunc(p.Also, same) {
			return p
		}
	}
	return nil
}
