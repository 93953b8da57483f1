package mapview

import (
	"bytes"
	"fmt"
	"image/jpeg"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// Backdrop is a board made ready for a page that draws it at any zoom. Only the
// relief is a picture, for that alone can be enlarged without looking blurred.
type Backdrop struct {
	Relief []byte     // a JPEG of the tinted and shaded ground
	Covers rules.Rect // the part of the map that Relief shows
	// Strokes are the board's, with the zigzag taken out of the roads.
	Strokes []rules.Stroke
	Berth   float64 // yards across the ground that one counter stands on
	Roomy   bool    // counters stand side by side in a cell, rather than in a stack
}

type drawnBackdrop struct {
	Backdrop
	err error
}

func (b drawnBackdrop) Bytes() int { return len(b.Relief) + 1000*len(b.Strokes) }

type backdropKey string

// Backdrop prepares a whole board.
func (p *Painter) Backdrop(board *rules.Board) (Backdrop, error) {
	s, err := p.scene(&rules.View{Board: board})
	if err != nil {
		return Backdrop{}, err
	}
	b := cached(p.cache, backdropKey(board.ID), func() drawnBackdrop {
		const side = 640 // pixels along the longer edge
		z := s.land.Zoom(side * s.land.Berth / max(board.Bounds.Max.X-board.Bounds.Min.X, board.Bounds.Max.Y-board.Bounds.Min.Y))
		box := z.Box(board.Bounds)
		var out bytes.Buffer
		err := jpeg.Encode(&out, z.Relief(box).Paletted, &jpeg.Options{Quality: 70})
		return drawnBackdrop{Backdrop{out.Bytes(), z.Area(box), z.Strokes(), z.Berth, z.Roomy}, err}
	})
	return b.Backdrop, b.err
}

// Colours returns the colour that each counter's command wears on the maps, as CSS writes it.
func Colours(counters []rules.Counter) []string {
	s, palette := scene{commands: commands(counters)}, ink.Palette()
	all := make([]string, len(counters))
	for i := range counters {
		r, g, b, _ := palette[s.piece(&counters[i]).colour].RGBA()
		all[i] = fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
	}
	return all
}
