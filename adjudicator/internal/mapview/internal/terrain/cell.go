package terrain

import (
	"image"
	"slices"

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

// Neighbours returns the cells that have a corner in common with one.
func (s *Model) Neighbours(name string) (all []*rules.Shape) {
	cell := s.Cell(name)
	if cell == nil {
		return nil
	}
	corners := map[image.Point]bool{}
	corner := func(p rules.Point) image.Point { return ink.XY(p.X+0.137, p.Y+0.137).Round() }
	for _, p := range cell.Outline {
		corners[corner(p)] = true
	}
	for i := range s.Board.Cells {
		other := &s.Board.Cells[i]
		near := ink.XY(other.Centre.X-cell.Centre.X, other.Centre.Y-cell.Centre.Y).Len() < 4*s.cellSpan
		if near && other != cell && slices.ContainsFunc(other.Outline, func(p rules.Point) bool { return corners[corner(p)] }) {
			all = append(all, other)
		}
	}
	return all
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
	if z.CellPixels() < 19 {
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

// NameStyle returns the text style of cell names, which is the same at every zoom.
func (z Zoom) NameStyle() ink.TextStyle {
	if z.Roomy {
		return ink.TextStyle{Font: ink.Bold, Size: 17, WholePixels: true}
	}
	return ink.TextStyle{Font: ink.Plain, Size: 16, Condense: 0.08, WholePixels: true}
}

// tinyCells reports whether cells are too small to hold a name. A named cell is then outlined, with its name above it.
func (z Zoom) tinyCells() bool { return z.CellPixels() < 38 }

// NameOf returns where a cell's name is printed: above the counters that stand in it.
func (z Zoom) NameOf(cell *rules.Shape) Name {
	t := z.NameStyle()
	height := t.Size - 2 // No letter of a name hangs below the line.
	up := 0.5*z.Pitch - 0.5*height - 1
	switch {
	case z.Roomy:
		up = 0.6*z.Pitch + 6
	case z.tinyCells():
		up = 0.5*z.Pitch + 0.5*t.Size
	}
	at := z.Pt(cell.Centre).Sub(ink.XY(0, up))
	n := Name{Cell: cell, Box: at.Around(t.Width(cell.Name)+4, height)}
	if cell.Note != "" && z.Pitch >= 56 {
		n.Note = at.Sub(ink.XY(0, (t.Size+noteStyle.Size)/2+4)).Around(noteStyle.Width(cell.Note)+4, noteStyle.Size)
	}
	return n
}

var noteStyle = ink.TextStyle{Font: ink.Plain, Size: 14}

// Names returns the names of the cells whose centres are in or near a rectangle.
func (z Zoom) Names(box image.Rectangle) (all []Name) {
	near := z.Area(box.Inset(-int(z.Pitch)))
	for i := range z.Board.Cells {
		if cell := &z.Board.Cells[i]; Contains(near, cell.Centre) {
			all = append(all, z.NameOf(cell))
		}
	}
	return all
}

// FewNames returns evenly spaced names in a rectangle, from which a reader can count to the rest. It chooses among those that are free.
func (z Zoom) FewNames(box image.Rectangle, free func(Name) bool) (few []Name) {
	const across, down, astray = 128, 96, 30 // pixels
	chosen := map[image.Point]int{}
	for i := range z.Board.Cells {
		cell := &z.Board.Cells[i]
		at := z.Pt(cell.Centre).Round().Sub(box.Min)
		square := image.Pt(at.X/across, at.Y/down)
		off := func(c *rules.Shape) float64 {
			return z.Pt(c.Centre).Sub(ink.At(box.Min.Add(image.Pt(square.X*across+across/2, square.Y*down+down/2)))).Len()
		}
		n, taken := chosen[square]
		if !at.Add(box.Min).In(box) || off(cell) > astray || taken && off(cell) >= off(few[n].Cell) || !free(z.NameOf(cell)) {
			continue
		}
		if !taken {
			n, chosen[square], few = len(few), len(few), append(few, Name{})
		}
		few[n] = z.NameOf(cell)
	}
	return few
}

// PrepareName draws what goes with a cell's name, and returns the colours of the name and of the ground under it.
func (z Zoom) PrepareName(c ink.Canvas, n Name, all bool) (letters, ground ink.Colour) {
	if !all && len(n.Cell.Outline) > 2 {
		c.Stroke(ink.Sepia, 1, z.Line(n.Cell.Outline).Closed())
	}
	if !n.Note.Empty() {
		c.Outlined(ink.Paper, ink.Slate, 1, ink.Box(n.Note.Inset(-1), 4))
		c.Text(ink.Black, noteStyle, n.Cell.Note, ink.Middle(n.Note))
	}
	if z.Roomy {
		c.Outlined(ink.Paper, ink.Slate, 1, ink.Box(n.Box.Inset(-2), 4))
		return ink.Black, ink.Paper
	}
	if fadeBehind(c, n); !z.tinyCells() && z.wooded[n.Cell.Name] {
		return ink.Black, ink.Woods(ink.Flat)
	}
	return ink.Sepia, unshaded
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
