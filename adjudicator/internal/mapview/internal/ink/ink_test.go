package ink

import (
	"image"
	"slices"
	"testing"
)

func TestPaletteFitsAByte(t *testing.T) {
	if n := len(Palette()); n > 256 {
		t.Errorf("the palette has %d colours", n)
	}
}

func TestMix(t *testing.T) {
	for _, c := range []struct {
		under, over Colour
		eighths     int
		want        Colour
	}{
		{White, Black, 0, White}, {White, Black, 8, Black}, {None, Blue, 3, None}, {None, Blue, 4, Blue}, {Red, Red, 3, Red},
	} {
		if got := Mix(c.under, c.over, c.eighths); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
	if r, g, b, _ := Palette()[Mix(White, Black, 4)].RGBA(); r>>8 != 141 || g>>8 != 141 || b>>8 != 140 {
		t.Errorf("half black on white is %d, %d, %d", r>>8, g>>8, b>>8)
	}
}

func TestFillCoversItsPixelsAndNoOthers(t *testing.T) {
	c, box := New(image.Rect(-8, -8, 8, 8), White), image.Rect(-20, -3, 2, 5)
	c.Fill(Black, Box(box, 0))
	for y := -8; y < 8; y++ {
		for x := -8; x < 8; x++ {
			want := White
			if image.Pt(x, y).In(box) {
				want = Black
			}
			if got := Colour(c.ColorIndexAt(x, y)); got != want {
				t.Fatalf("pixel %d,%d is %d, want %d", x, y, got, want)
			}
		}
	}
}

func TestPart(t *testing.T) {
	l := Line{{0, 0}, {4, 0}, {4, 0}, {4, 4}}
	if got := l.Part(2, 6); !slices.Equal(got, Line{{2, 0}, {4, 0}, {4, 2}}) {
		t.Errorf("got %v", got)
	}
	if got := l.Part(9, 12); got != nil {
		t.Errorf("beyond the end, got %v", got)
	}
}

func TestFit(t *testing.T) {
	wide := TextStyle{Font: Bold, Size: 16}
	for _, width := range []float64{30, 60, 100} {
		if got := wide.Fit("Brockenbrough", width).Width("Brockenbrough"); got > width+0.01 || got < width-0.01 {
			t.Errorf("fitted to %v, it is %v wide", width, got)
		}
	}
	if got := wide.Fit("Lee", 100); got != wide {
		t.Errorf("what fits was changed to %+v", got)
	}
}
