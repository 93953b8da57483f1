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
		b.pushVolleys(d.Side.Enemy(), volleys)
	}
}

// offensiveFire is the fire of the side that has moved.
type offensiveFire turn.Phase

func (o offensiveFire) Run(g *turn.Game) {
	b := battleOf(g)
	b.pushVolleys(o.Side, tactics.DeclareFire(g, g.Orders(o.Side, turn.Firing, turn.Verbs("fire")), "R-5.3", b.mayFire, nil))
}

func (b battle) pushVolleys(side core.Side, volleys []tactics.Volley) {
	b.game.House.FireEnd(b.game, side)
	for _, v := range slices.Backward(volleys) {
		b.game.Push(volley{v})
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
	return b.game.Field.Distance(from, to) <= b.sys.maxRange(b.game, u) && b.sys.sees(b.game, from, to) && b.maskingFriend(u, from, to) == nil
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
	fighting, _ := u.Kind.Formations()
	if why := mayAttack(u, target, "R-5.1"); why != nil {
		return why
	}
	var why *core.Refusal
	switch distance, reach := b.game.Field.Distance(u.At, target.At), b.sys.maxRange(b.game, u); {
	case u.Formation != fighting:
		return core.Refuse("R-5.1", "%s cannot fire while%s", u.Name, u.Formation.Phrase()).Try(`Add "%s" to its move.`, fighting.Verb())
	case distance > reach:
		why = core.Refuse("R-5.1", "%s is %d hexes from %s, whose range is %d", target.Name, distance, u.Name, reach)
	case b.sys.obstacle(u.At, target.At) != field.Nowhere:
		why = core.Refuse("R-4.1", "%s cannot see %s past %s", u.Name, target.Name, b.game.Field.Name(b.sys.obstacle(u.At, target.At)))
	case !b.sys.sees(b.game, u.At, target.At):
		why = core.Refuse("R-4.3", "it is too dark for %s to see %s", u.Name, target.Name)
	case b.maskingFriend(u, u.At, target.At) != nil:
		why = core.Refuse("R-4.2", "%s is in the way of %s's fire", b.maskingFriend(u, u.At, target.At).Name, u.Name)
	case !tactics.Ahead(b.game, u, target.At):
		return refuseFacing(u, target, "R-5.1")
	default:
		return b.game.House.MayFire(b.game, u, target)
	}
	return why.Try("%s", tactics.OtherTargets(b.game, u, b.targets(u)))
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
