package mapview

import (
	"image"
	"math"
	"slices"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/adjudicator/internal/mapview/internal/terrain"
	"adjutant/rules"
)

// drawing is the map area of one picture while it is being drawn.
type drawing struct {
	*scene
	frame
	c       ink.Canvas
	space   *labelSpace
	names   []terrain.Name
	covered []image.Rectangle // by counters and labels; a cell's name there is left out
}

const titleHeight = 32

// roomForMap returns how many rows of pixels a picture has for its map and its listing.
func (s *scene) roomForMap() int { return maxHeight - titleHeight - len(s.credits)*creditRow }

// paint draws a whole picture: the title, the map, the listing and the credits. It overwrites the picture that the
// scene painted last.
func (s *scene) paint(f frame, title string) (ink.Canvas, []label) {
	list := image.Rect(f.box.Min.X, f.box.Max.Y, f.box.Max.X, min(f.box.Max.Y+f.listing.height(), f.box.Min.Y+s.roomForMap()))
	s.page = s.page.Reuse(image.Rect(f.box.Min.X, f.box.Min.Y-titleHeight, f.box.Max.X, list.Max.Y+len(s.credits)*creditRow))
	d := s.newDrawing(s.page, f)
	d.drawLook()
	d.drawPosition()
	d.drawLabels()
	d.drawCellNames()
	s.drawTitle(s.page, title)
	if !list.Empty() {
		s.drawListing(s.page.Clip(list), f.listing)
	}
	s.drawCredits(s.page)
	return s.page, s.letter(s.page)
}

// newDrawing draws a frame's terrain on a canvas, and returns the drawing to which the pieces and labels are added.
func (s *scene) newDrawing(c ink.Canvas, f frame) *drawing {
	d := &drawing{scene: s, frame: f, c: c.Clip(f.box), space: newLabelSpace(f.box)}
	if d.drawTiles(); f.everyName {
		d.names = f.Names(f.box)
	}
	for _, name := range d.names {
		// A name beside a piece must stay. So must an area's, since it cannot be inferred from its neighbours' names.
		beside := func(st *stack) bool { return distance(st.centre, name.Cell.Centre) < 1.2*f.Berth }
		if f.Roomy || f.hasCounters() && slices.ContainsFunc(s.stacks, beside) {
			d.space.mark(name.Box.Union(name.Note), costBlocked)
		}
		d.space.mark(name.Box, costName)
	}
	return d
}

// cover notes that a box has been drawn on.
func (d *drawing) cover(box image.Rectangle) {
	d.space.mark(box, costBlocked)
	d.covered = append(d.covered, box)
}

type tileKey struct {
	board string
	pitch float64
	plain bool
	x, y  int
}

func (d *drawing) drawTiles() {
	const side = 256
	first := func(pixel int) int { return int(math.Floor(float64(pixel)/side)) * side }
	for y := first(d.box.Min.Y); y < d.box.Max.Y; y += side {
		for x := first(d.box.Min.X); x < d.box.Max.X; x += side {
			d.c.Copy(cached(d.cache, tileKey{d.Board.ID, d.Pitch, d.Plain, x, y}, func() ink.Canvas {
				return d.Draw(image.Rect(x, y, x+side, y+side))
			}), image.Point{})
		}
	}
}

// drawPosition draws everything that changes during play, from the lowest layer up.
func (d *drawing) drawPosition() {
	d.drawMarkers()
	arrows := d.layOutArrows()
	d.drawArrows(arrows)
	d.drawStacks()
	for _, a := range arrows {
		if a.isAttack() { // The head goes on top of the counters, so that the target is clear even in a crowd.
			a.draw(d.c, headPart)
		}
	}
}

// drawCellNames names the cells, except where a counter or a label is in the way. One that holds counters is named in bold.
func (d *drawing) drawCellNames() {
	occupied := map[string]bool{}
	for _, st := range d.stacks {
		occupied[st.cell] = d.hasCounters() && !d.Roomy
	}
	free := func(name terrain.Name) bool {
		return name.Box.In(d.box) && !slices.ContainsFunc(d.covered, name.Box.Overlaps)
	}
	var notes []image.Rectangle
	if !d.everyName {
		d.names = d.FewNames(d.box, free)
	}
	for _, name := range d.names {
		if !free(name) {
			continue
		}
		if d.Roomy { // The names of small areas may collide.
			if slices.ContainsFunc(notes, name.Note.Inset(-1).Overlaps) {
				name.Note = name.Note.Sub(image.Pt(0, name.Note.Dy()+4))
			}
			d.covered, notes = append(d.covered, name.Box), append(notes, name.Note)
		}
		l := label{kind: cellLabel, text: name.Cell.Name, style: d.NameStyle(), at: ink.Middle(name.Box).Round()}
		if occupied[l.text] {
			d.c.Rectangle(name.Box, ink.Paper)
			l.colour, l.ground, l.style.Font = ink.Black, ink.Paper, ink.Bold
		} else {
			l.colour, l.ground = d.PrepareName(d.c, name, d.everyName)
		}
		if d.look.seen != nil && !d.look.seen[l.text] && !d.Roomy && !occupied[l.text] {
			l.colour, l.ground = ink.Black, ink.Mix(l.ground, ink.Slate, shade)
		}
		d.write(d.c, l)
	}
}

// drawTitle fills the bar at the top of a page.
func (s *scene) drawTitle(page ink.Canvas, title string) {
	bar := page.Rect
	bar.Max.Y = bar.Min.Y + titleHeight
	page.Rectangle(bar, ink.Slate)
	y := centreOf(bar).Y
	right := label{text: join(" · ", s.view.Clock, s.view.Light, viewerTitle(s.view.Viewer)), colour: ink.Paper}
	right.style = ink.TextStyle{Font: ink.Plain, Size: leastText}.Fit(right.text, float64(bar.Dx())/2)
	width := int(right.style.Width(right.text))
	right.at = image.Pt(bar.Max.X-8-width/2, y)
	left := label{text: title, style: ink.TextStyle{Font: ink.Bold, Size: 20}.Fit(title, float64(bar.Dx()-width-30)), colour: ink.White}
	left.at = image.Pt(bar.Min.X+8+int(left.style.Width(title))/2, y)
	s.write(page, left)
	s.write(page, right)
}

func viewerTitle(v rules.Viewer) string {
	switch v {
	case rules.Viewer(rules.Union), rules.Viewer(rules.Confederate):
		return rules.Side(v).Title()
	case rules.Referee:
		return "Referee"
	}
	return ""
}
