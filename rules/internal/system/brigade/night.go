package brigade

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

func isNight(g *turn.Game) bool { return g.Now().Is("night") }

// engagedAtNight returns the units of both sides that stand in an enemy zone of control, or nil by day.
func engagedAtNight(g *turn.Game) []army.ID {
	if !isNight(g) {
		return nil
	}
	engaged := []army.ID{}
	for _, side := range core.Sides() {
		for u := range g.CombatUnits(side) {
			if tactics.Zone(g, side.Enemy(), u.At) != nil {
				engaged = append(engaged, u.ID)
			}
		}
	}
	return engaged
}

// silencedByNight reports whether it is night, and a unit did not begin the turn in an enemy zone of control (B-16.0c).
func silencedByNight(g *turn.Game, u *army.Unit) bool {
	engaged := markersOf(g).Engaged
	return engaged != nil && !slices.Contains(engaged, u.ID)
}

// maxRange returns a unit's longest range in this turn (B-16.0a, B-16.0c).
func (b battle) maxRange(u *army.Unit) int {
	if now := b.game.Now(); len(now.Tags) > 0 && (now.Is("night") || now.Is("twilight") && u.Kind == army.Artillery) {
		return 1
	}
	return b.sys.ranges.Longest(u.Kind)
}

// recoverStragglers rolls for each of a side's units that has losses to regain strength (B-16.1a, B-16.1b).
func recoverStragglers(g *turn.Game, side core.Side) {
	for u := range g.CombatUnits(side) {
		if !u.IsTroops() || u.Strength >= u.Start {
			continue
		}
		roll, back := g.Roll(10), 0
		if roll == 10 {
			back = 2
		} else if roll >= 6 {
			back = 1
		}
		back = min(back, u.Start-u.Strength)
		u.Strength += back
		event := g.EventOf(core.EventRally, "B-16.1a", u, fmt.Sprintf("%s regains %d SP of stragglers.", u.Name, back))
		if back == 0 {
			event.Text = u.Name + " regains no stragglers."
		}
		event.Dice, event.Working = []int{roll}, fmt.Sprintf("1 SP on 6-9, 2 on 10, roll %d", roll)
		g.Emit(event)
	}
}
