package thunder

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// MovePlans offers a move in the present formation, a change before it, a change after it, or both.
// An extension has none, since it follows its brigade.
func (doctrine) MovePlans(g *turn.Game, u *army.Unit) []staff.MovePlan {
	b := on(g)
	if b.units.isExtension(u) {
		return nil
	}
	fighting, marching := u.Kind.Formations()
	starts := []staff.MovePlan{{Unit: *u, Ends: u.Formation}}
	other := fighting
	if u.Formation == fighting {
		other = marching
	}
	if changed := *u; other != "" && b.mobility.changeFormation(&changed, other) == nil {
		starts = append(starts, staff.MovePlan{Unit: changed, Before: []order.Step{{Verb: other.Verb()}}, Ends: other})
	}
	var plans []staff.MovePlan
	for _, plan := range starts {
		if u.Status == army.Arriving && b.mobility.queue(&plan.Unit, tactics.EntryCell(g, u, field.Nowhere)) != nil {
			continue
		}
		plan.After = func(at field.Stop) ([]order.Step, bool) {
			return nil, b.mobility.checkRoadStacking(&plan.Unit, at.Cell) == nil
		}
		if plan.Before == nil && b.units.isBrigade(u) && u.CanFire() {
			plan.After = b.tactician.finalSteps(u)
		}
		plans = append(plans, plan)
		cost := b.charts.Rates[charts.ModeOf(&plan.Unit)].Change
		left := g.Mobility(&plan.Unit).Allowance - plan.Unit.Spent
		if plan.Ends.Marching() && left >= cost && !u.Is(army.Routed|army.Halted) && !b.state.did(u, forceMarched) {
			plans = append(plans, b.tactician.deploying(plan, cost, left))
		}
	}
	return plans
}

// deploying turns a marching gait into one that ends ready to fight, where that draws no fire.
func (tc *tactician) deploying(plan staff.MovePlan, cost, left int) staff.MovePlan {
	plan.Keep = cost
	plan.Ends, _ = plan.Unit.Kind.Formations()
	steps := []order.Step{{Verb: plan.Ends.Verb()}}
	plan.After = func(at field.Stop) ([]order.Step, bool) {
		there := plan.Unit
		there.At = at.Cell
		safe := !at.Halted && at.Cost+cost <= left && (!isBattery(&there) || inEnemyZone(tc.game, there.Side, at.Cell) == 0)
		return steps, safe && tc.game.House.MayChangeFormation(tc.game, &there, plan.Ends) == nil
	}
	return plan
}

// finalSteps returns the steps with which a brigade in line ends a move. It extends if it can use the
// room; and if sound, it goes on top of guns or wrecked troops, whose morale would be the stack's (C-12.4).
func (tc *tactician) finalSteps(u *army.Unit) func(field.Stop) ([]order.Step, bool) {
	extend, sound := tc.extending(u), !tc.units.wrecked(u)
	return func(at field.Stop) ([]order.Step, bool) {
		var steps []order.Step
		if extend != nil {
			steps = extend(at)
		}
		if top := topUnit(tc.game, at.Cell); sound && top != nil && (isBattery(top) || tc.units.wrecked(top)) {
			steps = append(steps, order.Step{Verb: "top"})
		}
		return steps, true
	}
}

// extending returns the step by which a brigade that has more fire than a hex
// can use would put out an extension at the end of a move, or nil for one that has not.
func (tc *tactician) extending(u *army.Unit) func(field.Stop) []order.Step {
	if stateOf(u) > normal || tc.units.quarters(u) <= firingQuarters || len(tc.units.extensions(u)) > 0 {
		return nil
	}
	enemies, m := enemyCells(tc.game, u.Side), tc.game.Mobility(u)
	return func(at field.Stop) []order.Step {
		gap := distanceTo(tc.game, at.Cell, enemies)
		if top := topUnit(tc.game, at.Cell); at.Halted || u.Is(army.Halted) || gap > strikeRange || top != nil && stateOf(top) >= disorganized {
			return nil
		}
		for _, l := range tc.game.Field.Links(at.Cell) {
			cost, _ := m.Toll(at.Cell, l)
			if cost != field.Barred && u.Spent+at.Cost+cost <= m.Allowance && tc.game.Holder(l.To) == nil && distanceTo(tc.game, l.To, enemies) == gap {
				return []order.Step{{Verb: "extend", Cells: []field.Cell{l.To}}}
			}
		}
		return nil
	}
}
