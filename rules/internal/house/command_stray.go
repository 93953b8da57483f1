package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// strayTurns is the number of turns in which a regiment that came on without its leader must try to reach him (H-II.E.1b).
const strayTurns = 2

// wayToLeader tells what a unit's march would cost from each hex to the range that its leader had when the turn began.
type wayToLeader struct {
	costs     map[field.Cell]int // only for the hexes within strayTurns
	allowance int
}

func (w wayToLeader) cost(at field.Cell) int {
	if cost, near := w.costs[at]; near {
		return cost
	}
	return field.Far
}

func (w wayToLeader) turns(at field.Cell) int { return (w.cost(at) + w.allowance - 1) / w.allowance }

// findWay reckons a unit's wayToLeader by the ground and its roads. Infantry is taken to march in column.
func (c commandChain) findWay(g *turn.Game, u *army.Unit) wayToLeader {
	marcher := *u
	if u.Formation == army.Line {
		marcher.Formation = army.Column
	}
	leader, m := g.Unit(u.Under), g.System.Mobility(g, &marcher)
	costs := map[field.Cell]int{}
	for _, stop := range g.Field.Explore(leader.Began, c.Radius(leader), stepsOnFoot(g, u.Side)) {
		costs[stop.Cell] = 0
	}
	backward := func(from field.Cell, l field.Link) (int, bool) {
		if _, inRange := costs[l.To]; inRange {
			return 0, false
		}
		step, _ := g.Field.Link(l.To, from)
		return m.TerrainCost(l.To, step)
	}
	for _, stop := range g.Field.Explore(leader.Began, strayTurns*m.Allowance, backward) {
		costs[stop.Cell] = stop.Cost
	}
	return wayToLeader{costs, m.Allowance}
}

// noteStrayEntry counts those turns from the one in which a regiment really comes on, since it may have waited off the map.
func noteStrayEntry(g *turn.Game, u *army.Unit) {
	if u.Is(army.Stray) && u.Began == field.Nowhere {
		u.Due = g.Turn
	}
}

// mustJoinLeader reports whether H-II.E.1a binds a unit that has not moved in this turn, and if so returns its way.
func (c commandChain) mustJoinLeader(g *turn.Game, u *army.Unit) (way wayToLeader, bound bool) {
	leader, left := g.Unit(u.Under), strayTurns
	if u.Status != army.Arriving {
		left -= g.Turn - u.Due
	}
	stray := u.Is(army.Stray) && u.Is(army.OutOfCommand)
	if !stray || left <= 0 || u.Is(army.Routed) || u.Formation == army.Mounted || !leader.Active() || leader.Began == field.Nowhere {
		return way, false
	}
	way = c.findWay(g, u)
	return way, way.turns(u.Where()) <= left
}

// mayStrayEnd makes such a unit end its move nearer to its leader, and lose no turn on the way.
func (c commandChain) mayStrayEnd(g *turn.Game, u *army.Unit, at field.Cell) *core.Refusal {
	was, leader := g.Unit(u.ID), g.Unit(u.Under)
	way, bound := c.mustJoinLeader(g, was)
	if !bound || u.Formation == army.Mounted || u.At == field.Nowhere || at == was.At || c.reaches(g, leader, at) {
		return nil
	}
	if way.cost(at) < way.cost(was.Where()) && !dawdles(g, was, way, at) {
		return nil
	}
	return refuseStraying(u, leader).Try("He is in %s. It must get as near as it can, by the quickest way.", g.Field.Name(leader.Began))
}

// dawdles reports whether a move to a hex leaves a unit as many turns from its leader as it was, though a move to some
// free hex would not. A move that the enemy cuts short is excused.
func dawdles(g *turn.Game, u *army.Unit, way wayToLeader, at field.Cell) bool {
	turns := way.turns(u.Where())
	if way.turns(at) < turns || g.HasAdjacent(u.Side.Enemy(), at) {
		return false
	}
	start := *u
	start.At = u.Where()
	return slices.ContainsFunc(tactics.Reach(g, &start, 0), func(stop field.Stop) bool {
		return !stop.Halted && g.TopUnit(stop.Cell) == nil && way.turns(stop.Cell) < turns
	})
}

// mayStrayRemain does not let such a unit stand still, even where it has just come on, unless its leader has come to it.
func (c commandChain) mayStrayRemain(g *turn.Game, u *army.Unit) *core.Refusal {
	if u.At != u.Began && u.Spent > 0 {
		return nil
	}
	if _, bound := c.mustJoinLeader(g, u); bound && !c.reaches(g, g.Unit(u.Under), u.At) {
		return refuseStraying(u, g.Unit(u.Under))
	}
	return nil
}

func refuseStraying(u, leader *army.Unit) *core.Refusal {
	return core.Refuse("H-II.E.1a", "%s came on without %s, and must make for him without delay", u.Name, leader.Name)
}
