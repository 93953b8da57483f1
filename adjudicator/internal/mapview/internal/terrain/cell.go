package terrain

import (
	"image"
	"math"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// edge is one side of a cell's outline.
type edge struct {
	a, b   rules.Point
	shared bool
}

// edges lists the sides of some shapes, each once.
func edges(shapes []*rules.Shape) []edge {
	var out []edge
	index := make(map[image.Point]int, 3*len(shapes))
	for _, s := range shapes {
		for i, a := range s.Outline {
			b := s.Outline[(i+1)%len(s.Outline)]
			// A side is identified by its midpoint. The odd offset keeps round coordinates away from rounding
			// boundaries.
			middle := ink.XY(a.X+b.X+0.137, a.Y+b.Y+0.137).Round()
			if at, ok := index[middle]; ok {
				out[at].shared = true
				continue
			}
			index[middle] = len(out)
			out = append(out, edge{a: a, b: b})
		}
	}
	return out
}

// Perimeter returns the sides that separate the named cells from all other cells.
func (z Zoom) Perimeter(names []string) []ink.Line {
	var shapes []*rules.Shape
	for _, name := range names {
		if cell := z.Cell(name); cell != nil {
			shapes = append(shapes, cell)
		}
	}
	var out []ink.Line
	for _, e := range edges(shapes) {
		if !e.shared {
			out = append(out, ink.Line{z.Pt(e.a), z.Pt(e.b)})
		}
	}
	return out
}

func (z Zoom) drawBorders(c ink.Canvas) {
	if z.cellSpan*z.Scale < 14 {
		return
	}
	near := z.Area(c.Rect.Inset(-6))
	var lines []ink.Line
	for _, e := range z.borders {
		if max(e.a.X, e.b.X) >= near.Min.X && min(e.a.X, e.b.X) <= near.Max.X &&
			max(e.a.Y, e.b.Y) >= near.Min.Y && min(e.a.Y, e.b.Y) <= near.Max.Y {
			lines = append(lines, ink.Line{z.Pt(e.a), z.Pt(e.b)})
		}
	}
	if z.Roomy {
		c.WithOpacity(5).Stroke(ink.White, min(7, 2+z.Pitch/14), lines...)
		c.Stroke(ink.Slate, min(2, 0.8+z.Pitch/60), lines...)
		return
	}
	strength := min(2+int(z.Pitch/22), 4)
	c.Hairlines(ink.Mix(unshaded, ink.Sepia, strength), ink.Mix(ink.Woods(ink.Flat), ink.Forest, strength), lines...)
}

// Name is a cell's name as it is printed on the map.
type Name struct {
	Cell *rules.Shape
	Box  image.Rectangle
	Note image.Rectangle // the cell's note, above its name; empty if it has no note or there is no room
}

// NameStyle returns the text style of cell names.
func (z Zoom) NameStyle() ink.TextStyle {
	if z.Roomy {
		return ink.TextStyle{Font: ink.Bold, Size: math.Round(8 + z.Pitch/7), WholePixels: true}
	}
	return ink.TextStyle{Font: ink.Plain, Size: math.Round(max(10.5, 5.5+z.Pitch/11)), WholePixels: true}
}

// NamesEveryCell reports whether there is room to name every cell.
func (z Zoom) NamesEveryCell() bool { return z.cellSpan*z.Scale >= 44 || z.Roomy && z.Pitch >= 11 }

// tinyCells reports whether cells are too small to hold a name. A named cell is then outlined, with its name above it.
func (z Zoom) tinyCells() bool { return !z.NamesEveryCell() && z.cellSpan*z.Scale < 25 }

// NameOf returns where a cell's name is printed: above the counters that stand in it.
func (z Zoom) NameOf(cell *rules.Shape) Name {
	t := z.NameStyle()
	up := 0.5*z.Pitch - 0.5*t.Size - 2 - z.Pitch/100
	switch {
	case z.Roomy || z.tinyCells():
		up = 0.36*z.Pitch + 0.75*t.Size
	case !z.NamesEveryCell():
		up = 0
	}
	at := z.Pt(cell.Centre).Sub(ink.XY(0, up))
	n := Name{Cell: cell, Box: at.Around(t.Width(cell.Name)+4, t.Size)}
	if small := z.noteStyle(); cell.Note != "" && z.Pitch >= 40 {
		n.Note = at.Sub(ink.XY(0, (t.Size+small.Size)/2+4)).Around(small.Width(cell.Note)+4, small.Size)
	}
	return n
}

func (z Zoom) noteStyle() ink.TextStyle {
	return ink.TextStyle{Font: ink.Plain, Size: math.Round(7 + z.Pitch/12)}
}

// Names returns the cell names that may show in a rectangle. If cells are too small to name them all, it returns an
// evenly spaced few, from which a reader can count to the rest.
func (z Zoom) Names(box image.Rectangle) []Name {
	apart := min(max(int(3600/z.Pitch), 100), 160) // pixels between names, when only a few cells are named
	near := z.Area(box.Inset(-apart - int(z.Pitch)))
	var out []Name
	chosen := map[image.Point]int{}
	for i := range z.Board.Cells {
		cell := &z.Board.Cells[i]
		if !Contains(near, cell.Centre) {
			continue
		}
		if z.NamesEveryCell() {
			out = append(out, z.NameOf(cell))
			continue
		}
		gridPoint := z.Pt(cell.Centre).Mul(1 / float64(apart)).Round()
		off := func(c *rules.Shape) float64 { return z.Pt(c.Centre).Sub(ink.At(gridPoint.Mul(apart))).Len() }
		if at, ok := chosen[gridPoint]; !ok && off(cell) < z.cellSpan*z.Scale {
			chosen[gridPoint] = len(out)
			out = append(out, z.NameOf(cell))
		} else if ok && off(cell) < off(out[at].Cell) {
			out[at] = z.NameOf(cell)
		}
	}
	return out
}

func (z Zoom) drawNames(c ink.Canvas) {
	t := z.NameStyle()
	for _, n := range z.Names(c.Rect) {
		if z.tinyCells() && len(n.Cell.Outline) > 2 {
			c.Stroke(ink.Sepia, 1, z.Line(n.Cell.Outline).Closed())
		}
		if !n.Note.Empty() {
			c.Outlined(ink.Paper, ink.Slate, 1, ink.Box(n.Note.Inset(-2), 4))
			c.Text(ink.Black, z.noteStyle(), n.Cell.Note, ink.Middle(n.Note))
		}
		switch {
		case !n.Box.Inset(-8).Overlaps(c.Rect):
		case z.Roomy:
			c.Outlined(ink.Paper, ink.Slate, 1, ink.Box(n.Box.Inset(-2), 4))
			c.Text(ink.Black, t, n.Cell.Name, ink.Middle(n.Box))
		default:
			fadeBehind(c, n)
			drawSmallText(c, ink.Sepia, t, n.Cell.Name, ink.Middle(n.Box), !z.tinyCells() && z.wooded[n.Cell.Name])
		}
	}
}

// drawSmallText writes small text on open ground or in the woods.
func drawSmallText(c ink.Canvas, colour ink.Colour, t ink.TextStyle, text string, at ink.Pt, wooded bool) {
	if wooded {
		c.SmallText(ink.Forest, ink.Woods(ink.Flat), t, text, at)
		return
	}
	c.SmallText(colour, unshaded, t, text, at)
}

// fadeBehind lightens dark pixels behind a name, so that a road or wall does not make a digit unreadable.
func fadeBehind(c ink.Canvas, n Name) {
	for y := n.Box.Min.Y; y < n.Box.Max.Y; y++ {
		row := c.Row(y, n.Box.Min.X+1, n.Box.Max.X-1)
		for i, colour := range row {
			if ink.Colour(colour).Dark() {
				row[i] = uint8(ink.Mix(ink.Colour(colour), unshaded, 6))
			}
		}
	}
}
