package brigade

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/terrain"
	"adjutant/rules/internal/turn"
)

// doctrine implements staff.Doctrine. It tells the staff what these rules allow, and how to value each choice.
type doctrine struct{ sys *system }

// MovePlans offers a move in the present formation, and moves with a change of formation before, after, or both.
func (doctrine) MovePlans(g *turn.Game, u *army.Unit) []staff.MovePlan {
	if u.Is(army.Building | army.Fired) {
		return nil
	}
	fighting, marching := u.Kind.Formations()
	plans := []staff.MovePlan{{Unit: *u, Ends: u.Formation}}
	other := fighting
	if u.Formation == fighting {
		other = marching
	}
	if changed := *u; other != "" && changeFormation(g, &changed, other) == nil {
		plans = append(plans, staff.MovePlan{Unit: changed, Before: []order.Step{{Verb: other.Verb()}}, Ends: other})
	}
	for _, plan := range plans {
		if plan.Ends != marching || marching == "" || u.Is(army.Routed) || g.Mobility(&plan.Unit).Allowance-plan.Unit.Spent < changeCost {
			continue
		}
		plan.Keep, plan.Ends = changeCost, fighting
		plan.After = func(at field.Stop) ([]order.Step, bool) {
			there := plan.Unit
			there.At = at.Cell
			return []order.Step{{Verb: fighting.Verb()}}, !at.Halted && g.House.MayChangeFormation(g, &there, fighting) == nil
		}
		plans = append(plans, plan)
	}
	return plans
}

func (doctrine) Range(g *turn.Game, u *army.Unit) int {
	if u.Kind > army.Artillery {
		return 0
	}
	return battleOf(g).maxRange(u)
}

func (doctrine) Shot(g *turn.Game, u *army.Unit, from field.Cell, target *army.Unit, at field.Cell) int {
	if !u.Formation.Deployed() || u.Is(army.Routed|army.Building) {
		return 0
	}
	return battleOf(g).shotValue(u, from, target, at)
}

func (d doctrine) Shelter(g *turn.Game, _ *army.Unit, c, enemy field.Cell) int {
	value := -15 * terrain.ForBoth(d.sys.terrain.Shelter(g.Field, c, []field.Cell{enemy}, terrain.ForBoth))
	if entrenched(g, c) {
		value += 45
	}
	return value
}

func (doctrine) Radius(_ *turn.Game, leader *army.Unit) int { return radius(leader) }

func (doctrine) Claims(_ *turn.Game, u *army.Unit) bool {
	return takesObjectives(u) && !u.Is(army.Routed)
}

func (d doctrine) Actions(g *turn.Game, u *army.Unit, stage turn.Stage) []staff.Action {
	b := battleOf(g)
	var actions []staff.Action
	switch {
	case !u.CanFire() || u.Is(army.Building):
	case stage == turn.Organizing:
		if d.sys.breastworks > 0 && b.mayBuild(u) == nil {
			actions = append(actions, staff.Action{Verb: "build"})
		}
	case stage == turn.Bombarding && u.Kind == army.Artillery, stage == turn.Firing && u.IsTroops():
		for _, target := range b.targets(u) {
			action := staff.Action{Verb: "fire", Target: target, Gain: b.shotValue(u, u.At, target, target.At)}
			if u.IsTroops() && g.Field.Distance(u.At, target.At) == 1 {
				action.Then = "advance"
			}
			actions = append(actions, action)
		}
	case stage == turn.Meleeing && u.IsTroops():
		for target := range g.Around(u.Side.Enemy(), u.At) {
			if b.mayMelee(u, target, nil) == nil {
				own, enemy := b.meleeOdds(u, target)
				actions = append(actions, staff.Action{Verb: "melee", Target: target, Gain: enemy.loss + enemy.leaves, Cost: own.loss + own.leaves, Then: "advance"})
			}
		}
	}
	return actions
}

// shotValue estimates for the staff the value of a unit's shot from one hex at a target in another. It assumes that the unit
// is ready to fire. A strength point lost counts 100, and so does a rout.
func (b battle) shotValue(u *army.Unit, from field.Cell, target *army.Unit, at field.Cell) int {
	if b.firepower(u, b.game.Field.Distance(from, at)) == 0 || b.findObstruction(u, from, at).rule != "" {
		return 0
	}
	o := b.oddsWithMorale(b.prepareShot([]*army.Unit{u}, []field.Cell{from}, target, at, offensive), target, 0)
	if target.Is(army.Routed) {
		return 1 + o.loss
	}
	return 1 + o.loss + o.rout
}
