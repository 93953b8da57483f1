package turn_test

import (
	"slices"
	"testing"

	"adjutant/rules/internal/core"
)

var brigades = []string{"Gamble", "Devin", "Cutler"}

func TestNobodyIsAskedAQuestionWithOneAnswer(t *testing.T) {
	g, events := start(t, choose{Units: brigades[:1], Trapped: brigades})
	wantWaiting(t, g)
	wantNotes(t, events, "Gamble stand")
}

func TestEachSidesQuestionsComeInOnePrompt(t *testing.T) {
	g, _ := start(t, choose{Units: []string{"Gamble", "Archer", "Devin", "Cutler"}, Trapped: []string{"Cutler"}})
	wantWaiting(t, g, core.Union, core.Confederate)
	var answers []string
	for _, q := range g.Waiting()[0].Questions {
		answers = append(answers, q.Answers...)
	}
	if want := []string{"Gamble retreat", "Gamble stand", "Devin retreat", "Devin stand", "Cutler stand"}; !slices.Equal(answers, want) {
		t.Errorf("the Union may answer %q, want %q", answers, want)
	}
	id := g.Waiting()[1].ID
	wantNotes(t, send(t, g, core.Union, nil, "Devin stand", "Gamble retreat"))
	if wantWaiting(t, g, core.Confederate); g.Waiting()[0].ID != id {
		t.Error("one side's answer changed the other's prompt")
	}
	wantNotes(t, send(t, g, core.Confederate, nil, "Archer retreat"), "Gamble retreat", "Archer retreat", "Devin stand", "Cutler stand")
}

func TestWaysToAnswer(t *testing.T) {
	for _, c := range []struct{ lines, want []string }{
		{[]string{"all retreat"}, []string{"retreat", "retreat", "retreat"}},
		{[]string{"all retreat", "Devin stand"}, []string{"retreat", "stand", "retreat"}},
		{[]string{"auto", "Devin retreat"}, []string{"stand", "retreat", "stand"}},
		{[]string{"standing rbm always", "Cutler stand"}, []string{"retreat", "retreat", "stand"}},
	} {
		g, _ := start(t, choose{Units: brigades})
		wantNotes(t, send(t, g, core.Union, nil, c.lines...), "Gamble "+c.want[0], "Devin "+c.want[1], "Cutler "+c.want[2])
	}
}

func TestAnIncompleteOrDoubtfulAnswerIsRefused(t *testing.T) {
	for name, lines := range map[string][]string{
		"a unit left out":     {"Gamble stand", "Devin stand"},
		"a unit twice":        {"all stand", "Gamble stand", "Gamble retreat"},
		"no unit, of several": {"retreat"},
		"a unit not asked":    {"all stand", "Buford stand"},
		"an order":            {"all stand", "Gamble fire Archer"},
	} {
		g, _ := start(t, choose{Units: brigades})
		before := saved(t, g)
		if _, err := g.Apply(core.Union, lines, &dice{}); err == nil || saved(t, g) != before {
			t.Errorf("%s: the error is %v, or the game has changed", name, err)
		}
	}
}

func TestTheNearestStandingOrderAnswersAndIsReported(t *testing.T) {
	g, _ := start(t, choose{Units: []string{"Archer"}}, choose{Units: brigades})
	send(t, g, core.Union, nil, "standing rbm always", "standing Buford rbm never", "standing Devin rbm always")
	wantWaiting(t, g, core.Confederate)
	events := send(t, g, core.Confederate, nil, "Archer stand")
	wantNotes(t, events, "Archer stand", "Gamble stand", "Devin retreat", "Cutler retreat")
	var reported []string
	for _, e := range ofKind(core.EventDecision, events) {
		if reported = append(reported, e.Units...); e.Hidden != core.AllBut(core.Union) {
			t.Errorf("%q is not the Union's secret", e.Text)
		}
	}
	if !slices.Equal(reported, brigades) {
		t.Errorf("decisions are reported for %v, want %v", reported, brigades)
	}
}
