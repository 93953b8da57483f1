package terrain

import (
	"image"
	"math"
	"slices"
	"strconv"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/rules"
)

// unshaded is the placeholder colour of open ground until drawRelief has tinted it.
var unshaded = ink.Ground(5, ink.Flat)

// relief is the ground as a smooth surface, known at the nodes of a grid.
type relief struct {
	origin     rules.Point
	step       float64 // yards between nodes
	cols, rows int
	nodes      []node
	base, rise int // in feet: the bottom of the lowest band, and the height of each band
}

type node struct{ feet, light float32 }

func newRelief(b *rules.Board, patchSpan float64) *relief {
	width, height := b.Bounds.Max.X-b.Bounds.Min.X, b.Bounds.Max.Y-b.Bounds.Min.Y
	r := &relief{origin: b.Bounds.Min, step: max(patchSpan/5, width/1000, height/1000)}
	r.cols, r.rows = int(width/r.step)+3, int(height/r.step)+3
	r.nodes = make([]node, r.cols*r.rows)
	r.chooseBands(b.Ground)
	r.interpolate(b.Ground, patchSpan)
	r.shadeSlopes()
	return r
}

// levelFeet is the step of elevation that the rules use for sight and higher ground. Contours fall on its multiples.
const levelFeet = 30

// chooseBands spreads the tints over the range of elevations in which most of the ground lies.
func (r *relief) chooseBands(ground []rules.Patch) {
	feet := []int{0}
	if len(ground) > 0 {
		feet = make([]int, len(ground))
	}
	for i := range ground {
		feet[i] = ground[i].Feet
	}
	slices.Sort(feet)
	low, high := feet[len(feet)/25], feet[len(feet)-1-len(feet)/100]
	r.rise = levelFeet * max(1, (high-low+levelFeet*ink.Bands-1)/(levelFeet*ink.Bands))
	r.base = ((low+high)/2/r.rise - ink.Bands/2 + 1) * r.rise
}

// interpolate gives each node the mean elevation of the patches around it, weighted toward the nearest.
func (r *relief) interpolate(ground []rules.Patch, patchSpan float64) {
	weights := make([]float32, len(r.nodes))
	sigma := max(0.46*patchSpan/r.step, 0.5)
	reach := int(3.6*sigma) + 1
	for _, p := range ground {
		x, y := (p.Centre.X-r.origin.X)/r.step, (p.Centre.Y-r.origin.Y)/r.step
		for j := max(0, int(y)-reach); j <= min(r.rows-1, int(y)+reach); j++ {
			for i := max(0, int(x)-reach); i <= min(r.cols-1, int(x)+reach); i++ {
				dx, dy := float64(i)-x, float64(j)-y
				w := float32(math.Exp(-(dx*dx + dy*dy) / (2 * sigma * sigma)))
				r.nodes[j*r.cols+i].feet += w * float32(p.Feet)
				weights[j*r.cols+i] += w
			}
		}
	}
	for i, w := range weights {
		// Adding half a foot keeps flat ground at a round elevation from being drawn as one wide contour.
		r.nodes[i].feet = r.nodes[i].feet/max(w, 1e-20) + 0.5
	}
}

// shadeSlopes lights the slopes from the west-north-west, across the ridges.
func (r *relief) shadeSlopes() {
	feet := func(i, j int) float64 {
		return float64(r.nodes[min(max(j, 0), r.rows-1)*r.cols+min(max(i, 0), r.cols-1)].feet)
	}
	for j := range r.rows {
		for i := range r.cols {
			east, north := feet(i+2, j)-feet(i-2, j), feet(i, j+2)-feet(i, j-2)
			grade := (0.87*east - 0.5*north) / (4 * r.step * 3)
			r.nodes[j*r.cols+i].light = float32(ink.Flat + 0.5 + 4.4*math.Tanh(grade*11))
		}
	}
}

func (a node) toward(b node, t float32) node {
	return node{a.feet + (b.feet-a.feet)*t, a.light + (b.light-a.light)*t}
}

// sample fills a row with the surface at points that are step yards apart, eastward from (x, y).
func (r *relief) sample(row []node, x, y, step float64) {
	v := min(max((y-r.origin.Y)/r.step, 0), float64(r.rows)-1.001)
	south, north, up := r.nodes[int(v)*r.cols:], r.nodes[(int(v)+1)*r.cols:], float32(v-math.Floor(v))
	last := -1
	var west, east node
	for n := range row {
		u := min(max((x+float64(n)*step-r.origin.X)/r.step, 0), float64(r.cols)-1.001)
		if i := int(u); i != last {
			last, west, east = i, south[i].toward(north[i], up), south[i+1].toward(north[i+1], up)
		}
		row[n] = west.toward(east, float32(u-float64(last)))
	}
}

// Heights returns the elevation at the bottom of the lowest band, and the height of each band, both in feet.
func (s *Model) Heights() (base, rise int) { return s.relief.base, s.relief.rise }

// Relief returns a rectangle of the bare ground, tinted and shaded.
func (z Zoom) Relief(box image.Rectangle) ink.Canvas {
	c := ink.New(box, unshaded)
	z.drawRelief(c)
	return c
}

// drawRelief tints open ground by its height, shades it and the woods, and draws contours.
func (z Zoom) drawRelief(c ink.Canvas) {
	r, box := z.relief, c.Rect
	// A small map has no contours and fewer shades: they would crowd it, and cost a quarter of its bytes.
	fine := z.PatchPixels() >= 56 && !z.Plain
	band := func(n node) int { return int((n.feet-float32(r.base))/float32(r.rise)+1000) - 1000 }
	row, below := make([]node, box.Dx()+1), make([]node, box.Dx()+1)
	r.sample(below, float64(box.Min.X)/z.Scale, -float64(box.Min.Y)/z.Scale, 1/z.Scale)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row, below = below, row
		r.sample(below, float64(box.Min.X)/z.Scale, -float64(y+1)/z.Scale, 1/z.Scale)
		pixels := c.Row(y, box.Min.X, box.Max.X)
		for x, was := range pixels {
			colour, b := ink.Colour(was), band(row[x])
			shade := min(max(int(row[x].light), 0), ink.Shades-1)
			if z.Plain {
				shade = ink.Flat
			} else if !fine {
				shade = [ink.Shades]int{0, 2, 2, 4, 4, 4, 6}[shade]
			}
			switch colour {
			case unshaded:
				colour = ink.Ground(min(max(b, 0), ink.Bands-1), shade)
			case ink.Woods(ink.Flat):
				colour = ink.Woods(shade)
			}
			if fine && (b != band(row[x+1]) || b != band(below[x])) {
				colour = ink.Mix(colour, ink.Contour, 3)
			}
			pixels[x] = uint8(colour)
		}
	}
}

// drawHeights writes each patch's elevation, if patches are cells and are large enough, because the rules work out
// sight from these numbers and not from the contours. Each is placed toward a corner, where no road runs.
func (z Zoom) drawHeights(c ink.Canvas, patches []*rules.Patch) {
	if z.Roomy || z.Plain || z.Pitch < 72 {
		return
	}
	t := ink.TextStyle{Font: ink.Italic, Size: math.Round(z.Pitch * 0.15), WholePixels: true}
	for _, p := range patches {
		drawSmallText(c, ink.Contour, t, strconv.Itoa(p.Feet), z.Pt(p.Centre).Add(ink.XY(0.25, 0.13).Mul(z.Pitch)), p.Cover == "woods")
	}
}
