package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// staffRules chooses formation orders, moves and shots for a player who leaves them to the staff.
type staffRules struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	command  *commandState
	plans    []staffPlan
	units    *unitRules
	chain    *chainRules
	orders   *orderRules
	radius   *radiusRules
	limits   *limitRules
	missions *missionRules
	supply   *supplyRules
	targets  *targetRules
	mobility *mobilityRules
}

// doctrine tells the staff what these rules allow, and how good each choice is.
type doctrine struct{}

// The staff finds these interfaces only at run time, so check here that doctrine still has them.
var _, _, _ = staff.Forecaster(doctrine{}), staff.ChainOfCommand(doctrine{}), staff.Sifter(doctrine{})

// Suits implements staff.Sifter.
func (doctrine) Suits(g *turn.Game, u *army.Unit, verb string) bool {
	switch b := on(g); verb {
	case "place", "lend":
		return !b.command.of(u.Side).SetUpOver
	case "exit":
		return slices.ContainsFunc(b.scenario.Victory.Exits, func(e scenario.Exit) bool { return e.Unit == u.ID })
	case "extend":
		return b.units.isBrigade(u) && len(b.units.extensions(u)) < b.charts.Level(b.units.present(u)).MostExtensions()
	case "rejoin":
		return len(b.units.extensions(b.units.brigadeOf(u))) > 0
	case "detach":
		return len(b.scenario.Counters[u.ID].Spares) > 0 && u.Strength > 2
	case "hasten":
		return u.Kind == army.Infantry && (u.Formation == army.Column || u.Status == army.Arriving)
	case "advance":
		return false
	}
	return g.Mover != "" || verb != turn.HoldFire
}

// MayCommand implements staff.ChainOfCommand. It reports whether a piece could be given a formation order with some verb.
func (doctrine) MayCommand(g *turn.Game, u *army.Unit, verb string) bool {
	switch b := on(g); {
	case verb == "orders":
		return u == b.chain.commander(u.Side) && !b.chain.independent(u)
	case verb == "initiative":
		return !b.chain.independent(u) && b.orders.mayTryInitiative(u) == nil
	case verb == "enter":
		return b.arrivals.openForce(u) != nil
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

// Shot values a shot from one hex at another. It assumes that the firer turns to his target, and that a target of the mover's turns to him.
func (doctrine) Shot(g *turn.Game, u *army.Unit, from field.Cell, target *army.Unit, at field.Cell) int {
	b := on(g)
	if !u.Formation.Deployed() || u.Is(army.Routed) || !b.targets.inSight(u, from, at) {
		return 0
	}
	seen := *target
	if target.Side == g.Mover {
		seen.Facing = g.Field.Bearing(at, from)
	}
	return b.staff.shotValue(u, from, aimPoint{Unit: &seen, at: at})
}

// shotValue values a shot from a hex. A unit that is not yet in that hex counts as the lowest in its stack.
func (r *staffRules) shotValue(u *army.Unit, from field.Cell, t aimPoint) int {
	share := r.targets.fireLeft(u, from, (*army.Unit).CanFire)
	if share == 0 {
		return 0
	}
	a := r.targets.aim([]firer{{Unit: u, from: from, share: share, unsupplied: isBattery(u) && r.supply.ammunition(u.Side) == 0}}, t)
	mods := 0
	if a.flanked || t.Formation == army.Column || t.Formation == army.Limbered {
		mods = -6
	}
	p := r.targets.expectedResult(a, r.charts.MoraleRow(r.units.moraleLetter(t.Unit), mods))
	worth := p.loss*3/2 + p.back
	if a.points < fp { // fire under 1 FP is valued by what it would add to a joint shot
		worth = worth * (a.points + fp/2) / fp
	}
	return worth
}

// Shelter values a sunken road or a slope that lies between a hex and an enemy.
func (doctrine) Shelter(g *turn.Game, _ *army.Unit, c, enemy field.Cell) int {
	switch sunken, slope := on(g).sight.coverAt(enemy, c); {
	case sunken:
		return 80
	case slope:
		return 30
	}
	return 0
}

// Radius is a leader's radius in hexes: 4 MP for a division and 8 for a corps, less one to allow for terrain.
func (doctrine) Radius(g *turn.Game, leader *army.Unit) int {
	if on(g).chain.rank(leader) > army.Division {
		return 7
	}
	return 3
}

func (doctrine) Claims(_ *turn.Game, u *army.Unit) bool { return u.IsTroops() }

func (doctrine) Actions(g *turn.Game, u *army.Unit, stage turn.Stage) []staff.Action {
	b := on(g)
	var actions []staff.Action
	switch {
	case stage == turn.Firing && u.CanFire() && !b.units.isExtension(u):
		for _, target := range b.targets.available(u, exposedTargets(g, u.Side), !b.state.MovementOver) {
			actions = append(actions, staff.Action{Verb: "fire", Target: target, Gain: b.staff.shotValue(u, u.At, aimPoint{Unit: target, at: target.At}), Cost: b.staff.ammunitionCost(u)})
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

// ammunitionCost is the least value for which a battery should fire. It rises as the army's ammunition for each remaining turn falls.
// It is higher for an army with no attack order, which saves its ammunition for the enemy's attack.
func (r *staffRules) ammunitionCost(u *army.Unit) int {
	const canister, thrift = 60, 5
	left := r.supply.ammunition(u.Side)
	if !isBattery(u) || left <= 0 {
		return 0
	}
	price := canister * (len(r.game.Track) - r.game.Turn + 1)
	if !slices.ContainsFunc(r.command.of(u.Side).Log, func(d dispatch) bool {
		return d.Mission.Verb == turn.Attack && (d.Stage == accepted || d.Stage == inForce)
	}) {
		price *= thrift
	}
	return min(canister, price/left)
}

// MovePlans offers a move in the present formation, a change before it, a change after it, or both. An extension has no plans, since it follows its brigade.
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
			plan.After = b.staff.finalSteps(u)
		}
		plans = append(plans, plan)
		cost := b.charts.Rates[charts.ModeOf(&plan.Unit)].Change
		left := g.Mobility(&plan.Unit).Allowance - plan.Unit.Spent
		if plan.Ends.Marching() && left >= cost && !u.Is(army.Routed|army.Halted) && !b.state.did(u, forceMarched) {
			plans = append(plans, b.staff.deploying(plan, cost, left))
		}
	}
	return plans
}

// deploying turns a plan that ends in column, mounted or limbered into one that ends ready to fight, where that draws no fire.
func (r *staffRules) deploying(plan staff.MovePlan, cost, left int) staff.MovePlan {
	plan.Keep = cost
	plan.Ends, _ = plan.Unit.Kind.Formations()
	steps := []order.Step{{Verb: plan.Ends.Verb()}}
	plan.After = func(at field.Stop) ([]order.Step, bool) {
		there := plan.Unit
		there.At = at.Cell
		safe := !at.Halted && at.Cost+cost <= left && (!isBattery(&there) || inEnemyZone(r.game, there.Side, at.Cell) == 0)
		return steps, safe && r.game.House.MayChangeFormation(r.game, &there, plan.Ends) == nil
	}
	return plan
}

// finalSteps returns the steps with which a brigade in line ends a move. It extends if that adds fire. If it is not wrecked,
// it goes on top of guns or wrecked troops, since the top unit gives a stack its morale (C-12.4).
func (r *staffRules) finalSteps(u *army.Unit) func(field.Stop) ([]order.Step, bool) {
	extend, sound := r.extending(u), !r.units.wrecked(u)
	return func(at field.Stop) ([]order.Step, bool) {
		var steps []order.Step
		if extend != nil {
			steps = extend(at)
		}
		if top := topUnit(r.game, at.Cell); sound && top != nil && (isBattery(top) || r.units.wrecked(top)) {
			steps = append(steps, order.Step{Verb: "top"})
		}
		return steps, true
	}
}

// extending returns a function that gives the step to put out an extension at the end of a move.
// It returns nil unless the brigade has more fire than one hex can use.
func (r *staffRules) extending(u *army.Unit) func(field.Stop) []order.Step {
	if stateOf(u) > normal || r.units.quarters(u) <= firingQuarters || len(r.units.extensions(u)) > 0 {
		return nil
	}
	enemies, m := enemyCells(r.game, u.Side), r.game.Mobility(u)
	return func(at field.Stop) []order.Step {
		gap := distanceTo(r.game, at.Cell, enemies)
		if top := topUnit(r.game, at.Cell); at.Halted || u.Is(army.Halted) || gap > strikeRange || top != nil && stateOf(top) >= disorganized {
			return nil
		}
		for _, l := range r.game.Field.Links(at.Cell) {
			cost, _ := m.Cost(at.Cell, l)
			affords := cost != field.Barred && u.Spent+at.Cost+cost <= m.Allowance
			if affords && r.game.TopUnit(l.To) == nil && distanceTo(r.game, l.To, enemies) == gap && r.limits.beyondBounds(u, l.To) == 0 {
				return []order.Step{{Verb: "extend", Cells: []field.Cell{l.To}}}
			}
		}
		return nil
	}
}

// GameAtMove implements staff.Forecaster. A retreating headquarters moves before the troops and shifts their radius, so that is done on a copy.
func (doctrine) GameAtMove(g *turn.Game, u *army.Unit) *turn.Game {
	b := on(g)
	if b.chain.movesFirst(u) || b.state.MovementOver || !slices.ContainsFunc(slices.Collect(g.Active(u.Side)), b.stoppage.mustRetreat) {
		return g
	}
	g = g.Clone()
	highCommandMoves{u.Side}.Run(g)
	return g
}

// ActionsAfter implements staff.Forecaster. It makes the move on a copy of the game, since a move has side effects: extensions follow,
// morale states spread, zones of control change, and pieces out of radius move before anyone fires.
func (d doctrine) ActionsAfter(g *turn.Game, move order.Order) []staff.Action {
	b := on(g.Trial())
	u := b.game.Unit(move.Unit)
	b.movement.move(u, move.Steps, true)
	melees := d.Actions(b.game, u, turn.Meleeing)
	if !b.state.MovementOver {
		b.movement.followParents(u.Side)
		if b.staff.forcedMovesNear(u) {
			automaticMoves{u.Side}.Run(b.game)
			commandAfterMoves{u.Side}.Run(b.game)
			b.movement.followParents(u.Side)
		}
	}
	return slices.Concat(d.Actions(b.game, u, turn.Firing), melees)
}

// forcedMovesNear reports whether the rules will move a unit without orders, or a friend who could come into its line of fire.
func (r *staffRules) forcedMovesNear(u *army.Unit) bool {
	if superiors := r.radius.requiredSuperiors(u); len(superiors) > 0 && !r.radius.tracesTo(u, u.At, superiors) { // its leader will follow, and others him
		return true
	}
	return collect(r.game.Of(u.Side), func(other *army.Unit) bool {
		return isUnit(other) && other.Orderable() && r.game.Field.Distance(other.Where(), u.Where()) <= r.targets.reach(u)+farthestMove &&
			(other.Status == army.Arriving || r.limits.mayBeCompelled(other))
	}) != nil
}
