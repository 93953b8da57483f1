package tactics

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// MarchParoled moves each of a side's paroled units as far toward its own edge as it can go (H-XI.3).
func MarchParoled(g *turn.Game, side core.Side) {
	home := g.Home(side).Steps
	for u := range g.Of(side) {
		if !u.Is(army.Paroled) || u.Status != army.Present || home[u.At] == 0 && len(u.Route) == 0 {
			continue
		}
		start, path := u.At, paroleLeg(g, u)
		if len(path) == 0 {
			continue
		}
		for _, c := range path {
			if len(u.Route) > 0 && u.Route[0] == c {
				u.Route = u.Route[1:]
			}
			l, _ := g.Field.Link(u.At, c)
			u.Facing = l.Dir
			g.Place(u, c)
		}
		if g.Facing {
			u.Facing, _ = rearFacing(g, u, u.At)
		}
		text := u.Name + ", on parole, marches to " + g.Field.Name(u.At)
		if home[u.At] == 0 && len(u.Route) == 0 {
			text += ", where it stays"
		}
		g.Emit(g.MoveEvent(core.EventMove, "H-XI.3d", u, start, path, text+"."))
	}
}

// paroleLeg returns this turn's part of a paroled unit's way home. The unit ignores the enemy. It goes
// at least one cell, and exceeds its allowance if that is the only way to end off a road (H-XI.3a).
func paroleLeg(g *turn.Game, u *army.Unit) []field.Cell {
	m, route := g.Mobility(u), paroleRoute(g, u)
	at, spent, best := u.At, 0, 0
	for i, c := range route {
		l, _ := g.Field.Link(at, c)
		if at, spent = c, spent+m.Terrain(at, l); spent > m.Allowance && best > 0 {
			break
		}
		if mayHalt(g, u, c) {
			best = i + 1
		}
	}
	return route[:best]
}

func offRoad(g *turn.Game, c field.Cell) bool { return !g.Field.Carries(c, field.AnyRoad) }

// mayHalt reports whether a paroled unit may end a move in a cell.
func mayHalt(g *turn.Game, u *army.Unit, c field.Cell) bool {
	if !g.Facing || !offRoad(g, c) {
		return offRoad(g, c)
	}
	_, found := rearFacing(g, u, c)
	return found
}

// rearFacing finds a facing in a cell that points toward a unit's own edge, and has no road
// in the three cells in front of it (H-XI.3b, H-XI.3c).
func rearFacing(g *turn.Game, u *army.Unit, c field.Cell) (uint8, bool) {
	home := g.Home(u.Side).Steps
	for dir := range uint8(6) {
		homeward, roadAhead := home[c] == 0, false // on the edge, a side with no neighbour leads off the map
		for _, l := range g.Field.Links(c) {
			if l.Dir == dir {
				homeward = home[l.To] < home[c]
			}
			roadAhead = roadAhead || Turns(l.Dir, dir) <= 1 && !offRoad(g, l.To)
		}
		if homeward && !roadAhead {
			return dir, true
		}
	}
	return u.Facing, false
}

// paroleRoute returns a path through the dictated waypoints to the unit's own edge. Roads
// are made to cost extra, so that the path goes across country where it can.
func paroleRoute(g *turn.Game, u *army.Unit) []field.Cell {
	m, home := g.Mobility(u), g.Home(u.Side).Steps
	stepCost := func(from field.Cell, l field.Link) (int, bool) {
		cost := m.Terrain(from, l)
		if cost != field.Barred && !offRoad(g, l.To) {
			cost = max(cost, m.Per) + 1
		}
		return cost, false
	}
	at, route := u.At, []field.Cell(nil)
	for len(u.Route) > 0 && u.Route[0] == at {
		u.Route = u.Route[1:]
	}
	for _, goal := range u.Route {
		leg, _, found := g.Field.Route(at, goal, field.Far, stepCost, m.Rates)
		if !found {
			u.Route = nil
			return paroleRoute(g, u)
		}
		at, route = goal, append(route, leg...)
	}
	leg, _, _ := g.Field.Seek(at, field.Far, stepCost, func(c field.Cell) int {
		if home[c] == 0 && !mayHalt(g, u, c) {
			return 1
		}
		return m.Cheapest * int(home[c])
	})
	return slices.Concat(route, leg)
}
