package mapview

import (
	"bytes"
	"fmt"
	"image/jpeg"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/adjudicator/internal/mapview/internal/terrain"
	"adjutant/rules"
)

// Backdrop is a board prepared for a web page that draws it at any zoom. Only the relief is sent as an image, because
// nothing else can be enlarged without looking blurred.
type Backdrop struct {
	Relief []byte     // a JPEG of the tinted and shaded ground
	Covers rules.Rect // the part of the map that Relief shows
	// Strokes are the board's, with the zigzag taken out of the roads.
	Strokes []rules.Stroke
	Berth   float64 // the width in yards of the ground that one counter stands on
	Roomy   bool    // counters stand side by side in a cell, rather than in a stack
}

// NewBackdrop prepares a whole board.
func NewBackdrop(b *rules.Board) (Backdrop, error) {
	if err := checkDrawable(b); err != nil {
		return Backdrop{}, err
	}
	const side = 640 // pixels along the longer edge
	land := terrain.New(b)
	z := land.Zoom(side * land.Berth / max(b.Bounds.Max.X-b.Bounds.Min.X, b.Bounds.Max.Y-b.Bounds.Min.Y))
	box := z.Box(b.Bounds)
	var out bytes.Buffer
	err := jpeg.Encode(&out, z.Relief(box).Paletted, &jpeg.Options{Quality: 70})
	return Backdrop{out.Bytes(), z.Area(box), z.Strokes(), z.Berth, z.Roomy}, err
}

// Colours returns, for each counter, the CSS colour that its command has on the maps.
func Colours(counters []rules.Counter) []string {
	palette := ink.Palette()
	all := make([]string, len(counters))
	for i := range counters {
		r, g, b, _ := palette[colourOf(&counters[i])].RGBA()
		all[i] = fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
	}
	return all
}
