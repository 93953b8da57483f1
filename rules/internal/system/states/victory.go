package states

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// Score implements turn.System (S-46).
func (s *system) Score(g *turn.Game, side core.Side) core.Mods {
	points := tactics.GroundPoints(g, side)
	points.Add(g.Casualties(side.Enemy(), (*army.Unit).IsCombatUnit), "enemy steps lost")
	return points
}
