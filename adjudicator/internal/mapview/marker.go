package mapview

import (
	"fmt"
	"image"
	"slices"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// drawMarkers outlines the objectives in their holders' colours, and draws the markers.
func (d *drawing) drawMarkers() {
	weight := arrowWeight(d.Pitch)
	for _, o := range d.view.Objectives {
		ring := d.Perimeter(o.Cells)
		d.c.Stroke(ink.Gold, 6*weight, ring...)
		if o.Holder != "" {
			d.c.Stroke(styleOf(o.Holder).hue, 2*weight, ring...)
		}
	}
	for _, m := range d.view.Markers {
		if d.shows(m.At) {
			size := d.Pitch
			if m.Kind == "objective" {
				size = max(size, 22)
			}
			drawMarker(d.c, m.Kind, m.Side, d.Pt(m.At), size)
			d.space.mark(d.Pt(m.At).Around(0.45*size, 0.45*size), costBlocked)
		}
	}
}

// drawMarker draws a marker in a berth that is size pixels wide. Markers that matter in an occupied cell are drawn
// around its rim, where counters do not hide them.
func drawMarker(c ink.Canvas, kind string, side rules.Side, at ink.Pt, size float64) {
	style := styleOf(side)
	switch kind {
	case "objective":
		drawStar(c, side, at, 0.22*size)
	case "entry":
		c.Outlined(style.face, style.hue, 2, ink.Star(at, 2, 0.2*size, 0.2*size))
		c.Fill(style.text, ink.Circle(at, 0.06*size))
	case "breastworks":
		// A whole line of units may dig in, so the ring is filled, which is much faster than stroking it.
		ring := func(colour ink.Colour, width float64) {
			zigzag := func(out float64) ink.Line {
				return ink.Star(at.Add(ink.XY(0, 0.03*size)), 16, 0.53*size+out, 0.44*size+out)
			}
			inner := zigzag(-0.65 * width)
			slices.Reverse(inner)
			c.Fill(colour, zigzag(0.65*width), inner)
		}
		ring(ink.Black, max(1.5, size/22))
		ring(ink.Pike, max(0.6, size/50))
	default:
		c.Outlined(ink.Yellow, ink.Black, 1, ink.Star(at, 10, 0.54*size, 0.36*size))
		c.Text(ink.Black, ink.TextStyle{Font: ink.Bold, Size: 0.2 * size}.Fit(kind, 0.66*size), kind, at)
	}
}

// drawStar draws an objective's star, outlined in its holder's colour.
func drawStar(c ink.Canvas, holder rules.Side, at ink.Pt, radius float64) {
	c.Outlined(ink.Gold, styleOf(holder).hue, max(0.8, radius/7), ink.Star(at.Add(ink.XY(0, radius/10)), 5, radius, 0.42*radius))
}

// vpText gives an objective's victory points. If the sides' differ, the Union's come first.
func vpText(o rules.Objective) string {
	if o.Worth == [2]int{} { // The scenario scores this objective in some other way.
		return ""
	}
	if !unevenVP(o) {
		return fmt.Sprintf("%d VP", o.Worth[0])
	}
	return fmt.Sprintf("%d/%d VP", o.Worth[rules.Union.Index()], o.Worth[rules.Confederate.Index()])
}

func unevenVP(o rules.Objective) bool { return o.Worth[0] != o.Worth[1] }

// plateHeight is the height of the plate that names an objective.
const plateHeight = leastText + 5

var plateStyle = ink.TextStyle{Font: ink.Bold, Size: leastText, Condense: 0.12}

func plateSize(text string) ink.Pt { return ink.XY(plateStyle.Width(text)+plateHeight+8, plateHeight) }

// drawPlate draws the plate that names an objective. Its star is drawn on a blank counter of the holding side.
func (d *drawing) drawPlate(box image.Rectangle, text string, holder rules.Side) {
	d.c.Rectangle(box, ink.Gold)
	d.c.Rectangle(box.Inset(1), ink.Paper)
	star := image.Rect(0, 0, plateHeight, plateHeight).Add(box.Min)
	if holder != "" {
		styleOf(holder).drawBlank(d.c, star, false)
	}
	drawStar(d.c, "", ink.Middle(star), 0.33*plateHeight)
	d.cover(box)
	box.Min.X = star.Max.X
	d.write(d.c, label{text: text, style: plateStyle, at: ink.Middle(box).Round(), colour: ink.Black})
}

// drawConnector draws a dotted line from a plate to its cell, leaving out the dots that would cover something.
func (d *drawing) drawConnector(plate image.Rectangle, cell ink.Pt) {
	from := ink.XY(min(max(cell.X, float64(plate.Min.X)), float64(plate.Max.X)), ink.Middle(plate).Y)
	way := cell.Sub(from)
	for gone := 0.0; gone < way.Len()-0.4*d.Pitch; gone += 5 {
		at := from.Add(way.Unit().Mul(gone))
		if !slices.ContainsFunc(d.covered, at.Around(2, 2).Overlaps) {
			d.c.Outlined(ink.Gold, ink.Black, 0.8, ink.Circle(at, 1.8))
		}
	}
}
