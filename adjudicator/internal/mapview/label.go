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

// lettering is how one kind of place is named.
type lettering struct {
	rank   int // the lower is placed first
	font   ink.Font
	size   float64 // at playPitch
	colour ink.Colour
	detail float64 // the least at which it is named
}

// landmark is the last rank that is worth hiding a cell's name for.
const landmark = 2

func letteringOf(kind string) lettering {
	switch kind {
	case "town":
		return lettering{0, ink.Bold, 25, ink.Black, 0}
	case "village":
		return lettering{1, ink.Bold, 19, ink.Black, 0}
	case "hill", "ridge":
		return lettering{1, ink.BoldItalic, 19, ink.Sepia, 0}
	case "site", "field":
		return lettering{landmark, ink.Italic, 16, ink.Black, 21}
	case "woods", "orchard":
		return lettering{landmark, ink.BoldItalic, 16, ink.Forest, 25}
	}
	return lettering{landmark + 1, ink.Plain, 14, ink.Slate, 52}
}

// sized returns the type for a lettering at this zoom. It shrinks much less than the map does.
func (f frame) sized(font ink.Font, size float64) ink.Type {
	return ink.Type{Font: font, Size: math.Round(size * min(0.62+0.38*f.Detail()/playPitch, 1.08)), Space: 0.3}
}

// drawLabels letters the map, the most needed first. A label that finds no room is left out.
func (sh *sheet) drawLabels() {
	named := sh.labelObjectives()
	sh.labelEntries()
	sh.labelBlocks()
	places := slices.DeleteFunc(slices.Clone(sh.Board.Labels), func(l rules.Label) bool {
		return !sh.shows(l.At) || sh.Detail() < letteringOf(l.Kind).detail || slices.Contains(named, l.Name)
	})
	routes := sh.Routes(sh.box)
	for rank := range landmark + 2 {
		for _, place := range places {
			if letteringOf(place.Kind).rank == rank {
				sh.labelPlace(place)
			}
		}
		for _, r := range routes {
			due := rank == 1 && !r.Minor || rank == landmark && r.Minor && sh.Detail() >= 30
			if due && !slices.Contains(named, r.Name) && sh.labelRoute(r) {
				named = append(named, r.Name)
			}
		}
	}
}

// labelObjectives puts up a plate for each objective, and returns the names of those that found room.
func (sh *sheet) labelObjectives() (named []string) {
	for _, m := range sh.view.Markers {
		if m.Kind != "objective" || m.Label == "" || !sh.shows(m.At) || slices.Contains(named, m.Label) {
			continue
		}
		text, holder := m.Label, m.Side
		for _, o := range sh.view.Objectives {
			if o.Name == m.Label { // of which the marker may be only one cell
				text, holder = join(", ", o.Name, worth(o)), o.Holder
			}
		}
		plate := sh.objectivePlate(text, holder, int(sh.sized(ink.Bold, 23).Size))
		if box, ok := sh.space.claim(sh.Pt(m.At), ink.At(plate.Rect.Size()), max(1.8*sh.Pitch, 50), 3000); ok {
			sh.tether(box, sh.Pt(m.At))
			sh.c.Copy(plate, box.Min)
			named = append(named, m.Label)
		}
	}
	return named
}

// labelEntries says who is ready to come on at each entry.
func (sh *sheet) labelEntries() {
	for _, m := range sh.view.Markers {
		if m.Kind != "entry" || !sh.shows(m.At) {
			continue
		}
		var names []string
		for i := range sh.view.Counters {
			if c := &sh.view.Counters[i]; c.At == "" && c.Entry != "" && c.Entry == m.Cell {
				names = append(names, c.Name)
			}
		}
		if len(names) > 2 {
			names = []string{names[0], fmt.Sprintf("%d more", len(names)-1)}
		}
		if len(names) > 0 {
			text := "Enter " + strings.Join(names, " and ")
			sh.letter(text, sh.sized(ink.Bold, 18), liveryOf(m.Side).hue, sh.Pt(m.At), max(sh.Pitch, 30), 3000)
		}
	}
}

// labelBlocks names the stacks that are drawn as blocks, but for those that a close-up shows.
func (sh *sheet) labelBlocks() {
	if sh.Pitch >= counterPitch {
		return
	}
	t := sh.sized(ink.Bold, 17)
	for _, st := range sh.stacks {
		if !sh.shows(st.centre) || slices.ContainsFunc(sh.insets, func(in inset) bool { return terrain.Holds(in.area, st.centre) }) {
			continue
		}
		text := st.chief().name
		if more := len(st.pieces) - 1; more > 0 {
			text += fmt.Sprintf(" +%d", more)
		}
		block := sh.block(st)
		sh.letter(text, t, liveryOf(st.side).hue, ink.Middle(block), float64(block.Dx())/2+6, 3000)
	}
}

func (sh *sheet) labelPlace(place rules.Label) {
	l := letteringOf(place.Kind)
	t, text, at, limit := sh.sized(l.font, l.size), place.Name, sh.Pt(place.At), 260
	if l.rank < landmark {
		limit = 900
	}
	if place.Kind == "town" {
		text, t.Space = strings.ToUpper(text), 2
	}
	if place.Kind == "farm" || place.Kind == "building" {
		// A house is drawn only where nothing stands.
		house := at.Around(8, 7)
		if _, free := sh.space.price([]image.Rectangle{house}, limit); free {
			sh.c.Rectangle(house, ink.Black)
			sh.space.mark(house, taken)
		}
	}
	sh.letter(text, t, l.colour, at, max(20, sh.Pitch*[]float64{0.9, 0.9, 0.55, 0.35}[l.rank]), limit)
}

const halo = 1.8

func (sh *sheet) letter(text string, t ink.Type, colour ink.Colour, near ink.Pt, reach float64, limit int) {
	if box, ok := sh.space.claim(near, ink.XY(t.Width(text)+2, 0.9*t.Size), reach, limit); ok {
		sh.c.Print(sh.stencil(t, text, 0, halo), ink.Middle(box).Round(), colour, ink.Paper)
	}
}

// labelRoute names a road or stream beside the stretch that is straightest and least crowded.
func (sh *sheet) labelRoute(r terrain.Route) bool {
	t, colour, limit := sh.sized(ink.Plain, 17), ink.Black, 1000
	if r.Minor {
		t, colour, limit = sh.sized(ink.Plain, 14), ink.Slate, 420
	}
	if r.Stream {
		t, colour, limit = sh.sized(ink.Italic, 17), ink.DeepWater, 900
	}
	width := t.Width(r.Name)
	var best, boxes []image.Rectangle
	var centre ink.Pt
	var angle float64
	tried := ink.XY(math.Inf(1), 0)
	for i, a := range r.Line {
		end := -1
		if a.Sub(tried).Len() >= t.Size && a.Round().In(sh.box) { // places closer together are much the same
			tried = a
			end = slices.IndexFunc(r.Line[i:], func(b ink.Pt) bool { return b.Sub(a).Dot(b.Sub(a)) >= width*width })
		}
		if end < 0 {
			continue
		}
		stretch := r.Line[i : i+end+1]
		chord := stretch[end].Sub(a)
		// Few angles make few stencils, and the letters stay upright.
		turn := math.Round(math.Atan(chord.Y/chord.X)*36/math.Pi) * math.Pi / 36
		way, mid := ink.Heading(turn), a.Toward(stretch[end], 0.5)
		for _, side := range []ink.Pt{way.Right().Mul(-1), way.Right()} {
			bulge := 0.0
			for _, p := range stretch {
				bulge = max(bulge, p.Sub(mid).Dot(side))
			}
			at := mid.Add(side.Mul(bulge + 0.62*t.Size + 2))
			boxes = along(boxes[:0], at.Sub(way.Mul(width/2)), at.Add(way.Mul(width/2)), 0.8*t.Size)
			awkward := int(10*bulge + 3*(stretch.Len()-chord.Len()))
			if cost, ok := sh.space.price(boxes, limit-awkward); ok {
				best, centre, angle, limit = slices.Clone(boxes), at, turn, cost+awkward
			}
		}
	}
	for _, box := range best {
		sh.space.mark(box.Inset(-3), taken)
	}
	if best != nil {
		sh.c.Print(sh.stencil(t, r.Name, angle, halo), centre.Round(), colour, ink.Paper)
	}
	return best != nil
}
