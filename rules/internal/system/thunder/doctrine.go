package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// tactician values shots and plans moves for the staff.
type tactician struct {
	game    *turn.Game
	charts  *charts.Charts
	command *commandState
	units   *unitRules
	limits  *limitRules
	supply  *supplyRules
	targets *targetRules
}

// doctrine tells the staff what these rules allow, and what it is worth.
type doctrine struct{}

// Heeds implements staff.Chain.
func (doctrine) Heeds(g *turn.Game, u *army.Unit, verb string) bool {
	switch b := on(g); {
	case verb == "orders":
		return u == b.chain.commander(u.Side) && !b.chain.independent(u)
	case verb == "initiative":
		return !b.chain.independent(u) && b.orders.mayTryInitiative(u) == nil
	case verb == "enter":
		f := b.arrivals.forceOf(u)
		return f != nil && f.Plot != scenario.NoPlot && !b.command.of(u.Side).SetUpOver
	case verb == emergency:
		return u.Kind == army.Leader && b.chain.rank(u) != army.Commander && b.orders.holder(u) == u && (u.Active() || b.chain.commandPost(u).Active())
	case b.chain.independent(u):
		return true
	default:
		return b.orders.mayHold(u) == nil && (u.Kind != army.HQ || verb == turn.March)
	}
}

func (doctrine) Range(g *turn.Game, u *army.Unit) int {
	if !isUnit(u) {
		return 0
	}
	return on(g).targets.reach(u)
}

// Shot supposes that the firer turns to his target, and that a friend who is shot at turns to him.
func (doctrine) Shot(g *turn.Game, u *army.Unit, from field.Cell, target *army.Unit, at field.Cell) int {
	b := on(g)
	if !u.Formation.Deployed() || u.Is(army.Routed) || !b.targets.inSight(u, from, at) {
		return 0
	}
	seen := *target
	if target.Side == g.Mover {
		seen.Facing = g.Field.Bearing(at, from)
	}
	return b.tactician.shotValue(u, from, aimPoint{Unit: &seen, at: at})
}

// shotValue weighs a shot by a unit that takes its place at the bottom of a hex's stack, if it is not there already.
func (tc *tactician) shotValue(u *army.Unit, from field.Cell, t aimPoint) int {
	share := tc.targets.fireLeft(u, from, (*army.Unit).CanFire)
	if share == 0 {
		return 0
	}
	a := tc.targets.aim([]firer{{Unit: u, from: from, share: share, unsupplied: isBattery(u) && tc.supply.ammunition(u.Side) == 0}}, t)
	mods := 0
	if a.flanked || t.Formation == army.Column || t.Formation == army.Limbered {
		mods = -6
	}
	p := tc.targets.expectedResult(a, tc.charts.MoraleRow(tc.units.moraleLetter(t.Unit), mods))
	worth := p.loss*3/2 + p.back
	if a.points < fp { // it counts for as much as it adds to a joint shot
		worth = worth * (a.points + fp/2) / fp
	}
	return worth
}

// Shelter likes a sunken road, and a slope.
func (doctrine) Shelter(g *turn.Game, _ *army.Unit, c, enemy field.Cell) int {
	switch sunken, slope := on(g).sight.coverAt(enemy, c); {
	case sunken:
		return 80
	case slope:
		return 30
	}
	return 0
}

// Radius is 4 MP for a division and 8 for a corps, less a hex for the ground.
func (doctrine) Radius(g *turn.Game, leader *army.Unit) int {
	if on(g).chain.rank(leader) > army.Division {
		return 7
	}
	return 3
}

func (doctrine) Claims(_ *turn.Game, u *army.Unit) bool { return u.Troops() }

func (doctrine) Actions(g *turn.Game, u *army.Unit, stage turn.Stage) []staff.Action {
	b := on(g)
	var actions []staff.Action
	switch {
	case stage == turn.Firing && u.CanFire() && !b.units.isExtension(u):
		for _, target := range b.targets.available(u, exposedTargets(g, u.Side), !b.state.MovementOver) {
			actions = append(actions, staff.Action{Verb: "fire", Target: target, Gain: b.tactician.shotValue(u, u.At, aimPoint{Unit: target, at: target.At}), Cost: b.tactician.ammunitionCost(u)})
		}
	case stage == turn.Meleeing && b.units.isBrigade(u) && !b.state.MovementOver:
		for target := range g.Around(u.Side.Enemy(), u.At) {
			if topUnit(g, target.At) == target && b.closeCombat.mayCharge(u, target) == nil {
				c := b.closeCombat.chances(party{units: []*army.Unit{u}}, u.At, partyIn(g, target.At))
				actions = append(actions, staff.Action{Verb: "melee", Target: target, Gain: c.defenderLoss + 6*c.win + chargeBonus(g, u, target.At), Cost: c.attackerLoss + 100 - c.win})
			}
		}
	}
	return actions
}

// ammunitionCost is what a battery's shot must be worth: the more, the less its army has left for each turn
// to come. An army with no attack to prepare saves its shot for the enemy's.
func (tc *tactician) ammunitionCost(u *army.Unit) int {
	const canister, thrift = 60, 5
	left := tc.supply.ammunition(u.Side)
	if !isBattery(u) || left <= 0 {
		return 0
	}
	price := canister * (len(tc.game.Track) - tc.game.Turn + 1)
	if !slices.ContainsFunc(tc.command.of(u.Side).Log, func(d dispatch) bool {
		return d.Mission.Verb == turn.Attack && (d.Stage == accepted || d.Stage == inForce)
	}) {
		price *= thrift
	}
	return min(canister, price/left)
}
