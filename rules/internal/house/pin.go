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
			if was := g.Unit(u.ID); s.engaged(g, was) && pinnable(g, was) {
				return min(allowance, s.Allowance(g, u)/2) // H-VI.A.1
			}
			return allowance
		},
		UnitHooks: turn.UnitHooks{AdjustMobility: func(g *turn.Game, u *army.Unit, m *turn.Mobility) {
			if was := g.Unit(u.ID); u.At == was.At && s.engaged(g, was) && reformedUnderPin(g, was, u) {
				m.Add(func(field.Cell, field.Link) (int, *turn.Prohibition) { return 0, &barPinned })
			}
		}},
	}
}

// engaged reports whether a unit has yet to leave a hex where an enemy can pin it, and no friend covers it (H-VI.A.3).
func (s Scale) engaged(g *turn.Game, u *army.Unit) bool {
	if u.At != u.Began || g.TopUnit(u.At) != u {
		return false
	}
	for v := range g.Around(u.Side.Enemy(), u.At) {
		if g.System.Controls(g, v, u.At) && s.canPin(g, v) {
			return true
		}
	}
	return false
}

// pinnable applies H-VI.A.4a.
func pinnable(g *turn.Game, u *army.Unit) bool {
	return (u.Formation == army.Column || u.Formation.Deployed()) && !u.Is(army.Routed) && !g.House.Skirmisher(g, u)
}

// reformedUnderPin reports whether a unit has changed from or to a formation that can be pinned (H-VI.A.2).
func reformedUnderPin(g *turn.Game, was, now *army.Unit) bool {
	before, after := pinnable(g, was), pinnable(g, now)
	return before != after || before && was.Formation != now.Formation
}
