package view

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

func arrows(g *turn.Game, events []core.Event) []core.Arrow {
	points := func(names ...string) []core.Point {
		var all []core.Point
		for _, name := range names {
			c, _ := g.Field.Parse(name)
			all = append(all, g.Field.At(c).Centre)
		}
		return all
	}
	var all []core.Arrow
	for _, e := range events {
		arrow := core.Arrow{Kind: e.Kind, Side: e.Side, Turn: e.Turn}
		if e.Kind == core.EventArrival {
			arrow.Kind = core.EventMove
		}
		if arrow.Points = points(e.Path...); len(e.Path) > 1 {
			all = append(all, arrow)
		}
		for _, from := range e.From {
			arrow.Points = points(from, e.To)
			all = append(all, arrow)
		}
	}
	return all
}

// focus returns the part of the map that a picture should show: the active pieces, the
// objectives, and the entries of the viewer's arriving pieces.
func focus(g *turn.Game, v *core.View) core.Rect {
	var points, entries []core.Point
	present := false
	for u := range g.All() {
		own := v.Viewer == core.Viewer(u.Side)
		if u.Active() {
			points, present = append(points, g.Field.At(u.Where()).Centre), present || own
		} else if u.Status == army.Arriving && own {
			entries = append(entries, g.Field.At(u.Where()).Centre)
		}
	}
	const largeBattle, near = 40, 1000 // pieces; yards
	small, troops := len(points)+len(entries) < largeBattle, field.Enclose(points)
	beyond := func(p core.Point) float64 {
		return max(troops.Min.X-p.X, p.X-troops.Max.X, troops.Min.Y-p.Y, p.Y-troops.Max.Y)
	}
	// A small battle may have only one picture. A distant entry is left out, since it would shrink the rest.
	points = append(points, slices.DeleteFunc(entries, func(p core.Point) bool { return small && present && beyond(p) >= near })...)
	troops = field.Enclose(points)
	// For the same reason, a large battle leaves out an objective far from all troops, such as a road off the map.
	for _, m := range v.Markers {
		if m.Kind == "objective" && (small || beyond(m.At) < near) {
			points = append(points, m.At)
		}
	}
	if points == nil {
		return v.Board.Bounds
	}
	return field.Enclose(points)
}

// closeUp is how many cells a picture of a place shows on each side of it.
const closeUp = 6

// Around returns the part of the map around a piece, a place or a cell that a viewer knows of.
func Around(g *turn.Game, name string) (core.Rect, error) {
	at, err := g.Locate(name)
	if u, unknown := g.Find(name); unknown == nil && u.Where() != field.Nowhere && u.Status != army.Eliminated {
		at, err = u.Where(), nil
	}
	if err != nil {
		return core.Rect{}, err
	}
	var cells []field.Cell
	for _, stop := range g.Field.Explore(at, closeUp, field.CountSteps) {
		cells = append(cells, stop.Cell)
	}
	if p := g.Field.Place(name); p != nil {
		cells = slices.Concat(cells, p.Cells)
	}
	points := make([]core.Point, len(cells))
	for i, c := range cells {
		points[i] = g.Field.At(c).Centre
	}
	return field.Enclose(points), nil
}

// threats returns an arrow for each melee that is waiting for the viewer's answer.
func threats(g *turn.Game) []core.Arrow {
	var all []core.Arrow
	for _, p := range g.Pending {
		for _, q := range p.Open {
			if enemy := g.Unit(q.Threat); enemy.Active() {
				points := []core.Point{g.Field.At(enemy.At).Centre, g.Field.At(g.Unit(q.Unit).At).Centre}
				all = append(all, core.Arrow{Kind: core.EventMelee, Side: enemy.Side, Turn: g.Turn, Points: points})
			}
		}
	}
	return all
}
