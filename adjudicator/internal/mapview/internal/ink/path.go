package ink

import (
	"image"
	"math"
)

// Pt is a point or a vector, in pixels right and down.
type Pt struct{ X, Y float64 }

// XY returns the point (x, y).
func XY(x, y float64) Pt { return Pt{x, y} }

// At returns the top left corner of a pixel.
func At(p image.Point) Pt { return Pt{float64(p.X), float64(p.Y)} }

// Middle returns the centre of a rectangle.
func Middle(r image.Rectangle) Pt { return At(r.Min).Toward(At(r.Max), 0.5) }

// Heading returns the unit vector at an angle, in radians clockwise from the right.
func Heading(angle float64) Pt { return Pt{math.Cos(angle), math.Sin(angle)} }

// Add returns p+q.
func (p Pt) Add(q Pt) Pt { return Pt{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Pt) Sub(q Pt) Pt { return Pt{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Pt) Mul(k float64) Pt { return Pt{p.X * k, p.Y * k} }

// Dot returns the dot product of p and q.
func (p Pt) Dot(q Pt) float64 { return p.X*q.X + p.Y*q.Y }

// Len returns the length of p.
func (p Pt) Len() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Unit returns p at length one; the zero vector points right.
func (p Pt) Unit() Pt {
	if n := p.Len(); n > 0 {
		return p.Mul(1 / n)
	}
	return Pt{1, 0}
}

// Right returns p rotated 90 degrees clockwise.
func (p Pt) Right() Pt { return Pt{-p.Y, p.X} }

// Toward returns the point a fraction t of the way to q.
func (p Pt) Toward(q Pt, t float64) Pt { return p.Add(q.Sub(p).Mul(t)) }

// Round returns the nearest pixel corner.
func (p Pt) Round() image.Point {
	return image.Pt(int(math.Floor(p.X+0.5)), int(math.Floor(p.Y+0.5)))
}

// Around returns the rectangle of a width and height centred on p.
func (p Pt) Around(w, h float64) image.Rectangle {
	corner := p.Sub(Pt{w / 2, h / 2}).Round()
	return image.Rectangle{Min: corner, Max: corner.Add(Pt{w, h}.Round())}
}

// Line is a polyline. When it is filled, it is treated as a polygon.
type Line []Pt

// Box returns the outline of a rectangle with its corners cut off by cut.
func Box(r image.Rectangle, cut float64) Line {
	a, b := At(r.Min), At(r.Max)
	return Line{
		{a.X + cut, a.Y}, {b.X - cut, a.Y}, {b.X, a.Y + cut}, {b.X, b.Y - cut},
		{b.X - cut, b.Y}, {a.X + cut, b.Y}, {a.X, b.Y - cut}, {a.X, a.Y + cut},
	}
}

// Circle returns the outline of a circle.
func Circle(centre Pt, radius float64) Line { return Star(centre, 4+int(radius/2), radius, radius) }

// Star returns the outline of a star with one of its points upward.
func Star(centre Pt, points int, outer, inner float64) Line {
	l := make(Line, 2*points)
	for i := range l {
		radius := [2]float64{outer, inner}[i%2]
		l[i] = centre.Add(Heading(math.Pi * (float64(i)/float64(points) - 0.5)).Mul(radius))
	}
	return l
}

// Arrowhead returns an arrowhead with its tip at a point, heading along a unit vector. Its base is notched, to make
// clear which corner is the tip.
func Arrowhead(tip, along Pt, length, width float64) Line {
	base, half := tip.Sub(along.Mul(length)), along.Right().Mul(width/2)
	return Line{tip, base.Add(half), base.Toward(tip, 0.22), base.Sub(half)}
}

// Closed returns l with its first point again at its end.
func (l Line) Closed() Line { return append(l[:len(l):len(l)], l[0]) }

// Shift returns l moved by a vector.
func (l Line) Shift(by Pt) Line {
	out := make(Line, len(l))
	for i, p := range l {
		out[i] = p.Add(by)
	}
	return out
}

// Len returns the distance along l.
func (l Line) Len() float64 {
	sum := 0.0
	for i := 1; i < len(l); i++ {
		sum += l[i].Sub(l[i-1]).Len()
	}
	return sum
}

// Part returns the part of l between two distances along it, or nil if that part is empty.
func (l Line) Part(from, to float64) Line {
	var out Line
	gone := 0.0
	for i := 1; i < len(l) && gone < to && from < to; i++ {
		step := l[i].Sub(l[i-1]).Len()
		if step > 0 && gone+step > from {
			if out == nil {
				out = Line{l[i-1].Toward(l[i], max(0, from-gone)/step)}
			}
			out = append(out, l[i-1].Toward(l[i], min(1, (to-gone)/step)))
		}
		gone += step
	}
	return out
}

// Dashes cuts l into dashes with gaps between them.
func (l Line) Dashes(dash, gap float64) []Line {
	var out []Line
	for at, end := 0.0, l.Len(); at < end; at += dash + gap {
		if part := l.Part(at, at+dash); part != nil {
			out = append(out, part)
		}
	}
	return out
}

// Ribbon returns the outline of a band that follows a smooth line and extends past each end by the given length.
// Filling it is much faster than calling Stroke.
func (l Line) Ribbon(width, past float64) Line {
	out := make(Line, 2*len(l))
	for i, p := range l {
		way := l[min(i+1, len(l)-1)].Sub(l[max(i-1, 0)]).Unit()
		switch i {
		case 0:
			p = p.Sub(way.Mul(past))
		case len(l) - 1:
			p = p.Add(way.Mul(past))
		}
		half := way.Right().Mul(width / 2)
		out[i], out[len(out)-1-i] = p.Add(half), p.Sub(half)
	}
	return out
}

// Smooth returns a Catmull-Rom curve through every point of l, with the given number of steps between two points.
func (l Line) Smooth(steps int) Line {
	if len(l) < 3 {
		return l
	}
	out := make(Line, 0, len(l)*steps)
	for i := range len(l) - 1 {
		a, b, c, d := l[max(i-1, 0)], l[i], l[i+1], l[min(i+2, len(l)-1)]
		// Tangents are scaled to this step's length, so that uneven steps make no loops.
		reach := c.Sub(b).Len() / 3
		controls := Line{b, b.Add(c.Sub(a).Unit().Mul(reach)), c.Sub(d.Sub(b).Unit().Mul(reach)), c}
		for s := range steps {
			out = append(out, controls.bezier(float64(s)/float64(steps)))
		}
	}
	return append(out, l[len(l)-1])
}

// bezier returns the point at t on the Bézier curve whose control points are l. There may be at most four.
func (l Line) bezier(t float64) Pt {
	var p [4]Pt
	for n := copy(p[:], l) - 1; n > 0; n-- {
		for i := range n {
			p[i] = p[i].Toward(p[i+1], t)
		}
	}
	return p[0]
}

// Bounds returns the pixels that some lines touch.
func Bounds(lines ...Line) image.Rectangle {
	var r image.Rectangle
	for _, l := range lines {
		for _, p := range l {
			x, y := int(math.Floor(p.X)), int(math.Floor(p.Y))
			r = r.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return r
}
