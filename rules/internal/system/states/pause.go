package states

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// What may follow "pause after".
const (
	afterActivation = "activation"
	afterCharge     = "charge"
	afterArtillery  = "artillery"
)

// asksAlways reports whether a side wants every choice that it would have at the table (S-8, S-12).
func asksAlways(g *turn.Game, side core.Side) bool {
	return g.Standing(side, army.Nobody, "activation") == "ask"
}

// usePause reports whether a side's sheet asks for a pause, which serves once.
func usePause(g *turn.Game, side core.Side, after string) bool {
	sheet := g.Sheet(side)
	asked := slices.Contains(sheet.Pauses, after)
	sheet.Pauses = slices.DeleteFunc(slices.Clone(sheet.Pauses), func(p string) bool { return p == after })
	return asked
}

// pushAttacks schedules the active formation's charges or bombardments, and a pause after them if one is wanted.
func pushAttacks(g *turn.Game, side core.Side, after string, attacks []turn.Step) {
	if attacks != nil && !g.InDryRun() && (usePause(g, side, after) || asksAlways(g, side)) {
		leader := g.Unit(tracksOf(g).Active)
		attacks = append(attacks, pause{side, "You paused after " + after + ", in the activation of " + leader.Name + "'s formation."})
	}
	g.Push(attacks...)
}

// pause is where a player sees the dice so far, and writes again.
type pause struct {
	Side core.Side `json:"side"`
	Note string    `json:"note"`
}

func (i pause) Run(g *turn.Game) {
	if g.AskRest(i.Side, i.Note) {
		checkActivateLines(g)
		tracksOf(g).HasNews[i.Side.Index()] = false
	}
}
