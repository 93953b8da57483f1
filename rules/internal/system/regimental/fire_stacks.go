package regimental

import (
	"slices"

	"adjutant/rules/internal/army"
)

// defensiveTargets returns the enemies that a unit may name for its defensive fire. All of that is declared at once, so they
// include a unit low in a stack if other defenders can fire at those above it (H-I.B.0).
func (b battle) defensiveTargets(u *army.Unit) []*army.Unit {
	targets := b.targets(u)
	for _, open := range targets {
		for _, mate := range b.game.Stackmates(open, open.At) {
			if !slices.Contains(targets, mate) && b.othersUncover(u.ID, mate.ID) {
				targets = append(targets, mate)
			}
		}
	}
	return targets
}

// othersUncover reports whether a unit could fire at a target once its friends had fired at the units above that one.
func (b battle) othersUncover(firer, target army.ID) bool {
	g := b.game.Clone()
	trial, u, low := battleOf(g), g.Unit(firer), g.Unit(target)
	friends := slices.DeleteFunc(slices.Collect(g.CombatUnits(u.Side)), func(v *army.Unit) bool { return v == u })
	for g.House.MayFire(g, u, low) != nil {
		var cover *army.Unit // the lowest that is open to fire
		for _, above := range g.Stackmates(low, low.At) {
			if g.House.MayFire(g, u, above) == nil {
				cover = above
			}
		}
		i := slices.IndexFunc(friends, func(v *army.Unit) bool { return slices.Contains(trial.targets(v), cover) })
		if i < 0 {
			return false
		}
		g.House.Attacked(g, friends[i], cover, false)
		friends = slices.Delete(friends, i, i+1)
	}
	return true
}

// defensiveWorth is the staff's value for a unit's defensive fire at a target. It does not count on other units' fire.
func (b battle) defensiveWorth(u, target *army.Unit) int {
	if b.game.House.MayFire(b.game, u, target) != nil {
		return -1
	}
	return b.shotValue(u, u.At, target, target.At)
}
