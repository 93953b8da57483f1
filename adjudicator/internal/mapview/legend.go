package mapview

import (
	"image"
	"strings"

	"adjutant/adjudicator/internal/mapview/internal/ink"
)

// legend explains the symbols of some pictures, and gives their scale.
type legend struct {
	items  []legendItem
	height int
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
	legendRow     = 26
	creditRow     = 13
	legendMargin  = 8
	maxLegendRows = 20
	maxCreditRows = 6
)

var (
	legendStyle = ink.TextStyle{Font: ink.Plain, Size: leastText, WholePixels: true}
	creditStyle = ink.TextStyle{Font: ink.Plain, Size: 11, Condense: 0.2}
)

// legend lays out the items for some frames, in rows of a given width.
func (s *scene) legend(frames []frame, width int) legend {
	var l legend
	at := image.Pt(legendMargin, legendMargin)
	for _, item := range s.legendItems(frames) {
		wide := item.width + 5 + int(legendStyle.Width(item.text))
		if at.X+wide > width-legendMargin {
			if at.Y > maxLegendRows*legendRow {
				break
			}
			at = image.Pt(legendMargin, at.Y+legendRow)
		}
		item.at = at
		l.items = append(l.items, item)
		at.X += wide + 14
	}
	l.height = at.Y + legendRow
	return l
}

// Nearly every report has a different legend, so each item is cached separately.
type legendItemKey struct {
	board, text, tag string
	width            int
}

// drawLegend draws a legend on a canvas that is as high as it.
func (s *scene) drawLegend(c ink.Canvas, l legend) {
	c.Rectangle(c.Rect, ink.Paper)
	for _, item := range l.items {
		c.Copy(cached(s.cache, legendItemKey{s.view.Board.ID, item.text, item.tag, item.width}, item.picture), c.Rect.Min.Add(item.at))
	}
}

// wrapCredits breaks a board's credits into lines.
func wrapCredits(credits []string) (lines []string) {
	left := 0.0
	for _, word := range strings.Fields(strings.Join(credits, " ")) {
		if left -= creditStyle.Width(" " + word); left >= 0 {
			lines[len(lines)-1] += " " + word
		} else {
			lines, left = append(lines, word), pictureWidth-legendMargin-creditStyle.Width(word)
		}
	}
	return lines[:min(len(lines), maxCreditRows)]
}

type creditKey string

// drawCredits draws the credits at the bottom of a page.
func (s *scene) drawCredits(page ink.Canvas) {
	for i, line := range s.credits {
		at := image.Pt(page.Rect.Min.X, page.Rect.Max.Y-(len(s.credits)-i)*creditRow)
		page.Rectangle(image.Rect(0, 0, page.Rect.Dx(), creditRow).Add(at), ink.Paper)
		page.Copy(cached(s.cache, creditKey(line), func() ink.Canvas {
			c := ink.New(image.Rect(0, 0, pictureWidth, creditRow), ink.Paper)
			c.TextFrom(ink.Sepia, creditStyle, line, ink.XY(legendMargin/2, creditRow/2))
			return c
		}), at)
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
