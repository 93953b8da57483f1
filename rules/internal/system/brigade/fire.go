package brigade

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// defensiveFire is the fire of the side that is not moving (B-10.2).
type defensiveFire turn.Phase

func (d defensiveFire) Run(g *turn.Game) {
	if g.InDryRun() {
		return
	}
	b := battleOf(g)
	volleys := tactics.DefensiveFire(g, d.Side.Enemy(), "B-10.2", b.defensiveTargets, func(u, target *army.Unit) int {
		if !target.IsCombatUnit() {
			return -1 // nobody fires at a lone leader by default
		}
		value := b.shotValue(u, u.At, target, target.At)
		if g.Field.Distance(u.At, target.At) == 1 {
			value += 1000 // an adjacent enemy is preferred to any other
		}
		return value
	})
	markersOf(g).FiredOn = nil
	for _, v := range slices.Backward(volleys) {
		g.Push(volley{Volley: v, Role: defensive})
	}
}

// offensiveFire is the fire of the moving side's infantry and dismounted cavalry (B-10.3).
type offensiveFire turn.Phase

func (o offensiveFire) Run(g *turn.Game) {
	b := battleOf(g)
	var firer *army.Unit
	wanted := func(u *army.Unit, s order.Step) bool { // a condition on an advance after melee is tested with the melee
		if s.Verb == "fire" {
			firer = u
		}
		return s.Verb == "fire" || s.Verb == "advance" && (s.If == nil || u == firer)
	}
	volleys := tactics.DeclareFire(g, b.aimed(g.Orders(o.Side, turn.Firing, wanted)), "B-10.12", b.mayFireInCombat, b.orderAdvance)
	markersOf(g).FiredOn = nil
	for _, v := range slices.Backward(volleys) {
		g.Push(volley{Volley: v, Role: offensive}, advance{Units: v.Firers, To: g.Unit(v.Target).At})
	}
}

// targets returns the enemies at which a unit can fire.
func (b battle) targets(u *army.Unit) []*army.Unit {
	if !u.CanFire() {
		return nil
	}
	var targets []*army.Unit
	reach := b.maxRange(u)
	for enemy := range b.game.CombatUnits(u.Side.Enemy()) {
		if b.game.Field.Distance(u.At, enemy.At) <= reach && b.canFireAt(u, enemy) {
			targets = append(targets, enemy)
		}
	}
	return targets
}

// defensiveTargets is targets and, for a unit whose owner is to be asked, the lone leaders that it can fire at (B-13.1a).
func (b battle) defensiveTargets(u *army.Unit) []*army.Unit {
	targets := b.targets(u)
	if b.game.Standing(u.Side, u.ID, "fire") == "ask" {
		for leader := range b.game.Leaders(u.Side.Enemy()) {
			if b.canFireAt(u, leader) {
				targets = append(targets, leader)
			}
		}
	}
	return targets
}

// exposed reports whether a piece can be shot at: it is a combat unit, or a leader with none in his hex (B-13.1a).
func exposed(g *turn.Game, target *army.Unit) bool {
	return target.Active() && (target.IsCombatUnit() || g.TopUnit(target.At) == nil)
}

// canFireAt reports whether a unit can fire at a target now (B-2.31c, B-9.4, B-10.1).
func (b battle) canFireAt(u, target *army.Unit) bool {
	return u.CanFire() && !silencedByNight(b.game, u) && exposed(b.game, target) && b.firepower(u, b.game.Field.Distance(u.At, target.At)) > 0 &&
		b.findObstruction(u, u.At, target.At).rule == "" && b.game.House.MayFire(b.game, u, target) == nil
}

// mayFire returns the reason why a unit of the moving side cannot fire at a target, or nil.
func (b battle) mayFire(u, target *army.Unit) *core.Refusal {
	g := b.game
	if why := b.mayAttack(u, "B-10.1"); why != nil {
		return why
	}
	if distance, reach := g.Field.Distance(u.At, target.At), b.maxRange(u); distance > reach {
		rule := "B-10.4a"
		switch {
		case isNight(g):
			rule = "B-16.0c"
		case u.Kind == army.Artillery && g.Now().Is("twilight"):
			rule = "B-16.0a"
		case u.Kind == army.Artillery:
			rule = "B-7.2"
		}
		return core.Refuse(rule, "%s is %d hexes from %s, whose range is %d", target.Name, distance, u.Name, reach).Try("%s", b.otherTargets(u))
	}
	if block := b.findObstruction(u, u.At, target.At); block.rule != "" {
		return core.Refuse(block.rule, "%s cannot see %s past %s in %s", u.Name, target.Name, block.what, g.Field.Name(block.at)).Try("%s", b.otherTargets(u))
	}
	return g.House.MayFire(g, u, target)
}

// mayFireInCombat is mayFire for the combat phase. It refuses a battery's order, which can arrive this late after
// a pause (B-7.1).
func (b battle) mayFireInCombat(u, target *army.Unit) *core.Refusal {
	if u.Kind == army.Artillery {
		return core.Refuse("B-7.1", "%s can fire only in the artillery phase, which is over", u.Name).Try("Leave it for your next turn.")
	}
	return b.mayFire(u, target)
}

// mayAttack checks the conditions that fire and melee have in common.
func (b battle) mayAttack(u *army.Unit, rule string) *core.Refusal {
	fighting, _ := u.Kind.Formations()
	switch {
	case fighting == "" || !u.Active():
		return core.Refuse(rule, "%s cannot attack", u.Name).Try("Only infantry, cavalry and guns on the map can.")
	case u.Is(army.Routed):
		return core.Refuse("B-10.3", "%s is routed", u.Name).Try("It must rally first.")
	case u.Formation == army.Limbered:
		return core.Refuse("B-2.31c", "%s is limbered, and guns fire before they move", u.Name).Try("Unlimber now, and fire next turn.")
	case u.Formation != fighting:
		return core.Refuse("B-9.4", "%s cannot attack while%s", u.Name, u.Formation.Phrase()).Try(`Add "%s" to its move.`, fighting.Verb())
	case u.Is(army.Building):
		return core.Refuse("B-6.1a", "%s is building breastworks", u.Name).Try("It can build or attack, but not both.")
	case silencedByNight(b.game, u):
		return core.Refuse("B-16.0c", "it is night, and %s did not begin the turn in an enemy zone of control", u.Name).Try("Wait for the morning.")
	}
	return nil
}

func (b battle) otherTargets(u *army.Unit) string {
	return tactics.OtherTargets(b.game, u, b.targets(u))
}

// firepower returns a unit's strength scaled for range: at least 1 (B-10.4a, B-10.14), or 0 if the target is out of range.
func (b battle) firepower(u *army.Unit, distance int) int {
	if distance > b.maxRange(u) {
		return 0
	}
	return max(1, u.Strength*b.sys.ranges.Effect(u.Kind, distance)/rangeParts)
}
