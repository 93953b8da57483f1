package draft

import (
	"slices"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

const (
	archer = "Archer move A13.19"
	davis  = "Davis move A11.22"
)

type ones struct{}

func (ones) Roll(int) int { return 1 }

// ridge returns McPherson's Ridge at the Confederate's first turn, and his draft of two moves.
func ridge(t *testing.T) (*rules.Game, Draft) {
	scenario, err := rules.Open(scenarios.FS(), "mcphersons-ridge")
	if err != nil {
		t.Fatal(err)
	}
	game, _, err := scenario.Start(nil, ones{})
	if err != nil {
		t.Fatal(err)
	}
	_, kept := merge(game, nil, "Hello", archer, "Pegram move A99.99", davis)
	wantLines(t, kept, archer, davis)
	return game, kept
}

func merge(game *rules.Game, kept Draft, lines ...string) (rules.Verdict, Draft) {
	return kept.Merge(game, rules.Confederate, game.Check(rules.Confederate, lines))
}

func wantLines(t *testing.T, kept Draft, want ...string) {
	t.Helper()
	if !slices.EqualFunc(kept, want, func(l Line, text string) bool { return l.Text == text }) {
		t.Errorf("the draft is %v, want %q", kept, want)
	}
}

func TestLaterLineTakesThePlaceOfItsUnits(t *testing.T) {
	game, kept := ridge(t)
	verdict, kept := merge(game, kept, "Pegram hold", "Archer move A10.19")
	if wantLines(t, kept, "Archer move A10.19", davis, "Pegram hold"); verdict.Err() != nil || verdict.Lines[0].Number != 2 {
		t.Errorf("the verdict is %+v, and should give each line its number in the mail", verdict)
	}
}

func TestLineThatHasBecomeIllegalIsDroppedAndNamed(t *testing.T) {
	game, kept := ridge(t)
	if _, err := game.Edit("remove Davis", ones{}); err != nil {
		t.Fatal(err)
	}
	verdict, kept := merge(game, kept)
	if wantLines(t, kept, archer); len(verdict.Faults) != 1 {
		t.Errorf("the faults are %v", verdict.Faults)
	}
}

func TestClear(t *testing.T) {
	for unit, want := range map[string][]string{"": nil, "all": nil, "archer": {davis}, "A-H-3": {davis}, "Pegram": {archer, davis}, "Napoleon": {archer, davis}} {
		game, kept := ridge(t)
		kept, err := kept.Clear(func() []rules.Counter { return game.View(rules.Viewer(rules.Confederate), nil).Counters }, rules.Confederate, unit)
		if wantLines(t, kept, want...); (err != nil) != (unit == "Napoleon") {
			t.Errorf("clear %s: %v", unit, err)
		}
	}
}
