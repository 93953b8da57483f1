package turn_test

import (
	"slices"
	"strings"
	"testing"

	"adjutant/rules/internal/core"
)

func TestACheckRollsNoDieAndChangesNothing(t *testing.T) {
	g, _ := start(t, sheetsOf(core.Union))
	before := saved(t, g)
	v := g.Check(core.Union, []string{"fire gamble at archer", "", "standing rbm never", "Buford attack Archer"})
	if v.Err() != nil || !v.Answers || saved(t, g) != before {
		t.Fatalf("the verdict is %+v, or the game has changed", v)
	}
	if l := v.Lines[0]; l.Subject != "Gamble" || l.Reading != "Gamble fire Archer" || v.Lines[1].Number != 3 {
		t.Errorf("the lines are %+v", v.Lines)
	}
	if shots := ofKind(core.EventFire, v.Preview); len(shots) == 0 || shots[0].Text != "odds" {
		t.Errorf("the preview has %v, want the odds", shots)
	}
}

func TestACheckListsStaffOrdersAndIdleUnits(t *testing.T) {
	g, _ := start(t, sheetsOf(core.Union))
	v := g.Check(core.Union, []string{"Gamble fire Archer", "auto"})
	if !slices.Equal(v.Staff, []string{"Cutler fire Archer"}) || !slices.Equal(v.Idle, []string{"Buford", "Devin"}) {
		t.Errorf("the staff adds %q, and %v are idle", v.Staff, v.Idle)
	}
}

func TestOneWrongLineStopsTheWholeSheet(t *testing.T) {
	for name, line := range map[string]string{
		"refused by a phase":   "Devin fire Cutler",
		"the enemy's piece":    "Archer fire Gamble",
		"no such piece":        "Devin fire Archr",
		"an answer":            "Devin retreat",
		"an option that's off": "Devin ascend",
		"no such pause":        "pause after lunch",
		"no such value":        "standing rbm sometimes",
		"a turn that is past":  "auto until turn 1",
	} {
		g, _ := start(t, sheetsOf(core.Union))
		before, lines := saved(t, g), []string{"standing Gamble rbm never", "Gamble fire Archer", line}
		for i, l := range g.Check(core.Union, lines).Lines {
			if (l.Refusal != nil) != (i == 2) {
				t.Errorf("%s: line %d has the refusal %v", name, l.Number, l.Refusal)
			}
		}
		if _, err := g.Apply(core.Union, lines, &dice{}); err == nil || saved(t, g) != before {
			t.Errorf("%s: the error is %v, or the game has changed", name, err)
		}
	}
}

func TestSheetsThatEndNoTurn(t *testing.T) {
	g, _ := start(t, sheetsOf(core.Union))
	before := saved(t, g)
	for name, c := range map[string]struct {
		side  core.Side
		lines []string
	}{
		"no order":    {core.Union, []string{"Good morning"}},
		"out of turn": {core.Confederate, []string{"Archer fire Gamble"}},
		"too long":    {core.Union, strings.Fields(strings.Repeat("pass ", 2001))},
	} {
		if _, err := g.Apply(c.side, c.lines, &dice{}); err == nil || saved(t, g) != before {
			t.Errorf("%s: the error is %v, or the game has changed", name, err)
		}
	}
}

func TestAnOrderThatTheDiceOvertakeIsSkipped(t *testing.T) {
	g, _ := start(t, sheetsOf(core.Union))
	skipped := ofKind(core.EventSkipped, send(t, g, core.Union, dice{12}, "Gamble fire Archer", "Devin fire Archer"))
	if len(skipped) != 1 || skipped[0].Units[0] != "Devin" || skipped[0].Rule != "X-1" || skipped[0].Hidden != core.AllBut(core.Union) {
		t.Errorf("skipped %+v, want Devin's shot, in secret", skipped)
	}
}

func TestASecondSheetReplacesOneThatWaitsForTheEnemy(t *testing.T) {
	g, _ := start(t, sheetsOf(core.Union, core.Confederate))
	send(t, g, core.Union, nil, "Gamble fire Archer", "Buford attack Archer")
	send(t, g, core.Union, nil, "Devin fire Archer")
	shots := ofKind(core.EventFire, send(t, g, core.Confederate, dice{1}, "pass"))
	if len(shots) != 1 || shots[0].Units[0] != "Devin" || g.Named("Buford").Mission != nil {
		t.Errorf("the shots are %+v, and Buford's order is %v", shots, g.Named("Buford").Mission)
	}
}

func TestAutoUntilPlaysUpToThatTurn(t *testing.T) {
	g, _ := start(t, sheetsOf(core.Union))
	send(t, g, core.Union, dice{1, 2, 3}, "auto until 12pm") // the turns of 9, 10 and 11 o'clock
	wantWaiting(t, g, core.Union)
	if g.Turn != 4 || g.Named("Archer").Strength != 12-1-2-3 {
		t.Errorf("it is turn %d, and Archer has %d", g.Turn, g.Named("Archer").Strength)
	}
}

func TestAutoUntilContactEndsWithTheFirstLoss(t *testing.T) {
	g, _ := start(t, sheetsOf(core.Union))
	send(t, g, core.Union, dice{0, 1}, "auto until contact")
	if wantWaiting(t, g, core.Union); g.Turn != 3 {
		t.Errorf("it is turn %d, want 3", g.Turn)
	}
}
