package field

import (
	"slices"

	"adjutant/rules/internal/core"
)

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

// Arc is where something lies from a piece that faces one of its area's neighbours.
type Arc uint8

// The arcs: up to 60 degrees from straight ahead, up to 120, and beyond.
const (
	Front Arc = iota
	Flank
	Rear
)

func (a Arc) String() string { return [...]string{"front", "flank", "rear"}[a] }

// HasAreas reports whether the cells are areas, as the methods below need.
func (f *Field) HasAreas() bool {
	_, is := f.layout.(*areas)
	return is
}

// Capacity is how much strength fits side by side in an area.
func (f *Field) Capacity(c Cell) int { return f.layout.(*areas).all[c].capacity }

// Facings returns the directions that a long piece may face in an area, each as a Link's Dir.
func (f *Field) Facings(c Cell) []uint8 { return f.layout.(*areas).all[c].facings }

// Arc says where an area lies from another that is facing a neighbour, centre to centre.
func (f *Field) Arc(from, faced, other Cell) Arc {
	switch dot, lengths := f.angle(from, faced, other); {
	case dot > 0 && 4*dot*dot >= lengths:
		return Front
	case dot < 0 && 4*dot*dot > lengths:
		return Rear
	}
	return Flank
}

// Toward returns the one of an area's facings that points most nearly at another area.
func (f *Field) Toward(from, other Cell) uint8 {
	return slices.MaxFunc(f.Facings(from), func(a, b uint8) int {
		dotA, lengthsA := f.angle(from, f.Links(from)[a].To, other)
		dotB, lengthsB := f.angle(from, f.Links(from)[b].To, other)
		// The cosines are compared by their signed squares, which keeps floats out of the game.
		return int(max(-1, min(1, dotA*max(dotA, -dotA)*lengthsB-dotB*max(dotB, -dotB)*lengthsA)))
	})
}

// angle measures the angle between two areas as seen from a third. Its cosine is dot / sqrt(lengths).
func (f *Field) angle(from, one, other Cell) (dot, lengths int64) {
	a := f.layout.(*areas)
	centre := func(c Cell) axial { return a.hexes.axial[a.all[c].hexes[0]] }
	product := func(p, q Cell) int64 {
		o, u, v := centre(from), centre(p), centre(q)
		uq, ur, vq, vr := u.q-o.q, u.r-o.r, v.q-o.q, v.r-o.r
		return int64(uq*vq + ur*vr + (uq+ur)*(vq+vr))
	}
	return product(one, other), product(one, one) * product(other, other)
}
