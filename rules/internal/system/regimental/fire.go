package regimental

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/terrain"
	"adjutant/rules/internal/turn"
)

// defensiveFire is the fire of the side that is not moving.
type defensiveFire turn.Phase

func (d defensiveFire) Run(g *turn.Game) {
	if g.InDryRun() {
		return
	}
	b := battleOf(g)
	volleys := tactics.DefensiveFire(g, d.Side.Enemy(), "R-5.2", b.defensiveTargets, b.defensiveWorth)
	if !g.Waits() {
		pushVolleys(g, d.Side.Enemy(), volleys)
	}
}

// offensiveFire is the fire of the side that has moved.
type offensiveFire turn.Phase

func (o offensiveFire) Run(g *turn.Game) {
	b := battleOf(g)
	pushVolleys(g, o.Side, tactics.DeclareFire(g, g.Orders(o.Side, turn.Firing, turn.Verbs("fire")), "R-5.3", b.mayFire, nil))
}

func pushVolleys(g *turn.Game, side core.Side, volleys []tactics.Volley) {
	g.House.FireEnd(g, side)
	for _, v := range slices.Backward(volleys) {
		g.Push(volley{v})
	}
}

// maxRange returns a unit's longest range.
func (s *system) maxRange(_ *turn.Game, u *army.Unit) int {
	if u.Kind > army.Artillery {
		return 0
	}
	return s.ranges.Longest(u.Kind)
}

// hasClearShot reports whether a unit in one hex has the range and a clear line to fire at another, whatever its facing.
func (b battle) hasClearShot(u *army.Unit, from, to field.Cell) bool {
	g := b.game
	return g.Field.Distance(from, to) <= b.sys.maxRange(g, u) && b.sys.sees(g, from, to) && maskingFriend(g, u, from, to) == nil
}

// canFireAt reports whether the base game lets a unit fire at a target.
func (b battle) canFireAt(u, target *army.Unit) bool {
	return u.CanFire() && target.Active() && tactics.Ahead(b.game, u, target.At) && b.hasClearShot(u, u.At, target.At)
}

// targets returns the enemies at which a unit can fire.
func (b battle) targets(u *army.Unit) []*army.Unit {
	var targets []*army.Unit
	for enemy := range b.game.CombatUnits(u.Side.Enemy()) {
		if b.canFireAt(u, enemy) && b.game.House.MayFire(b.game, u, enemy) == nil {
			targets = append(targets, enemy)
		}
	}
	return targets
}

// mayFire returns the reason why a unit of the moving side cannot fire at a target, or nil.
func (b battle) mayFire(u, target *army.Unit) *core.Refusal {
	g := b.game
	fighting, _ := u.Kind.Formations()
	if why := mayAttack(u, target, "R-5.1"); why != nil {
		return why
	}
	var why *core.Refusal
	switch distance, reach := g.Field.Distance(u.At, target.At), b.sys.maxRange(g, u); {
	case u.Formation != fighting:
		return core.Refuse("R-5.1", "%s cannot fire while%s", u.Name, u.Formation.Phrase()).Try(`Add "%s" to its move.`, fighting.Verb())
	case distance > reach:
		why = core.Refuse("R-5.1", "%s is %d hexes from %s, whose range is %d", target.Name, distance, u.Name, reach)
	case b.sys.obstacle(u.At, target.At) != field.Nowhere:
		why = core.Refuse("R-4.1", "%s cannot see %s past %s", u.Name, target.Name, g.Field.Name(b.sys.obstacle(u.At, target.At)))
	case !b.sys.sees(g, u.At, target.At):
		why = core.Refuse("R-4.3", "it is too dark for %s to see %s", u.Name, target.Name)
	case maskingFriend(g, u, u.At, target.At) != nil:
		why = core.Refuse("R-4.2", "%s is in the way of %s's fire", maskingFriend(g, u, u.At, target.At).Name, u.Name)
	case !tactics.Ahead(g, u, target.At):
		return refuseFacing(u, target, "R-5.1")
	default:
		return g.House.MayFire(g, u, target)
	}
	return why.Try("%s", tactics.OtherTargets(g, u, b.targets(u)))
}

// mayAttack checks the conditions that fire and melee have in common.
func mayAttack(u, target *army.Unit, rule string) *core.Refusal {
	switch {
	case u.Kind > army.Artillery || !u.Active():
		return core.Refuse(rule, "%s cannot attack", u.Name).Try("Only infantry, cavalry and guns on the map can.")
	case u.Is(army.Routed):
		return core.Refuse("R-6.3", "%s is routed", u.Name).Try("It must rally first.")
	case !target.IsCombatUnit():
		return core.Refuse(rule, "%s is no combat unit, and so no target", target.Name).Try("Name the unit that he is with.")
	}
	return nil
}

// expectedHits returns the mean loss that one unit's fire causes at a range, in hundredths of a man.
func (c *charts) expectedHits(u *army.Unit, distance int) int {
	hits := c.men(u) * c.ranges.Effect(u.Kind, distance) / 10
	if u.Is(army.Disrupted) {
		hits += hits * c.fire["disrupted"] / 100
	}
	if u.Formation == army.Dismounted {
		hits += hits * c.fire["dismounted"] / 100
	}
	return hits
}

// enfiladed reports whether any of some hexes lies on a deployed unit's flank or rear.
func enfiladed(g *turn.Game, u *army.Unit, from []field.Cell) bool {
	return u.Formation.Deployed() && !u.Is(army.Routed) && slices.ContainsFunc(from, func(c field.Cell) bool { return !tactics.Ahead(g, u, c) })
}

// fireMods lists the percentages that a target's terrain and state add to fire from some hexes.
func (b battle) fireMods(target *army.Unit, at field.Cell, from []field.Cell) core.Mods {
	var mods core.Mods
	cover := b.sys.terrain.Shelter(b.game.Field, at, from, terrain.AgainstFire)
	mods.Add(10*cover.Fire, cover.Name)
	switch {
	case target.Formation.Marching():
		mods.Add(b.sys.fire["marching"], string(target.Formation))
	case target.Formation == army.Unlimbered:
		mods.Add(b.sys.fire["guns"], "guns")
	case target.Formation == army.Dismounted && b.game.Mover == target.Side: // open order is no help against defensive fire (H-IV.B.4)
	case b.game.House.Skirmisher(b.game, target):
		mods.Add(b.sys.fire["skirmishers"], "skirmishers")
	}
	if at == target.At && enfiladed(b.game, target, from) {
		mods.Add(b.sys.fire["enfilade"], "enfilade")
	}
	return mods
}

// volley is one shot by any number of units at one target.
type volley struct {
	tactics.Volley
}

func (v volley) Run(g *turn.Game) {
	b, target := battleOf(g), g.Unit(v.Target)
	firers := slices.DeleteFunc(g.ByIDs(v.Firers), func(u *army.Unit) bool { return !b.canFireAt(u, target) })
	if len(firers) == 0 || g.EventsDiscarded() {
		return
	}
	from, hits := army.Cells(firers), 0
	for _, u := range firers {
		hits += b.sys.expectedHits(u, g.Field.Distance(u.At, target.At))
	}
	mods, event := b.fireMods(target, target.At, from), volleyEvent(g, firers, target)
	expected := withPercents(hits, mods)
	event.Mods, event.Working = mods, fmt.Sprintf("%d.%d hits%s", hits/100, hits/10%10, percentsText(mods))
	if g.InDryRun() {
		event.Text += fmt.Sprintf(": from %d to %d men hit.", b.sys.rolledLoss(expected, 1), b.sys.rolledLoss(expected, 10))
		g.Emit(event)
		return
	}
	roll := g.Roll(10)
	men := b.sys.rolledLoss(expected, roll)
	loss, dice := b.strengthLost(target, men)
	event.Dice, event.Loss = append([]int{roll}, dice...), loss
	event.Working += fmt.Sprintf(", roll %d for %d%%: %d", roll, b.sys.luck[roll-1], men)
	if dice != nil {
		event.Working += fmt.Sprintf(" of the crews, rounded by a roll of %d in %d", dice[0], b.sys.gunMen)
	}
	if loss == 0 {
		event.Text += ", to no effect."
	} else {
		event.Text += ", who loses " + lossText(target, loss) + "."
	}
	g.Emit(event)
	shaken := 100*loss >= b.sys.morale["check"]*target.Strength
	if riskLeaders(g, target.Side, target.At, roll); loss > 0 && takeLoss(g, target, loss) && shaken {
		g.Push(morale{Unit: target.ID, From: from, Defensive: g.Mover == target.Side})
	}
}

func volleyEvent(g *turn.Game, firers []*army.Unit, target *army.Unit) core.Event {
	if g.Mover == target.Side {
		return g.AttackEvent(core.EventFire, "R-5.2", firers, "fires in defence at", "fire in defence at", target)
	}
	return g.AttackEvent(core.EventFire, "R-5.3", firers, "fires at", "fire at", target)
}
