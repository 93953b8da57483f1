package house

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

var barPinned = turn.Prohibition{Rule: "H-VI.A.2", Why: "has changed formation in an enemy zone of control, and cannot move", Hint: "Move first, or leave next turn."}

// Pin returns the option pin. A unit that starts in a formed enemy's zone of control is slow to leave it.
func Pin(s Scale) *turn.Option {
	return &turn.Option{
		Name: "pin", Rulebook: rulebook,
		Help: "A unit that starts in the zone of control of a formed enemy has half its movement, and cannot both change formation and leave.",
		Allowance: func(g *turn.Game, u *army.Unit, allowance int) int {
			if s.pinned(g, g.Unit(u.ID)) {
				return min(allowance, s.Allowance(g, u)/2) // H-VI.A.1
			}
			return allowance
		},
		UnitHooks: turn.UnitHooks{AdjustMobility: func(g *turn.Game, u *army.Unit, m *turn.Mobility) {
			if was := g.Unit(u.ID); u.Formation != was.Formation && s.pinned(g, was) {
				m.Add(func(field.Cell, field.Link) (int, *turn.Prohibition) { return 0, &barPinned })
			}
		}},
	}
}

// pinned applies H-VI.A.3 and H-VI.A.4a to a unit that has yet to leave its hex.
func (s Scale) pinned(g *turn.Game, u *army.Unit) bool {
	enemy := u.Side.Enemy()
	if !u.Active() || u.At != u.Began || !g.HasAdjacent(enemy, u.At) || g.TopUnit(u.At) != u {
		return false
	}
	if u.Formation != army.Column && !u.Formation.Deployed() || u.Is(army.Routed) || g.House.Skirmisher(g, u) {
		return false
	}
	for v := range g.Around(enemy, u.At) {
		if g.System.Controls(g, v, u.At) && s.canPin(g, v) {
			return true
		}
	}
	return false
}
