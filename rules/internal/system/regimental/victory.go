package regimental

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// takesObjectives reports whether a unit can take an objective.
func takesObjectives(u *army.Unit) bool { return u.IsTroops() && !u.Is(army.Routed|army.Scouting) }

// Score implements turn.System.
func (s *system) Score(g *turn.Game, side core.Side) core.Mods {
	points, fallen := tactics.GroundPoints(g, side), 0
	points.Add(g.Losses(side.Enemy())/s.points["men"], "enemy casualties")
	points.Add(s.points["gun"]*g.Casualties(side.Enemy(), func(u *army.Unit) bool { return u.Kind == army.Artillery }), "enemy guns")
	for leader := range g.Of(side.Enemy()) {
		if leader.Is(army.Repl) && !g.SetUp[leader.ID].Is(army.Repl) {
			fallen++
		}
	}
	points.Add(s.points["leader"]*fallen, "enemy leaders fallen")
	return points
}
