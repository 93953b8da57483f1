package field

import "adjutant/rules/internal/core"

// hexSteps lead to a hex's neighbours, clockwise from the north.
func hexSteps() [6]axial { return [6]axial{{0, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, 0}, {-1, 1}} }

// Along is how far a hex lies ahead of another in a direction, in half hexes:
// negative if behind, and 0 if level. Like Bearing and Beyond, it needs a field of hexes.
func (f *Field) Along(from Cell, dir uint8, to Cell) int {
	h, s := f.layout.(*hexes), hexSteps()[dir]
	q, r := h.axial[to].q-h.axial[from].q, h.axial[to].r-h.axial[from].r
	return q*s.q + r*s.r + (q+r)*(s.q+s.r)
}

// Bearing returns the side of a hex that points most nearly at another.
func (f *Field) Bearing(from, to Cell) uint8 {
	var best uint8
	for dir := range uint8(6) {
		if f.Along(from, dir, to) > f.Along(from, best, to) {
			best = dir
		}
	}
	return best
}

// Beyond returns the centre of the next hex in a direction, even off the map.
func (f *Field) Beyond(from Cell, dir uint8) core.Point {
	h := f.layout.(*hexes)
	return h.centre(h.axial[from].next(int(dir)))
}

// Behind is like Between, but follows the line from b through a onward, from a to as far behind a as b is ahead of it.
func (f *Field) Behind(a, b Cell, visit func(one, other Cell) bool) {
	h := f.layout.(*hexes)
	from, to := h.axial[a], h.axial[b]
	h.trace(from, axial{2*from.q - to.q, 2*from.r - to.r}, visit)
}
