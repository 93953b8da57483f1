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
func (b battle) asksAlways(side core.Side) bool {
	return b.game.Standing(side, army.Nobody, "activation") == "ask"
}

// usePause reports whether a side's sheet asks for a pause, which serves once.
func (b battle) usePause(side core.Side, after string) bool {
	sheet := b.game.Sheet(side)
	asked := slices.Contains(sheet.Pauses, after)
	sheet.Pauses = slices.DeleteFunc(slices.Clone(sheet.Pauses), func(p string) bool { return p == after })
	return asked
}

// pushAttacks schedules the active formation's charges or bombardments, and a pause after them if one is wanted.
func (b battle) pushAttacks(side core.Side, after string, attacks []turn.Step) {
	if attacks != nil && !b.game.InDryRun() && (b.usePause(side, after) || b.asksAlways(side)) {
		leader := b.game.Unit(b.tracksOf().Active)
		attacks = append(attacks, pause{side, "You paused after " + after + ", in the activation of " + leader.Name + "'s formation."})
	}
	b.game.Push(attacks...)
}

// pause is where a player sees the dice so far, and writes again.
type pause struct {
	Side core.Side `json:"side"`
	Note string    `json:"note"`
}

func (i pause) Run(g *turn.Game) {
	if g.AskRest(i.Side, i.Note) {
		battleOf(g).checkActivateLines()
		battleOf(g).tracksOf().HasNews[i.Side.Index()] = false
	}
}
