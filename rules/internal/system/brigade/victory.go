package brigade

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// takesObjectives reports whether a unit of the moving side can control an objective (B-17.1).
func takesObjectives(u *army.Unit) bool { return onFoot(u) && !u.Is(army.OutOfCommand) }

// occupies is takesObjectives for a unit of either side. The side that is not moving has no command marks, so its unit traces
// command from where it stands.
func (b battle) occupies(u *army.Unit) bool {
	return takesObjectives(u) && (u.Side == b.game.Mover || b.inCommand(u, nil))
}

// Score implements turn.System (B-17.2 to B-17.5).
func (s *system) Score(g *turn.Game, side core.Side) core.Mods {
	points := tactics.GroundPoints(g, side)
	points.Add(g.Casualties(side.Enemy(), func(u *army.Unit) bool { return u.Kind <= army.Artillery }), "enemy casualties")
	points.Add(markersOf(g).LeadersLost[side.Enemy().Index()], "enemy leaders fallen")
	return points
}
