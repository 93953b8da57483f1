package ink

import (
	"image"
	"math"
	"slices"
)

// TextStyle says how text is drawn.
type TextStyle struct {
	Font        Font
	Size        float64 // of an em, in pixels
	Spacing     float64 // added between letters, in pixels
	Condense    float64 // the fraction taken off each letter's width
	WholePixels bool    // letters start on whole pixels, so that a letter always has the same pixels
}

// capHeight is the height of a capital, in ems.
const capHeight = 0.72

func (t TextStyle) advance(g *glyph) float64 {
	step := g.advance*t.Size*(1-t.Condense) + t.Spacing
	if t.WholePixels {
		return math.Round(step)
	}
	return step
}

// Width returns the width of a text.
func (t TextStyle) Width(text string) float64 {
	sum := 0.0
	for _, r := range text {
		sum += t.advance(t.Font.glyph(r))
	}
	return sum
}

// Fit returns t condensed until the text fits in the width. If condensing is not enough, it reduces the size too.
func (t TextStyle) Fit(text string, width float64) TextStyle {
	const narrowest = 0.64
	t.WholePixels, t.Spacing, t.Condense = false, 0, 0
	if ratio := max(width, 1) / t.Width(text); ratio < 1 {
		t.Condense = 1 - max(ratio, narrowest)
		t.Size *= min(1, ratio/narrowest)
	}
	return t
}

// outline returns the shapes of a text centred on a point and running along a unit vector.
func (t TextStyle) outline(text string, centre, along Pt) []Line {
	start := centre.Add(along.Mul(-t.Width(text) / 2)).Add(along.Right().Mul(t.Size * capHeight / 2))
	pen := At(start.Round())
	across, down := along.Mul(t.Size*(1-t.Condense)), along.Right().Mul(t.Size)
	var out []Line
	for _, r := range text {
		g := t.Font.glyph(r)
		for _, contour := range g.contours {
			l := make(Line, len(contour))
			for i, p := range contour {
				l[i] = pen.Add(across.Mul(p.X)).Add(down.Mul(p.Y))
			}
			out = append(out, l)
		}
		pen = pen.Add(along.Mul(t.advance(g)))
	}
	return out
}

// Text writes a text centred on a point.
func (c Canvas) Text(colour Colour, t TextStyle, text string, centre Pt) {
	c.Fill(colour, t.outline(text, centre, Pt{1, 0})...)
}

// SmallText is like Text, for the numbers that a map has hundreds of. Their edges are blended with ground and not with
// the pixels beneath, so that they compress well.
func (c Canvas) SmallText(colour, ground Colour, t TextStyle, text string, centre Pt) {
	rasterize(c.Rect, t.outline(text, centre, Pt{1, 0}), 0, func(r run) {
		tint(c.Row(int(r.y), int(r.x0), int(r.x1)), Mix(ground, colour, 2*int(r.quarters)), Solid)
	})
}

// TextFrom writes a text rightward from a point, and returns its width.
func (c Canvas) TextFrom(colour Colour, t TextStyle, text string, left Pt) float64 {
	width := t.Width(text)
	c.Text(colour, t, text, left.Add(Pt{width / 2, 0}))
	return width
}

// Stencil is a text and its halo, rasterized once so that it can be drawn many times.
type Stencil struct{ letters, halo []run }

// Stencil rasterizes a text centred on the origin and rotated by an angle in radians.
func (t TextStyle) Stencil(text string, angle, halo float64) *Stencil {
	shapes := t.outline(text, Pt{}, Heading(angle))
	clip := Bounds(shapes...).Inset(-int(halo) - 2)
	s := new(Stencil)
	rasterize(clip, shapes, 0, func(r run) {
		if n := len(s.letters) - 1; n >= 0 && s.letters[n] == (run{r.y, s.letters[n].x0, r.x0, r.quarters}) {
			s.letters[n].x1 = r.x1
		} else {
			s.letters = append(s.letters, r)
		}
	})
	if halo > 0 {
		s.halo = dilate(s.letters, clip, halo)
	}
	return &Stencil{slices.Clone(s.letters), slices.Clone(s.halo)} // Thousands are cached, so they keep no spare room.
}

// dilate returns the pixels within a distance of the given runs. The result is not antialiased, which does not show
// against the terrain and compresses better.
func dilate(runs []run, bounds image.Rectangle, by float64) (out []run) {
	mask := New(bounds, None)
	for dy := -int(by); dy <= int(by); dy++ {
		dx := int(math.Sqrt(by*by - float64(dy*dy)))
		for _, r := range runs {
			tint(mask.Row(int(r.y)+dy, int(r.x0)-dx, int(r.x1)+dx), Black, Solid)
		}
	}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		inside := false
		for i, colour := range mask.Row(y, bounds.Min.X, bounds.Max.X) {
			x := int32(bounds.Min.X + i)
			if Colour(colour) != None && !inside {
				out = append(out, run{int32(y), x, x, 4})
			}
			if inside = Colour(colour) != None; inside {
				out[len(out)-1].x1++
			}
		}
	}
	return out
}

// Bytes returns the memory that a stencil holds.
func (s *Stencil) Bytes() int { return 16 * (cap(s.letters) + cap(s.halo)) }

// DrawStencilOn is to DrawStencil as SmallText is to Text.
func (c Canvas) DrawStencilOn(s *Stencil, centre image.Point, letters, ground Colour) {
	var blends [5]Colour
	for quarters := range blends {
		blends[quarters] = Mix(ground, letters, 2*quarters)
	}
	for _, r := range s.letters {
		tint(c.Row(int(r.y)+centre.Y, int(r.x0)+centre.X, int(r.x1)+centre.X), blends[r.quarters], Solid)
	}
}

// DrawStencil draws a stencil with its centre at a point.
func (c Canvas) DrawStencil(s *Stencil, centre image.Point, letters, halo Colour) {
	for _, r := range s.halo {
		c.paint(r, centre, halo)
	}
	for _, r := range s.letters {
		c.paint(r, centre, letters)
	}
}
