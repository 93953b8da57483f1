package mapview

import (
	"image"
	"slices"

	"adjutant/adjudicator/internal/mapview/internal/ink"
)

// listing lies under a close-up. It spreads out the stacks that are too tall for their cells, and those that wait to enter.
type listing struct {
	stacks   []*stack
	headings []label
	slots    []slot
	at       image.Point // where the next thing goes, from the listing's top left corner
}

const (
	listingRow = unitHeight + 6
	listingGap = 5
)

func (l listing) height() int {
	if l.at == (image.Point{}) {
		return 0
	}
	return l.at.Y + listingRow + 2
}

// with returns the listing with a stack added. That begins a new row, unless all of it fits in the last one.
func (l listing) with(st *stack) listing {
	if slices.Contains(l.stacks, st) {
		return l
	}
	// The slices are clipped, so that the listing that was given stays as it is.
	l.stacks, l.headings, l.slots = append(slices.Clip(l.stacks), st), slices.Clip(l.headings), slices.Clip(l.slots)
	heading := label{text: st.cell + ":", style: ink.TextStyle{Font: ink.Bold, Size: leastText + 1}, colour: ink.Black}
	if st.waiting {
		heading.text = "Enter " + heading.text
	}
	indent := int(heading.style.Width(heading.text)) + 2*listingGap
	width := indent
	for _, p := range st.pieces {
		width += p.fullSize().X + listingGap
	}
	if l.at.X > 0 && l.at.X+width > pictureWidth {
		l.at = image.Pt(0, l.at.Y+listingRow)
	}
	heading.at = l.at.Add(image.Pt(indent/2, listingRow/2+1))
	l.headings, l.at.X = append(l.headings, heading), l.at.X+indent
	for _, p := range st.pieces {
		size := p.fullSize()
		size.X = min(size.X, pictureWidth-indent-listingGap)
		if l.at.X+size.X > pictureWidth {
			l.at = image.Pt(indent, l.at.Y+listingRow)
		}
		l.slots = append(l.slots, slot{p, image.Rectangle{Max: size}.Add(l.at.Add(image.Pt(0, 1+(listingRow-size.Y)/2)))})
		l.at.X += size.X + listingGap
	}
	l.at.X += listingGap
	return l
}

// drawListing draws a listing on a canvas that is as high as it.
func (s *scene) drawListing(c ink.Canvas, l listing) {
	c.Rectangle(c.Rect, ink.Street)
	for _, heading := range l.headings {
		heading.at = heading.at.Add(c.Rect.Min)
		s.write(c, heading)
	}
	for _, slot := range l.slots {
		s.drawCounter(c, slot.piece, slot.box.Add(c.Rect.Min))
	}
}
