package field

import (
	"slices"

	"adjutant/rules/internal/data"
)

// Grid returns a hex's column, counted east, and its row, counted north. It needs a field of hexes.
func (f *Field) Grid(c Cell) (col, row int) {
	a := f.layout.(*hexes).axial[c]
	return a.q, a.r + (a.q-1)>>1
}

// crop reads a south-west and a north-east hex, and cuts off all that lies
// outside them. Those hexes keep their numbers and names, but have no links.
func (f *Field) crop(row *data.Row) {
	one, other := f.Cell(row, 0), f.Cell(row, 1)
	if one == Nowhere || other == Nowhere {
		return
	}
	var kept hexes
	kept.west, kept.south = f.Grid(one)
	if kept.east, kept.north = f.Grid(other); kept.west >= kept.east || kept.south >= kept.north {
		row.Fault("give the south-west corner of the part to keep, and then its north-east corner")
		return
	}
	outside := func(c Cell) bool {
		col, row := f.Grid(c)
		return col < kept.west || col > kept.east || row < kept.south || row > kept.north
	}
	for c := Cell(1); int(c) < len(f.cells); c++ {
		g := &f.cells[c]
		if outside(c) {
			g.Links, g.Edge = nil, 0
			continue
		}
		g.Links, g.Edge = slices.DeleteFunc(g.Links, func(l Link) bool { return outside(l.To) }), kept.edge(f.Grid(c))
	}
}
