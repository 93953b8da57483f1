package mapview

import (
	"errors"
	"math"
	"slices"

	"adjutant/adjudicator/internal/mapview/internal/ink"
	"adjutant/adjudicator/internal/mapview/internal/terrain"
	"adjutant/rules"
)

// scene is a view that has been prepared for drawing at any zoom.
type scene struct {
	page    ink.Canvas // the last picture painted, whose memory the next one reuses
	cache   *cache
	view    *rules.View
	land    *terrain.Model
	focus   rules.Rect
	stacks  []*stack
	arrows  []rules.Arrow // those of the view that are drawn
	look    look
	credits []string // as lines
	labels  []label  // written on the picture that is being painted, and not yet drawn
}

type terrainKey string

func checkDrawable(b *rules.Board) error {
	switch {
	case b == nil:
		return errors.New("the view has no board to draw")
	case b.ID == "" || len(b.Cells) == 0 || !(b.Bounds.Min.X < b.Bounds.Max.X && b.Bounds.Min.Y < b.Bounds.Max.Y):
		return errors.New("a board cannot be drawn without an ID, cells and bounds")
	}
	return nil
}

func (p *Painter) scene(v *rules.View) (*scene, error) {
	b := v.Board
	if err := checkDrawable(b); err != nil {
		return nil, err
	}
	if math.IsNaN(v.Focus.Min.X + v.Focus.Min.Y + v.Focus.Max.X + v.Focus.Max.Y) {
		return nil, errors.New("the part of the map to be drawn is not given in numbers")
	}
	v.Arrows = slices.DeleteFunc(slices.Clone(v.Arrows), func(a rules.Arrow) bool { return a.Earlier })
	s := &scene{cache: p.cache, view: v, credits: wrapCredits(b.Credits)}
	s.arrows = oneEach(v, v.Arrows, func(a rules.Arrow) string { return a.Formation + " " + string(a.Kind) })
	s.land = cached(p.cache, terrainKey(b.ID), func() *terrain.Model { return terrain.New(b) })
	s.stacks = s.groupIntoStacks(v.Counters)
	s.layOutStacks()
	s.focus = b.Bounds
	if v.Focus != (rules.Rect{}) {
		s.focus = Enclose(clamp(v.Focus.Min, b.Bounds), clamp(v.Focus.Max, b.Bounds))
	}
	return s, nil
}

func clamp(p rules.Point, r rules.Rect) rules.Point {
	return rules.Point{X: min(max(p.X, r.Min.X), r.Max.X), Y: min(max(p.Y, r.Min.Y), r.Max.Y)}
}

// Enclose returns the smallest rectangle that holds one or more points.
func Enclose(points ...rules.Point) rules.Rect {
	r := rules.Rect{Min: points[0], Max: points[0]}
	for _, p := range points {
		r.Min = rules.Point{X: min(r.Min.X, p.X), Y: min(r.Min.Y, p.Y)}
		r.Max = rules.Point{X: max(r.Max.X, p.X), Y: max(r.Max.Y, p.Y)}
	}
	return r
}

func distance(a, b rules.Point) float64 { return ink.XY(a.X-b.X, a.Y-b.Y).Len() }
