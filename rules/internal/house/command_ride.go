package house

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// This file limits where a separated leader may ride, and makes him march to his superior.

// holdRadius is the distance from its objective within which a command with orders to hold moves freely (H-II.E.2d).
const holdRadius = 8

// mayLeaderEnd lets a separated leader move more than one hex only back toward his superior, toward an objective that he is
// to take, or within holdRadius of one that he is to hold (H-II.E.2b, H-II.E.2d).
func (c commandChain) mayLeaderEnd(g *turn.Game, leader *army.Unit, to field.Cell) *core.Refusal {
	superior, objective, from := g.Unit(leader.Under), c.objectives[leader.ID], g.Unit(leader.ID).Where()
	home := g.Home(leader.Side).Steps
	nearer := func(goal field.Cell) bool {
		return within(g, leader.Side, to, goal, hexesOnFoot(g, leader.Side, from, goal, field.Far)-1)
	}
	switch _, holds := leader.Trait("hold"); {
	case leader.At == field.Nowhere, g.Field.Distance(from, to) <= 1:
	case superior.Active() && nearer(superior.At) && home[to] <= max(home[from], home[superior.At]):
	case objective == field.Nowhere:
		return core.Refuse("H-II.E.2d", "%s is separated, and moves more than one hex only back toward %s", leader.Name, superior.Name)
	case c.nearObjective(g, leader, from) && c.nearObjective(g, leader, to):
	case nearer(objective) && (!holds || !superior.Active()):
	default:
		return core.Refuse("H-II.E.2d", "%s must make for %s, or keep to his objective in %s", leader.Name, superior.Name, g.Field.Name(objective))
	}
	return nil
}

// marchGoal returns how near to his superior a separated leader must come in this turn: as near as half his movement, which
// is the pace of his infantry, could take him. It returns false if he need not march, or can get no nearer (H-II.E.2b).
func (c commandChain) marchGoal(g *turn.Game, leader *army.Unit) (gap int, bound bool) {
	start, superior := *g.Unit(leader.ID), g.Unit(leader.Under)
	start.At, start.Spent, start.Marks = start.Where(), 0, start.Marks&^army.Halted
	if _, takes := leader.Trait("take"); takes || !superior.Active() || superior.Began == field.Nowhere || c.nearObjective(g, leader, start.At) {
		return 0, false
	}
	if gap = hexesOnFoot(g, leader.Side, start.At, superior.At, field.Far); gap == field.Far {
		return 0, false
	}
	for _, stop := range tactics.Reach(g, &start, g.Mobility(&start).Allowance/2) {
		if d := hexesOnFoot(g, leader.Side, stop.Cell, superior.At, gap-1); d < gap && !stop.Halted && c.mayLeaderEnd(g, &start, stop.Cell) == nil {
			gap, bound = d, true
		}
	}
	return gap, bound
}

// mayLeaderLag refuses a separated leader's move that ends short of his marchGoal, and outside his superior's range.
func (c commandChain) mayLeaderLag(g *turn.Game, leader *army.Unit, to field.Cell) *core.Refusal {
	superior := g.Unit(leader.Under)
	gap, bound := c.marchGoal(g, leader)
	if !bound || leader.At == field.Nowhere || within(g, leader.Side, to, superior.At, gap) || c.reaches(g, superior, to) {
		return nil
	}
	return core.Refuse("H-II.E.2b", "%s is separated, and must march to %s by the quickest way", leader.Name, superior.Name).
		Try("End his move within %d hexes of %s, by a way that troops can take.", max(gap, c.Radius(superior)), g.Field.Name(superior.At))
}

// mayLeaderRemain does not let a separated leader who must march stand still, even where he has just come on.
func (c commandChain) mayLeaderRemain(g *turn.Game, leader *army.Unit) *core.Refusal {
	if leader.At != leader.Began && leader.Spent > 0 {
		return nil
	}
	return c.mayLeaderLag(g, leader, leader.At)
}

// nearObjective reports whether a hex is within holdRadius of the objective that a leader is to hold.
func (c commandChain) nearObjective(g *turn.Game, leader *army.Unit, at field.Cell) bool {
	_, holds := leader.Trait("hold")
	return holds && g.Field.Distance(at, c.objectives[leader.ID]) <= holdRadius
}

var barReturn = turn.Prohibition{Rule: "H-II.E.2d", Why: "must keep within 8 hexes of his objective for the whole ride", Hint: "Choose a way that stays nearer to it."}

// limitRide stops a separated leader who has ridden away from the objective that he is to hold from coming back in the same
// move. So a ride that goes too far ends there, and mayLeaderEnd judges it.
func (c commandChain) limitRide(g *turn.Game, leader *army.Unit, m *turn.Mobility) {
	if !separated(leader) || !c.nearObjective(g, leader, g.Unit(leader.ID).Where()) {
		return
	}
	m.Add(func(from field.Cell, l field.Link) (int, *turn.Prohibition) {
		if !c.nearObjective(g, leader, from) && c.nearObjective(g, leader, l.To) {
			return 0, &barReturn
		}
		return 0, nil
	})
}
