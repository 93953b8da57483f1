package mapview

import (
	"cmp"
	"image"
	"math"
	"slices"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// arrow is a rules.Arrow laid out in pixels.
type arrow struct {
	kind   rules.EventKind
	side   rules.Side
	line   ink.Line
	weight float64
}

func (a arrow) isAttack() bool { return a.kind == rules.EventFire || a.kind == rules.EventMelee }

// A great battle has more than so many pieces. In one, or where there would be more than so many arrows, there is an
// arrow for each formation and not for each piece.
const greatBattle, manyArrows = 40, 24

// oneEach thins out the arrows of a great battle, so that no two have the same key. Of several it keeps the gravest,
// and of those the one that ends nearest to the others.
func oneEach(v *rules.View, arrows []rules.Arrow, key func(rules.Arrow) string) (kept []rules.Arrow) {
	if len(v.Counters) <= greatBattle && len(v.Arrows) <= manyArrows {
		return arrows
	}
	var keys []string
	groups := map[string][]rules.Arrow{}
	for _, a := range arrows {
		if a.Formation == "" || len(a.Points) == 0 {
			kept = append(kept, a)
		} else if groups[key(a)] = append(groups[key(a)], a); len(groups[key(a)]) == 1 {
			keys = append(keys, key(a))
		}
	}
	for _, k := range keys {
		apart := func(a rules.Arrow) (sum float64) {
			for _, b := range groups[k] {
				sum += distance(a.Points[len(a.Points)-1], b.Points[len(b.Points)-1])
			}
			return sum
		}
		kept = append(kept, slices.MinFunc(groups[k], func(a, b rules.Arrow) int {
			return cmp.Or(slices.Index(arrowKinds, b.Kind)-slices.Index(arrowKinds, a.Kind), cmp.Compare(apart(a), apart(b)))
		}))
	}
	return kept
}

// arrowKinds are listed from the least grave to the most.
var arrowKinds = []rules.EventKind{rules.EventFire, rules.EventMove, rules.EventRetreat, rules.EventMelee, rules.EventRout}

// layOutArrows lays out the arrows that may be visible. Each stops at the edge of the counters that it points to.
func (d *drawing) layOutArrows() []arrow {
	covered := map[image.Point]image.Rectangle{}
	for _, st := range d.visible() {
		covered[d.Pt(st.centre).Round()] = d.footprint(st)
	}
	var out []arrow
	for _, given := range d.arrows {
		l := slices.Compact(d.Line(given.Points))
		if l.Len() < 1 || !ink.Bounds(l).Inset(-int(d.Pitch)).Overlaps(d.box) {
			continue
		}
		a := arrow{kind: given.Kind, side: given.Side, weight: arrowWeight(d.Pitch)}
		from, to := covered[l[0].Round()], covered[l[len(l)-1].Round()]
		if a.isAttack() {
			a.line = d.attackLine(a.kind, l[0], l[len(l)-1], from, to)
		} else {
			l = l.Smooth(2 + int(d.Pitch/28))
			a.line = l.Part(0, l.Len()-min(distanceToEdge(l[len(l)-1], l[len(l)-2], to), 0.75*l.Len()))
		}
		out = append(out, a)
	}
	const crowded = 14 // With more arrows than this, moves are drawn thinner.
	for i := range out {
		if len(out) > crowded && out[i].kind == rules.EventMove {
			out[i].weight *= 0.62
		}
	}
	return out
}

func (d *drawing) drawArrows(arrows []arrow) {
	for _, a := range arrows {
		if a.isAttack() { // Its head is drawn later, on top of the counters.
			a.draw(d.c, shaftPart)
		} else {
			a.draw(d.c, shaftPart|headPart)
		}
		d.space.markLine(a.line, 0.1*d.Pitch, costArrow)
	}
}

func arrowWeight(pitch float64) float64 { return min(0.4+pitch/130, 1) }

// distanceToEdge returns the distance from a point inside a box to the box's edge, heading toward another point.
func distanceToEdge(from, toward ink.Pt, box image.Rectangle) float64 {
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

// attackLine returns the line of an attack, from the edge of one counter to the edge of the other. Fire is shifted to
// the right, so that it hides neither a melee nor return fire. Between adjacent cells the line is just long enough for
// an arrowhead on their common side.
func (f frame) attackLine(kind rules.EventKind, from, to ink.Pt, shooter, target image.Rectangle) ink.Line {
	way, length := to.Sub(from).Unit(), to.Sub(from).Len()
	// An arrow that points north or south is shifted aside, to keep clear of the cell's name.
	aside := 0.36 * math.Pow(math.Abs(way.Y), 8)
	if kind == rules.EventFire {
		aside = max(aside, 0.2)
	} else {
		aside = -aside
	}
	shift := way.Right().Mul(aside * f.Pitch)
	from, to = from.Add(shift), to.Add(shift)
	start, end := distanceToEdge(from, to, shooter), length-distanceToEdge(to, from, target)
	if least := max(0.25*f.Pitch, min(9, length)); end-start < least || length < 1.2*f.Pitch {
		start = (length - least) / 2
		end = start + least
	}
	return ink.Line{from.Add(way.Mul(start)), from.Add(way.Mul(end))}
}

// thinShaft is the shaft width below which the faster ThinLine looks as good as a filled Ribbon.
const thinShaft = 4

// arrowParts is a set of the parts of an arrow.
type arrowParts int

const (
	shaftPart arrowParts = 1 << iota
	headPart
)

// draw draws the given parts of an arrow. Each kind of arrow has its own pattern as well as its own colour.
func (a arrow) draw(c ink.Canvas, parts arrowParts) {
	kind, l, weight := a.kind, a.line, a.weight
	hue := styleOf(a.side).hue
	fill, edge, width, head := hue, ink.White, 5*weight, 18*weight
	switch kind {
	case rules.EventRout:
		fill, edge = ink.Yellow, hue
	case rules.EventFire:
		fill, edge, width, head = ink.Flame, ink.Black, 2.6*weight, 15*weight
	case rules.EventMelee:
		fill, edge, width, head = ink.Black, ink.Yellow, 6*weight, 16*weight
	}
	length := l.Len()
	if length < 1.6*head {
		head = length
	}
	neck := l.Part(length-head, length)
	if neck == nil {
		return
	}
	way, rim := l[len(l)-1].Sub(neck[0]).Unit(), max(0.7, 1.3*weight)
	var shaft []ink.Line
	switch body := l.Part(0, length-0.7*head); {
	case head == length || parts&shaftPart == 0:
	case kind == rules.EventRetreat:
		shaft = body.Dashes(11*weight, 7*weight)
	case kind == rules.EventRout:
		shaft = body.Dashes(5*weight, 6*weight)
	default:
		shaft = []ink.Line{body}
	}
	// The outline is the same arrow, slightly larger and drawn first.
	for i, colour := range []ink.Colour{edge, fill} {
		more := rim * float64(1-i)
		for _, part := range shaft {
			if len(shaft) == 1 && width < thinShaft {
				c.ThinLine(colour, width+2*more, part)
			} else {
				c.Fill(colour, part.Ribbon(width+2*more, more))
			}
		}
		if parts&headPart != 0 {
			c.Fill(colour, ink.Arrowhead(l[len(l)-1].Add(way.Mul(2.2*more)), way, head+3.9*more, 14*weight+0.8*width+4*more))
		}
	}
}
