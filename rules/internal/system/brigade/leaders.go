package brigade

import (
	"iter"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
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

// checkLeaders schedules a casualty check for each leader in a piece's hex. A leader checks only once for one shot (B-13.1a).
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

// aimed passes on a phase's orders, and gives each shot at the hex of a lone leader that leader as its target (B-13.1a).
// It refuses a shot that names a leader, since the player may well mean his troops.
func (b battle) aimed(orders iter.Seq2[*army.Unit, []order.Step]) iter.Seq2[*army.Unit, []order.Step] {
	g := b.game
	return func(yield func(*army.Unit, []order.Step) bool) {
		for u, steps := range orders {
			var kept []order.Step
			for _, s := range steps {
				if s.Verb == "fire" && len(s.Units) > 0 {
					if target := g.Unit(s.Units[0]); target.Side != u.Side && target.Active() && !target.IsCombatUnit() {
						g.Skip(u, s, b.noTarget(u, target))
						continue
					}
				} else if s.Verb == "fire" {
					if leaders := tactics.LeadersIn(g, u.Side.Enemy(), s.Cells[0]); len(leaders) > 0 && exposed(g, leaders[0]) {
						s.Units, s.Cells, s.Place = []army.ID{leaders[0].ID}, nil, ""
					}
				}
				kept = append(kept, s)
			}
			if !yield(u, kept) {
				return
			}
		}
	}
}

// noTarget refuses an attack that names a leader.
func (b battle) noTarget(u, leader *army.Unit) *core.Refusal {
	why := core.Refuse("B-13.1a", "%s is no combat unit, and so no target", leader.Name)
	if b.canFireAt(u, leader) {
		return why.Try(`To put him at risk, fire at his hex: "%s fire %s".`, u.Name, b.game.Field.Name(leader.At))
	}
	return why.Try("%s", b.otherTargets(u))
}

// fireAtLoneLeader resolves a shot at a hex that holds only leaders. It needs no roll on the chart: each of them checks (B-13.1a).
func fireAtLoneLeader(g *turn.Game, shot core.Event, leader *army.Unit) {
	shot.Rule, shot.Text = "B-13.1a", shot.Text+", who is alone and must check for a casualty."
	if g.Emit(shot); !g.InDryRun() {
		markersOf(g).FiredOn = append(markersOf(g).FiredOn, leader.At)
		checkLeaders(g, leader)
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
