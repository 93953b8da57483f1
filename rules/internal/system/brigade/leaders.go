package brigade

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// leaderWith returns a leader who is in a unit's hex and has the unit in his command, or nil (B-2.4a, B-2.4c).
func leaderWith(g *turn.Game, u *army.Unit) *army.Unit {
	for leader := range g.In(u.At) {
		if leader.Side == u.Side && (leader.Rank == army.Commander || g.ServesUnder(u, leader.ID)) {
			return leader
		}
	}
	return nil
}

// placeWithLeaders puts a unit, and the leaders who stand with it, in another hex.
func placeWithLeaders(g *turn.Game, u *army.Unit, to field.Cell) {
	leaders := tactics.LeadersIn(g, u.Side, u.At)
	g.Place(u, to)
	for _, leader := range leaders {
		g.Place(leader, to)
	}
}

// checkLeaders schedules a casualty check for each leader in a unit's hex. A leader checks only once for one shot (B-13.1a).
func checkLeaders(g *turn.Game, u *army.Unit) {
	leaders := tactics.LeadersIn(g, u.Side, u.At)
	if len(leaders) > 0 {
		g.Push(tactics.Displace{Side: u.Side})
	}
	for _, leader := range slices.Backward(leaders) {
		if markersOf(g).Checked == u.ID { // he has rolled for this shot, and his unit was then destroyed in its retreat
			leader.Marks |= army.Overrun
		} else {
			g.Push(leaderCheck{leader.ID})
		}
	}
}

// shotOver clears markers.Checked after all the results of a shot that put a leader at risk.
type shotOver struct{}

func (shotOver) Run(g *turn.Game) { markersOf(g).Checked = army.Nobody }

// leaderCheck rolls to see whether a leader becomes a casualty (B-13.1b).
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
