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

// manValue is what the staff counts for a man, on its scale of 150 to a good volley.
const manValue = 7

// doctrine tells the staff what these rules allow, and what it is worth.
type doctrine struct{ sys *system }

func (d doctrine) Range(g *turn.Game, u *army.Unit) int { return d.sys.maxRange(g, u) }

// Shot supposes that the unit will turn toward its target.
func (doctrine) Shot(g *turn.Game, u *army.Unit, from field.Cell, target *army.Unit, at field.Cell) int {
	if !u.Formation.Deployed() || u.Is(army.Routed) {
		return 0
	}
	return battleOf(g).shotValue(u, from, target, at)
}

func (d doctrine) Shelter(g *turn.Game, _ *army.Unit, c, enemy field.Cell) int {
	return -12 * terrain.ForBoth(d.sys.terrain.Shelter(g.Field, c, []field.Cell{enemy}, terrain.ForBoth))
}

// anyDistance is the range within which a unit with no leader is in command.
const anyDistance = 99

func (d doctrine) Radius(_ *turn.Game, leader *army.Unit) int {
	if leader.ID == army.Nobody {
		return anyDistance
	}
	return d.sys.house.Radius(leader)
}

func (doctrine) Claims(_ *turn.Game, u *army.Unit) bool { return takesObjectives(u) }

// What the staff counts for carrying a hex, and for the disorder that any melee leaves.
const hexValue, disorderCost = 250, 60

func (doctrine) Actions(g *turn.Game, u *army.Unit, stage turn.Stage) []staff.Action {
	b := battleOf(g)
	var deeds []staff.Action
	switch {
	case !attacksPredictable(g, u, stage):
	case stage == turn.Firing:
		for _, target := range b.targets(u) {
			if g.Holder(target.At) == target { // which is legal in whatever order the lines are read
				deeds = append(deeds, staff.Action{Verb: "fire", Target: target, Gain: b.shotValue(u, u.At, target, target.At)})
			}
		}
	case stage == turn.Meleeing:
		for target := range g.Around(u.Side.Enemy(), u.At) {
			if g.Holder(target.At) == target && b.mayMelee(u, target) == nil {
				w := b.oddsOf([]*army.Unit{u}, stackOf(g, target))
				deeds = append(deeds, staff.Action{
					Verb: "melee", Target: target, Then: "advance",
					Gain: (manValue*w.expected[1] + hexValue*w.winChance()) / 100, Cost: manValue*w.expected[0]/100 + disorderCost,
				})
			}
		}
	}
	return deeds
}

// attacksPredictable reports whether a unit's attacks can be told from where it is put.
// For a copy that stands for a move not yet made, they may hang on the stack
// that it joins, the roads that it takes or the order that it ends in.
func attacksPredictable(g *turn.Game, u *army.Unit, stage turn.Stage) bool {
	now := g.Unit(u.ID)
	if now == u {
		return true
	}
	return g.Mates(u, u.At) == nil && (stage == turn.Firing || now.Formation == army.Line && u.Spent == now.Spent && !wouldSkirmish(g, u))
}

// shotValue weighs one unit's shot from a hex at a target in another.
func (b battle) shotValue(u *army.Unit, from field.Cell, target *army.Unit, at field.Cell) int {
	if !b.hasClearShot(u, from, at) {
		return 0
	}
	return 1 + manValue*withPercents(b.sys.expectedHits(u, b.game.Field.Distance(from, at)), b.fireMods(target, at, []field.Cell{from}))/100
}

// MovePlans offers a move in the present formation, with a change before it, after
// it or both, or after one of the options' manoeuvres.
func (doctrine) MovePlans(g *turn.Game, u *army.Unit) []staff.MovePlan {
	b := battleOf(g)
	fighting, marching := u.Kind.Formations()
	gaits := []staff.MovePlan{{Unit: *u, Ends: u.Formation}}
	if !u.Fights() {
		return gaits
	}
	for _, verb := range []string{fighting.Verb(), marching.Verb(), "mounted-line", "off-road", "ready", "top"} {
		m := turn.Move{Unit: *u}
		if verb == u.Formation.Verb() || verb == "top" && (!u.Active() || g.Holder(u.At) == u) || verb == "off-road" && !u.Formation.Marching() {
			continue
		}
		if b.tryStep(&m, verb) {
			gaits = append(gaits, staff.MovePlan{Unit: m.Unit, Before: []order.Step{{Verb: verb}}, Ends: m.Formation})
		}
	}
	for _, gait := range gaits {
		if gait.Ends == marching && (gait.Before == nil || gait.Before[0].Verb == marching.Verb()) && marching != "" {
			gait.Keep, gait.Ends = b.sys.changeCost, fighting
			gaits = append(gaits, gait)
		}
	}
	for i := range gaits {
		gaits[i].After = func(at field.Stop) ([]order.Step, bool) { return b.finishMove(&gaits[i], at) }
	}
	return gaits
}

// tryStep does a change of formation or a manoeuvre to a copy, and reports whether it is legal.
func (b battle) tryStep(m *turn.Move, verb string) bool {
	if manoeuvre := b.game.House.Manoeuvre(verb); manoeuvre != nil {
		return manoeuvre(b.game, m, order.Step{Verb: verb}) == nil
	}
	fighting, marching := m.Kind.Formations()
	to := army.FormationOf(verb)
	return (to == fighting || to == marching) && b.changeFormation(&m.Unit, to) == nil
}

// finishMove returns the steps that end a gait at a stop: a change of formation
// that it must make, and as far as its movement goes, a turn toward the enemy
// and, for those who can screen, open order.
func (b battle) finishMove(gait *staff.MovePlan, at field.Stop) ([]order.Step, bool) {
	g := b.game
	m := turn.Move{Unit: gait.Unit}
	u, moved := &m.Unit, at.Cell != gait.Unit.At
	u.At, u.Spent = at.Cell, u.Spent+at.Cost
	if at.Halted {
		u.Marks |= army.Halted
	}
	var steps []order.Step
	marched := moved && !gait.Unit.Formation.Deployed()
	if gait.Ends != u.Formation {
		if !b.tryStep(&m, gait.Ends.Verb()) {
			return nil, false
		}
		steps = append(steps, order.Step{Verb: gait.Ends.Verb()})
	}
	if mates := g.Mates(u, at.Cell); mates != nil {
		if marched { // its facing depends on its path, so suppose the worst
			u.Facing = (mates[0].Facing + 1) % 6
		}
		stays := !moved && steps == nil && gait.Before == nil && u.Active()
		return steps, stays || tactics.MayEnd(g, u, at.Cell) && g.House.MayStand(g, u, at.Cell) == nil
	}
	if dir, needed := bestFacing(g, u, marched); needed {
		if u.Facing = (dir + 1) % 6; b.face(u, dir) == nil {
			steps = append(steps, tactics.FaceStep(dir))
		} else if marched { // it would deploy facing wherever its path left it
			return nil, false
		}
	}
	if u.Formation.Deployed() && u.Troops() && !g.House.Skirmisher(g, u) && wouldSkirmish(g, u) && b.tryStep(&m, "skirmish") {
		steps = append(steps, order.Step{Verb: "skirmish"})
	}
	return steps, true
}

// wouldSkirmish reports whether the staff would put a unit in open order, if it can be.
func wouldSkirmish(g *turn.Game, u *army.Unit) bool {
	return house.LightTroops(u) && g.House.Manoeuvre("skirmish") != nil
}

// bestFacing returns the way that a deployed unit should face, and whether it needs
// an order to. With no enemy in sight, one fresh from the march faces his edge.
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

// What the staff counts against a place, on its scale of 150 to a good volley.
const (
	crowdingCost  = 200 // for each friend in the hex: a stack wastes muskets, and ends open order
	caughtCost    = 160 // for skirmishers so near to formed infantry that they could not slip away from it
	unguardedCost = 45  // for each hex by which guns are ahead of the line
	strayingCost  = 50  // for each hex by which a regiment is too far from the rest for its brigadier to reach both
)

// Place implements staff.Placer: the staff forms lines rather than stacks,
// keeps brigades together and guns behind them, and lets a screen give ground.
func (d doctrine) Place(g *turn.Game, u *army.Unit) func(field.Cell, army.Formation) int {
	home := g.Home(u.Side).Steps
	var brigade, bayonets []field.Cell
	line := 0
	for v := range g.Fighting(u.Side) {
		if v.Troops() && !v.Is(army.Routed) && !d.sys.Broken(g, v) {
			if line = max(line, int(home[v.At])); v != u && v.Under == u.Under && v.At != v.Began {
				brigade = append(brigade, v.At)
			}
		}
	}
	for enemy := range g.Fighting(u.Side.Enemy()) {
		if enemy.Kind == army.Infantry && !enemy.Is(army.Routed|army.Disrupted) {
			bayonets = append(bayonets, enemy.At)
		}
	}
	span, screens := 2*d.Radius(g, g.Unit(u.Under)), wouldSkirmish(g, u)
	return func(c field.Cell, f army.Formation) int {
		worth := -crowdingCost * len(g.Mates(u, c))
		if !u.Troops() {
			return worth - unguardedCost*max(0, int(home[c])-line+1)
		}
		if screens && f.Deployed() && bayonets != nil && g.Field.Nearest(c, bayonets) <= 2 && g.Field.At(c).Cover != field.Woods {
			worth -= caughtCost
		}
		for _, other := range brigade {
			worth -= strayingCost * max(0, g.Field.Distance(c, other)-span)
		}
		return worth
	}
}
