package brigade

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// checkLeaders makes each leader with a unit check, once for a shot (B-13.1a).
func (b battle) checkLeaders(u *army.Unit) {
	leaders := b.LeadersIn(u.Side, u.At)
	if len(leaders) > 0 {
		b.Push(turn.Displace{Side: u.Side})
	}
	for _, leader := range slices.Backward(leaders) {
		if b.markers().Checked == u.ID { // the shot's retreat has since destroyed his unit
			leader.Marks |= army.Overrun
		} else {
			b.Push(leaderCheck{leader.ID})
		}
	}
}

// shotOver follows all the results of a shot that endangered a leader.
type shotOver struct{}

func (shotOver) Run(g *turn.Game) { on(g).markers().Checked = army.Nobody }

// leaderCheck is the roll for a leader's life (B-13.1b).
type leaderCheck struct {
	Leader army.ID `json:"leader"`
}

func (c leaderCheck) Run(g *turn.Game) {
	leader := g.Unit(c.Leader)
	if !leader.Active() {
		return
	}
	roll := g.Roll(10)
	event := core.Event{
		Kind: core.EventLeader, Rule: "B-13.1b", Side: leader.Side, Units: []string{leader.Name}, To: g.Field.Name(leader.At),
		Dice: []int{roll}, Working: fmt.Sprintf("falls on 7 or more, roll %d", roll), Text: leader.Name + " is unhurt.",
	}
	if roll >= 7 {
		leader.Marks |= army.Repl
		on(g).markers().LeadersLost[leader.Side.Index()]++
		event.Text, event.Loss = leader.Name+" falls, and a replacement takes over his command.", 1
	}
	g.Tell(event)
	leader.Marks.Set(army.Overrun, !g.Holds(leader.Side, leader.At))
}
