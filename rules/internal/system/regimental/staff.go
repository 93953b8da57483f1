package regimental

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/house"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/terrain"
	"adjutant/rules/internal/turn"
)

// manValue is the staff's value for one man hit, on its scale of 150 for a good volley.
const manValue = 7

// doctrine implements staff.Doctrine. It tells the staff what these rules allow, and how to value each choice.
type doctrine struct{ sys *system }

func (d doctrine) Range(g *turn.Game, u *army.Unit) int { return d.sys.maxRange(g, u) }

// Shot assumes that the unit will turn toward its target.
func (doctrine) Shot(g *turn.Game, u *army.Unit, from field.Cell, target *army.Unit, at field.Cell) int {
	if !u.Formation.Deployed() || u.Is(army.Routed) {
		return 0
	}
	return battleOf(g).shotValue(u, from, target, at)
}

func (d doctrine) Shelter(g *turn.Game, _ *army.Unit, c, enemy field.Cell) int {
	return -12 * terrain.ForBoth(d.sys.terrain.Shelter(g.Field, c, []field.Cell{enemy}, terrain.ForBoth))
}

// anyDistance is the command radius that the staff assumes for a unit with no leader.
const anyDistance = 99

func (d doctrine) Radius(_ *turn.Game, leader *army.Unit) int {
	if leader.ID == army.Nobody {
		return anyDistance
	}
	return d.sys.house.Radius(leader)
}

func (doctrine) Claims(_ *turn.Game, u *army.Unit) bool { return takesObjectives(u) }

// These are the staff's value for winning a hex, and its cost for the disorder that any melee causes.
const hexValue, disorderCost = 250, 60

func (d doctrine) Actions(g *turn.Game, u *army.Unit, stage turn.Stage) []staff.Action {
	b := battleOf(g)
	var actions []staff.Action
	switch {
	case !d.Foresees(g, u, stage):
	case stage == turn.Firing:
		for _, target := range b.targets(u) {
			if g.TopUnit(target.At) == target { // the top of a stack is a legal target in any order of lines
				actions = append(actions, staff.Action{Verb: "fire", Target: target, Gain: b.shotValue(u, u.At, target, target.At)})
			}
		}
	case stage == turn.Meleeing:
		for target := range g.Around(u.Side.Enemy(), u.At) {
			if g.TopUnit(target.At) == target && b.mayMelee(u, target) == nil {
				odds := b.oddsOf([]*army.Unit{u}, defendersWith(g, u, target))
				actions = append(actions, staff.Action{
					Verb: "melee", Target: target, Then: "advance",
					Gain: (manValue*odds.expected[1] + hexValue*odds.winChance()) / 100, Cost: manValue*odds.expected[0]/100 + disorderCost,
				})
			}
		}
	}
	return actions
}

// The staff finds this interface only at run time, so check here that doctrine still has it.
var _ staff.Turner = doctrine{}

func (d doctrine) MayTurn(g *turn.Game, u *army.Unit) bool {
	return g.Mobility(u).Allowance-u.Spent >= d.sys.turnCost
}

// Foresees reports whether the staff can tell a unit's legal attacks from its position. If the unit is a
// copy that stands for a planned move, they may also depend on the stack that it joins, the roads that it uses or
// whether it ends in open order.
func (doctrine) Foresees(g *turn.Game, u *army.Unit, stage turn.Stage) bool {
	now := g.Unit(u.ID)
	if now == u {
		return true
	}
	return g.Stackmates(u, u.At) == nil && (stage == turn.Firing || now.Formation == army.Line && u.Spent == now.Spent && !wouldSkirmish(g, u))
}

// shotValue estimates for the staff the value of a unit's shot from one hex at a target in another.
func (b battle) shotValue(u *army.Unit, from field.Cell, target *army.Unit, at field.Cell) int {
	if !b.hasClearShot(u, from, at) {
		return 0
	}
	return 1 + manValue*withPercents(b.sys.expectedHits(u, b.game.Field.Distance(from, at)), b.fireMods(target, at, []field.Cell{from}))/100
}

// MovePlans offers a move in the present formation, moves with a change of formation before, after, or both, and moves
// that begin with a house option's manoeuvre.
func (doctrine) MovePlans(g *turn.Game, u *army.Unit) []staff.MovePlan {
	b := battleOf(g)
	fighting, marching := u.Kind.Formations()
	plans := []staff.MovePlan{{Unit: *u, Ends: u.Formation}}
	if !u.IsCombatUnit() {
		return plans
	}
	for _, verb := range []string{fighting.Verb(), marching.Verb(), "mounted-line", "off-road", "ready", "top"} {
		m := turn.Move{Unit: *u}
		if verb == u.Formation.Verb() || verb == "top" && (!u.Active() || g.TopUnit(u.At) == u) || verb == "off-road" && !u.Formation.Marching() {
			continue
		}
		if b.tryStep(&m, verb) {
			plans = append(plans, staff.MovePlan{Unit: m.Unit, Before: []order.Step{{Verb: verb}}, Ends: m.Formation})
		}
	}
	for _, plan := range plans {
		if plan.Ends == marching && (plan.Before == nil || plan.Before[0].Verb == marching.Verb()) && marching != "" {
			plan.Keep, plan.Ends = b.sys.changeCost, fighting
			plans = append(plans, plan)
		}
	}
	for i := range plans {
		plans[i].After = func(at field.Stop) ([]order.Step, bool) { return b.finishMove(&plans[i], at) }
	}
	return plans
}

// tryStep applies a change of formation or a manoeuvre to a piece's copy, and reports whether it is legal.
func (b battle) tryStep(m *turn.Move, verb string) bool {
	if manoeuvre := b.game.House.Manoeuvre(verb); manoeuvre != nil {
		return manoeuvre(b.game, m, order.Step{Verb: verb}) == nil
	}
	fighting, marching := m.Kind.Formations()
	to := army.FormationOf(verb)
	return (to == fighting || to == marching) && b.changeFormation(&m.Unit, to) == nil
}

// finishMove returns the steps that end a planned move at a stop, and whether they are legal. They are the plan's change of
// formation and, if the unit has the movement left, a turn toward the enemy and an order to skirmish.
func (b battle) finishMove(plan *staff.MovePlan, at field.Stop) ([]order.Step, bool) {
	g := b.game
	m := turn.Move{Unit: plan.Unit}
	u, moved := &m.Unit, at.Cell != plan.Unit.At
	u.At, u.Spent = at.Cell, u.Spent+at.Cost
	if at.Halted {
		u.Marks |= army.Halted
	}
	var steps []order.Step
	marched := moved && !plan.Unit.Formation.Deployed()
	if plan.Ends != u.Formation {
		if !b.tryStep(&m, plan.Ends.Verb()) {
			return nil, false
		}
		steps = append(steps, order.Step{Verb: plan.Ends.Verb()})
	}
	if mates := g.Stackmates(u, at.Cell); mates != nil {
		if marched { // its facing depends on its path, so assume that it must turn
			u.Facing = (mates[0].Facing + 1) % 6
		}
		stays := !moved && steps == nil && plan.Before == nil && u.Active()
		return steps, stays || tactics.MayEnd(g, u, at.Cell) && g.House.MayStand(g, u, at.Cell) == nil
	}
	if dir, needed := bestFacing(g, u, marched); needed {
		if u.Facing = (dir + 1) % 6; b.face(u, dir) == nil {
			steps = append(steps, tactics.FaceStep(dir))
		} else if marched { // it would deploy facing wherever its path left it
			return nil, false
		}
	}
	if u.Formation.Deployed() && u.IsTroops() && !g.House.Skirmisher(g, u) && wouldSkirmish(g, u) && b.tryStep(&m, "skirmish") {
		steps = append(steps, order.Step{Verb: "skirmish"})
	}
	return steps, true
}

// wouldSkirmish reports whether the staff puts a unit into open order when it can.
func wouldSkirmish(g *turn.Game, u *army.Unit) bool {
	return house.LightTroops(u) && g.House.Manoeuvre("skirmish") != nil
}

// bestFacing returns the direction that a deployed unit should face, and whether that needs an order.
// A unit that has just marched and sees no enemy faces the enemy's edge of the map.
func bestFacing(g *turn.Game, u *army.Unit, marched bool) (uint8, bool) {
	if !u.Formation.Deployed() || u.Is(army.Routed) {
		return 0, false
	}
	probe := *u
	if marched {
		probe.Facing = towardEnemyEdge(g.Scenario, u)
	}
	dir := tactics.FacingEnemy(g, &probe, u.At)
	return dir, marched || dir != u.Facing
}

// These are the staff's penalties for ending a move in a hex, on its scale of 150 for a good volley.
const (
	crowdingCost  = 200 // for each friend in the hex: a stack limits fire, and ends open order
	caughtCost    = 160 // for skirmishers so near to formed infantry that they could not retreat before its melee
	unguardedCost = 45  // for each hex by which guns are ahead of the line
	strayingCost  = 50  // for each hex by which a regiment is too far from the rest for its brigadier to reach both
)

// Place implements staff.Placer. It makes the staff form lines rather than stacks, keep brigades together with the guns
// behind them, and hold skirmishers back from enemy infantry.
func (d doctrine) Place(g *turn.Game, u *army.Unit) func(field.Cell, army.Formation) int {
	home := g.Home(u.Side).Steps
	var brigade, enemyInfantry []field.Cell
	line := 0
	for v := range g.CombatUnits(u.Side) {
		if v.IsTroops() && !v.Is(army.Routed) && !d.sys.Broken(g, v) {
			if line = max(line, int(home[v.At])); v != u && v.Under == u.Under && v.At != v.Began {
				brigade = append(brigade, v.At)
			}
		}
	}
	for enemy := range g.CombatUnits(u.Side.Enemy()) {
		if enemy.Kind == army.Infantry && !enemy.Is(army.Routed|army.Disrupted) {
			enemyInfantry = append(enemyInfantry, enemy.At)
		}
	}
	span, skirmishes := 2*d.Radius(g, g.Unit(u.Under)), wouldSkirmish(g, u)
	return func(c field.Cell, f army.Formation) int {
		value := -crowdingCost * len(g.Stackmates(u, c))
		if !u.IsTroops() {
			return value - unguardedCost*max(0, int(home[c])-line+1)
		}
		if skirmishes && f.Deployed() && enemyInfantry != nil && g.Field.Nearest(c, enemyInfantry) <= 2 && g.Field.At(c).Cover != field.Woods {
			value -= caughtCost
		}
		for _, other := range brigade {
			value -= strayingCost * max(0, g.Field.Distance(c, other)-span)
		}
		return value
	}
}
