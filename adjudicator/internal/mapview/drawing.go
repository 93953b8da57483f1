package mapview

import (
	"image"
	"math"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/adjudicator/internal/mapview/internal/terrain"
	"adjutant/rules"
)

// drawing is the map area of one picture while it is being drawn.
type drawing struct {
	*scene
	frame
	c     ink.Canvas
	space *labelSpace
	names []terrain.Name
}

const titleHeight = 40

// paint draws a whole picture: the title, the map, the overflow rows and the legend. It overwrites the picture that the
// scene painted last.
func (s *scene) paint(f frame, title string) ink.Canvas {
	overflow := s.overflowRows(f)
	overflow = overflow[:min(len(overflow), (maxHeight-titleHeight-f.box.Dy()-f.legend.height)/overflowRowHeight)]
	page := f.box
	page.Min.Y -= titleHeight
	page.Max.Y += len(overflow)*overflowRowHeight + f.legend.height
	c := s.page.Reuse(page)
	s.page = c

	d := s.newDrawing(c, f)
	d.drawPosition()
	d.drawLabels()
	s.drawTitle(c, title)
	s.drawOverflow(c, overflow, f.box.Max.Y)
	s.drawLegend(c, f)
	return c
}

// newDrawing draws a frame's terrain on a canvas, and returns the drawing to which the pieces and labels are added.
func (s *scene) newDrawing(c ink.Canvas, f frame) *drawing {
	d := &drawing{scene: s, frame: f, c: c.Clip(f.box), space: newLabelSpace(f.box), names: f.Names(f.box)}
	d.drawTiles()
	for _, name := range d.names {
		if f.Roomy { // An area's name must stay visible, since it cannot be inferred from its neighbours' names.
			d.space.mark(name.Box.Inset(-2).Union(name.Note), costBlocked)
		}
		d.space.mark(name.Box, costName)
	}
	return d
}

type tileKey struct {
	board string
	pitch float64
	x, y  int
}

func (d *drawing) drawTiles() {
	const side = 256
	first := func(pixel int) int { return int(math.Floor(float64(pixel)/side)) * side }
	for y := first(d.box.Min.Y); y < d.box.Max.Y; y += side {
		for x := first(d.box.Min.X); x < d.box.Max.X; x += side {
			d.c.Copy(cached(d.cache, tileKey{d.Board.ID, d.Pitch, x, y}, func() ink.Canvas {
				return d.Draw(image.Rect(x, y, x+side, y+side))
			}), image.Point{})
		}
	}
}

// drawPosition draws everything that changes during play, from the lowest layer up.
func (d *drawing) drawPosition() {
	d.drawMarkers()
	arrows := d.arrows()
	d.drawArrows(arrows)
	d.drawStacks()
	for _, a := range arrows {
		if a.isAttack() { // The head goes on top of the counters, so that the target is clear even in a crowd.
			a.draw(d.c, headPart)
		}
	}
	d.drawOccupiedCellNames()
	d.drawInsets()
}

func (d *drawing) drawInsets() {
	for _, in := range d.insets {
		box := d.Box(in.area).Intersect(d.box.Inset(2))
		d.c.Stroke(ink.Black, 2, ink.Box(box, 0).Closed().Dashes(12, 7)...)
		tab := image.Rectangle{Min: box.Min, Max: box.Min.Add(image.Pt(28, 28))}
		d.c.Rectangle(tab, ink.Black)
		d.c.Text(ink.White, ink.TextStyle{Font: ink.Bold, Size: 22}, in.letter, ink.Middle(tab))
		d.space.mark(tab, costBlocked)
	}
}

// drawTitle fills the bar at the top of a page.
func (s *scene) drawTitle(page ink.Canvas, title string) {
	bar := page.Rect
	bar.Max.Y = bar.Min.Y + titleHeight
	page.Rectangle(bar, ink.Slate)
	half, y := float64(bar.Dx())/2-20, ink.Middle(bar).Y
	left, right := join(": ", s.view.Scenario.Title, title), join(" · ", s.view.Clock, s.view.Light, viewerTitle(s.view.Viewer))
	t := ink.TextStyle{Font: ink.Bold, Size: 23}.Fit(left, half)
	page.DrawStencil(s.stencil(t, left, 0, 0), ink.XY(float64(bar.Min.X+12)+t.Width(left)/2, y).Round(), ink.White, ink.None)
	t = ink.TextStyle{Font: ink.Plain, Size: 20}.Fit(right, half)
	page.DrawStencil(s.stencil(t, right, 0, 0), ink.XY(float64(bar.Max.X-12)-t.Width(right)/2, y).Round(), ink.Paper, ink.None)
}

func viewerTitle(v rules.Viewer) string {
	switch v {
	case rules.Viewer(rules.Union), rules.Viewer(rules.Confederate):
		return rules.Side(v).Title() + " map"
	case rules.Referee:
		return "Referee's map"
	}
	return ""
}

type stencilKey struct {
	t           ink.TextStyle
	text        string
	angle, halo float64
}

func (s *scene) stencil(t ink.TextStyle, text string, angle, halo float64) *ink.Stencil {
	return cached(s.cache, stencilKey{t, text, angle, halo}, func() *ink.Stencil { return t.Stencil(text, angle, halo) })
}
