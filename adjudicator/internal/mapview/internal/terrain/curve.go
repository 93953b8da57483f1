package terrain

import (
	"image"
	"slices"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// curve is a smoothed stroke. Its coordinates are in yards, rightward and downward.
type curve struct {
	kind, name string
	knots      ink.Line // the points that it passes through
	line       ink.Line
	bounds     image.Rectangle
}

func isRoad(kind string) bool { return kind == "pike" || kind == "road" || kind == "lane" }

func isStream(kind string) bool { return kind == "creek" || kind == "run" }

// curves smooths a board's strokes. A stream still passes through each of its points, because they mark the cell sides
// that it follows. Walls keep their corners.
func curves(b *rules.Board, span float64) []curve {
	var out []curve
	var roads, rails []ink.Line
	var crossings []ink.Pt
	for _, s := range b.Strokes {
		if len(s.Points) < 2 {
			continue
		}
		l := Zoom{Scale: 1}.Line(s.Points)
		out = append(out, curve{kind: s.Kind, name: s.Name, line: l})
		switch {
		case isRoad(s.Kind):
			roads = append(roads, l)
		case s.Kind == "railroad":
			rails = append(rails, l)
		case s.Kind == "bridge" || s.Kind == "ford":
			crossings = append(crossings, l[0].Toward(l[len(l)-1], 0.5))
		}
	}
	straighten(roads, crossings, span)
	straighten(rails, crossings, span)
	for i := range out {
		c := &out[i]
		if c.knots = c.line; isRoad(c.kind) || isStream(c.kind) || c.kind == "railroad" {
			c.knots = extendOffBoard(c.line, b.Bounds, span)
			c.line = c.knots.Smooth(6)
		}
		c.bounds = ink.Bounds(c.line)
	}
	return out
}

// Strokes returns the board's strokes, each with the points that its smoothed curve passes through.
func (s *Model) Strokes() []rules.Stroke {
	all := make([]rules.Stroke, len(s.curves))
	for i, c := range s.curves {
		all[i] = rules.Stroke{Kind: c.kind, Name: c.name}
		for _, p := range c.knots {
			all[i].Points = append(all[i].Points, rules.Point{X: p.X, Y: -p.Y})
		}
	}
	return all
}

// extendOffBoard extends a line that ends near the board's edge, so that it runs off the board.
func extendOffBoard(l ink.Line, bounds rules.Rect, span float64) ink.Line {
	for range 2 {
		end := l[len(l)-1]
		if on := end.Add(end.Sub(l[len(l)-2]).Unit().Mul(1.3 * span)); !Contains(bounds, rules.Point{X: on.X, Y: -on.Y}) {
			l = append(l, on)
		}
		slices.Reverse(l)
	}
	return l
}

// maxShift is how far a road may move from a cell's centre, as a fraction of the cell's width. That is enough to remove
// the zigzag, and too little for the road to enter the next cell by a different side.
const maxShift = 0.17

// straighten removes the zigzag from a network of roads, in place. Roads that share a point still share it afterward.
// Their ends, and their approaches to bridges and fords, do not move.
func straighten(lines []ink.Line, crossings []ink.Pt, span float64) {
	pull, count := map[image.Point]ink.Pt{}, map[image.Point]float64{}
	for _, l := range lines {
		for i := 1; i < len(l)-1; i++ {
			at := l[i].Round()
			pull[at] = pull[at].Add(l[i-1].Toward(l[i+1], 0.5).Sub(l[i]).Mul(0.42))
			count[at]++
		}
	}
	for _, l := range lines {
		for i, p := range l {
			at := p.Round()
			if count[at] == 0 || slices.ContainsFunc(crossings, func(x ink.Pt) bool { return x.Sub(p).Len() < 0.6*span }) {
				continue
			}
			by := pull[at].Mul(1 / count[at])
			l[i] = p.Add(by.Unit().Mul(min(by.Len(), maxShift*span)))
		}
	}
}

// Route is a named road or stream, as drawn.
type Route struct {
	Name   string
	Stream bool
	Minor  bool
	Line   ink.Line
}

// Routes returns the named roads and streams that may show in a rectangle.
func (z Zoom) Routes(box image.Rectangle) []Route {
	var out []Route
	for _, c := range z.curvesNear(box) {
		if c.name != "" && (isRoad(c.kind) || isStream(c.kind) || c.kind == "railroad") {
			minor := c.kind == "lane" || c.kind == "run" || c.kind == "railroad"
			out = append(out, Route{c.name, isStream(c.kind), minor, c.line})
		}
	}
	return out
}

// curvesNear returns, in pixels, the curves that may show in a rectangle.
func (z Zoom) curvesNear(box image.Rectangle) []curve {
	box = box.Inset(-20)
	yards := ink.Bounds(ink.Line{ink.At(box.Min).Mul(1 / z.Scale), ink.At(box.Max).Mul(1 / z.Scale)})
	var out []curve
	for _, c := range z.curves {
		if c.bounds.Overlaps(yards) {
			c.line = slices.Clone(c.line)
			for i, p := range c.line {
				c.line[i] = p.Mul(z.Scale)
			}
			out = append(out, c)
		}
	}
	return out
}
