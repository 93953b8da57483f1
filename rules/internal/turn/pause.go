package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
)

// Pause is the step at which a player who asked for it sees the dice so far and sends the rest of his turn.
type Pause struct {
	Side  core.Side `json:"side"`
	After string    `json:"after"`
	Kind  string    `json:"kind"` // the standing order that always pauses here
}

// PauseDecision is the standing order that a Pause names as its Kind. After says what it follows.
func PauseDecision(name, after string) Decision {
	return Decision{Name: name, Values: []string{"auto", "ask"}, Whole: true, Help: "With ask, every turn pauses after " + after + "."}
}

// Run implements Step.
func (p Pause) Run(g *Game) {
	sheet := g.Sheet(p.Side)
	asked := slices.Contains(sheet.Pauses, p.After) || g.Standing(p.Side, army.Nobody, p.Kind) == "ask"
	if !asked && g.PendingFor(p.Side) == nil {
		return
	}
	g.AskRest(p.Side, "You paused after "+p.After+".")
}

// AskRest asks a side for the rest of its turn, and reports whether that is in.
// Why is a sentence. Once the sheet is in, this may push steps.
func (g *Game) AskRest(side core.Side, why string) bool {
	notes := []string{why + ` Send the rest of your turn, or "pass" to go on.`}
	for _, o := range g.Sheet(side).Orders {
		if !o.Staff {
			notes = append(notes, "Still to run, unless you replace it: "+g.Grammar.Format(o))
		}
	}
	in := g.AskOrders("The rest of your turn", notes, side)
	if in {
		g.House.SheetStart(g, side)
	}
	return in
}

func (g *Game) filePause(p *parsedSheet, words []string) *core.Refusal {
	phase := words[len(words)-1]
	if len(words) != 2 || words[0] != "after" || !slices.Contains(g.Pauses, phase) {
		return core.Refuse("", "that is no place to pause").Try(`Write "pause after" and %s.`, core.List(g.Pauses, "or"))
	}
	ahead := func(s Step) bool { pause, is := s.(Pause); return is && pause.After == phase }
	if _, paused := g.Stack[len(g.Stack)-1].(Pause); paused && !slices.ContainsFunc(g.Stack[:len(g.Stack)-1], ahead) {
		return core.Refuse("", "that phase is over").Try("Leave this line out.")
	}
	p.pauses = append(p.pauses, phase)
	return nil
}
