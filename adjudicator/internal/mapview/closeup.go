package mapview

import (
	"image"
	"math"
	"slices"

	"adjutant/adjudicator/internal/mapview/internal/terrain"
	"adjutant/rules"
)

const (
	maxCloseUps = 4
	smallBattle = 48 // pieces
)

// A narrow close-up is the easier to read on a phone.
var closeUp = framing{margin: 1.7, pitch: 96, size: image.Pt(1240, maxHeight)}

// plan chooses the frames of a report.
func (s *scene) plan() (whole frame, closeUps []frame) {
	whole = s.fit(s.focus, framing{margin: 1.5, pitch: 96, size: largest})
	spots := s.hotSpots()
	if whole.Pitch >= playPitch || len(spots) == 0 {
		return whole, nil
	}
	whole = s.fit(s.focus, framing{margin: 1.2, pitch: 44, size: largest})
	for len(spots) > 0 && len(closeUps) < maxCloseUps {
		f := s.fit(s.hottest(spots), closeUp)
		closeUps = append(closeUps, f)
		inner := f.Area(f.box.Inset(int(f.Pitch / 2)))
		spots = slices.DeleteFunc(spots, func(h spot) bool { return h.heat < warm || terrain.Holds(inner, h.at) })
	}
	return whole, closeUps
}

// allowance is the bytes of PNG that a report's close-ups may take together.
// With an overview, and as base64, that keeps a small battle's report within
// 500 KB and a great one's within 1.5 MB, with room for its text.
func (s *scene) allowance() int {
	if len(s.view.Counters) <= smallBattle {
		return 190_000
	}
	return 520_000
}

// spot is a place that a close-up should show, the more so the hotter.
type spot struct {
	at   rules.Point
	heat float64
}

// warm is the heat that earns a spot a close-up after the first.
const warm = 1

// hotSpots finds the fights, the troops near an enemy, and, far behind, the viewer's other troops.
func (s *scene) hotSpots() []spot {
	var spots []spot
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
			heat = warm + 4/max(nearest, 1)
		case rules.Viewer(st.side) == s.view.Viewer:
			heat = 0.2
		}
		spots = append(spots, spot{st.centre, heat})
	}
	for _, a := range s.view.Arrows {
		if a.Kind != rules.EventMove && len(a.Points) > 0 {
			spots = append(spots, spot{a.Points[len(a.Points)-1], 4})
		}
	}
	return slices.DeleteFunc(spots, func(h spot) bool { return !terrain.Holds(s.focus, h.at) })
}

// hottest returns the bounds of the spots in the window, of a close-up's size, that holds most heat.
func (s *scene) hottest(spots []spot) rules.Rect {
	const chrome = 200 // pixels of title and legend, as a rule
	yards := func(pixels int) float64 { return (float64(pixels)/playPitch - 2*closeUp.margin) * s.land.Berth }
	width, height := yards(closeUp.size.X-4), yards(closeUp.size.Y-chrome)
	var best []rules.Point
	most := 0.0
	// The best window has a spot on its west edge, and one of those beside it on its south edge.
	for _, west := range spots {
		band := slices.DeleteFunc(slices.Clone(spots), func(h spot) bool {
			return h.at.X < west.at.X || h.at.X > west.at.X+width || math.Abs(h.at.Y-west.at.Y) > height
		})
		for _, south := range band {
			outside := func(h spot) bool { return h.at.Y < south.at.Y || h.at.Y > south.at.Y+height }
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
