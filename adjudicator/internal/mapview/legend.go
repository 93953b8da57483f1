package mapview

import (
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

// Nearly every picture has a legend of its own, so what is cached is each key and each line of credits.
type (
	keyKey struct {
		board, text, tag string
		width            int
		pitch            float64
	}
	creditKey string
)

// drawLegend fills the foot of a page.
func (s *scene) drawLegend(page ink.Canvas, f frame) {
	l, foot := f.legend, page.Rect
	foot.Min.Y = foot.Max.Y - l.height
	page.Rectangle(foot, ink.Paper)
	page.Rectangle(image.Rect(0, 0, foot.Dx(), 2).Add(foot.Min), ink.Slate)
	for _, k := range l.keys {
		page.Copy(cached(s.cache, keyKey{f.Board.ID, k.text, k.tag, k.width, f.Pitch}, k.picture), foot.Min.Add(k.at))
	}
	for i, line := range l.credits {
		page.Copy(cached(s.cache, creditKey(line), func() ink.Canvas {
			c := ink.New(image.Rect(-2, -creditRow/2, int(creditType.Width(line))+2, creditRow-creditRow/2), ink.Paper)
			c.TextFrom(ink.Sepia, creditType, line, ink.Pt{})
			return c
		}), image.Pt(foot.Min.X+legendMargin, foot.Max.Y-(len(l.credits)-i)*creditRow+4))
	}
}

// picture draws the sign from the origin, and the text beside it.
func (k key) picture() ink.Canvas {
	sign := image.Rect(0, 0, k.width, legendRow-6)
	c := ink.New(image.Rect(0, 0, k.width+5+int(keyType.Width(k.text)), sign.Dy()).Inset(-2), ink.Paper)
	k.draw(c.Within(sign.Inset(-2)), sign)
	c.TextFrom(ink.Black, keyType, k.text, ink.XY(float64(sign.Max.X+5), ink.Middle(sign).Y))
	return c
}
