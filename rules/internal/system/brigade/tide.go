package brigade

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// holdsTide reports whether a side has today's reroll left (B-15.0b).
func (b battle) holdsTide(side core.Side) bool {
	return b.sys.tide[side.Index()] && markersOf(b.game).TideUsed[side.Index()] != b.game.Now().Time.YearDay()
}

// offerReroll lets the moving side spend its Tide of Battle on a unit's roll, if a reroll could help (B-15.0a). It returns
// the dice rolled, of which the last counts, or false if the step must wait for an answer.
func (b battle) offerReroll(u *army.Unit, roll int, couldHelp, advised bool, what func() string) ([]int, bool) {
	g := b.game
	if !couldHelp || u.Side != g.Mover || !b.holdsTide(u.Side) {
		return []int{roll}, true
	}
	q := turn.Question{
		Side: u.Side, Kind: "tide", Unit: u.ID, Rule: "B-15.0a", Routine: true,
		Choices: []turn.Choice{{Verb: "keep", When: "never"}, {Verb: "reroll"}},
		Text: func() string {
			return fmt.Sprintf("%s, with a roll of %d. You may spend today's Tide of Battle to roll again; the new roll stands.", what(), roll)
		},
	}
	if advised {
		q.Best = 1
	}
	answers, ok := g.Ask(q)
	if !ok || answers[0].Verb == "keep" {
		return []int{roll}, ok
	}
	markersOf(g).TideUsed[u.Side.Index()] = g.Now().Time.YearDay()
	g.EmitOf(core.EventNote, "B-15.0a", u, fmt.Sprintf("The Tide of Battle is spent on %s's roll of %d.", u.Name, roll))
	return []int{roll, g.Roll(10)}, true
}
