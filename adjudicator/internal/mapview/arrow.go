package mapview

import (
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
	stale  bool // older than the last two turns that the report covers, and so drawn faintly
}

func (a arrow) isAttack() bool { return a.kind == rules.EventFire || a.kind == rules.EventMelee }

// arrows lays out the arrows that may be visible. Each stops at the edge of the counters that it points to.
func (d *drawing) arrows() []arrow {
	latest := 0
	for _, a := range d.view.Arrows {
		latest = max(latest, a.Turn)
	}
	covered := map[image.Point]image.Rectangle{}
	for _, st := range d.visible() {
		covered[d.Pt(st.centre).Round()] = d.footprint(st)
	}
	var out []arrow
	for _, given := range d.view.Arrows {
		l := slices.Compact(d.Line(given.Points))
		if l.Len() < 1 || !ink.Bounds(l).Inset(-int(d.Pitch)).Overlaps(d.box) {
			continue
		}
		a := arrow{kind: given.Kind, side: given.Side, weight: arrowWeight(d.Pitch), stale: given.Turn < latest-1}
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

// drawArrows draws the arrows, and then redraws the cell names that they cross.
func (d *drawing) drawArrows(arrows []arrow) {
	crossed := newLabelSpace(d.box)
	for _, a := range arrows {
		if a.isAttack() { // Its head is drawn later, on top of the counters.
			a.draw(d.c, shaftPart)
		} else {
			a.draw(d.c, shaftPart|headPart)
		}
		d.space.markLine(a.line, 0.1*d.Pitch, costArrow)
		if d.NamesEveryCell() {
			crossed.markLine(a.line, 0.06*d.Pitch, costArrow)
		}
	}
	occupied := map[string]bool{} // drawOccupiedCellNames redraws these later.
	for _, st := range d.stacks {
		occupied[st.counters[0].At] = !d.Roomy && d.Pitch >= counterPitch
	}
	for _, name := range d.names {
		if cost, _ := crossed.cost([]image.Rectangle{name.Box}, math.MaxInt); cost > 0 && !occupied[name.Cell.Name] {
			d.c.DrawStencil(d.stencil(d.NameStyle(), name.Cell.Name, 0, 1.4), ink.Middle(name.Box).Round(), ink.Sepia, ink.Paper)
		}
	}
}

func arrowWeight(pitch float64) float64 { return min(0.22+pitch/105, 1.2) }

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
	if a.stale {
		c = c.WithOpacity(3)
	}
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
