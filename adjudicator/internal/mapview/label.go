package mapview

import (
	"cmp"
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
		return labelStyle{0, ink.Bold, 22, ink.Black, 0}
	case "village":
		return labelStyle{1, ink.Bold, 18, ink.Black, 0}
	case "hill", "ridge":
		return labelStyle{1, ink.BoldItalic, 18, ink.Sepia, 0}
	case "site", "field":
		return labelStyle{landmarkRank, ink.Italic, leastText, ink.Black, 33}
	case "woods", "orchard":
		return labelStyle{landmarkRank, ink.BoldItalic, leastText, ink.Forest, 33}
	}
	return labelStyle{landmarkRank + 1, ink.Italic, leastText, ink.Slate, 60}
}

// scaledText returns the text style for a label at this zoom. On a small map it is narrow, and of the least size.
func (f frame) scaledText(font ink.Font, size float64) ink.TextStyle {
	if f.hasCounters() {
		return ink.TextStyle{Font: font, Size: size}
	}
	return ink.TextStyle{Font: font, Size: leastText, Condense: 0.12}
}

// drawLabels draws the map's labels, the most important first. A label that finds no room is left out.
func (d *drawing) drawLabels() {
	d.labelEntries()
	d.labelInsets()
	d.labelBlocks()
	named := d.labelObjectives()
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
			due := rank == 1 && !r.Minor && d.PatchPixels() >= 19 || rank == landmarkRank && r.Minor && d.PatchPixels() >= 44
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
		if d.PatchPixels() < 19 { // The name alone takes less of a small map.
			text = m.Label
		}
		if box, ok := d.space.place(d.Pt(m.At), plateSize(text), max(0.9*d.Pitch, 26), 2200); ok {
			d.drawConnector(box, d.Pt(m.At))
			d.drawPlate(box, text, holder)
			named = append(named, m.Label)
		}
	}
	return named
}

// labelEntries says who is ready to enter at each entry cell.
func (d *drawing) labelEntries() {
	for _, st := range d.stacks {
		if st.waiting && d.shows(st.centre) {
			d.drawLabel("Enter "+st.pieces[0].name+st.others(), d.scaledText(ink.Bold, 18), styleOf(st.side).hue, d.Pt(st.centre), max(1.2*d.Pitch, 40), 3000)
		}
	}
}

// others counts the pieces of a stack but one: " +2".
func (st *stack) others() string {
	if len(st.pieces) == 1 {
		return ""
	}
	return fmt.Sprintf(" +%d", len(st.pieces)-1)
}

// labelInsets puts each close-up's letter beside the pieces that it shows.
func (d *drawing) labelInsets() {
	for _, in := range d.insets {
		if !d.shows(in.at) {
			continue
		}
		t := ink.TextStyle{Font: ink.Bold, Size: leastText + 1}
		if box, ok := d.space.place(d.Pt(in.at), ink.XY(t.Width(in.letter)+7, t.Size+3), 16+1.3*d.Pitch, 3000); ok {
			d.c.Rectangle(box, ink.Black)
			d.c.Rectangle(box.Inset(2), ink.White)
			d.cover(box)
			d.write(d.c, label{text: in.letter, style: t, at: ink.Middle(box).Round(), colour: ink.Black})
		}
	}
}

// labelBlocks names the stacks that are drawn as blocks. If they are many, it names their formations instead.
func (d *drawing) labelBlocks() {
	if d.hasCounters() {
		return
	}
	const many = 20
	stacks, formations := d.visible(), map[string][]*stack{}
	for _, st := range stacks {
		formations[st.formation()] = append(formations[st.formation()], st)
	}
	for _, st := range stacks {
		text, block, mates := st.pieces[st.top()].name, d.block(st), formations[st.formation()]
		if len(stacks) > many {
			// A lone leader or battery is not worth the room, and a formation is named once, at its middle.
			if text = st.formation(); len(mates) < 2 || st != middleOf(mates) {
				continue
			}
		}
		d.drawLabel(text, d.scaledText(ink.Bold, leastText), styleOf(st.side).hue, ink.Middle(block), float64(block.Dx())/2+14, 3000)
	}
}

// middleOf returns the stack that is nearest to all the others.
func middleOf(stacks []*stack) *stack {
	apart := func(a *stack) (sum float64) {
		for _, b := range stacks {
			sum += distance(a.centre, b.centre)
		}
		return sum
	}
	return slices.MinFunc(stacks, func(a, b *stack) int { return cmp.Compare(apart(a), apart(b)) })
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

func (d *drawing) drawLabel(text string, t ink.TextStyle, colour ink.Colour, near ink.Pt, reach float64, limit int) {
	if box, ok := d.space.place(near, ink.XY(t.Width(text)+4, t.Size+4), reach, limit); ok {
		d.cover(box)
		d.write(d.c, label{text: text, style: t, at: ink.Middle(box).Round(), colour: colour, halo: ink.Paper})
	}
}

// labelRoute names a road or stream beside the stretch that is straightest and least crowded.
func (d *drawing) labelRoute(r terrain.Route) bool {
	t, colour, limit := d.scaledText(ink.Plain, 17), ink.Black, 2000
	if r.Minor {
		t, colour, limit = d.scaledText(ink.Plain, leastText), ink.Slate, 840
	}
	if r.Stream {
		t, colour, limit = d.scaledText(ink.Italic, 17), ink.DeepWater, 1800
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
			at := mid.Add(side.Mul(bulge + 0.62*t.Size + 3))
			boxes = appendBoxesAlong(boxes[:0], at.Sub(way.Mul(width/2)), at.Add(way.Mul(width/2)), t.Size+4)
			awkward := int(20*bulge + 6*(stretch.Len()-chord.Len()))
			if cost, ok := d.space.cost(boxes, limit-awkward); ok {
				best, centre, angle, limit = slices.Clone(boxes), at, turn, cost+awkward
			}
		}
	}
	for _, box := range best {
		d.cover(box)
	}
	if best != nil {
		d.write(d.c, label{text: r.Name, style: t, at: centre.Round(), angle: angle, colour: colour, halo: ink.Paper})
	}
	return best != nil
}
