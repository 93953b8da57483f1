package mapview

import (
	"image"
	"math"
	"slices"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// drawArrows draws the arrows of some kinds. In a digest of many turns, those
// before the last two are faint.
func (sh *sheet) drawArrows(kinds ...rules.EventKind) {
	latest := 0
	for _, a := range sh.view.Arrows {
		latest = max(latest, a.Turn)
	}
	covered := map[image.Point]image.Rectangle{}
	for _, st := range sh.visible() {
		covered[sh.Pt(st.centre).Round()] = sh.footprint(st)
	}
	for _, a := range sh.view.Arrows {
		if !slices.Contains(kinds, a.Kind) {
			continue
		}
		l := sh.Line(a.Points)
		if l.Len() < 1 || !ink.Bounds(l).Inset(-int(sh.Pitch)).Overlaps(sh.box) {
			continue
		}
		from, to := covered[l[0].Round()], covered[l[len(l)-1].Round()]
		if a.Kind == rules.EventFire || a.Kind == rules.EventMelee {
			l = sh.aim(l[0], l[len(l)-1], from, to)
		} else {
			l = l.Smooth(6)
			l = l.Part(0, l.Len()-min(depth(l[len(l)-1], l[len(l)-2], to), 0.75*l.Len()))
		}
		c := sh.c
		if a.Turn < latest-1 {
			c = c.Faint(3)
		}
		drawArrow(c, a.Kind, a.Side, l, arrowWeight(sh.Pitch))
		sh.space.markLine(l, 0.1*sh.Pitch, costArrow)
	}
}

func arrowWeight(pitch float64) float64 { return min(0.22+pitch/105, 1.2) }

// depth returns how far it is from a point in a box to its edge, going toward another point.
func depth(from, toward ink.Pt, box image.Rectangle) float64 {
	if !from.Round().In(box) {
		return 0
	}
	way, lo, hi := toward.Sub(from).Unit(), ink.At(box.Min).Sub(from), ink.At(box.Max).Sub(from)
	exit := func(way, lo, hi float64) float64 {
		if math.Abs(way) < 1e-9 {
			return math.Inf(1)
		}
		return max(lo/way, hi/way)
	}
	return min(exit(way.X, lo.X, hi.X), exit(way.Y, lo.Y, hi.Y))
}

// aim returns the line of an attack, from the edge of one counter to the edge
// of the other. It keeps to the right, so that an answering shot is seen too,
// and between neighbours it is just long enough to straddle their common side.
func (f frame) aim(from, to ink.Pt, shooter, target image.Rectangle) ink.Line {
	way, length := to.Sub(from).Unit(), to.Sub(from).Len()
	// Going north or south there is a cell's name to be kept clear.
	aside := way.Right().Mul(f.Pitch * (0.1 + 0.24*math.Pow(math.Abs(way.Y), 8)))
	from, to = from.Add(aside), to.Add(aside)
	start, end := depth(from, to, shooter), length-depth(to, from, target)
	if least := max(0.3*f.Pitch, min(10, length)); end-start < least {
		start = (start + end - least) / 2
		end = start + least
	}
	return ink.Line{from.Add(way.Mul(start)), from.Add(way.Mul(end))}
}

// drawArrow draws one arrow along a line. Each kind has a pattern of its own, as well as a colour.
func drawArrow(c ink.Canvas, kind rules.EventKind, side rules.Side, l ink.Line, weight float64) {
	hue := liveryOf(side).hue
	fill, edge, width, head := hue, ink.White, 5*weight, 18*weight
	switch kind {
	case rules.EventRout:
		fill, edge = ink.Yellow, hue
	case rules.EventFire:
		fill, edge, width, head = ink.Flame, ink.Black, 2.6*weight, 15*weight
	case rules.EventMelee:
		fill, edge, width, head = ink.Black, ink.Yellow, 8*weight, 16*weight
	}
	length := l.Len()
	head = min(head, 0.8*length)
	neck := l.Part(length-head, length)
	if neck == nil {
		return
	}
	tip := l[len(l)-1]
	point := ink.Wedge(tip, tip.Sub(neck[0]).Unit(), head, 0.6*head+1.6*width)
	shaft := []ink.Line{l.Part(0, length-0.85*head)}
	switch kind {
	case rules.EventRetreat:
		shaft = shaft[0].Dashes(8*weight, 11*weight)
	case rules.EventRout:
		shaft = shaft[0].Dashes(1, 10*weight)
	}
	rim := max(0.7, 1.3*weight)
	c.Stroke(edge, width+2*rim, shaft...)
	c.Outlined(fill, edge, rim, point)
	c.Stroke(fill, width, shaft...)
}
