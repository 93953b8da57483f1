package regimental

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/terrain"
	"adjutant/rules/internal/turn"
)

// The reasons why a step is forbidden.
var (
	barEnemy      = turn.Bar{Rule: "R-3.3", Why: "cannot enter a hex that the enemy holds", Hint: "Move next to it, and fire or melee."}
	barUnlimbered = turn.Bar{Rule: "R-3.6", Why: "is unlimbered, and cannot move", Hint: `Begin its order with "limber".`}
	barUnarmed    = turn.Bar{Rule: "R-3.7", Why: "cannot fight as it is, and so cannot move next to the enemy except to join a friend"}
)

// fullAllowance is the movement of a piece in good order.
func (s *system) fullAllowance(u *army.Unit) int {
	if terrain.ModeOf(u) == terrain.Horse || u.Kind == army.Artillery && u.Has("horse") {
		return s.horse
	}
	return s.foot
}

// Mobility implements turn.System.
func (s *system) Mobility(g *turn.Game, u *army.Unit) turn.Mobility {
	mode, enemy, allowance := terrain.ModeOf(u), u.Side.Enemy(), s.fullAllowance(u)
	if u.Is(army.Disrupted | army.Routed) {
		allowance = allowance * s.disorder / 100
	}
	fixed, unarmed := u.Formation == army.Unlimbered, !u.Troops() || u.Is(army.Routed)
	return turn.Mobility{
		Allowance: allowance, Per: mp, Rates: s.terrain.Rates[mode],
		Terrain: func(from field.Cell, l field.Link) int { return s.terrain.Cost(g.Field, mode, from, l) },
		Enemy: func(_ field.Cell, l field.Link) (int, bool, *turn.Bar) {
			switch {
			case fixed:
				return 0, false, &barUnlimbered
			case g.Holds(enemy, l.To):
				return 0, false, &barEnemy
			case unarmed && g.Beside(enemy, l.To) && g.Holder(l.To) == nil:
				return 0, false, &barUnarmed
			}
			return 0, tactics.Zone(g, enemy, l.To) != nil, nil
		},
	}
}
