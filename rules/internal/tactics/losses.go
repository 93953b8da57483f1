package tactics

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// Weaken takes strength from a unit, and reports whether it has any left. If not, the caller
// must Destroy it. If the loss shatters the unit, an event says so and cites rule.
func Weaken(g *turn.Game, u *army.Unit, loss int, rule string) bool {
	intact := !g.System.Broken(g, u)
	if u.Strength = max(0, u.Strength-loss); u.Strength > 0 && intact && g.System.Broken(g, u) {
		g.EmitOf(core.EventLoss, rule, u, u.Name+" is shattered.")
	}
	return u.Strength > 0
}

// Destroy emits the loss of a unit with all its remaining strength, and takes it off the map.
func Destroy(g *turn.Game, u *army.Unit, rule, text string) {
	event := g.EventOf(core.EventEliminated, rule, u, text)
	event.Loss = u.Strength
	g.Emit(event)
	g.Remove(u, army.Eliminated)
	u.Strength, u.Marks = 0, 0
}

// RiskLeader rolls a ten-sided die for a leader, and reports whether he is a casualty, which
// he is on a roll of falls or more. A replacement then takes his place.
func RiskLeader(g *turn.Game, leader *army.Unit, rule string, falls int) bool {
	roll := g.Roll(10)
	event := g.EventOf(core.EventLeader, rule, leader, leader.Name+" is unhurt.")
	event.Dice, event.Working = []int{roll}, fmt.Sprintf("falls on %d or more, roll %d", falls, roll)
	if roll >= falls {
		leader.Marks |= army.Repl
		event.Text, event.Loss = leader.Name+" falls, and a replacement takes over his command.", 1
	}
	event.Routine = roll < falls
	g.Emit(event)
	return roll >= falls
}
