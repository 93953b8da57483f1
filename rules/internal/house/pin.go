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
			if s.pinned(g, u) {
				return min(allowance, s.Allowance(g, u)/2) // H-VI.A.1
			}
			return allowance
		},
		TurnEnd: clearMarks(army.Pinned),
		UnitHooks: turn.UnitHooks{
			Marks: army.Pinned,
			Marched: func(g *turn.Game, u *army.Unit, _ field.Cell, _ []field.Cell) {
				u.Marks.Set(army.Pinned, s.pinned(g, u))
			},
			FormationChanged: func(g *turn.Game, u *army.Unit) {
				if was := g.Unit(u.ID); u.At == was.At && s.engaged(g, was) && (pinnable(g, was) || pinnable(g, u)) {
					u.Marks |= army.Pinned
				}
			},
			AdjustMobility: func(_ *turn.Game, u *army.Unit, m *turn.Mobility) {
				if u.Is(army.Pinned) && u.At == u.Began { // H-VI.A.2
					m.Add(func(field.Cell, field.Link) (int, *turn.Prohibition) { return 0, &barPinned })
				}
			},
		},
	}
}

// pinned reports whether a unit, which may be a copy, has only half its movement in this turn (H-VI.A.0).
func (s Scale) pinned(g *turn.Game, u *army.Unit) bool {
	was := g.Unit(u.ID)
	return was.Is(army.Pinned) || s.engaged(g, was) && pinnable(g, was)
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
