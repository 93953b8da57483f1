package mapview

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/adjudicator/internal/mapview/internal/terrain"
	"adjutant/rules"
)

// labelStyle says how the name of one kind of place is drawn.
type labelStyle struct {
	rank           int // lower ranks are placed first
	font           ink.Font
	size           float64 // at closeUpPitch
	colour         ink.Colour
	minPatchPixels float64 // the least PatchPixels at which the name is shown
}

// landmarkRank is the last rank whose labels are important enough to cover a cell's name.
const landmarkRank = 2

func labelStyleOf(kind string) labelStyle {
	switch kind {
	case "town":
		return labelStyle{0, ink.Bold, 25, ink.Black, 0}
	case "village":
		return labelStyle{1, ink.Bold, 19, ink.Black, 0}
	case "hill", "ridge":
		return labelStyle{1, ink.BoldItalic, 19, ink.Sepia, 0}
	case "site", "field":
		return labelStyle{landmarkRank, ink.Italic, 16, ink.Black, 21}
	case "woods", "orchard":
		return labelStyle{landmarkRank, ink.BoldItalic, 16, ink.Forest, 25}
	}
	return labelStyle{landmarkRank + 1, ink.Plain, 14, ink.Slate, 52}
}

// scaledText returns the text style for a label at this zoom. Text shrinks much less than the map does.
func (f frame) scaledText(font ink.Font, size float64) ink.TextStyle {
	return ink.TextStyle{Font: font, Size: math.Round(size * min(0.62+0.38*f.PatchPixels()/closeUpPitch, 1.08)), Spacing: 0.3}
}

// drawLabels draws the map's labels, the most important first. A label that finds no room is left out.
func (d *drawing) drawLabels() {
	named := d.labelObjectives()
	d.labelEntries()
	d.labelBlocks()
	places := slices.DeleteFunc(slices.Clone(d.Board.Labels), func(l rules.Label) bool {
		return !d.shows(l.At) || d.PatchPixels() < labelStyleOf(l.Kind).minPatchPixels || slices.Contains(named, l.Name)
	})
	routes := d.Routes(d.box)
	for rank := range landmarkRank + 2 {
		for _, place := range places {
			if labelStyleOf(place.Kind).rank == rank {
				d.labelPlace(place)
			}
		}
		for _, r := range routes {
			due := rank == 1 && !r.Minor || rank == landmarkRank && r.Minor && d.PatchPixels() >= 30
			if due && !slices.Contains(named, r.Name) && d.labelRoute(r) {
				named = append(named, r.Name)
			}
		}
	}
}

// labelObjectives draws a name plate for each objective, and returns the names of those that found room.
func (d *drawing) labelObjectives() (named []string) {
	for _, m := range d.view.Markers {
		if m.Kind != "objective" || m.Label == "" || !d.shows(m.At) || slices.Contains(named, m.Label) {
			continue
		}
		text, holder := m.Label, m.Side
		for _, o := range d.view.Objectives {
			if o.Name == m.Label { // The marker may be just one of the objective's cells.
				text, holder = join(", ", o.Name, vpText(o)), o.Holder
			}
		}
		plate := d.objectivePlate(text, holder, int(d.scaledText(ink.Bold, 23).Size))
		if box, ok := d.space.place(d.Pt(m.At), ink.At(plate.Rect.Size()), max(1.8*d.Pitch, 50), 3000); ok {
			d.drawConnector(box, d.Pt(m.At))
			d.c.Copy(plate, box.Min)
			named = append(named, m.Label)
		}
	}
	return named
}

// labelEntries names the reinforcements that are ready to enter at each entry cell.
func (d *drawing) labelEntries() {
	for _, m := range d.view.Markers {
		if m.Kind != "entry" || !d.shows(m.At) {
			continue
		}
		var names []string
		for i := range d.view.Counters {
			if c := &d.view.Counters[i]; c.At == "" && c.Entry != "" && c.Entry == m.Cell {
				names = append(names, c.Name)
			}
		}
		if len(names) > 2 {
			names = []string{names[0], fmt.Sprintf("%d more", len(names)-1)}
		}
		if len(names) > 0 {
			text := "Enter " + strings.Join(names, " and ")
			d.drawLabel(text, d.scaledText(ink.Bold, 18), styleOf(m.Side).hue, d.Pt(m.At), max(d.Pitch, 30), 3000)
		}
	}
}

// labelBlocks names the stacks that are drawn as blocks, except those that a close-up shows.
func (d *drawing) labelBlocks() {
	if d.Pitch >= counterPitch {
		return
	}
	t := d.scaledText(ink.Bold, 17)
	for _, st := range d.stacks {
		if !d.shows(st.centre) || slices.ContainsFunc(d.insets, func(in inset) bool { return terrain.Contains(in.area, st.centre) }) {
			continue
		}
		text := st.topPiece().name
		if more := len(st.pieces) - 1; more > 0 {
			text += fmt.Sprintf(" +%d", more)
		}
		block := d.block(st)
		d.drawLabel(text, t, styleOf(st.side).hue, ink.Middle(block), float64(block.Dx())/2+6, 3000)
	}
}

func (d *drawing) labelPlace(place rules.Label) {
	l := labelStyleOf(place.Kind)
	t, text, at, limit := d.scaledText(l.font, l.size), place.Name, d.Pt(place.At), 260
	if l.rank < landmarkRank {
		limit = 900
	}
	if place.Kind == "town" {
		text, t.Spacing = strings.ToUpper(text), 2
	}
	if place.Kind == "farm" || place.Kind == "building" {
		// The house symbol is drawn only on free ground.
		house := at.Around(8, 7)
		if _, free := d.space.cost([]image.Rectangle{house}, limit); free {
			d.c.Rectangle(house, ink.Black)
			d.space.mark(house, costBlocked)
		}
	}
	d.drawLabel(text, t, l.colour, at, max(20, d.Pitch*[]float64{0.9, 0.9, 0.55, 0.35}[l.rank]), limit)
}

const haloWidth = 1.8

func (d *drawing) drawLabel(text string, t ink.TextStyle, colour ink.Colour, near ink.Pt, reach float64, limit int) {
	if box, ok := d.space.place(near, ink.XY(t.Width(text)+2, 0.9*t.Size), reach, limit); ok {
		d.c.DrawStencil(d.stencil(t, text, 0, haloWidth), ink.Middle(box).Round(), colour, ink.Paper)
	}
}

// labelRoute names a road or stream beside the stretch that is straightest and least crowded.
func (d *drawing) labelRoute(r terrain.Route) bool {
	t, colour, limit := d.scaledText(ink.Plain, 17), ink.Black, 1000
	if r.Minor {
		t, colour, limit = d.scaledText(ink.Plain, 14), ink.Slate, 420
	}
	if r.Stream {
		t, colour, limit = d.scaledText(ink.Italic, 17), ink.DeepWater, 900
	}
	width := t.Width(r.Name)
	var best, boxes []image.Rectangle
	var centre ink.Pt
	var angle float64
	tried := ink.XY(math.Inf(1), 0)
	for i, a := range r.Line {
		end := -1
		if a.Sub(tried).Len() >= t.Size && a.Round().In(d.box) { // Points closer than this are not worth trying.
			tried = a
			end = slices.IndexFunc(r.Line[i:], func(b ink.Pt) bool { return b.Sub(a).Dot(b.Sub(a)) >= width*width })
		}
		if end < 0 {
			continue
		}
		stretch := r.Line[i : i+end+1]
		chord := stretch[end].Sub(a)
		// Angles are rounded to 5 degrees, so that few stencils are cached. Atan keeps the text upright.
		turn := math.Round(math.Atan(chord.Y/chord.X)*36/math.Pi) * math.Pi / 36
		way, mid := ink.Heading(turn), a.Toward(stretch[end], 0.5)
		for _, side := range []ink.Pt{way.Right().Mul(-1), way.Right()} {
			bulge := 0.0
			for _, p := range stretch {
				bulge = max(bulge, p.Sub(mid).Dot(side))
			}
			at := mid.Add(side.Mul(bulge + 0.62*t.Size + 2))
			boxes = appendBoxesAlong(boxes[:0], at.Sub(way.Mul(width/2)), at.Add(way.Mul(width/2)), 0.8*t.Size)
			awkward := int(10*bulge + 3*(stretch.Len()-chord.Len()))
			if cost, ok := d.space.cost(boxes, limit-awkward); ok {
				best, centre, angle, limit = slices.Clone(boxes), at, turn, cost+awkward
			}
		}
	}
	for _, box := range best {
		d.space.mark(box.Inset(-3), costBlocked)
	}
	if best != nil {
		d.c.DrawStencil(d.stencil(t, r.Name, angle, haloWidth), centre.Round(), colour, ink.Paper)
	}
	return best != nil
}
