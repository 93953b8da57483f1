package brigade

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// leaderWith returns a leader in a unit's hex in whose command it is, or nil (B-2.4a, B-2.4c).
func leaderWith(g *turn.Game, u *army.Unit) *army.Unit {
	for leader := range g.In(u.At) {
		if leader.Side == u.Side && (leader.Rank == army.Commander || g.Serves(u, leader.ID)) {
			return leader
		}
	}
	return nil
}

// checkLeaders makes each leader with a unit check, once for a shot (B-13.1a).
func checkLeaders(g *turn.Game, u *army.Unit) {
	leaders := tactics.LeadersIn(g, u.Side, u.At)
	if len(leaders) > 0 {
		g.Push(tactics.Displace{Side: u.Side})
	}
	for _, leader := range slices.Backward(leaders) {
		if markersOf(g).Checked == u.ID { // the shot's retreat has since destroyed his unit
			leader.Marks |= army.Overrun
		} else {
			g.Push(leaderCheck{leader.ID})
		}
	}
}

// shotOver follows all the results of a shot that endangered a leader.
type shotOver struct{}

func (shotOver) Run(g *turn.Game) { markersOf(g).Checked = army.Nobody }

// leaderCheck is the roll for a leader's life (B-13.1b).
type leaderCheck struct {
	Leader army.ID `json:"leader"`
}

func (c leaderCheck) Run(g *turn.Game) {
	leader := g.Unit(c.Leader)
	if !leader.Active() {
		return
	}
	if tactics.RiskLeader(g, leader, "B-13.1b", 7) {
		markersOf(g).LeadersLost[leader.Side.Index()]++
	}
	leader.Marks.Set(army.Overrun, !g.Holds(leader.Side, leader.At))
}
