package mapview

import (
	"image"
	"strings"

	"adjutant/adjudicator/internal/mapview/internal/ink"
)

// legend is the bottom part of a picture. It explains the symbols, and gives the scale and the credits.
type legend struct {
	items   []legendItem
	credits []string
	height  int
}

// legendItem is one symbol in the legend, with the text that explains it.
type legendItem struct {
	text  string
	width int    // of the symbol
	tag   string // together with text, identifies the symbol in the cache
	draw  func(c ink.Canvas, box image.Rectangle)
	at    image.Point
}

const (
	legendRow     = 24
	creditRow     = 15
	legendMargin  = 10
	maxLegendRows = 10 // the most rows of items, and the most rows of credits
)

var (
	legendStyle = ink.TextStyle{Font: ink.Plain, Size: 15, WholePixels: true}
	creditStyle = ink.TextStyle{Font: ink.Plain, Size: 12, WholePixels: true}
)

// legend lays out the items for a frame, in rows as wide as the frame.
func (s *scene) legend(f frame) legend {
	var l legend
	at, right := image.Pt(legendMargin, 8), f.box.Dx()-legendMargin
	for _, item := range s.legendItems(f) {
		width := item.width + 5 + int(legendStyle.Width(item.text))
		if at.X+width > right {
			at = image.Pt(legendMargin, at.Y+legendRow)
		}
		if at.Y > maxLegendRows*legendRow {
			at.Y -= legendRow
			break
		}
		item.at = at
		l.items = append(l.items, item)
		at.X += width + 15
	}
	for _, word := range strings.Fields(strings.Join(f.Board.Credits, " ")) {
		if last := len(l.credits) - 1; last >= 0 && int(creditStyle.Width(l.credits[last]+" "+word)) < right-legendMargin {
			l.credits[last] += " " + word
		} else if len(l.credits) < maxLegendRows {
			l.credits = append(l.credits, word)
		}
	}
	l.height = at.Y + legendRow + len(l.credits)*creditRow + 3
	return l
}

// Nearly every picture has a different legend, so each item and each line of credits is cached separately.
type (
	legendItemKey struct {
		board, text, tag string
		width            int
		pitch            float64
	}
	creditKey string
)

// drawLegend draws the legend at the bottom of a page.
func (s *scene) drawLegend(page ink.Canvas, f frame) {
	l, box := f.legend, page.Rect
	box.Min.Y = box.Max.Y - l.height
	page.Rectangle(box, ink.Paper)
	page.Rectangle(image.Rect(0, 0, box.Dx(), 2).Add(box.Min), ink.Slate)
	for _, item := range l.items {
		page.Copy(cached(s.cache, legendItemKey{f.Board.ID, item.text, item.tag, item.width, f.Pitch}, item.picture), box.Min.Add(item.at))
	}
	for i, line := range l.credits {
		page.Copy(cached(s.cache, creditKey(line), func() ink.Canvas {
			c := ink.New(image.Rect(-2, -creditRow/2, int(creditStyle.Width(line))+2, creditRow-creditRow/2), ink.Paper)
			c.TextFrom(ink.Sepia, creditStyle, line, ink.Pt{})
			return c
		}), image.Pt(box.Min.X+legendMargin, box.Max.Y-(len(l.credits)-i)*creditRow+4))
	}
}

// picture draws the item's symbol at the origin, and its text beside it.
func (item legendItem) picture() ink.Canvas {
	sign := image.Rect(0, 0, item.width, legendRow-6)
	c := ink.New(image.Rect(0, 0, item.width+5+int(legendStyle.Width(item.text)), sign.Dy()).Inset(-2), ink.Paper)
	item.draw(c.Clip(sign.Inset(-2)), sign)
	c.TextFrom(ink.Black, legendStyle, item.text, ink.XY(float64(sign.Max.X+5), ink.Middle(sign).Y))
	return c
}
