package mapview

import (
	"image"

	"adjutant/adjudicator/internal/mapview/internal/ink"
)

// These are the costs of putting a label over one square of the map.
const (
	costArrow   = 5
	costName    = 12
	costBlocked = 255 // no label may cover the square
)

// squareSize is the side, in pixels, of the squares for which costs are kept.
const squareSize = 4

// labelSpace records what has been drawn where, so that labels can keep clear of it.
type labelSpace struct{ costs *image.Gray }

func newLabelSpace(box image.Rectangle) *labelSpace {
	return &labelSpace{image.NewGray(squares(box.Inset(squareSize)))}
}

// squares returns the squares that a rectangle of pixels touches.
func squares(r image.Rectangle) image.Rectangle {
	const shift = 2 // divides by squareSize, rounding down
	return image.Rect(r.Min.X>>shift, r.Min.Y>>shift, (r.Max.X+squareSize-1)>>shift, (r.Max.Y+squareSize-1)>>shift)
}

func (s *labelSpace) mark(box image.Rectangle, cost uint8) {
	r := squares(box).Intersect(s.costs.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := s.costs.Pix[s.costs.PixOffset(r.Min.X, y):][:r.Dx()]
		for i := range row {
			row[i] = max(row[i], cost)
		}
	}
}

func (s *labelSpace) markLine(l ink.Line, width float64, cost uint8) {
	var boxes []image.Rectangle
	for i := 1; i < len(l); i++ {
		boxes = appendBoxesAlong(boxes[:0], l[i-1], l[i], width)
		for _, box := range boxes {
			s.mark(box, cost)
		}
	}
}

// appendBoxesAlong appends boxes that together cover a line of the given width from a to b. They overlap by half,
// or a slanting line would show between their corners.
func appendBoxesAlong(boxes []image.Rectangle, a, b ink.Pt, width float64) []image.Rectangle {
	steps := int(b.Sub(a).Len()/max(width/2, 2*squareSize)) + 1
	for i := range steps {
		boxes = append(boxes, a.Toward(b, (float64(i)+0.5)/float64(steps)).Around(width, width))
	}
	return boxes
}

// cost returns the cost of putting a label over the boxes. It reports false if any is blocked or off the map, or if the
// cost reaches limit.
func (s *labelSpace) cost(boxes []image.Rectangle, limit int) (sum int, ok bool) {
	for _, box := range boxes {
		r := squares(box)
		if !r.In(s.costs.Rect) {
			return 0, false
		}
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for _, cost := range s.costs.Pix[s.costs.PixOffset(r.Min.X, y):][:r.Dx()] {
				if sum += int(cost); cost == costBlocked || sum >= limit {
					return 0, false
				}
			}
		}
	}
	return sum, sum < limit
}

// place finds the cheapest position near a point for a box of the given size, and marks it as blocked. The box may lie
// up to reach pixels away, and must cost less than limit.
func (s *labelSpace) place(near ink.Pt, size ink.Pt, reach float64, limit int) (image.Rectangle, bool) {
	var best image.Rectangle
	const rings = 6
	across := reach + size.X/2
	for j := range 2*rings + 1 {
		for i := range 7 {
			// Outward from the middle: 0, 1, -1, 2, -2...
			offset := ink.XY(float64((i+1)/2*(i%2*2-1))*across/3, float64((j+1)/2*(j%2*2-1))*(reach+size.Y/2)/rings)
			gap := ink.XY(max(0, max(offset.X, -offset.X)-size.X/3), offset.Y).Len()
			box, far := near.Add(offset).Around(size.X, size.Y), int(size.X*size.Y/12*gap/max(reach, 1))
			if cost, ok := s.cost([]image.Rectangle{box}, limit-far); ok && gap <= reach+size.Y {
				best, limit = box, cost+far
			}
		}
	}
	if best.Empty() {
		return best, false
	}
	s.mark(best.Inset(-2), costBlocked)
	return best, true
}
