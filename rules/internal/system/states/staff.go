package states

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/turn"
)

// doctrine implements staff.Doctrine. It tells the staff what these rules allow, and how to value each choice.
type doctrine struct{}

// dieValue is the staff's value for one die that hits on a 6.
const dieValue = 12

// alreadyActivated reports whether a piece's formation has finished its activation in this turn.
func alreadyActivated(g *turn.Game, u *army.Unit) bool {
	return !g.Acting(u) && slices.Contains(tracksOf(g).Acted, formationOf(g, u).ID)
}

func (doctrine) MovePlans(g *turn.Game, u *army.Unit) []staff.MovePlan {
	if u.Is(army.Fired) || alreadyActivated(g, u) {
		return nil
	}
	plan := staff.MovePlan{Unit: *u}
	if turnSteps := faceEnemyStep(g, u); turnSteps != nil && g.InDryRun() {
		plan.After = func(at field.Stop) ([]order.Step, bool) {
			if at.Cell != u.At { // a move ends facing the enemy anyway
				return nil, true
			}
			return turnSteps, true
		}
	}
	return []staff.MovePlan{plan}
}

// faceEnemyStep returns an order that turns a unit toward the nearest enemy on its flank or rear, or nil if no turn would help.
func faceEnemyStep(g *turn.Game, u *army.Unit) []order.Step {
	if !u.Active() {
		return nil
	}
	enemy, turned := nearestEnemy(g, u), *u
	if enemy == field.Nowhere || arcOf(g, u, enemy) == field.Front {
		return nil
	}
	if turnTo(g, &turned, enemy); facedArea(g, &turned) == facedArea(g, u) {
		return nil
	}
	return []order.Step{{Verb: "face", Cells: []field.Cell{facedArea(g, &turned)}}}
}

// Range is 0 for cavalry, because cavalry cannot charge after a move.
func (doctrine) Range(g *turn.Game, u *army.Unit) int {
	if u.Kind == army.Infantry {
		return 1
	}
	return battleOf(g).rating(u).maxRange
}

func (doctrine) Shot(g *turn.Game, u *army.Unit, from field.Cell, target *army.Unit, at field.Cell) int {
	b, d := battleOf(g), g.Field.Distance(from, at)
	dice := max(1, u.Strength+b.terrainMods(at, []field.Cell{from}, u.Kind == army.Artillery).Sum())
	switch {
	case u.Kind == army.Infantry && d == 1, u.Kind == army.Artillery && d <= b.rating(u).maxRange && b.obstacle(from, at) == field.Nowhere:
		return dice * dieValue
	case u.Kind == army.Cavalry && d == 2 && target.Kind != army.Infantry:
		return dice * dieValue / 2
	}
	return 0
}

func (doctrine) Shelter(g *turn.Game, _ *army.Unit, c, enemy field.Cell) int {
	return -battleOf(g).terrainMods(c, []field.Cell{enemy}, false).Sum() * dieValue / 2
}

// Spacing keeps shaken units just out of reach of an enemy's move and assault, and guns within range.
// It values a garrison highly, because nothing stops an enemy who finds an objective empty.
func (doctrine) Spacing() staff.Spacing {
	return staff.Spacing{Refuge: 4, StandOff: 2, Guard: 1, Garrison: 300}
}

func (doctrine) Radius(g *turn.Game, leader *army.Unit) int { return battleOf(g).rating(leader).radius }

func (doctrine) Claims(_ *turn.Game, u *army.Unit) bool { return u.Kind == army.Infantry }

func (d doctrine) Actions(g *turn.Game, u *army.Unit, stage turn.Stage) []staff.Action {
	b := battleOf(g)
	if u.Is(army.Fired) || alreadyActivated(g, u) || !u.Active() {
		return nil
	}
	var actions []staff.Action
	for target := range g.CombatUnits(u.Side.Enemy()) {
		switch gap := g.Field.Distance(u.At, target.At); {
		case stage == turn.Meleeing && u.Kind == army.Cavalry && gap == 2 && b.mayCharge(u, target) == nil:
			actions = append(actions, b.chargeAction(u, target))
		case stage == turn.Bombarding && gap <= b.rating(u).maxRange && hasAmmunition(g, u) && b.mayBombard(u, target) == nil:
			actions = append(actions, b.bombardAction(u, target))
		case stage == turn.Firing && u.Kind == army.Infantry && gap == 1 && b.mayAssault(facingTarget(g, u, target), target) == nil:
			actions = append(actions, b.assaultAction(u, target))
		}
	}
	return actions
}

// hasAmmunition reports whether a point will be left for a battery after the earlier batteries of the active
// formation have fired.
func hasAmmunition(g *turn.Game, u *army.Unit) bool {
	left := tracksOf(g).Ammunition[u.Side.Index()]
	for other := range g.CombatUnits(u.Side) {
		if other.Kind == army.Artillery && other.ID < u.ID && g.Acting(other) && !other.Is(army.Fired) {
			left--
		}
	}
	return left > 0
}

// bombardAction values a bombardment. If the battery is unguarded and enemy infantry is near, it adds a cost for not moving away.
func (b battle) bombardAction(u, target *army.Unit) staff.Action {
	action := staff.Action{Verb: "bombard", Target: target, Gain: b.bombardmentDice([]*army.Unit{u}, target).expected() * dieValue}
	for enemy := range b.game.CombatUnits(target.Side) {
		if enemy.Kind == army.Infantry && b.game.Field.Distance(u.At, enemy.At) <= 2 && troopsIn(b.game, u.At) == nil {
			action.Cost += enemy.Strength * dieValue / 2
		}
	}
	return action
}

// chargeAction values a charge. One that draws no fire costs nothing, so its gain is multiplied to offset the
// staff's caution in melees.
func (b battle) chargeAction(u, target *army.Unit) staff.Action {
	const free = 6
	dice := b.dicePool([]*army.Unit{u}, hitsOnSix, b.terrainMods(target.At, []field.Cell{b.approach(u, target)}, false)).expected()
	if b.firesFirst(target, u) {
		return staff.Action{Verb: "charge", Target: target, Gain: dice * dieValue, Cost: target.Strength * dieValue}
	}
	return staff.Action{Verb: "charge", Target: target, Gain: free * dice * dieValue}
}

// assaultAction values an assault. The cost of the defender's reply is shared among the units of the formation that can join in,
// and is discounted if the target holds an objective.
func (b battle) assaultAction(u, target *army.Unit) staff.Action {
	gain := b.dicePool([]*army.Unit{u}, hitsOnSix, b.terrainMods(target.At, []field.Cell{u.At}, false)).expected() * dieValue
	cost, together := b.dicePool([]*army.Unit{target}, hitsOnSix, nil).expected()*dieValue, 1
	for friend := range b.game.Around(u.Side, target.At) {
		if friend.ID != u.ID && friend.Kind == army.Infantry && b.game.Acting(friend) && !friend.Is(army.OutOfCommand) {
			together++
		}
	}
	if _, scores := b.game.Holders[target.At]; scores {
		cost = cost * 2 / 3
	}
	if arcOf(b.game, target, u.At) == field.Rear {
		cost = 0
	}
	return staff.Action{Verb: "assault", Target: target, Gain: gain, Cost: cost / together}
}
