package regimental

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// defensiveFire is the fire of the side that is not moving.
type defensiveFire turn.Phase

func (d defensiveFire) Run(g *turn.Game) {
	if g.InDryRun() {
		return
	}
	b := battleOf(g)
	volleys := tactics.DefensiveFire(g, d.Side.Enemy(), "R-5.2", b.targets, func(u, target *army.Unit) int { return b.shotValue(u, u.At, target, target.At) })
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

// maxRange is a unit's longest range.
func (s *system) maxRange(_ *turn.Game, u *army.Unit) int {
	if u.Kind > army.Artillery {
		return 0
	}
	return s.ranges.Longest(u.Kind)
}

// hasClearShot reports whether a unit's fire from a hex would get to another, if it faced that way.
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
	for enemy := range b.game.Fighting(u.Side.Enemy()) {
		if b.canFireAt(u, enemy) && b.game.House.MayFire(b.game, u, enemy) == nil {
			targets = append(targets, enemy)
		}
	}
	return targets
}

// mayFire says why the mover's unit cannot fire at a target, or returns nil.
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

// mayAttack holds what fire and melee both need.
func mayAttack(u, target *army.Unit, rule string) *core.Refusal {
	switch {
	case u.Kind > army.Artillery || !u.Active():
		return core.Refuse(rule, "%s cannot attack", u.Name).Try("Only infantry, cavalry and guns on the map can.")
	case u.Is(army.Routed):
		return core.Refuse("R-6.3", "%s is routed", u.Name).Try("It must rally first.")
	case !target.Fights():
		return core.Refuse(rule, "%s is no combat unit, and so no target", target.Name).Try("Name the unit that he is with.")
	}
	return nil
}
