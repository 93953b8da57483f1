package ink

import (
	"image"
	"testing"
)

func TestThinLineCoversWhatARibbonDoes(t *testing.T) {
	// It runs shallow, steep and backward, and off the canvas at both ends.
	l := Line{XY(-30, -4), XY(20, 10), XY(45, 40), XY(30, 70), XY(-25, 85)}.Smooth(6)
	box := image.Rect(-10, -10, 60, 80)
	thin, ribbon := New(box.Inset(-5), White), New(box.Inset(-5), White)
	thin.Clip(box).ThinLine(Black, 3, l)
	ribbon.Clip(box).Fill(Black, l.Ribbon(3, 0))
	dark, different := 0, 0
	for i, pixel := range ribbon.Pix {
		if Colour(pixel) == Black {
			dark++
		}
		if pixel != thin.Pix[i] && (Colour(pixel) == Black && !Colour(thin.Pix[i]).Dark() || Colour(pixel) == White && Colour(thin.Pix[i]).Dark()) {
			different++
		}
	}
	if dark < 200 || different > 3 {
		t.Errorf("of a ribbon with %d black pixels, a thin line differs in %d", dark, different)
	}
}
