package mapview

import (
	"fmt"
	"image"
	"strings"

	"adjutant/adjudicator/internal/mapview/internal/ink"
)

// legend is the foot of a picture: a key to what it shows, the scale and the credits.
type legend struct {
	keys    []key
	credits []string
	height  int
}

// key is a sign and what it means.
type key struct {
	text  string
	width int    // of the sign
	tag   string // with text, tells this sign from any other
	draw  func(c ink.Canvas, box image.Rectangle)
	at    image.Point
}

const (
	legendRow    = 24
	creditRow    = 15
	legendMargin = 10
	maxLegend    = 10 // rows of keys, and of credits
)

var (
	keyType    = ink.Type{Font: ink.Plain, Size: 15, Even: true}
	creditType = ink.Type{Font: ink.Plain, Size: 12, Even: true}
)

// legend lays out the keys to what a frame shows, in rows as wide as the frame.
func (s *scene) legend(f frame) legend {
	var l legend
	at, right := image.Pt(legendMargin, 8), f.box.Dx()-legendMargin
	for _, k := range s.keys(f) {
		width := k.width + 5 + int(keyType.Width(k.text))
		if at.X+width > right {
			at = image.Pt(legendMargin, at.Y+legendRow)
		}
		if at.Y > maxLegend*legendRow {
			at.Y -= legendRow
			break
		}
		k.at = at
		l.keys = append(l.keys, k)
		at.X += width + 15
	}
	for _, word := range strings.Fields(strings.Join(f.Board.Credits, " ")) {
		if last := len(l.credits) - 1; last >= 0 && int(creditType.Width(l.credits[last]+" "+word)) < right-legendMargin {
			l.credits[last] += " " + word
		} else if len(l.credits) < maxLegend {
			l.credits = append(l.credits, word)
		}
	}
	l.height = at.Y + legendRow + len(l.credits)*creditRow + 3
	return l
}

type legendKey struct {
	board, keys string
	pitch       float64
	width       int
}

// drawLegend fills the foot of a page.
func (s *scene) drawLegend(page ink.Canvas, f frame) {
	l := f.legend
	var id strings.Builder
	for _, k := range l.keys {
		fmt.Fprintf(&id, "%s\x00%s\x00", k.text, k.tag)
	}
	page.Copy(cached(s.cache, legendKey{f.Board.ID, id.String(), f.Pitch, f.box.Dx()}, func() ink.Canvas {
		c := ink.New(image.Rect(0, 0, f.box.Dx(), l.height), ink.Paper)
		c.Rectangle(image.Rect(0, 0, f.box.Dx(), 2), ink.Slate)
		for _, k := range l.keys {
			sign := image.Rect(0, 0, k.width, legendRow-6).Add(k.at)
			k.draw(c.Within(sign.Inset(-2)), sign)
			c.TextFrom(ink.Black, keyType, k.text, ink.XY(float64(sign.Max.X+5), ink.Middle(sign).Y))
		}
		for i, line := range l.credits {
			c.TextFrom(ink.Sepia, creditType, line, ink.XY(legendMargin, float64(l.height-(len(l.credits)-i)*creditRow+4)))
		}
		return c
	}), image.Pt(page.Rect.Min.X, page.Rect.Max.Y-l.height))
}
