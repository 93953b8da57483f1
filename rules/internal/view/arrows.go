package view

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// lastTurn returns the events of the last whole turn: from where the side that now moves last began to.
func lastTurn(events []core.Event) []core.Event {
	var latest *core.Event
	for i, e := range slices.Backward(events) {
		if e.Kind == core.EventTurn && latest == nil {
			latest = &events[i]
		} else if e.Kind == core.EventTurn && e.Turn < latest.Turn && (e.Side == latest.Side || e.Turn < latest.Turn-1) {
			return events[i:]
		}
	}
	return events
}

// formationOf returns the leader over the piece that acts i-th in an event, or the piece itself if it is a leader or has none.
func formationOf(g *turn.Game, e core.Event, i int) string {
	if len(e.Units) == 0 {
		return ""
	}
	name := e.Units[min(i, len(e.Units)-1)]
	if u := g.Named(name); u != nil && u.Under != army.Nobody && u.Kind != army.Leader {
		return g.Unit(u.Under).Name
	}
	return name
}

// arrows returns the moves, attacks and retreats among some events.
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
	earlier := len(events) - len(lastTurn(events))
	for n, e := range events {
		arrow := core.Arrow{Kind: e.Kind, Side: e.Side, Turn: e.Turn, Formation: formationOf(g, e, 0), Earlier: n < earlier}
		if e.Kind == core.EventArrival {
			arrow.Kind = core.EventMove
		}
		if arrow.Points = points(e.Path...); len(e.Path) > 1 {
			all = append(all, arrow)
		}
		for i, from := range e.From {
			arrow.Points, arrow.Formation = points(from, e.To), formationOf(g, e, i)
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
	// A distant entry is left out, since it would shrink the rest. It has a close-up of its own.
	points = append(points, slices.DeleteFunc(entries, func(p core.Point) bool { return present && beyond(p) >= near })...)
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
