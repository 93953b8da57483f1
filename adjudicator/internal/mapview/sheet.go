package mapview

import (
	"image"
	"math"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/adjudicator/internal/mapview/internal/terrain"
	"adjutant/rules"
)

// sheet is the map of one picture while it is being drawn.
type sheet struct {
	*scene
	frame
	c     ink.Canvas
	space *space
	names []terrain.Name
}

const titleHeight = 40

// paint draws a whole picture: the title, the map, the tray of tall stacks and the legend.
// It draws over the scene's last.
func (s *scene) paint(f frame, title string) ink.Canvas {
	tray := s.tray(f)
	tray = tray[:min(len(tray), (maxHeight-titleHeight-f.box.Dy()-f.legend.height)/trayRow)]
	page := f.box
	page.Min.Y -= titleHeight
	page.Max.Y += len(tray)*trayRow + f.legend.height
	c := s.page.Over(page)
	s.page = c

	sh := s.sheet(c, f)
	sh.drawPosition()
	sh.drawLabels()
	s.drawTitle(c, title)
	s.drawTray(c, tray, f.box.Max.Y)
	s.drawLegend(c, f)
	return c
}

// sheet lays a frame's terrain on a canvas, and returns it ready for the rest.
func (s *scene) sheet(c ink.Canvas, f frame) *sheet {
	sh := &sheet{scene: s, frame: f, c: c.Within(f.box), space: newSpace(f.box), names: f.Names(f.box)}
	sh.drawTiles()
	for _, name := range sh.names {
		if f.Roomy { // it cannot be told from its neighbours' names
			sh.space.mark(name.Box.Inset(-2).Union(name.Note), taken)
		}
		sh.space.mark(name.Box, costName)
	}
	return sh
}

type tileKey struct {
	board string
	pitch float64
	x, y  int
}

func (sh *sheet) drawTiles() {
	const side = 256
	first := func(pixel int) int { return int(math.Floor(float64(pixel)/side)) * side }
	for y := first(sh.box.Min.Y); y < sh.box.Max.Y; y += side {
		for x := first(sh.box.Min.X); x < sh.box.Max.X; x += side {
			sh.c.Copy(cached(sh.cache, tileKey{sh.Board.ID, sh.Pitch, x, y}, func() ink.Canvas {
				return sh.Draw(image.Rect(x, y, x+side, y+side))
			}), image.Point{})
		}
	}
}

// drawPosition draws all that changes in play, from the lowest layer up.
func (sh *sheet) drawPosition() {
	sh.drawMarkers()
	arrows := sh.arrows()
	sh.drawArrows(arrows)
	sh.drawStacks()
	for _, a := range arrows {
		if a.attack() { // who was attacked must show even in a crowd
			a.draw(sh.c, headPart)
		}
	}
	sh.drawHeldCells()
	sh.drawInsets()
}

func (sh *sheet) drawInsets() {
	for _, in := range sh.insets {
		box := sh.Box(in.area).Intersect(sh.box.Inset(2))
		sh.c.Stroke(ink.Black, 2, ink.Box(box, 0).Closed().Dashes(12, 7)...)
		tab := image.Rectangle{Min: box.Min, Max: box.Min.Add(image.Pt(28, 28))}
		sh.c.Rectangle(tab, ink.Black)
		sh.c.Text(ink.White, ink.Type{Font: ink.Bold, Size: 22}, in.letter, ink.Middle(tab))
		sh.space.mark(tab, taken)
	}
}

// drawTitle fills the bar at the top of a page.
func (s *scene) drawTitle(page ink.Canvas, title string) {
	bar := page.Rect
	bar.Max.Y = bar.Min.Y + titleHeight
	page.Rectangle(bar, ink.Slate)
	half, y := float64(bar.Dx())/2-20, ink.Middle(bar).Y
	left, right := join(": ", s.view.Scenario.Title, title), join(" · ", s.view.Clock, s.view.Light, whose(s.view.Viewer))
	t := ink.Type{Font: ink.Bold, Size: 23}.Fit(left, half)
	page.Print(s.stencil(t, left, 0, 0), ink.XY(float64(bar.Min.X+12)+t.Width(left)/2, y).Round(), ink.White, ink.None)
	t = ink.Type{Font: ink.Plain, Size: 20}.Fit(right, half)
	page.Print(s.stencil(t, right, 0, 0), ink.XY(float64(bar.Max.X-12)-t.Width(right)/2, y).Round(), ink.Paper, ink.None)
}

func whose(v rules.Viewer) string {
	switch v {
	case rules.Viewer(rules.Union), rules.Viewer(rules.Confederate):
		return rules.Side(v).Title() + " map"
	case rules.Referee:
		return "Referee's map"
	}
	return ""
}

type stencilKey struct {
	t           ink.Type
	text        string
	angle, halo float64
}

func (s *scene) stencil(t ink.Type, text string, angle, halo float64) *ink.Stencil {
	return cached(s.cache, stencilKey{t, text, angle, halo}, func() *ink.Stencil { return t.Cut(text, angle, halo) })
}
