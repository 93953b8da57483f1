package field

import (
	"math"
	"slices"
	"strings"
	"sync"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
)

// Load builds the field from a scenario's map tables. It returns nil if there
// is no grid to build on; other faults are noted in the set.
func Load(set *data.Set) *Field {
	h := loadGrid(set)
	if h == nil {
		return nil
	}
	f := &Field{layout: h, cells: h.build()}
	f.loadHeights(set, h)
	for _, row := range set.Table("cover") {
		cover := Cover(max(0, row.OneOf(0, CoverNames()...)))
		for _, c := range f.Cells(row, 1) {
			f.cells[c].Cover = cover
		}
	}
	for _, row := range set.Table("roads") {
		f.loadRoad(row)
	}
	for _, row := range set.Table("hexsides") {
		f.loadHexsides(row)
	}
	f.loadNames(set)
	if row := set.Setting("crop"); row != nil {
		f.crop(row)
	}
	f.board, f.toWay = sync.OnceValue(f.draw), sync.OnceValue(f.stepsToWays)
	if rows := set.Table("areas"); rows != nil {
		return loadAreas(f, h, rows)
	}
	return f
}

func loadGrid(set *data.Set) *hexes {
	rows := set.Chart("grid", "columns", "rows", "yards")
	h := &hexes{
		west: rows["columns"].Int(1, 0, 99), east: rows["columns"].Int(2, 0, 99),
		south: rows["rows"].Int(1, -99, 99), north: rows["rows"].Int(2, -99, 99),
		yards: float64(rows["yards"].Int(1, 10, 2000)),
	}
	for _, row := range set.Table("sheets") {
		if len(row.Word(0)) != 1 {
			row.Fault("a sheet is named by one letter")
		}
		h.sheets = append(h.sheets, sheet{row.Word(0), row.Int(1, 0, 99), row.Int(2, 0, 99), row.Int(3, -200, 200)})
	}
	if h.west >= h.east || h.south >= h.north {
		rows["columns"].Fault("columns and rows each run from a lower number to a higher")
		return nil
	}
	for row := h.south; row <= h.north; row++ {
		if h.name(h.west, row) == "" {
			set.Fault("no row of [sheets] covers row %d of the grid", row)
			return nil
		}
	}
	return h
}

// loadHeights reads rows that give a hex and then the heights of that hex and of those east of it.
func (f *Field) loadHeights(set *data.Set, h *hexes) {
	for _, row := range set.Table("feet") {
		c := f.Cell(row, 0)
		for i := 1; i < row.Len() && c != Nowhere; i++ {
			if int(c) >= len(f.cells) {
				row.End(i)
				break
			}
			f.cells[c].Feet = row.Int(i, 0, 30000)
			c += Cell(h.north - h.south + 1)
		}
	}
}

func (f *Field) loadRoad(row *data.Row) {
	kind := max(0, row.OneOf(0, FeatureNames()[:4]...))
	stroke := core.Stroke{Kind: FeatureNames()[kind], Name: row.Word(1)}
	cells := f.Cells(row, 2)
	for i, c := range cells {
		if i > 0 && (!f.mark(cells[i-1], c, 1<<kind) || !f.mark(c, cells[i-1], 1<<kind)) {
			row.FaultAt(2+i, "%s is not next to %s", f.Name(c), f.Name(cells[i-1]))
		}
		stroke.Points = append(stroke.Points, f.cells[c].Centre)
	}
	if len(cells) > 0 && core.Fold(strings.Trim(stroke.Name, "-")) != "" {
		f.Roads = append(f.Roads, Place{Name: stroke.Name, Kind: stroke.Kind, At: cells[len(cells)/2], Cells: cells})
	}
	f.strokes = append(f.strokes, stroke)
}

// loadHexsides reads a stream, crossing or wall. A wall shelters the first hex of each pair.
func (f *Field) loadHexsides(row *data.Row) {
	kind := 4 + max(0, row.OneOf(0, FeatureNames()[4:]...))
	feature, name := Feature(1)<<kind, row.Word(1)
	var course []core.Point
	for i := 2; i < row.Len(); i++ {
		one, other, _ := strings.Cut(row.Word(i), "/")
		a, _ := f.Parse(one)
		b, _ := f.Parse(other)
		if !f.mark(b, a, feature) {
			row.FaultAt(i, "%q should be two neighbouring hexes, like A15.19/A16.19", row.Word(i))
			continue
		}
		if feature&(Wall|Sunken) == 0 {
			f.mark(a, b, feature)
		} else {
			f.linkTo(a, b).Out |= feature
		}
		p, q := f.cells[a].Centre, f.cells[b].Centre
		mid := mean(p, q)
		if feature&(Run|Creek) != 0 {
			course = append(course, mid)
			continue
		}
		dx, dy := (q.Y-p.Y)/(2*math.Sqrt(3)), (p.X-q.X)/(2*math.Sqrt(3))
		side := []core.Point{{X: mid.X - dx, Y: mid.Y - dy}, {X: mid.X + dx, Y: mid.Y + dy}}
		f.strokes = append(f.strokes, core.Stroke{Kind: FeatureNames()[kind], Name: name, Points: side})
	}
	if course != nil {
		f.strokes = append(f.strokes, core.Stroke{Kind: FeatureNames()[kind], Name: name, Points: course})
	}
}

// mark adds a feature to the link between two cells, and reports whether there is one.
func (f *Field) mark(from, to Cell, feature Feature) bool {
	l := f.linkTo(from, to)
	if l != nil {
		l.Has |= feature
	}
	return l != nil
}

// linkTo returns the link between two cells, to be changed, or nil if there is none.
func (f *Field) linkTo(from, to Cell) *Link {
	links := f.cells[from].Links
	if i := slices.IndexFunc(links, func(l Link) bool { return l.To == to }); i >= 0 {
		return &links[i]
	}
	return nil
}

func (f *Field) loadNames(set *data.Set) {
	for _, row := range set.Table("places") {
		names := strings.Split(row.Word(1), "|")
		p := Place{Kind: row.Word(0), Name: names[0], Also: names[1:], At: f.Cell(row, 2), Cells: f.Cells(row, 3)}
		if !slices.Contains(p.Cells, p.At) {
			p.Cells = append(p.Cells, p.At)
		}
		f.Places = append(f.Places, p)
	}
	for _, row := range set.Table("entries") {
		f.Entries = append(f.Entries, Entry{Key: row.Word(0), At: f.Cell(row, 1), Name: row.Text(2)})
	}
	for _, row := range set.Table("credits") {
		f.credits = append(f.credits, row.Text(0))
	}
}

// Cell reads field i of a row as a cell.
func (f *Field) Cell(row *data.Row, i int) Cell {
	c, _ := f.Parse(row.Word(i))
	if c == Nowhere {
		row.FaultAt(i, "there is no %s %q on this map", f.Noun(), row.Word(i))
	}
	return c
}

// Cells reads the fields from i on as cells, leaving out those that are wrong.
func (f *Field) Cells(row *data.Row, i int) []Cell {
	var cells []Cell
	for ; i < row.Len(); i++ {
		if c := f.Cell(row, i); c != Nowhere {
			cells = append(cells, c)
		}
	}
	return cells
}
