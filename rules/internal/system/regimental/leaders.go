package regimental

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// leaderWith returns a leader in a unit's hex who can lead it, or nil (R-8.1, H-I.D.6).
func leaderWith(g *turn.Game, u *army.Unit) *army.Unit {
	for leader := range g.In(u.At) {
		if leader.Kind == army.Leader && leader.Side == u.Side && (leader.Rank == army.Commander || g.ServesUnder(u, leader.ID) || u.Has("independent")) {
			return leader
		}
	}
	return nil
}

// riskLeaders rolls for each of a side's leaders in a hex, if the roll against that hex was a 10.
func riskLeaders(g *turn.Game, side core.Side, at field.Cell, roll int) {
	for _, leader := range tactics.LeadersIn(g, side, at) {
		if roll == 10 && leader.Kind == army.Leader {
			tactics.RiskLeader(g, leader, "R-8.3", 8)
		}
	}
}
