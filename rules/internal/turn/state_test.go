package turn_test

import (
	"strings"
	"testing"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

func TestKnownCutsWhatTheEnemyHasWritten(t *testing.T) {
	for name, c := range map[string]struct {
		step       turn.Step
		one, other []string
	}{
		"sheet":           {sheetsOf(core.Union, core.Confederate), []string{"Gamble fire Archer"}, []string{"pass"}},
		"formation order": {sheetsOf(core.Union, core.Confederate), []string{"Buford attack Archer"}, []string{"Buford defend"}},
		"delegation":      {sheetsOf(core.Union, core.Confederate), []string{"auto until contact"}, []string{"auto"}},
		"standing order":  {sheetsOf(core.Confederate), []string{"standing rbm always"}, []string{"standing rbm never"}},
		"answer":          {choose{Units: []string{"Gamble", "Archer"}}, []string{"Gamble stand"}, []string{"Gamble retreat"}},
	} {
		one, _ := start(t, c.step)
		other := one.Clone()
		send(t, one, core.Union, nil, c.one...)
		send(t, other, core.Union, nil, c.other...)
		truth := saved(t, one)
		for viewer, knows := range map[core.Viewer]bool{"union": true, core.Referee: true, "confederate": false, core.Observer: false} {
			if differ := saved(t, one.Known(viewer)) != saved(t, other.Known(viewer)); differ != knows {
				t.Errorf("%s: %s can tell the games apart: %v, want %v", name, viewer, differ, knows)
			}
		}
		if saved(t, one) != truth {
			t.Errorf("%s: Known changed the game", name)
		}
	}
}

func TestChangingACloneLeavesTheOriginal(t *testing.T) {
	g, _ := start(t, sheetsOf(core.Union))
	before, clone := saved(t, g), g.Clone()
	tallyOf(clone).Rounds--
	send(t, clone, core.Union, dice{12}, "Gamble fire Archer", "standing rbm never")
	if saved(t, g) != before {
		t.Error("the original has changed")
	}
}

func TestAGameResumesInMidQuestion(t *testing.T) {
	g, _ := start(t, choose{Units: []string{"Gamble", "Archer"}}, note{"one"}, note{"two"})
	send(t, g, core.Union, nil, "Gamble retreat")
	tallyOf(g).Rounds = 0
	resumed, err := toyRules(t).Resume([]byte(saved(t, g)))
	if err != nil {
		t.Fatal(err)
	}
	if saved(t, resumed) != saved(t, g) || tallyOf(resumed).Rounds != 0 {
		t.Errorf("resumed as %s\nwant %s", saved(t, resumed), saved(t, g))
	}
	wantWaiting(t, resumed, core.Confederate)
	wantNotes(t, send(t, resumed, core.Confederate, nil, "Archer stand"), "Gamble retreat", "Archer stand", "one", "two")
}

func TestResumeRefusesAStateThatIsNotThisGames(t *testing.T) {
	g, _ := start(t, sheetsOf(core.Union))
	for from, to := range map[string]string{
		`"format":2`:       `"format":99`,
		`"turn":1`:         `"turn":99`,
		`"units":{"1"`:     `"units":{"99"`,
		`"step":"sheets"`:  `"step":"other"`,
		`"books":{"tally"`: `"books":{"other"`,
	} {
		if _, err := g.Resume([]byte(strings.Replace(saved(t, g), from, to, 1))); err == nil {
			t.Errorf("a state with %s was resumed", to)
		}
	}
}

func TestAStepThatIsNotListedCannotBeSaved(t *testing.T) {
	type unlisted struct{ note }
	g, _ := start(t, sheetsOf(core.Union), unlisted{})
	if _, err := g.Save(); err == nil {
		t.Error("it was saved")
	}
}
