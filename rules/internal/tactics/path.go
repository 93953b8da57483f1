package tactics

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// MayEnd reports whether a piece may end its move in a cell.
func MayEnd(g *turn.Game, u *army.Unit, c field.Cell) bool {
	return g.System.Fits(g, u, c) && g.House.MayEndMove(g, u, c) == nil
}

// MayMoveTo reports whether a piece may go to a cell within its reach by the cheapest path, and end its move there in a
// formation. Unlike MayEnd, it allows for what the house options make of that path.
func MayMoveTo(g *turn.Game, u *army.Unit, c field.Cell, ends army.Formation) bool {
	if !MayEnd(g, u, c) {
		return false
	}
	if !u.IsCombatUnit() || g.Stackmates(u, c) == nil || !slices.ContainsFunc(g.House, func(o *turn.Option) bool { return o.Marched != nil }) {
		return true
	}
	moved := *u
	path, _ := planPath(g, &moved, []field.Cell{c})
	moved.Formation = ends
	return mayEndPath(g, moved, u.At, path)
}

// mayEndPath is MayEnd for a copy of a piece that has just been taken along a path.
func mayEndPath(g *turn.Game, u army.Unit, from field.Cell, path []field.Cell) bool {
	g.House.Marched(g, &u, from, path)
	return MayEnd(g, &u, u.At)
}

// Reach returns the cells that a piece can get to and still have keep of its movement left. It may not be
// allowed to end in all of them. The piece may be a copy that stands somewhere other than its original.
func Reach(g *turn.Game, u *army.Unit, keep int) field.Reach {
	m := g.Mobility(u)
	if u.Is(army.Halted) {
		return g.Field.Explore(u.At, 0, m.Cost)
	}
	return g.Field.Explore(u.At, max(0, m.Allowance-u.Spent-keep), m.Cost)
}

// planPath moves a copy of a piece by the cheapest legal path through some waypoints. It
// changes At, Spent and the Halted mark, and returns the cells entered.
func planPath(g *turn.Game, u *army.Unit, waypoints []field.Cell) ([]field.Cell, *core.Refusal) {
	m, start := g.Mobility(u), *u
	var path []field.Cell
	for _, goal := range waypoints {
		if goal == u.At {
			continue
		}
		if u.Is(army.Halted) {
			return nil, core.Refuse(g.Cite.Zone, "%s must stop in %s", u.Name, g.Field.Name(u.At)).Try("End its move there.")
		}
		leg, end, found := g.Field.Route(u.At, goal, m.Allowance-u.Spent, m.Cost, m.Rates)
		if !found {
			return nil, whyUnreachable(g, m, &start, u, goal)
		}
		path, u.At, u.Spent = append(path, leg...), goal, u.Spent+end.Cost
		u.Marks.Set(army.Halted, end.Halted)
	}
	return path, nil
}

// whyUnreachable says why a piece cannot go on to a goal. The piece was start when its move began, and is now u.
func whyUnreachable(g *turn.Game, m turn.Mobility, start, u *army.Unit, goal field.Cell) *core.Refusal {
	var why *core.Refusal
	if _, end, found := g.Field.Route(u.At, goal, field.Far, m.Cost, m.Rates); found {
		why = core.Refuse(g.Cite.Allowance, "that takes %s MP and %s has %s",
			m.Points(u.Spent-start.Spent+end.Cost), u.Name, m.Points(max(0, m.Allowance-start.Spent)))
	} else {
		why = obstacle(g, m, u, goal)
	}
	if near := NearestEnd(g, u, goal); near != u.At {
		why.Hint = strings.TrimSpace("The nearest it can reach is " + g.Field.Name(near) + ". " + why.Hint)
	} else if why.Hint == "" {
		why.Hint = "It can get no nearer this turn."
	}
	return why
}

// obstacle finds the path that the terrain alone would allow, and says what blocks it. A bar
// on entering the goal itself is preferred to any other reason.
func obstacle(g *turn.Game, m turn.Mobility, u *army.Unit, goal field.Cell) *core.Refusal {
	path, _, _ := g.Field.Route(u.At, goal, field.Far, m.TerrainCost, m.Rates)
	path = slices.Insert(path, 0, u.At)
	var why *core.Refusal
	for i := 1; i < len(path); i++ {
		l, _ := g.Field.Link(path[i-1], path[i])
		switch _, stop, bar := m.Enemy(path[i-1], l); {
		case bar != nil && (why == nil || l.To == goal):
			why = bar.Refusal(u)
		case stop && why == nil:
			why = core.Refuse(g.Cite.Zone, "every way there crosses an enemy zone of control, where %s must stop", u.Name)
		}
	}
	if why == nil {
		why = core.Refuse(g.Cite.Prohibited, "every way to %s crosses ground that is prohibited to %s", g.Field.Name(goal), u.Name)
	}
	return why
}

// NearestEnd returns the cell nearest to a goal in which a piece can end its move.
func NearestEnd(g *turn.Game, u *army.Unit, goal field.Cell) field.Cell {
	best, least := u.At, field.Far
	for _, stop := range Reach(g, u, 0) {
		if d := g.Field.Distance(stop.Cell, goal); d < least && MayMoveTo(g, u, stop.Cell, u.Formation) {
			best, least = stop.Cell, d
		}
	}
	return best
}

// checkEnd says why u may not end its move where it is, or returns nil. The piece was start when its last leg began.
// For a piece that stays in its cell, MayStand is left to the end of the phase, since the rest of its stack may yet change.
func checkEnd(g *turn.Game, start, u *army.Unit) *core.Refusal {
	why := g.House.MayEndMove(g, u, u.At)
	if crowded := g.House.MayStand(g, u, u.At); crowded != nil && u.At != g.Unit(u.ID).At {
		why = crowded
	} else if !g.System.Fits(g, u, u.At) {
		why = core.Refuse(g.Cite.Stacking, "there is no room for %s in %s", u.Name, g.Field.Name(u.At))
		if other := g.TopUnit(u.At); other != nil {
			why.Why += ", where " + other.Name + " stands"
		}
	}
	if why != nil && why.Hint == "" {
		why.Hint = "The nearest it can reach is " + g.Field.Name(NearestEnd(g, start, u.At)) + "."
	}
	return why
}

// followPlannedPath moves a piece's copy along the path that its dry run found. In the dry run
// itself, it finds that path and records it. If the path is no longer open, the piece looks
// for another. But if enemies can be hidden, it goes along the path until it meets them.
func followPlannedPath(g *turn.Game, m *turn.Move, waypoints []field.Cell) ([]field.Cell, *core.Refusal) {
	if g.InDryRun() {
		from := m.At
		path, why := planPath(g, &m.Unit, waypoints)
		if len(path) > 0 {
			g.KeepPath(turn.PlannedPath{Unit: m.ID, From: from, Path: path, Halted: m.Is(army.Halted)})
		}
		return path, why
	}
	planned := g.Sheet(m.Side).Paths
	i := slices.IndexFunc(planned, func(c turn.PlannedPath) bool {
		return c.Unit == m.ID && c.From == m.At && c.Path[len(c.Path)-1] == waypoints[len(waypoints)-1]
	})
	if i < 0 {
		return planPath(g, &m.Unit, waypoints)
	}
	path, start := planned[i].Path, m.Unit
	n := walkPath(g, &m.Unit, path)
	fog := hidesEnemies(g)
	if n < len(path) && !fog {
		m.Unit = start
		return planPath(g, &m.Unit, waypoints)
	}
	m.Blocked = fog && (n < len(path) || m.Is(army.Halted) != planned[i].Halted)
	for fog && n > 0 && mustStopShort(g, m, start.At, path[:n]) {
		m.Unit, m.Blocked = start, true
		n = walkPath(g, &m.Unit, path[:n-1])
	}
	return path[:n], nil
}

// hidesEnemies reports whether a move can run into enemies that its side did not see.
func hidesEnemies(g *turn.Game) bool {
	return slices.ContainsFunc(g.House, func(o *turn.Option) bool { return o.Hides })
}

// mustStopShort reports whether a move in fog cannot end where a path has taken it. If the piece has other steps still to
// take there, the house options judge it after those.
func mustStopShort(g *turn.Game, m *turn.Move, from field.Cell, path []field.Cell) bool {
	if m.Changes && !m.Blocked {
		bare := *g
		bare.House = g.House[:1]
		g = &bare
	}
	return (m.Blocked || m.Last) && !mayEndPath(g, m.Unit, from, path)
}

// walkPath takes a copy of a piece as far along a path as it can go, and returns the number of cells entered.
func walkPath(g *turn.Game, u *army.Unit, path []field.Cell) int {
	mobility, at, spent, halted := g.Mobility(u), u.At, u.Spent, u.Is(army.Halted)
	n := 0
	for ; n < len(path) && !halted; n++ {
		l, _ := g.Field.Link(at, path[n])
		cost, stop := mobility.Cost(at, l)
		if cost == field.Barred || spent+cost > mobility.Allowance {
			break
		}
		at, spent, halted = path[n], spent+cost, stop
	}
	u.At, u.Spent = at, spent
	u.Marks.Set(army.Halted, halted)
	return n
}
