package house

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// loneLeaderGap is how far from the enemy a leader must stay when he is alone and ahead of his command (H-I.D.7).
const loneLeaderGap = 5

// LeaderStacking returns the option leader-stacking. A leader must stay with his own command, or behind it.
func LeaderStacking() *turn.Option {
	return &turn.Option{
		Name: "leader-stacking", Rulebook: rulebook,
		Help:       "A leader joins only his own command, and does not ride alone ahead of it near the enemy. Leaders move after the units.",
		MayEndMove: mayLeaderStack,
		UnitHooks: turn.UnitHooks{
			LeadersLast: true,
			MayRemain:   func(g *turn.Game, u *army.Unit) *core.Refusal { return mayLeaderStack(g, u, u.At) },
		},
	}
}

// mayLeaderStack applies H-I.D.1, H-I.D.2 and H-I.D.6.
func mayLeaderStack(g *turn.Game, leader *army.Unit, at field.Cell) *core.Refusal {
	switch {
	case leader.Kind != army.Leader:
		return nil
	case !g.Holds(leader.Side, at):
		return mayRideAlone(g, leader, at)
	case leader.Rank == army.Commander:
		return nil
	}
	for other := range g.In(at) {
		if g.ServesUnder(other, leader.ID) || other.Has("independent") && other.IsCombatUnit() {
			return nil
		}
	}
	if !hasCommand(g, leader) {
		return nil
	}
	return core.Refuse("H-I.D.1", "nobody in %s is of %s's command", g.Field.Name(at), leader.Name)
}

// hasCommand reports whether any of a leader's combat units is still in play, or yet to arrive.
func hasCommand(g *turn.Game, leader *army.Unit) bool {
	for u := range g.Of(leader.Side) {
		if u.IsCombatUnit() && (u.Orderable() || u.Status == army.Due) && g.ServesUnder(u, leader.ID) {
			return true
		}
	}
	return false
}

// mayRideAlone applies H-I.D.7.
func mayRideAlone(g *turn.Game, leader *army.Unit, at field.Cell) *core.Refusal {
	for enemy := range g.Active(leader.Side.Enemy()) {
		if g.Field.Distance(at, enemy.At) >= loneLeaderGap || behindCommand(g, leader, at, enemy) || !hasCommand(g, leader) {
			continue
		}
		if g.InDryRun() || g.Known(core.Viewer(leader.Side)).Unit(enemy.ID).Active() {
			return core.Refuse("H-I.D.7", "%s would be alone ahead of his command, and within %d hexes of %s", leader.Name, loneLeaderGap-1, enemy.Name)
		}
	}
	return nil
}

// behindCommand reports whether a leader in a hex is nearer to his own edge than all his units, or one of them screens him
// from an enemy. That unit is as near to the enemy as he is, and he has not ridden past them both.
func behindCommand(g *turn.Game, leader *army.Unit, at field.Cell, enemy *army.Unit) bool {
	home, gap := g.Home(leader.Side).Steps, g.Field.Distance(at, enemy.At)
	units, inFront := 0, 0
	for u := range g.CombatUnits(leader.Side) {
		if !g.ServesUnder(u, leader.ID) {
			continue
		}
		passed := home[at] > home[u.At] && g.Field.Distance(at, u.At) > gap
		if g.Field.Distance(u.At, enemy.At) <= gap && !passed {
			return true
		}
		if units++; home[u.At] > home[at] {
			inFront++
		}
	}
	return units > 0 && inFront == units
}
