package field

import (
	"slices"

	"adjutant/rules/internal/core"
)

// side is a hexside on the border of an area.
type side struct {
	hex    axial // inside the area
	dir    int
	beyond Cell // the area across it
}

func (x axial) next(dir int) axial {
	s := hexSteps()[dir%6]
	return axial{x.q + s.q, x.r + s.r}
}

func (a *areas) areaAt(x axial) Cell { return a.of[a.hexes.cell(x)] }

// trace returns an area's border, clockwise, or nil if that is not one loop.
func (a *areas) trace(c Cell) []side {
	var sides []side
	for _, hex := range a.all[c].hexes {
		for dir := range 6 {
			if x := a.hexes.axial[hex]; a.areaAt(x.next(dir)) != c {
				sides = append(sides, side{x, dir, a.areaAt(x.next(dir))})
			}
		}
	}
	var loop []side
	for s := sides[0]; len(loop) == 0 || s != loop[0]; {
		loop = append(loop, s)
		if ahead := s.hex.next(s.dir + 1); a.areaAt(ahead) == c {
			s.hex, s.dir = ahead, (s.dir+5)%6
		} else {
			s.dir = (s.dir + 1) % 6
		}
		s.beyond = a.areaAt(s.hex.next(s.dir))
	}
	if len(loop) != len(sides) {
		return nil
	}
	return loop
}

// smoothings is how many times an outline is rounded off, which is enough to hide the shapes of its hexes.
const smoothings = 2

// outline returns a polygon through the middles of the border's hexsides, rounded off between the corners where three
// areas meet. Those corners stay fixed, so neighbours have the same points along the border that they share.
func (a *areas) outline(c Cell) []core.Point {
	border := a.all[c].border
	var points []core.Point
	var fixed []bool
	for i, s := range border {
		in, out := a.hexes.centre(s.hex), a.hexes.centre(s.hex.next(s.dir))
		points, fixed = append(points, mean(in, out)), append(fixed, s.beyond == Nowhere)
		if border[(i+1)%len(border)].beyond != s.beyond {
			points, fixed = append(points, mean(in, out, a.hexes.centre(s.hex.next(s.dir+1)))), append(fixed, true)
		}
	}
	for range smoothings {
		old, n := slices.Clone(points), len(points)
		for i := range points {
			if !fixed[i] {
				points[i] = mean(mean(old[(i+n-1)%n], old[(i+1)%n]), old[i])
			}
		}
	}
	return points
}

func mean(points ...core.Point) core.Point {
	var sum core.Point
	for _, p := range points {
		sum.X, sum.Y = sum.X+p.X, sum.Y+p.Y
	}
	return core.Point{X: sum.X / float64(len(points)), Y: sum.Y / float64(len(points))}
}
