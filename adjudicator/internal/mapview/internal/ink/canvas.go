// Package ink draws antialiased shapes and text directly into paletted images. A picture is never held in full colour,
// because reducing it to a palette would cost more than all the drawing and encoding together.
package ink

import (
	"cmp"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/golang/freetype/raster"
	"golang.org/x/image/math/fixed"
)

// Canvas is an image to draw on. Its bounds need not begin at zero.
type Canvas struct {
	*image.Paletted
	opacity int
}

var palette = Palette()

// New returns a canvas of one colour.
func New(bounds image.Rectangle, colour Colour) Canvas {
	c := Canvas{image.NewPaletted(bounds, palette), Solid}
	if colour != None {
		c.Rectangle(bounds, colour)
	}
	return c
}

// Reuse returns a canvas filled with None. It overwrites the memory of c, if that is large enough.
func (c Canvas) Reuse(bounds image.Rectangle) Canvas {
	size := bounds.Dx() * bounds.Dy()
	if c.Paletted == nil || cap(c.Pix) < size {
		return New(bounds, None)
	}
	clear(c.Pix[:size])
	return Canvas{&image.Paletted{Pix: c.Pix[:size], Stride: bounds.Dx(), Rect: bounds, Palette: palette}, Solid}
}

// Bytes returns the memory that a canvas holds.
func (c Canvas) Bytes() int { return cap(c.Pix) }

// Clip returns a canvas that draws on c, but only inside r.
func (c Canvas) Clip(r image.Rectangle) Canvas {
	c.Paletted = c.SubImage(r).(*image.Paletted)
	return c
}

// WithOpacity returns a canvas that draws on c at an opacity, in eighths.
func (c Canvas) WithOpacity(eighths int) Canvas {
	c.opacity = eighths
	return c
}

// Row returns the pixels of row y from x0 up to x1, as far as they are on the canvas.
func (c Canvas) Row(y, x0, x1 int) []uint8 {
	x0, x1 = max(x0, c.Rect.Min.X), min(x1, c.Rect.Max.X)
	if y < c.Rect.Min.Y || y >= c.Rect.Max.Y || x0 >= x1 {
		return nil
	}
	return c.Pix[c.PixOffset(x0, y):][:x1-x0]
}

// Rectangle fills a rectangle.
func (c Canvas) Rectangle(r image.Rectangle, colour Colour) {
	var first []uint8
	for y := r.Min.Y; y < r.Max.Y; y++ {
		if row := c.Row(y, r.Min.X, r.Max.X); first != nil && c.opacity >= Solid {
			copy(row, first)
		} else {
			tint(row, colour, c.opacity)
			first = row
		}
	}
}

func tint(row []uint8, colour Colour, eighths int) {
	if eighths >= Solid {
		for i := range row {
			row[i] = uint8(colour)
		}
		return
	}
	for i, under := range row {
		row[i] = uint8(Mix(Colour(under), colour, eighths))
	}
}

// Copy draws an opaque image on c, shifted by a vector.
func (c Canvas) Copy(src Canvas, by image.Point) {
	r := src.Rect.Add(by).Intersect(c.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		copy(c.Row(y, r.Min.X, r.Max.X), src.Row(y-by.Y, r.Min.X-by.X, r.Max.X-by.X))
	}
}

// CopySprite is like Copy, but leaves out the pixels that are None.
func (c Canvas) CopySprite(src Canvas, by image.Point) {
	r := src.Rect.Add(by).Intersect(c.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.Row(y, r.Min.X, r.Max.X)
		for i, colour := range src.Row(y-by.Y, r.Min.X-by.X, r.Max.X-by.X) {
			if Colour(colour) != None {
				row[i] = colour
			}
		}
	}
}

// Fill paints the inside of some polygons.
func (c Canvas) Fill(colour Colour, polygons ...Line) {
	rasterize(c.Rect, polygons, 0, func(r run) { c.paint(r, image.Point{}, colour) })
}

// Stroke paints some lines, with round ends and corners.
func (c Canvas) Stroke(colour Colour, width float64, lines ...Line) {
	rasterize(c.Rect, lines, width, func(r run) { c.paint(r, image.Point{}, colour) })
}

// Hairlines paints lines one pixel wide, in the colour onWoods where they cross woods. They are not antialiased,
// because a grid has so many that the PNG would grow much larger.
func (c Canvas) Hairlines(colour, onWoods Colour, lines ...Line) {
	for _, l := range lines {
		for i := 1; i < len(l); i++ {
			from, by := l[i-1].Round(), l[i].Round().Sub(l[i-1].Round())
			steps := max(by.X, -by.X, by.Y, -by.Y, 1)
			for step := range steps + 1 {
				at := from.Add(At(by).Mul(float64(step) / float64(steps)).Round())
				pen := colour
				if under := Colour(c.ColorIndexAt(at.X, at.Y)); under == onWoods || under.Wooded() {
					pen = onWoods
				}
				c.SetColorIndex(at.X, at.Y, uint8(pen))
			}
		}
	}
}

// Outlined paints some polygons with a border of some width outside them.
func (c Canvas) Outlined(fill, border Colour, width float64, polygons ...Line) {
	for _, l := range polygons {
		c.Stroke(border, 2*width, l.Closed())
	}
	c.Fill(fill, polygons...)
}

// run is a stretch of one row of pixels, with how much of each pixel a shape covers, in quarters. Finer steps would
// hardly show, and would make every PNG larger.
type run struct{ y, x0, x1, quarters int32 }

func (c Canvas) paint(r run, by image.Point, colour Colour) {
	tint(c.Row(int(r.y)+by.Y, int(r.x0)+by.X, int(r.x1)+by.X), colour, (int(r.quarters)*c.opacity+2)/4)
}

var rasterizers = sync.Pool{New: func() any { return new(raster.Rasterizer) }}

// rasterize calls each for every run that lines of the given width cover. At width zero it fills them as polygons.
func rasterize(clip image.Rectangle, lines []Line, width float64, each func(run)) {
	// The rasterizer rounds negative coordinates the wrong way, which spoils its
	// first row and column. They are kept outside the clip.
	clip = clip.Intersect(Bounds(lines...).Inset(-int(width) - 1))
	if clip.Empty() {
		return
	}
	clip = clip.Inset(-2)
	r := rasterizers.Get().(*raster.Rasterizer)
	defer rasterizers.Put(r)
	r.SetBounds(clip.Dx(), clip.Dy())
	r.UseNonZeroWinding, r.Dx, r.Dy = true, clip.Min.X, clip.Min.Y
	var path raster.Path
	near := clip.Inset(-int(width) - 1)
	for _, l := range rightToLeft(lines, near) {
		if width == 0 {
			trace(r, l.Closed(), clip.Min, 0, everywhere)
			continue
		}
		path.Clear()
		// The stroker cannot tell which way a very short step goes.
		trace(&path, l, clip.Min, 24, near)
		r.AddStroke(path, fixed.Int26_6(width*64), raster.RoundCapper, raster.RoundJoiner)
	}
	r.Rasterize(raster.PainterFunc(func(spans []raster.Span, _ bool) {
		for _, s := range spans {
			if quarters := int32(s.Alpha+0x2000) >> 14; quarters > 0 {
				each(run{int32(s.Y), int32(s.X0), int32(s.X1), quarters})
			}
		}
	}))
}

// rightToLeft returns the lines that touch a rectangle, in the order that the
// rasterizer is fastest at: it searches each row from the left for every pixel of an edge.
func rightToLeft(lines []Line, within image.Rectangle) []Line {
	lines = slices.DeleteFunc(slices.Clone(lines), func(l Line) bool { return len(l) < 2 || !Bounds(l).Overlaps(within) })
	slices.SortFunc(lines, func(a, b Line) int { return cmp.Compare(b[0].X, a[0].X) })
	return lines
}

var everywhere = image.Rect(math.MinInt32, math.MinInt32, math.MaxInt32, math.MaxInt32)

// trace adds a line to a path. It leaves out steps shorter than least, and steps that lie wholly to one side of near.
func trace(path raster.Adder, l Line, origin image.Point, least fixed.Int26_6, near image.Rectangle) {
	var last fixed.Point26_6
	from, lo, hi, begun := l[0], At(near.Min), At(near.Max), false
	for i, p := range l {
		fine := p.Mul(64).Round().Sub(origin.Mul(64))
		next := fixed.Point26_6{X: fixed.Int26_6(fine.X), Y: fixed.Int26_6(fine.Y)}
		switch step := next.Sub(last); {
		case i == 0:
		case max(step.X, -step.X, step.Y, -step.Y) < least:
			continue
		case p.X < lo.X && from.X < lo.X, p.X > hi.X && from.X > hi.X, p.Y < lo.Y && from.Y < lo.Y, p.Y > hi.Y && from.Y > hi.Y:
			begun = false
		default:
			if !begun {
				path.Start(last)
			}
			path.Add1(next)
			begun = true
		}
		from, last = p, next
	}
}
