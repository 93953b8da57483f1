package mapview

import (
	"image"

	"adjutant/adjudicator/internal/mapview/internal/terrain"
	"adjutant/rules"
)

// pitches are the only zoom levels, in pixels per berth. There are few, so that one turn's cached tiles serve the next.
var pitches = []float64{112, 96, 84, 72, 60, 52, 44, 36, 30, 25, 21, 17, 14, 11, 8, 5, 3, 1}

const (
	closeUpPitch   = 84 // the least pitch for a close-up
	singleMapPitch = 72 // the least pitch at which a report needs no close-ups
	counterPitch   = 60 // the least pitch at which counters are drawn instead of blocks
	minPitch       = 11 // the least pitch to which a picture is shrunk to save bytes

	minWidth, minHeight = 840, 480 // of the map in a picture, without its title and legend
)

// frame is the part of the map that one picture shows.
type frame struct {
	terrain.Zoom
	box    image.Rectangle
	role   role
	legend legend
	insets []inset
}

// role is a picture's purpose in a report. An overview's legend explains the terrain, and a close-up's the pieces.
type role int

const (
	onlyMap role = iota
	overview
	closeUp
)

// inset marks, on an overview, what a close-up shows.
type inset struct {
	letter string
	area   rules.Rect
}

func (f frame) shows(p rules.Point) bool { return f.Pt(p).Round().In(f.box) }

// frameRequest gives the limits within which fit chooses a frame.
type frameRequest struct {
	role   role
	margin float64     // around the area, in berths
	pitch  float64     // the closest zoom allowed
	size   image.Point // the largest picture allowed, with its title and legend
}

// fit returns the frame with the closest zoom that holds an area.
func (s *scene) fit(area rules.Rect, want frameRequest) frame {
	var f frame
	for _, pitch := range pitches {
		if pitch > want.pitch {
			continue
		}
		f = frame{Zoom: s.land.Zoom(pitch), role: want.role}
		box, board := f.Box(area).Inset(-int(s.margin(want)*pitch)), f.Box(s.view.Board.Bounds)
		f.box.Min.X, f.box.Max.X = fitSpan(box.Min.X, box.Max.X, board.Min.X, board.Max.X, minWidth)
		f.box.Min.Y, f.box.Max.Y = fitSpan(box.Min.Y, box.Max.Y, board.Min.Y, board.Max.Y, minHeight)
		if f.box.Dx() > want.size.X || f.box.Dy()+titleHeight > want.size.Y {
			continue
		}
		f.legend = s.legend(f)
		overflow := min(len(s.overflowRows(f)), 2) * overflowRowHeight
		if titleHeight+f.box.Dy()+overflow+f.legend.height <= want.size.Y {
			return f
		}
	}
	// The area is too large even at one pixel per berth, so only its corner is shown.
	f.box = f.box.Intersect(image.Rectangle{Min: f.box.Min, Max: f.box.Min.Add(image.Pt(want.size.X, minHeight))})
	f.legend = s.legend(f)
	return f
}

// margin returns the requested margin, widened on a roomy board, where the area is measured between the centres of
// large cells.
func (s *scene) margin(want frameRequest) float64 {
	if s.land.Roomy {
		return want.margin + 0.8
	}
	return want.margin
}

// fitSpan clips the span from..to to the board's first..last. If that is shorter than least, it widens the span,
// staying on the board where it can.
func fitSpan(from, to, first, last, least int) (int, int) {
	from, to = max(from, first), min(to, last)
	if to-from >= least {
		return from, to
	}
	if last-first < least {
		from = (first + last - least) / 2
	} else {
		from = min(max((from+to-least)/2, first), last-least)
	}
	return from, from + least
}
