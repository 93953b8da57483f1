package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// doctrine tells the staff what these rules allow, and what it is worth.
type doctrine struct{}

// Heeds implements staff.Chain.
func (doctrine) Heeds(g *turn.Game, u *army.Unit, verb string) bool {
	switch b := on(g); {
	case verb == "orders":
		return u == b.commander(u.Side) && !b.independent(u)
	case verb == "initiative":
		return !b.independent(u) && b.mayTryInitiative(u) == nil
	case verb == "enter":
		f := b.forceOf(u)
		return f != nil && f.Plot != scenario.NoPlot && !b.command.of(u.Side).SetUpOver
	case verb == emergency:
		return u.Kind == army.Leader && b.rank(u) != army.Commander && b.holder(u) == u && (u.Active() || b.commandPost(u).Active())
	case b.independent(u):
		return true
	default:
		return b.mayHold(u) == nil && (u.Kind != army.HQ || verb == turn.March)
	}
}

func (doctrine) Range(g *turn.Game, u *army.Unit) int {
	if !isUnit(u) {
		return 0
	}
	return on(g).reach(u)
}

// Shot supposes that the firer turns to his target, and that a friend who is shot at turns to him.
func (doctrine) Shot(g *turn.Game, u *army.Unit, from field.Cell, target *army.Unit, at field.Cell) int {
	b := on(g)
	if !u.Formation.Deployed() || u.Is(army.Routed) || !b.inSight(u, from, at) {
		return 0
	}
	seen := *target
	if target.Side == g.Mover {
		seen.Facing = g.Field.Bearing(at, from)
	}
	return b.shotValue(u, from, aimPoint{Unit: &seen, at: at})
}

// shotValue weighs a shot by a unit that takes its place at the bottom of a hex's stack, if it is not there already.
func (b battle) shotValue(u *army.Unit, from field.Cell, t aimPoint) int {
	share := b.fireLeft(u, from, canFire)
	if share == 0 {
		return 0
	}
	a := b.aim([]firer{{Unit: u, from: from, share: share, unsupplied: isBattery(u) && b.ammunition(u.Side) == 0}}, t)
	mods := 0
	if a.flanked || t.Formation == army.Column || t.Formation == army.Limbered {
		mods = -6
	}
	p := b.expectedResult(a, b.charts.MoraleRow(b.moraleLetter(t.Unit), mods))
	worth := p.loss*3/2 + p.back
	if a.points < fp { // it counts for as much as it adds to a joint shot
		worth = worth * (a.points + fp/2) / fp
	}
	return worth
}

// Shelter likes a sunken road, and a slope.
func (doctrine) Shelter(g *turn.Game, _ *army.Unit, c, enemy field.Cell) int {
	switch sunken, slope := on(g).coverAt(enemy, c); {
	case sunken:
		return 80
	case slope:
		return 30
	}
	return 0
}

// Radius is 4 MP for a division and 8 for a corps, less a hex for the ground.
func (doctrine) Radius(g *turn.Game, leader *army.Unit) int {
	if on(g).rank(leader) > army.Division {
		return 7
	}
	return 3
}

func (doctrine) Claims(_ *turn.Game, u *army.Unit) bool { return u.Troops() }

func (doctrine) Actions(g *turn.Game, u *army.Unit, stage turn.Stage) []staff.Action {
	b := on(g)
	var actions []staff.Action
	switch {
	case stage == turn.Firing && canFire(u) && !b.isExtension(u):
		for _, target := range b.available(u, b.exposedTargets(u.Side), !b.state.MovementOver) {
			actions = append(actions, staff.Action{Verb: "fire", Target: target, Gain: b.shotValue(u, u.At, aimPoint{Unit: target, at: target.At}), Cost: b.ammunitionCost(u)})
		}
	case stage == turn.Meleeing && b.isBrigade(u) && !b.state.MovementOver:
		for target := range g.Around(u.Side.Enemy(), u.At) {
			if b.topUnit(target.At) == target && b.mayCharge(u, target) == nil {
				c := b.chances(party{units: []*army.Unit{u}}, u.At, b.partyIn(target.At))
				actions = append(actions, staff.Action{Verb: "melee", Target: target, Gain: c.defenderLoss + 6*c.win + b.chargeBonus(u, target.At), Cost: c.attackerLoss + 100 - c.win})
			}
		}
	}
	return actions
}

// ammunitionCost is what a battery's shot must be worth: the more, the less its army has left for each turn
// to come. An army with no attack to prepare saves its shot for the enemy's.
func (b battle) ammunitionCost(u *army.Unit) int {
	const canister, thrift = 60, 5
	left := b.ammunition(u.Side)
	if !isBattery(u) || left <= 0 {
		return 0
	}
	price := canister * (len(b.game.Track) - b.game.Turn + 1)
	if !slices.ContainsFunc(b.command.of(u.Side).Log, func(d dispatch) bool {
		return d.Mission.Verb == turn.Attack && (d.Stage == accepted || d.Stage == inForce)
	}) {
		price *= thrift
	}
	return min(canister, price/left)
}
