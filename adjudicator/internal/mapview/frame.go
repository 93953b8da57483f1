package mapview

import (
	"image"

	"adjutant/adjudicator/internal/mapview/internal/terrain"
	"adjutant/rules"
)

// pitches are the zoom levels at which a stack is one block, in pixels per berth. There are few, so that one turn's
// cached tiles serve the next.
var pitches = []float64{52, 44, 38, 33, 29, 25, 22, 19, 16, 14, 12, 10, 8, 5, 3, 1}

const (
	closeUpPitch = 84 // a hex then holds its name and four rows of counters
	roomyPitch   = 60 // the pitch of a close-up on a roomy board
	namedPitch   = 44 // the least pitch at which every hex can be named
	minPitch     = 5  // the least pitch to which a picture is shrunk to save bytes

	minMapHeight, maxMapHeight = 280, 940 // the most fills a phone's screen
	maxHeight                  = 1200     // of a whole picture
)

// frame is the part of the map that one picture shows.
type frame struct {
	terrain.Zoom
	box       image.Rectangle
	everyName bool // if not, a few cells are named, to count the rest from
	tight     bool // its PNG is compressed harder
	listing   listing
	insets    []inset
}

// inset marks, on an overview, what a close-up shows.
type inset struct {
	letter string
	at     rules.Point
}

func (f frame) shows(p rules.Point) bool { return f.Pt(p).Round().In(f.box) }

// hasCounters reports whether pieces are drawn as counters, and not as blocks.
func (f frame) hasCounters() bool { return f.Pitch >= roomyPitch }

func (s *scene) closeZoom() terrain.Zoom {
	if s.land.Roomy {
		return s.land.Zoom(roomyPitch)
	}
	return s.land.Zoom(closeUpPitch)
}

// fit returns the frame of blocks with the closest zoom, up to a limit, that holds an area within a size.
func (s *scene) fit(area rules.Rect, closest float64, size image.Point) frame {
	var f frame
	for _, pitch := range pitches {
		if pitch > closest || s.land.Roomy && pitch > roomyPitch*0.6 {
			continue
		}
		f.Zoom = s.land.Zoom(pitch)
		margin := max(f.CellPixels()*0.9, 26)
		f.box = f.Box(area).Inset(-int(margin)).Intersect(f.Box(s.view.Board.Bounds))
		if f.box.Dx() <= size.X && f.box.Dy() <= size.Y {
			break
		}
	}
	// An area that is too large even at one pixel per berth has only its corner shown.
	f.box = f.box.Intersect(image.Rectangle{Max: size}.Add(f.box.Min))
	f.everyName = f.Roomy && f.CellPixels() >= roomyPitch
	return f.widened(image.Pt(pictureWidth, minMapHeight), centreOf(f.box))
}

func centreOf(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// widened returns the frame grown to at least a size. It grows toward a point, and stays on the board where it can.
func (f frame) widened(least, toward image.Point) frame {
	board := f.Box(f.Board.Bounds)
	widen := func(from, to, first, last, least, toward int) (int, int) {
		switch {
		case to-from >= least:
			return from, to
		case last-first < least:
			from = (first + last - least) / 2
		default:
			from = min(max(toward-least/2, to-least, first), from, last-least)
		}
		return from, from + least
	}
	f.box.Min.X, f.box.Max.X = widen(f.box.Min.X, f.box.Max.X, board.Min.X, board.Max.X, least.X, toward.X)
	f.box.Min.Y, f.box.Max.Y = widen(f.box.Min.Y, f.box.Max.Y, board.Min.Y, board.Max.Y, least.Y, toward.Y)
	return f
}
