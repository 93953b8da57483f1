// Package terrain draws what never changes in a game: the ground, the roads and streams, and the
// cells. It draws any rectangle at any zoom, and rectangles that are drawn separately join without a seam.
//
// A cell is a hex or an area that pieces stand in. A patch is a piece of ground with one cover and one elevation. On a
// hex map they coincide.
package terrain

import (
	"image"
	"math"
	"slices"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// Model is a board that has been prepared for drawing. It is safe for concurrent use.
type Model struct {
	Board *rules.Board
	// Roomy is set where cells are much larger than patches of ground, so that
	// counters stand side by side in them rather than in a stack.
	Roomy bool
	// Berth is the width in yards of the ground that one counter stands on.
	Berth float64

	patchSpan, cellSpan float64 // yards across a typical patch and cell
	cells               map[string]*rules.Shape
	wooded              map[string]bool // by the name of the patch
	borders             []edge
	curves              []curve
	relief              *relief
}

// New prepares a board, which must have cells.
func New(b *rules.Board) *Model {
	s := &Model{Board: b, cells: make(map[string]*rules.Shape, len(b.Cells)), wooded: map[string]bool{}}
	var shapes, patches []*rules.Shape
	for i := range b.Cells {
		s.cells[b.Cells[i].Name] = &b.Cells[i]
		shapes = append(shapes, &b.Cells[i])
	}
	for i := range b.Ground {
		patches = append(patches, &b.Ground[i].Shape)
		if b.Ground[i].Cover == "woods" {
			s.wooded[b.Ground[i].Name] = true
		}
	}
	s.cellSpan = typicalSpan(shapes)
	s.patchSpan = s.cellSpan
	if len(patches) > 0 {
		s.patchSpan = typicalSpan(patches)
	}
	s.Berth = s.cellSpan
	if s.Roomy = s.cellSpan > 1.5*s.patchSpan; s.Roomy {
		s.Berth /= 2.9
	}
	s.borders = edges(shapes)
	s.curves = curves(b, s.patchSpan)
	s.relief = newRelief(b, s.patchSpan)
	return s
}

// Bytes estimates the memory that a model holds, including its board.
func (s *Model) Bytes() int {
	return 8*len(s.relief.nodes) + 600*len(s.Board.Ground) + 400*len(s.cells)
}

// Cell returns the cell with a name, or nil.
func (s *Model) Cell(name string) *rules.Shape { return s.cells[name] }

// typicalSpan returns the distance between neighbours in a grid of hexes that have the shapes' median area.
func typicalSpan(shapes []*rules.Shape) float64 {
	areas := make([]float64, len(shapes))
	for i, s := range shapes {
		for j, p := range s.Outline {
			q := s.Outline[(j+1)%len(s.Outline)]
			areas[i] += (p.X*q.Y - q.X*p.Y) / 2
		}
		areas[i] = math.Abs(areas[i])
	}
	slices.Sort(areas)
	return max(1, math.Round(math.Sqrt(areas[len(areas)/2]*2/math.Sqrt(3))))
}

// Zoom is a model at one scale. Its pixels count right and down from the board's origin, whichever part of the board a
// picture shows.
type Zoom struct {
	*Model
	Pitch float64 // pixels per berth
	Scale float64 // pixels per yard
	Plain bool    // the ground has no shading, trees or heights, which saves a quarter of its bytes
}

// Zoom returns the model at the given number of pixels per berth.
func (s *Model) Zoom(pitch float64) Zoom { return Zoom{Model: s, Pitch: pitch, Scale: pitch / s.Berth} }

// PatchPixels returns the width of a patch in pixels, which decides how much detail is worth drawing.
func (z Zoom) PatchPixels() float64 { return z.patchSpan * z.Scale }

// CellPixels returns the width of a typical cell in pixels.
func (z Zoom) CellPixels() float64 { return z.cellSpan * z.Scale }

// Pt converts a point on the map to pixels.
func (z Zoom) Pt(p rules.Point) ink.Pt { return ink.XY(p.X*z.Scale, -p.Y*z.Scale) }

// Line converts points on the map to pixels.
func (z Zoom) Line(points []rules.Point) ink.Line {
	l := make(ink.Line, len(points))
	for i, p := range points {
		l[i] = z.Pt(p)
	}
	return l
}

// Box converts a rectangle of the map to pixels.
func (z Zoom) Box(r rules.Rect) image.Rectangle {
	return ink.Bounds(ink.Line{z.Pt(r.Min), z.Pt(r.Max)})
}

// Area returns the part of the map that some pixels show.
func (z Zoom) Area(box image.Rectangle) rules.Rect {
	a, b := ink.At(box.Min).Mul(1/z.Scale), ink.At(box.Max).Mul(1/z.Scale)
	return rules.Rect{Min: rules.Point{X: a.X, Y: -b.Y}, Max: rules.Point{X: b.X, Y: -a.Y}}
}

// Contains reports whether p lies in r.
func Contains(r rules.Rect, p rules.Point) bool {
	return p.X >= r.Min.X && p.X <= r.Max.X && p.Y >= r.Min.Y && p.Y <= r.Max.Y
}

// Draw returns the terrain in a rectangle of pixels.
func (z Zoom) Draw(box image.Rectangle) ink.Canvas {
	c := ink.New(box, unshaded)
	patches := z.patches(box)
	z.drawWoods(c, patches)
	z.drawRelief(c)
	for _, p := range patches {
		if !z.Plain || p.Cover != "woods" {
			drawCover(c, p.Cover, z.Pt(p.Centre), z.Line(p.Outline), z.PatchPixels())
		}
	}
	if z.Roomy { // A border that follows a stream must be drawn on top of it.
		z.drawCurves(c)
		z.drawBorders(c)
	} else {
		z.drawBorders(c)
		z.drawCurves(c)
	}
	z.drawHeights(c, patches)
	out := ink.New(box, ink.Paper)
	out.Clip(z.Box(z.Board.Bounds)).Copy(c, image.Point{})
	return out
}

// patches returns the ground that may show in a rectangle.
func (z Zoom) patches(box image.Rectangle) []*rules.Patch {
	near := z.Area(box.Inset(-int(z.PatchPixels()) - 2))
	var out []*rules.Patch
	for i := range z.Board.Ground {
		if p := &z.Board.Ground[i]; len(p.Outline) > 2 && Contains(near, p.Centre) {
			out = append(out, p)
		}
	}
	return out
}

// Features returns the kinds of cover and of stroke that show in a rectangle, in a legend's order.
func (z Zoom) Features(box image.Rectangle) []string {
	seen := map[string]bool{}
	area := z.Area(box)
	for i := range z.Board.Ground {
		if p := &z.Board.Ground[i]; p.Cover != "clear" && Contains(area, p.Centre) {
			seen[p.Cover] = true
		}
	}
	for _, s := range z.Board.Strokes {
		if slices.ContainsFunc(s.Points, func(p rules.Point) bool { return Contains(area, p) }) {
			seen[s.Kind] = true
		}
	}
	return slices.DeleteFunc(slices.Concat(covers, strokeKinds), func(kind string) bool { return !seen[kind] })
}

// Swatch draws a sample of a feature over the whole of a canvas.
func Swatch(c ink.Canvas, feature string) {
	c.Rectangle(c.Rect, unshaded)
	mid, half := ink.Middle(c.Rect), ink.XY(float64(c.Rect.Dx())/2, 0)
	if feature == "woods" {
		c.Rectangle(c.Rect, ink.Woods(ink.Flat))
	}
	drawCover(c, feature, mid, ink.Box(c.Rect, 0), 56)
	across := ink.Line{mid.Sub(half), mid.Add(half)}
	if feature == "bridge" || feature == "ford" {
		drawStrokes(c, "creek", []ink.Line{across}, 0.8)
	}
	drawStrokes(c, feature, []ink.Line{across}, 0.8)
}
