package ink

import "math"

// ThinLine paints a thin, gently curving line several times faster than filling its Ribbon would. It steps along the
// line pixel by pixel, and paints across it.
func (c Canvas) ThinLine(colour Colour, width float64, l Line) {
	for i := 1; i < len(l); i++ {
		from, to := l[i-1], l[i]
		// Along a steep stretch, x and y change places.
		lo, hi, alongStride, acrossStride := c.Rect.Min, c.Rect.Max, 1, c.Stride
		if math.Abs(to.Y-from.Y) > math.Abs(to.X-from.X) {
			from, to, alongStride, acrossStride = XY(from.Y, from.X), XY(to.Y, to.X), c.Stride, 1
			lo.X, lo.Y, hi.X, hi.Y = lo.Y, lo.X, hi.Y, hi.X
		}
		if from.X > to.X {
			from, to = to, from
		}
		if from.X == to.X {
			continue
		}
		slope := (to.Y - from.Y) / (to.X - from.X)
		half := width / 2 * math.Sqrt(1+slope*slope)
		for x := max(lo.X, int(math.Floor(from.X))); x < min(hi.X, int(math.Ceil(to.X))); x++ {
			middle := from.Y + (float64(x)+0.5-from.X)*slope
			top, bottom := middle-half, middle+half
			for y := max(lo.Y, int(math.Floor(top))); y < min(hi.Y, int(math.Ceil(bottom))); y++ {
				covered := 1.0
				if edge := float64(y); top > edge || bottom < edge+1 {
					covered = min(bottom, edge+1) - max(top, edge)
				}
				pixel := &c.Pix[(x-lo.X)*alongStride+(y-lo.Y)*acrossStride]
				*pixel = uint8(Mix(Colour(*pixel), colour, (int(4*covered+0.5)*c.opacity+2)/4))
			}
		}
	}
}
