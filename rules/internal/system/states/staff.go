package states

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/turn"
)

// doctrine tells the staff what these rules allow, and what it is worth.
type doctrine struct{}

// dieValue is the worth of one die that hits on a 6.
const dieValue = 12

// alreadyActivated reports whether a piece's formation has had its activation.
func alreadyActivated(g *turn.Game, u *army.Unit) bool {
	return !g.Acting(u) && slices.Contains(tracksOf(g).Acted, formationOf(g, u).ID)
}

func (doctrine) MovePlans(g *turn.Game, u *army.Unit) []staff.MovePlan {
	if u.Is(army.Fired) || alreadyActivated(g, u) {
		return nil
	}
	gait := staff.MovePlan{Unit: *u}
	if about := faceEnemyStep(g, u); about != nil && g.InDryRun() {
		gait.After = func(at field.Stop) ([]order.Step, bool) {
			if at.Cell != u.At { // a move ends facing the enemy anyway
				return nil, true
			}
			return about, true
		}
	}
	return []staff.MovePlan{gait}
}

// faceEnemyStep returns the step that would bring the nearest enemy from a unit's flank or rear to its front, if there is one.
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

// Range gives cavalry none, because it cannot charge after a move.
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

// Spacing keeps shaken units just beyond a move and an assault, and guns within range.
// A garrison is worth much, because nothing stops an enemy who finds an objective empty.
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
	var deeds []staff.Action
	for target := range g.Fighting(u.Side.Enemy()) {
		switch gap := g.Field.Distance(u.At, target.At); {
		case stage == turn.Meleeing && u.Kind == army.Cavalry && gap == 2 && b.mayCharge(u, target) == nil:
			deeds = append(deeds, b.chargeAction(u, target))
		case stage == turn.Bombarding && gap <= b.rating(u).maxRange && hasAmmunition(g, u) && b.mayBombard(u, target) == nil:
			deeds = append(deeds, b.bombardAction(u, target))
		case stage == turn.Firing && u.Kind == army.Infantry && gap == 1 && b.mayAssault(facingTarget(g, u, target), target) == nil:
			deeds = append(deeds, b.assaultAction(u, target))
		}
	}
	return deeds
}

// hasAmmunition reports whether a point of ammunition is left for a battery when
// those before it in the active formation have had theirs.
func hasAmmunition(g *turn.Game, u *army.Unit) bool {
	left := tracksOf(g).Ammunition[u.Side.Index()]
	for other := range g.Fighting(u.Side) {
		if other.Kind == army.Artillery && other.ID < u.ID && g.Acting(other) && !other.Is(army.Fired) {
			left--
		}
	}
	return left > 0
}

// bombardAction has a battery give up its shot if it stands alone with enemy infantry near.
func (b battle) bombardAction(u, target *army.Unit) staff.Action {
	deed := staff.Action{Verb: "bombard", Target: target, Gain: b.bombardmentDice([]*army.Unit{u}, target).expected() * dieValue}
	for enemy := range b.game.Fighting(target.Side) {
		if enemy.Kind == army.Infantry && b.game.Field.Distance(u.At, enemy.At) <= 2 && troopsIn(b.game, u.At) == nil {
			deed.Cost += enemy.Strength * dieValue / 2
		}
	}
	return deed
}

// chargeAction counts a charge that meets no fire several times over: it costs
// nothing, and the staff is made to be wary of melees that do.
func (b battle) chargeAction(u, target *army.Unit) staff.Action {
	const free = 6
	dice := b.dicePool([]*army.Unit{u}, hitsOnSix, b.terrainMods(target.At, []field.Cell{b.approach(u, target)}, false)).expected()
	if b.firesFirst(target, u) {
		return staff.Action{Verb: "charge", Target: target, Gain: dice * dieValue, Cost: target.Strength * dieValue}
	}
	return staff.Action{Verb: "charge", Target: target, Gain: free * dice * dieValue}
}

// assaultAction shares the reply among those of the formation who can join in.
// An objective is worth some loss.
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
