package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
)

// Pause is the step at which a player who asked for it sees the dice so far and sends the rest of his turn.
type Pause struct {
	Side  core.Side `json:"side"`
	After string    `json:"after"` // the phase, as "pause after" names it
	Kind  string    `json:"kind"`  // the standing order that can make every turn pause here
}

// PauseDecision makes the standing order that a Pause names as its Kind. The phase that it follows is given in after.
func PauseDecision(name, after string) Decision {
	return Decision{Name: name, Values: []string{"auto", "ask"}, SideOnly: true, Help: "With ask, every turn pauses after " + after + "."}
}

// MayPause reports whether the phase of a pause has yet to end in this turn.
func MayPause(g *Game, phase string) bool {
	_, paused := g.Stack[len(g.Stack)-1].(Pause)
	return !paused || slices.ContainsFunc(g.Stack[:len(g.Stack)-1], func(s Step) bool { pause, is := s.(Pause); return is && pause.After == phase })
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

// AskRest asks a side for the rest of its turn, and reports whether the sheet has come. The prompt opens
// with the sentence why. Once the sheet has come, AskRest runs the SheetStart hooks, which may push steps.
func (g *Game) AskRest(side core.Side, why string) bool {
	notes := []string{why + ` Send the rest of your turn, or "pass" to go on.`}
	for _, o := range g.Sheet(side).Orders {
		if !o.Staff {
			notes = append(notes, "Still to run, unless you replace it: "+g.Grammar.Format(o))
		}
	}
	received := g.AskOrders("The rest of your turn", notes, side)
	if received {
		g.House.SheetStart(g, side)
	}
	return received
}
