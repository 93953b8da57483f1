package terrain

import (
	"math"
	"math/rand/v2"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

var covers = []string{"woods", "orchard", "town", "rough", "marsh", "water"}

// randAt returns a random source seeded by a position, so that a wood has the same trees in every picture.
func randAt(p ink.Pt) *rand.Rand {
	at := p.Round()
	return rand.New(rand.NewPCG(uint64(at.X), uint64(at.Y)))
}

// drawWoods draws the woods as one canopy with a leafy edge. The edge stays close to each patch's outline, so that it
// is clear which patches are wooded.
func (z Zoom) drawWoods(c ink.Canvas, patches []*rules.Patch) {
	size := z.PatchPixels()
	var edge, canopy []ink.Line
	for _, p := range patches {
		if p.Cover != "woods" {
			continue
		}
		centre, outline := z.Pt(p.Centre), z.Line(p.Outline).Closed()
		if size < 24 { // The leaves would not show.
			canopy = append(canopy, outline)
			continue
		}
		rng := randAt(centre)
		crown := func(at ink.Pt, radius float64) {
			edge = append(edge, ink.Circle(at, radius+min(1.3, size/40)))
			canopy = append(canopy, ink.Circle(at, radius))
		}
		crown(centre, 0.46*size)
		for i := 1; i < len(outline); i++ {
			for _, t := range []float64{0, 0.33, 0.67} {
				at := centre.Toward(outline[i-1].Toward(outline[i], t), 0.84+0.05*rng.Float64())
				crown(at, size*(0.105+0.035*rng.Float64()))
			}
		}
	}
	c.Fill(ink.Leaf, edge...)
	c.Fill(ink.Woods(ink.Flat), canopy...)
}

// drawCover draws the symbols for a kind of cover on one patch, which is size pixels across.
func drawCover(c ink.Canvas, cover string, centre ink.Pt, outline ink.Line, size float64) {
	switch cover {
	case "woods":
		if size >= 56 {
			drawTrees(c, centre, size)
		}
	case "orchard":
		c.Fill(ink.Ground(0, ink.Flat), outline)
		for _, at := range gridPoints(centre, size, 0.18) {
			c.Fill(ink.Leaf, ink.Circle(at, max(0.8, size*0.05)))
		}
	case "town":
		c.Fill(ink.Street, outline)
		rng := randAt(centre)
		for _, at := range gridPoints(centre, size, 0.18) {
			c.Rectangle(at.Around(max(1, size*(0.07+0.07*rng.Float64())), max(1, size*(0.07+0.05*rng.Float64()))), ink.Brick)
		}
	case "rough":
		rng := randAt(centre)
		for _, at := range gridPoints(centre, size, 0.18) {
			at = at.Add(ink.Heading(7 * rng.Float64()).Mul(size * 0.04))
			c.Outlined(ink.Stone, ink.Sepia, min(1, size/60), ink.Star(at, 3, size*(0.03+0.03*rng.Float64()), size*0.035))
		}
	case "marsh":
		c.WithOpacity(2).Fill(ink.Water, outline)
		for _, at := range gridPoints(centre, size, 0.26) {
			tuft := ink.Line{{X: -size * 0.08}, {X: size * 0.08}, {}, {X: -size * 0.04, Y: -size * 0.07}, {}, {X: size * 0.04, Y: -size * 0.07}}
			c.Stroke(ink.DeepWater, min(1, size/40), tuft.Shift(at))
		}
	case "water":
		c.Outlined(ink.Water, ink.Water, 1, outline)
	}
}

// gridPoints returns points in rows across a patch. They leave its top and bottom clear for the name and elevation.
func gridPoints(centre ink.Pt, size, apart float64) []ink.Pt {
	var out []ink.Pt
	for j := -1.0; j <= 1; j++ {
		for i := -2.0; i <= 2; i++ {
			if offset := ink.XY(i, j).Mul(apart); offset.Len() < 0.45 {
				out = append(out, centre.Add(offset.Mul(size)))
			}
		}
	}
	return out
}

func drawTrees(c ink.Canvas, centre ink.Pt, size float64) {
	rng := randAt(centre)
	turn := 7 * rng.Float64()
	for i := range 4 {
		way := ink.Heading(turn + float64(i)*math.Pi/2)
		at := centre.Add(ink.XY(way.X*0.3, way.Y*0.2-0.02).Mul(size * (0.9 + 0.25*rng.Float64())))
		radius := size * (0.05 + 0.025*rng.Float64())
		c.Fill(ink.Leaf, ink.Circle(at, radius))
		c.Fill(ink.Woods(ink.Shades-1), ink.Circle(at.Sub(ink.XY(radius, radius).Mul(0.22)), radius*0.8))
	}
}
