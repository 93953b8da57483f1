package turn_test

import (
	"testing"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

func TestPushedStepsRunNextInTheOrderGiven(t *testing.T) {
	_, events := start(t, note{"a"}, call(func(g *turn.Game) { g.Push(note{"b"}, note{"c"}) }), note{"d"})
	wantNotes(t, events, "a", "b", "c", "d")
}

func TestEndDropsTheStepsThatAreLeft(t *testing.T) {
	g, events := start(t, note{"a"}, call(func(g *turn.Game) { g.End(core.Outcome{Winner: core.Union}) }), note{"b"})
	wantNotes(t, events, "a")
	if g.Outcome == nil || g.Outcome.Winner != core.Union || len(ofKind(core.EventEnd, events)) != 1 {
		t.Errorf("outcome %v, events %v", g.Outcome, events)
	}
}

func TestAStepThatAsksRunsAgainWithTheAnswer(t *testing.T) {
	runs := 0
	g, events := start(t, call(func(g *turn.Game) { runs++; choose{Units: []string{"Gamble"}}.Run(g) }), note{"after"})
	wantNotes(t, events)
	wantWaiting(t, g, core.Union)
	wantNotes(t, send(t, g, core.Union, nil, "Gamble retreat"), "Gamble retreat", "after")
	if runs != 2 {
		t.Errorf("the step ran %d times, want 2", runs)
	}
}

func TestAStepThatActsBeforeItAsksPanics(t *testing.T) {
	for name, c := range map[string]struct {
		act    call
		panics bool
	}{
		"nothing": {func(*turn.Game) {}, false},
		"roll":    {func(g *turn.Game) { g.Roll(6) }, true},
		"emit":    {note{"early"}.Run, true},
		"push":    {func(g *turn.Game) { g.Push(note{"early"}) }, true},
	} {
		t.Run(name, func(t *testing.T) {
			r := toyRules(t, call(func(g *turn.Game) { c.act(g); g.AskOrders("Your orders", nil, core.Union) }))
			defer func() {
				if p := recover(); (p != nil) != c.panics {
					t.Errorf("recovered %v, want a panic: %v", p, c.panics)
				}
			}()
			if _, _, err := r.Start(nil, &dice{1}); err != nil {
				t.Fatal(err)
			}
		})
	}
}

func TestAWithdrawnPromptIsIssuedAgainUnderANewID(t *testing.T) {
	g, _ := start(t, choose{Units: []string{"Gamble"}})
	old := g.Waiting()[0].ID
	g.WithdrawPrompts()
	g.Play(&dice{})
	wantWaiting(t, g, core.Union)
	if id := g.Waiting()[0].ID; id <= old {
		t.Errorf("the prompt's ID went from %d to %d", old, id)
	}
}
