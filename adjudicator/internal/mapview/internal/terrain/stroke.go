package terrain

import (
	"image"

	"adjutant/adjudicator/internal/mapview/internal/ink"
)

// strokeKinds lists the kinds of stroke in drawing order, from the lowest layer up.
var strokeKinds = []string{"run", "creek", "ford", "sunken", "railroad", "lane", "road", "pike", "bridge", "wall"}

func (z Zoom) drawCurves(c ink.Canvas) {
	byKind := map[string][]ink.Line{}
	for _, curve := range z.curvesNear(c.Rect) {
		byKind[curve.kind] = append(byKind[curve.kind], curve.line)
	}
	weight := min(0.25+z.PatchPixels()/110, 1.2)
	for _, kind := range strokeKinds {
		drawStrokes(c, kind, byKind[kind], weight)
	}
}

// drawStrokes draws all the strokes of one kind together, so that they merge where they meet.
func drawStrokes(c ink.Canvas, kind string, lines []ink.Line, weight float64) {
	cased := func(edge, fill ink.Colour, width float64) {
		c.Stroke(edge, width*weight+2*min(weight, 1), lines...)
		c.Stroke(fill, width*weight, lines...)
	}
	switch kind {
	case "run":
		c.Stroke(ink.Mix(ink.Water, ink.DeepWater, 2), 3.2*weight, lines...)
	case "creek":
		cased(ink.DeepWater, ink.Water, 6.5)
	case "lane":
		c.Stroke(ink.Mix(ink.Sepia, ink.Pike, 2), 2.2*weight, lines...)
	case "road":
		cased(ink.Sepia, ink.Road, 4)
	case "pike":
		cased(ink.Sepia, ink.Pike, 5.5)
	case "railroad":
		c.Stroke(ink.Slate, 1.6*weight, lines...)
		c.Stroke(ink.Slate, 1.3*weight, ticks(lines, c.Rect, 13*weight, 3.6*weight)...)
	case "sunken":
		c.Stroke(ink.Brick, 1.8*weight, ticks(lines, c.Rect, 5*weight, 3.5*weight)...)
	case "wall":
		c.Stroke(ink.Slate, 6*weight, lines...)
		for _, l := range lines {
			c.Stroke(ink.Stone, 3.6*weight, l.Dashes(2.5*weight, 5*weight)...)
		}
	case "bridge", "ford":
		for _, l := range lines {
			drawCrossing(c, kind, l, weight)
		}
	}
}

// ticks returns short lines that cross the given lines at even intervals. It leaves out those far from box.
func ticks(lines []ink.Line, box image.Rectangle, apart, half float64) []ink.Line {
	var out []ink.Line
	box = box.Inset(-int(half) - 3)
	for _, l := range lines {
		next := apart / 2
		for i := 1; i < len(l); i++ {
			step := l[i].Sub(l[i-1])
			for ; next < step.Len(); next += apart {
				at, across := l[i-1].Add(step.Unit().Mul(next)), step.Unit().Right().Mul(half)
				if at.Round().In(box) {
					out = append(out, ink.Line{at.Sub(across), at.Add(across)})
				}
			}
			next -= step.Len()
		}
	}
	return out
}

// drawCrossing draws a bridge or a ford across the side that it spans.
func drawCrossing(c ink.Canvas, kind string, side ink.Line, weight float64) {
	a, b := side[0], side[len(side)-1]
	mid, along := a.Toward(b, 0.5), b.Sub(a).Unit().Mul(weight)
	at := func(down, over float64) ink.Pt { return mid.Add(along.Mul(down)).Add(along.Right().Mul(over)) }
	for _, bank := range []float64{-1, 1} {
		if kind == "bridge" {
			c.Stroke(ink.Black, 2.2*weight, ink.Line{at(10*bank, -12), at(6*bank, -8), at(6*bank, 8), at(10*bank, 12)})
			continue
		}
		for _, over := range []float64{-6, 0, 6} {
			c.Outlined(ink.White, ink.Sepia, weight, ink.Circle(at(5*bank, over), 1.8*weight))
		}
	}
}
