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

// clearHexMP is the cost of a clear hex, by which those turns are reckoned.
const clearHexMP = 2

// turnsFromLeader returns how many turns a unit would need, over clear ground, to go from a hex to the range that its
// leader had when the turn began. It is 0 or less within that range.
func (c commandChain) turnsFromLeader(g *turn.Game, u *army.Unit, at field.Cell) int {
	leader, m := g.Unit(u.Under), g.System.Mobility(g, u)
	cost := (g.Field.Distance(at, leader.Began) - c.Radius(leader)) * clearHexMP * m.Per
	return (cost + m.Allowance - 1) / m.Allowance
}

// noteStrayEntry counts those turns from the one in which a regiment really comes on, since it may have waited off the map.
func noteStrayEntry(g *turn.Game, u *army.Unit) {
	if u.Is(army.Stray) && u.Began == field.Nowhere {
		u.Due = g.Turn
	}
}

// mustJoinLeader reports whether H-II.E.1a binds a unit that has not moved in this turn.
func (c commandChain) mustJoinLeader(g *turn.Game, u *army.Unit) bool {
	leader := g.Unit(u.Under)
	stray := u.Is(army.Stray) && u.Is(army.OutOfCommand)
	if !stray || u.Is(army.Routed) || u.Formation == army.Mounted || !leader.Active() || leader.Began == field.Nowhere {
		return false
	}
	left := strayTurns
	if u.Status != army.Arriving {
		left -= g.Turn - u.Due
	}
	return left > 0 && c.turnsFromLeader(g, u, u.Where()) <= left
}

// mayStrayEnd makes such a unit end its move nearer to its leader, and lose no turn on the way.
func (c commandChain) mayStrayEnd(g *turn.Game, u *army.Unit, at field.Cell) *core.Refusal {
	was, leader := g.Unit(u.ID), g.Unit(u.Under)
	if !c.mustJoinLeader(g, was) || u.Formation == army.Mounted || u.At == field.Nowhere || at == was.At || c.reaches(g, leader, at) {
		return nil
	}
	if g.Field.Distance(at, leader.Began) < g.Field.Distance(was.Where(), leader.Began) && !c.dawdles(g, was, at) {
		return nil
	}
	return refuseStraying(u, leader).Try("He is in %s. It must get as near as it can.", g.Field.Name(leader.Began))
}

// dawdles reports whether a move to a hex leaves a unit as many turns from its leader as it was, though a move to some
// free hex would not. A move that the enemy cuts short is excused.
func (c commandChain) dawdles(g *turn.Game, u *army.Unit, at field.Cell) bool {
	turns := c.turnsFromLeader(g, u, u.Where())
	if c.turnsFromLeader(g, u, at) < turns || g.HasAdjacent(u.Side.Enemy(), at) {
		return false
	}
	start := *u
	start.At = u.Where()
	return slices.ContainsFunc(tactics.Reach(g, &start, 0), func(stop field.Stop) bool {
		return !stop.Halted && g.TopUnit(stop.Cell) == nil && c.turnsFromLeader(g, u, stop.Cell) < turns
	})
}

// mayStrayRemain does not let such a unit stand still, even where it has just come on, unless its leader has come to it.
func (c commandChain) mayStrayRemain(g *turn.Game, u *army.Unit) *core.Refusal {
	if leader := g.Unit(u.Under); (u.At == u.Began || u.Spent == 0) && c.mustJoinLeader(g, u) && !c.reaches(g, leader, u.At) {
		return refuseStraying(u, leader)
	}
	return nil
}

func refuseStraying(u, leader *army.Unit) *core.Refusal {
	return core.Refuse("H-II.E.1a", "%s came on without %s, and must make for him without delay", u.Name, leader.Name)
}
