package ink

import (
	"image"
	"testing"
)

func TestThreadCoversWhatARibbonDoes(t *testing.T) {
	// It runs shallow, steep and backward, and off the canvas at both ends.
	l := Line{XY(-30, -4), XY(20, 10), XY(45, 40), XY(30, 70), XY(-25, 85)}.Smooth(6)
	box := image.Rect(-10, -10, 60, 80)
	thread, ribbon := New(box.Inset(-5), White), New(box.Inset(-5), White)
	thread.Within(box).Thread(Black, 3, l)
	ribbon.Within(box).Fill(Black, l.Ribbon(3, 0))
	dark, unlike := 0, 0
	for i, pixel := range ribbon.Pix {
		if Colour(pixel) == Black {
			dark++
		}
		if pixel != thread.Pix[i] && (Colour(pixel) == Black && !Colour(thread.Pix[i]).Dark() || Colour(pixel) == White && Colour(thread.Pix[i]).Dark()) {
			unlike++
		}
	}
	if dark < 200 || unlike > 3 {
		t.Errorf("of a ribbon with %d black pixels, a thread differs in %d", dark, unlike)
	}
}
