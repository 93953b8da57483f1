package mapview

import (
	"image"
	"math"
	"slices"

	"adjutant/adjudicator/internal/mapview/internal/terrain"
	"adjutant/rules"
)

const maxCloseUps = 4

// Close-ups are kept narrow, because that makes them easier to read on a phone.
var closeUpRequest = frameRequest{role: closeUp, margin: 1.7, pitch: 96, size: image.Pt(1240, maxHeight)}

// closeUp frames the hottest spots. It shrinks the window until the estimated PNG fits in the given bytes, and reports
// false if even the smallest window does not fit.
func (s *scene) closeUp(spots []hotSpot, bytes int) (f frame, ok bool) {
	for want := closeUpRequest; want.size.X >= minWidth; want.size = want.size.Sub(image.Pt(100, 100)) {
		if f = s.fit(s.hottest(spots, want), want); s.estimateBytes(f) <= bytes {
			return f, true
		}
	}
	return f, false
}

// remainingSpots returns the spots that lie outside a close-up and are hot enough to deserve another.
func remainingSpots(spots []hotSpot, f frame) []hotSpot {
	inner := f.Area(f.box.Inset(int(f.Pitch / 3)))
	return slices.DeleteFunc(spots, func(h hotSpot) bool { return h.heat < closeUpHeat || terrain.Contains(inner, h.at) })
}

// hotSpot is a place that a close-up should show. A higher heat makes it more important.
type hotSpot struct {
	at   rules.Point
	heat float64
}

// closeUpHeat is the least heat for which a spot gets a second or later close-up.
const closeUpHeat = 1

// hotSpots lists the fights, the troops near an enemy and, with a much lower heat, the viewer's other troops.
func (s *scene) hotSpots() []hotSpot {
	var spots []hotSpot
	for _, st := range s.stacks {
		nearest := math.Inf(1)
		for _, other := range s.stacks {
			if other.side != st.side {
				nearest = min(nearest, distance(st.centre, other.centre)/s.land.Berth)
			}
		}
		heat := 0.01
		switch {
		case nearest < 6.5:
			heat = closeUpHeat + 4/max(nearest, 1)
		case rules.Viewer(st.side) == s.view.Viewer:
			heat = 0.2
		}
		spots = append(spots, hotSpot{st.centre, heat})
	}
	for _, a := range s.view.Arrows {
		if a.Kind != rules.EventMove && len(a.Points) > 0 {
			spots = append(spots, hotSpot{a.Points[len(a.Points)-1], 4})
		}
	}
	return slices.DeleteFunc(spots, func(h hotSpot) bool { return !terrain.Contains(s.focus, h.at) })
}

// hottest finds the close-up-sized window with the most heat, and returns the bounds of the spots in it.
func (s *scene) hottest(spots []hotSpot, want frameRequest) rules.Rect {
	const chrome = 160 // the usual height of the title and legend, in pixels
	yards := func(pixels int) float64 { return (float64(pixels)/closeUpPitch - 2*s.margin(want)) * s.land.Berth }
	width, height := yards(want.size.X-4), yards(want.size.Y-chrome)
	var best []rules.Point
	most := 0.0
	// The best window has a spot on its west edge, and one on its south edge.
	tried := map[float64]bool{}
	for _, west := range spots {
		if tried[west.at.X] {
			continue
		}
		tried[west.at.X] = true
		band := slices.DeleteFunc(slices.Clone(spots), func(h hotSpot) bool {
			return h.at.X < west.at.X || h.at.X > west.at.X+width
		})
		for _, south := range band {
			outside := func(h hotSpot) bool { return h.at.Y < south.at.Y || h.at.Y > south.at.Y+height }
			sum := 0.0
			for _, h := range band {
				if !outside(h) {
					sum += h.heat
				}
			}
			if sum <= most {
				continue
			}
			most, best = sum, best[:0]
			for _, h := range band {
				if !outside(h) {
					best = append(best, h.at)
				}
			}
		}
	}
	return enclose(best...)
}
