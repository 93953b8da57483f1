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

// Reach returns the cells that a piece can get to while keeping some movement
// in hand. It may not be able to end in all of them. The piece may be a copy
// that stands elsewhere than its original.
func Reach(g *turn.Game, u *army.Unit, keep int) field.Reach {
	m := g.Mobility(u)
	if u.Is(army.Halted) {
		return g.Field.Explore(u.At, 0, m.Toll)
	}
	return g.Field.Explore(u.At, max(0, m.Allowance-u.Spent-keep), m.Toll)
}

// plot moves a copy of a piece by the cheapest legal path through some
// waypoints: it changes At, Spent and the Halted mark, and returns the cells entered.
func plot(g *turn.Game, u *army.Unit, waypoints []field.Cell) ([]field.Cell, *core.Refusal) {
	m, start := g.Mobility(u), *u
	var path []field.Cell
	for _, goal := range waypoints {
		if goal == u.At {
			continue
		}
		if u.Is(army.Halted) {
			return nil, core.Refuse(g.Cite.Zone, "%s must stop in %s", u.Name, g.Field.Name(u.At)).Try("End its move there.")
		}
		leg, end, found := g.Field.Route(u.At, goal, m.Allowance-u.Spent, m.Toll, m.Rates)
		if !found {
			return nil, explain(g, m, &start, u, goal)
		}
		path, u.At, u.Spent = append(path, leg...), goal, u.Spent+end.Cost
		u.Marks.Set(army.Halted, end.Halted)
	}
	return path, nil
}

// explain says why a piece that began its move as start, and has come as far as u, cannot go on to a goal.
func explain(g *turn.Game, m turn.Mobility, start, u *army.Unit, goal field.Cell) *core.Refusal {
	var why *core.Refusal
	if _, end, found := g.Field.Route(u.At, goal, field.Far, m.Toll, m.Rates); found {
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

// obstacle walks the path that the ground alone would give, and names what is
// in the way: first whatever bars the goal itself.
func obstacle(g *turn.Game, m turn.Mobility, u *army.Unit, goal field.Cell) *core.Refusal {
	path, _, _ := g.Field.Route(u.At, goal, field.Far, m.Ground, m.Rates)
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
		if d := g.Field.Distance(stop.Cell, goal); d < least && MayEnd(g, u, stop.Cell) {
			best, least = stop.Cell, d
		}
	}
	return best
}

// checkEnd says why a piece, which began this leg of its move as start, may not end it where it now is.
func checkEnd(g *turn.Game, start, u *army.Unit) *core.Refusal {
	why := g.House.MayEndMove(g, u, u.At)
	if crowded := g.House.MayStand(g, u, u.At); crowded != nil {
		why = crowded
	} else if !g.System.Fits(g, u, u.At) {
		why = core.Refuse(g.Cite.Stacking, "there is no room for %s in %s", u.Name, g.Field.Name(u.At))
		if other := g.Holder(u.At); other != nil {
			why.Why += ", where " + other.Name + " stands"
		}
	}
	if why != nil && why.Hint == "" {
		why.Hint = "The nearest it can reach is " + g.Field.Name(NearestEnd(g, start, u.At)) + "."
	}
	return why
}
