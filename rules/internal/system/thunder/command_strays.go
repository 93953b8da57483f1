package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// This file keeps a sheet from spending on something else the movement that a piece owes to getting back into radius (C-10.5a.3).

// ofStrayDivision reports whether a brigade is in its leader's radius, and he is out of his own.
func (r *limitRules) ofStrayDivision(u *army.Unit) bool {
	return r.units.isBrigade(u) && !u.Is(army.OutOfCommand) && r.game.Unit(u.Under).Is(army.OutOfCommand) && len(r.radius.requiredSuperiors(u)) > 0
}

// corpsLimit is the ground on which a brigade could be commanded by its leader, if he stood in his own radius.
func (r *limitRules) corpsLimit(u *army.Unit) *radiusLimit {
	l := r.newLimit(r.game.Unit(u.Under))
	for i, post := range l.centres {
		l.within[i] = r.radius.hexesWithin(post, corpsRadius+divisionRadius)
	}
	return l
}

// astray reports whether a piece that began the phase out of radius would still be so in a hex, by the ground alone.
func (r *limitRules) astray(u *army.Unit, c field.Cell) bool {
	if u.Side != r.game.Mover || !u.Active() || r.units.isExtension(u) || !u.Is(army.OutOfCommand) && !r.ofStrayDivision(u) {
		return false
	}
	switch l := r.limitOf(u); {
	case l.mayBeFreed:
		return false
	case l.corps != nil:
		return !l.corps.covers(c)
	default:
		return !l.covers(c) && !r.leaderMayCome(l, u, c)
	}
}

// mayChangeFormation refuses a stray the change of formation that does not help it on its way. The unit may be a copy.
func mayChangeFormation(g *turn.Game, u *army.Unit, to army.Formation) *core.Refusal {
	if to.Marching() || !on(g).limits.astray(g.Unit(u.ID), u.At) {
		return nil
	}
	return core.Refuse("C-10.5a.3", "%s must spend all its movement on getting back into radius", u.Name).Try("Deploy once it is there, or give it a goal.")
}

// checkDetour refuses a longer way than is needed to a stray, and to a leader who is due at his headquarters (C-10.0a).
func (r *limitRules) checkDetour(m *turn.Move) *core.Refusal {
	u, rule := r.game.Unit(m.ID), "C-10.5a.3"
	if hq := r.orders.summons(u); hq != nil && !slices.Contains(m.Path, hq.At) {
		rule = "C-10.0a"
	} else if !r.astray(u, m.At) {
		return nil
	}
	shorter := func(stop field.Stop) bool { return stop.Cell == m.At && stop.Cost < m.Spent-m.Leg.Spent }
	if !slices.ContainsFunc(tactics.Reach(r.game, &m.Leg, 0), shorter) {
		return nil
	}
	return core.Refuse(rule, "%s has no movement to spare for a detour", u.Name).Try("Name only the hex where the move ends.")
}
