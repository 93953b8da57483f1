package mapview

import (
	"image"

	"adjutant/adjudicator/internal/mapview/internal/terrain"
	"adjutant/rules"
)

// pitches are the only zooms, in pixels to a counter's berth. They are few, so
// that one turn's tiles serve the next.
var pitches = []float64{112, 96, 84, 72, 60, 52, 44, 36, 30, 25, 21, 17, 14, 11, 8, 5, 3, 1}

const (
	closeUpPitch   = 84 // the least at which a close-up is drawn
	singleMapPitch = 72 // the least at which one picture serves for a report
	counterPitch   = 60 // the least at which counters are drawn, rather than blocks
	minPitch       = 11 // the least to which a picture is shrunk to save bytes

	minWidth, minHeight = 840, 480 // of the ground in a picture
)

// frame is the part of the map that one picture shows.
type frame struct {
	terrain.Zoom
	box    image.Rectangle
	role   role
	legend legend
	insets []inset
}

// role is a picture's part in a report. An overview and its close-ups share the legend out between them.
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

// frameRequest is what is asked of a frame.
type frameRequest struct {
	role   role
	margin float64     // berths about the area
	pitch  float64     // the closest zoom allowed
	size   image.Point // the largest picture allowed, with its title and legend
}

// fit returns the closest frame that holds an area.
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
	// Even at a pixel to a berth it is too large, so only its corner can be shown.
	f.box = f.box.Intersect(image.Rectangle{Min: f.box.Min, Max: f.box.Min.Add(image.Pt(want.size.X, minHeight))})
	f.legend = s.legend(f)
	return f
}

// margin widens a framing's where the area is given by the centres of roomy cells.
func (s *scene) margin(want frameRequest) float64 {
	if s.land.Roomy {
		return want.margin + 0.8
	}
	return want.margin
}

// fitSpan cuts a span to the board, and then widens it to a least length,
// inward from the board's edge where it can.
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
