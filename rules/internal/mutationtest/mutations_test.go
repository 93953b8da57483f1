package main

import (
	"slices"
	"strings"
	"testing"

	"adjutant/rules/internal/mutationtest/mutant"
)

const sample = "testdata/sampletest"

func TestEachMutantDoesWhatItsKeySays(t *testing.T) {
	want := map[string]string{ // for the arguments 0 to 4
		"within: n > 0 && n < 3 => || for &&":   "[true true true true true]",
		"within: n > 0 => true":                 "[true true true false false]",
		"within: n > 0 => >= for >":             "[true true true false false]",
		"within: n > 0 => <= for >":             "[true false false false false]",
		"within: n < 3 => true":                 "[false true true true true]",
		"within: n < 3 => <= for <":             "[false true true true false]",
		"within: n < 3 => >= for <":             "[false false false true true]",
		"cost: min(n*2, 5) + 1 => - for +":      "[-1 1 3 4 4]",
		"cost: min(n*2, 5) => max for min":      "[6 6 6 7 9]",
		"cost: n*2 => / for *":                  "[1 1 2 2 3]",
		"colours: (red | blue) => without red":  "[0 0 2 2 0]",
		"colours: (red | blue) => without blue": "[0 1 0 1 0]",
		"odds: i&1 == 0 => true":                "[0 0 0 0 0]",
		"odds: i&1 == 0 => false":               "[0 1 2 3 4]",
		"odds: i&1 == 0 => != for ==":           "[0 1 1 2 2]",
		"odds: continue => break":               "[0 0 0 0 0]",
		"odds: count++ => dropped":              "[0 0 0 0 0]",
		"odds: count++ => -- for ++":            "[0 0 -1 -1 -2]",
	}
	targets, err := loadTargets([]string{sample + "/sample.go"})
	if err != nil {
		t.Fatal(err)
	}
	overlay, err := writeOverlay(t.TempDir(), targets)
	if err != nil {
		t.Fatal(err)
	}
	out, err := goCommand("run", "-overlay", overlay, "./"+sample)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(out, "\n")
	if unchanged := "within: [false true true false false] cost: [1 3 5 6 6] colours: [0 1 2 3 0] odds: [0 0 1 1 2]"; lines[0] != unchanged {
		t.Errorf("with no mutant the sample gives %s", lines[0])
	}
	if len(targets[0].mutants) != len(want) {
		t.Errorf("there are %d mutants, and should be %d", len(targets[0].mutants), len(want))
	}
	for _, m := range targets[0].mutants {
		if want[m.key] == "" || !strings.Contains(lines[m.id], m.function+": "+want[m.key]) {
			t.Errorf("%s gives %s, and should give %s", m.key, lines[m.id], want[m.key])
		}
	}
}

func TestScore(t *testing.T) {
	targets, err := loadTargets([]string{sample + "/sample.go:cost,colours"})
	if err != nil {
		t.Fatal(err)
	}
	// The mutants of cost are 8 to 10, and those of colours 11 and 12. The first case always fails.
	h := &hunter{cases: []string{"broken", "weak", "strong"}, play: func(trial mutant.Trial) (mutant.Outcome, error) {
		failed := trial.Case == 0 || trial.Case == 2 && (trial.Mutant == 8 || trial.Mutant == 9)
		return mutant.Outcome{Failed: failed, Reached: []int{8, 9, 10, 11}}, nil
	}}
	failing, err := h.survey()
	if err != nil || !slices.Equal(failing, []string{"broken"}) {
		t.Fatalf("the survey gave %v, %v", failing, err)
	}
	var out strings.Builder
	s := &score{out: &out, hunter: h, files: map[string]*tally{}, kinds: map[string]*tally{}}
	harmless := []string{"cost: min(n*2, 5) => max for min", "cost: n*2 => / for *", "odds: continue => break", "cost: n*3 => / for *"}
	if err := s.judge(targets[0], harmless); err != nil {
		t.Fatal(err)
	}
	want := `rules/testdata/harmless/testdata/sampletest/sample.txt: stale: a case kills cost: min(n*2, 5) => max for min
testdata/sampletest/sample.go:12: survived: colours: (red | blue) => without red
testdata/sampletest/sample.go:12: unreached: colours: (red | blue) => without blue
rules/testdata/harmless/testdata/sampletest/sample.txt: stale: there is no mutant cost: n*3 => / for *
`
	if out.String() != want || s.all != (tally{killed: 2, survived: 2, harmless: 1}) {
		t.Errorf("it counted %+v, and printed\n%s", s.all, &out)
	}
	if s.verdict(50, nil) == nil {
		t.Error("a run with stale entries passed")
	}
	s.stale = 0
	if s.verdict(50, nil) != nil || s.verdict(51, nil) == nil || s.verdict(50, failing) == nil {
		t.Error("a run that kills half should pass at 50%, and fail at 51% or with a failing case")
	}
}

func TestAMutantThatSpoilsTheProcessStopsTheRun(t *testing.T) {
	h := &hunter{cases: []string{"only"}, reached: map[int][]int{1: {0}}, play: func(mutant.Trial) (mutant.Outcome, error) {
		return mutant.Outcome{Failed: true}, nil
	}}
	if _, err := h.kills(1); err == nil {
		t.Error("a case that fails with no mutant counted as a kill")
	}
}

func TestAHarmlessMutantNeedsAReason(t *testing.T) {
	if keys, err := parseHarmless("a\r\nb\r\n  Why.\r\n\r\nc\n\tWhy not."); err != nil || !slices.Equal(keys, []string{"a", "b", "c"}) {
		t.Errorf("it read %q, %v", keys, err)
	}
	for _, text := range []string{"a", "a\n\nb\n  Why.\n", "a\n  Why.\nb\n"} {
		if _, err := parseHarmless(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
