package mapview

import (
	"image"
	"strconv"

	"adjutant/adjudicator/internal/mapview/internal/ink"
)

// drawSymbol draws the military symbol for a piece's arm, in its command's colour. The symbol is pointed when the piece
// is in a marching formation.
func (p piece) drawSymbol(c ink.Canvas, box image.Rectangle) {
	if p.isLeaderOrHQ() {
		p.drawRank(c, box)
		return
	}
	a, b, h := ink.At(box.Min.Add(image.Pt(1, 1))), ink.At(box.Max.Sub(image.Pt(1, 1))), float64(box.Dy())
	shape := ink.Box(box.Inset(1), 0)
	if p.marching() {
		tip := ink.XY(b.X, ink.Middle(box).Y)
		b.X -= float64(int(0.36 * float64(box.Dx())))
		shape = ink.Line{a, {X: b.X, Y: a.Y}, tip, b, {X: a.X, Y: b.Y}}
	}
	c.Outlined(p.colour, ink.Black, 1, shape)
	mid, weight := a.Toward(b, 0.5), max(1, h/14)
	rising := ink.Line{{X: a.X, Y: b.Y}, {X: b.X, Y: a.Y}}
	switch p.kind {
	case "infantry":
		c.Stroke(ink.Black, weight, ink.Line{a, b}, rising)
	case "cavalry":
		c.Stroke(ink.Black, 1.3*weight, rising)
	case "artillery":
		c.Fill(ink.Black, ink.Circle(mid, 0.21*h))
	case "wagon":
		c.Stroke(ink.Black, weight, ink.Circle(mid, 0.25*h).Closed())
	}
}

// drawRank draws a flag for a headquarters, and for a leader a star, or the number of his stars if he has several.
func (p piece) drawRank(c ink.Canvas, box image.Rectangle) {
	mid, h := ink.Middle(box), float64(box.Dy())
	c.Fill(p.colour, ink.Circle(mid, h/2+0.5))
	switch {
	case p.kind == "hq":
		flag := ink.Line{{X: -0.24 * h, Y: 0.38 * h}, {X: -0.24 * h, Y: -0.36 * h}, {X: 0.38 * h, Y: -0.12 * h}, {X: -0.12 * h, Y: 0.1 * h}, {X: -0.12 * h, Y: 0.38 * h}}
		c.Fill(ink.Black, flag.Shift(mid))
	case p.stars > 1:
		c.Text(ink.Black, ink.TextStyle{Font: ink.Bold, Size: 0.95 * h}, strconv.Itoa(p.stars), mid)
	default:
		c.Fill(ink.Black, ink.Star(mid, 5, 0.48*h, 0.2*h))
	}
}
