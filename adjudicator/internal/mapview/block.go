package mapview

import (
	"image"
	"math"
	"slices"
	"strconv"

	"adjutant/adjudicator/internal/mapview/internal/ink"
)

// block returns the box of the single block that stands for a stack when the zoom is too small for counters.
func (f frame) block(st *stack) image.Rectangle {
	at := f.Pt(st.centre)
	if f.Roomy {
		return at.Add(ink.XY(0, 0.3*f.Pitch)).Around(max(11, math.Round(1.5*f.Pitch)), max(9, math.Round(1.05*f.Pitch)))
	}
	if f.everyName {
		return at.Add(ink.XY(0, 0.22*f.Pitch)).Around(math.Round(0.8*f.Pitch), math.Round(0.52*f.Pitch))
	}
	return at.Around(max(8, math.Round(0.84*f.Pitch)), max(8, math.Round(0.74*f.Pitch)))
}

// top returns the index of the piece that represents a stack: its top unit, or its first leader if it has no unit.
func (st *stack) top() int {
	return max(0, slices.IndexFunc(st.pieces, func(p piece) bool { return !p.isLeaderOrHQ() }))
}

type blockKey counterKey

// drawBlock draws a whole stack as one block, which shows the total strength of its units.
func (d *drawing) drawBlock(st *stack) {
	top := st.pieces[st.top()]
	p := piece{side: top.side, kind: top.kind, colour: top.colour, ghost: top.ghost, states: top.states}
	for _, other := range st.pieces {
		if !other.isLeaderOrHQ() && other.side == p.side {
			p.strength += other.strength
		}
	}
	box := d.block(st)
	d.c.CopySprite(cached(d.cache, blockKey{p, box.Size()}, func() ink.Canvas { return p.blockSprite(box.Size()) }), box.Min)
}

func (p piece) blockSprite(size image.Point) ink.Canvas {
	c := ink.New(image.Rectangle{Max: size}, ink.None)
	style, mid, h := styleOf(p.side), ink.Middle(c.Rect), float64(size.Y)
	if p.isLeaderOrHQ() {
		c.Fill(style.hue, ink.Circle(mid, 0.42*h))
		c.Fill(style.face, ink.Circle(mid, 0.42*h-2))
		c.Fill(style.text, ink.Star(mid, 5, 0.32*h, 0.13*h))
		return c
	}
	if size.Y < 18 && !p.ghost { // The block is too small for a border to be seen.
		c.Fill(ink.Black, ink.Box(c.Rect, 1.3*style.cornerCut*h))
		c.Fill(ink.Mix(style.hue, style.face, 2), ink.Box(c.Rect.Inset(1), 1.1*style.cornerCut*h))
		return c
	}
	if style.drawBlank(c, c.Rect, p.ghost); size.Y < 18 {
		return c
	}
	box := c.Rect.Inset(3)
	if states := p.shownStates(); len(states) > 0 {
		box.Max.X -= min(box.Dy()*3/4, badgeWidth)
		states[0].drawBadge(c, image.Rect(box.Max.X, box.Min.Y, size.X-3, box.Max.Y), states[0].letter)
	} else if size.X >= 30 {
		symbol := ink.XY(float64(box.Min.X)+0.22*h, mid.Y).Around(0.46*h, 0.46*h)
		p.drawSymbol(c, symbol)
		box.Min.X = symbol.Max.X
	}
	if p.strength > 0 {
		text := strconv.Itoa(p.strength)
		c.Text(p.textColour(), ink.TextStyle{Font: ink.Bold, Size: 0.72 * h}.Fit(text, float64(box.Dx())), text, ink.Middle(box))
	}
	return c
}
