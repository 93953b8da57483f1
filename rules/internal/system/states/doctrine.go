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

// dieWorth is the worth of one die that hits on a 6.
const dieWorth = 12

// spent reports whether a piece's formation has had its activation.
func (b battle) spent(u *army.Unit) bool {
	return !b.game.Acting(u) && slices.Contains(b.tracks().Acted, b.formationOf(u).ID)
}

func (doctrine) MovePlans(g *turn.Game, u *army.Unit) []staff.MovePlan {
	if u.Is(army.Fired) || on(g).spent(u) {
		return nil
	}
	gait := staff.MovePlan{Unit: *u}
	if about := on(g).aboutTurn(u); about != nil && g.InDryRun() {
		gait.After = func(at field.Stop) ([]order.Step, bool) {
			if at.Cell != u.At { // a move ends facing the enemy anyway
				return nil, true
			}
			return about, true
		}
	}
	return []staff.MovePlan{gait}
}

// aboutTurn returns the step that would bring the nearest enemy from a unit's flank or rear to its front, if there is one.
func (b battle) aboutTurn(u *army.Unit) []order.Step {
	if !u.Active() {
		return nil
	}
	enemy, turned := b.nearestEnemy(u), *u
	if enemy == field.Nowhere || b.arc(u, enemy) == field.Front {
		return nil
	}
	if b.turnTo(&turned, enemy); b.faced(&turned) == b.faced(u) {
		return nil
	}
	return []order.Step{{Verb: "face", Cells: []field.Cell{b.faced(&turned)}}}
}

// Range gives cavalry none, because it cannot charge after a move.
func (doctrine) Range(g *turn.Game, u *army.Unit) int {
	if u.Kind == army.Infantry {
		return 1
	}
	return on(g).rating(u).reach
}

func (doctrine) Shot(g *turn.Game, u *army.Unit, from field.Cell, target *army.Unit, at field.Cell) int {
	b, d := on(g), g.Field.Distance(from, at)
	dice := max(1, u.Strength+b.shelter(at, []field.Cell{from}, u.Kind == army.Artillery).Sum())
	switch {
	case u.Kind == army.Infantry && d == 1, u.Kind == army.Artillery && d <= b.rating(u).reach && b.screen(from, at) == field.Nowhere:
		return dice * dieWorth
	case u.Kind == army.Cavalry && d == 2 && target.Kind != army.Infantry:
		return dice * dieWorth / 2
	}
	return 0
}

func (doctrine) Shelter(g *turn.Game, _ *army.Unit, c, enemy field.Cell) int {
	return -on(g).shelter(c, []field.Cell{enemy}, false).Sum() * dieWorth / 2
}

// Spacing keeps shaken units just beyond a move and an assault, and guns within range.
// A garrison is worth much, because nothing stops an enemy who finds an objective empty.
func (doctrine) Spacing() staff.Spacing {
	return staff.Spacing{Refuge: 4, StandOff: 2, Guard: 1, Garrison: 300}
}

func (doctrine) Radius(g *turn.Game, leader *army.Unit) int { return on(g).rating(leader).radius }

func (doctrine) Claims(_ *turn.Game, u *army.Unit) bool { return u.Kind == army.Infantry }

func (d doctrine) Actions(g *turn.Game, u *army.Unit, stage turn.Stage) []staff.Action {
	b := on(g)
	if u.Is(army.Fired) || b.spent(u) || !u.Active() {
		return nil
	}
	var deeds []staff.Action
	for target := range g.Fighting(u.Side.Enemy()) {
		switch gap := g.Field.Distance(u.At, target.At); {
		case stage == turn.Meleeing && u.Kind == army.Cavalry && gap == 2 && b.mayCharge(u, target) == nil:
			deeds = append(deeds, b.weighCharge(u, target))
		case stage == turn.Bombarding && gap <= b.rating(u).reach && b.supplied(u) && b.mayBombard(u, target) == nil:
			deeds = append(deeds, b.weighBombardment(u, target))
		case stage == turn.Firing && u.Kind == army.Infantry && gap == 1 && b.mayAssault(b.poised(u, target), target) == nil:
			deeds = append(deeds, b.weighAssault(u, target))
		}
	}
	return deeds
}

// supplied reports whether a point of ammunition is left for a battery when
// those before it in the active formation have had theirs.
func (b battle) supplied(u *army.Unit) bool {
	left := b.tracks().Ammunition[u.Side.Index()]
	for other := range b.game.Fighting(u.Side) {
		if other.Kind == army.Artillery && other.ID < u.ID && b.game.Acting(other) && !other.Is(army.Fired) {
			left--
		}
	}
	return left > 0
}

// weighBombardment has a battery give up its shot if it stands alone with enemy infantry near.
func (b battle) weighBombardment(u, target *army.Unit) staff.Action {
	deed := staff.Action{Verb: "bombard", Target: target, Gain: b.shells([]*army.Unit{u}, target).expected() * dieWorth}
	for enemy := range b.game.Fighting(target.Side) {
		if enemy.Kind == army.Infantry && b.game.Field.Distance(u.At, enemy.At) <= 2 && b.troopsIn(u.At) == nil {
			deed.Cost += enemy.Strength * dieWorth / 2
		}
	}
	return deed
}

// weighCharge counts a charge that meets no fire several times over: it costs
// nothing, and the staff is made to be wary of melees that do.
func (b battle) weighCharge(u, target *army.Unit) staff.Action {
	const free = 6
	dice := b.pool([]*army.Unit{u}, sixes, b.shelter(target.At, []field.Cell{b.approach(u, target)}, false)).expected()
	if b.meets(target, u) {
		return staff.Action{Verb: "charge", Target: target, Gain: dice * dieWorth, Cost: target.Strength * dieWorth}
	}
	return staff.Action{Verb: "charge", Target: target, Gain: free * dice * dieWorth}
}

// weighAssault shares the reply among those of the formation who can join in.
// An objective is worth some loss.
func (b battle) weighAssault(u, target *army.Unit) staff.Action {
	gain := b.pool([]*army.Unit{u}, sixes, b.shelter(target.At, []field.Cell{u.At}, false)).expected() * dieWorth
	cost, together := b.pool([]*army.Unit{target}, sixes, nil).expected()*dieWorth, 1
	for friend := range b.game.Around(u.Side, target.At) {
		if friend.ID != u.ID && friend.Kind == army.Infantry && b.game.Acting(friend) && !friend.Is(army.OutOfCommand) {
			together++
		}
	}
	if _, scores := b.game.Holders[target.At]; scores {
		cost = cost * 2 / 3
	}
	if b.arc(target, u.At) == field.Rear {
		cost = 0
	}
	return staff.Action{Verb: "assault", Target: target, Gain: gain, Cost: cost / together}
}
