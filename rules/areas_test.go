package rules_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

func firstDayOnAreas(t *testing.T) *rules.Game {
	t.Helper()
	t.Parallel()
	scenario, err := rules.Open(scenarios.FS(), "states-july-1")
	if err != nil {
		t.Fatal(err)
	}
	g, _, err := scenario.Start(nil, randDice{rand.New(rand.NewPCG(1, 1))})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestTheExamplesOnAreasWork(t *testing.T) {
	g := firstDayOnAreas(t)
	labels, blocks := fenced(t, "states.md")
	for i, lines := range blocks {
		if v := g.Check(rules.Side(labels[i][1]), lines); v.Err() != nil || slices.ContainsFunc(v.Lines, rules.Line.Unread) {
			t.Errorf("%q gives %+v", lines, v.Lines)
		}
	}
}

func TestAnAreaSaysHowItCounts(t *testing.T) {
	g := firstDayOnAreas(t)
	const want = "The area 143 is rough, at 588 feet. Its neighbours, clockwise, are 157, 141, 142, 144 and 145. " +
		"It holds a strength of 15, and infantry there can face 157, 142 or 145."
	for _, topic := range []string{"143", "area 143", "Little Round Top"} {
		if got, err := g.Help(topic); err != nil || !slices.Equal(got, []string{want}) {
			t.Errorf("help %s gives %q, %v", topic, got, err)
		}
	}
	cells := g.View(rules.Observer, nil).Board.Cells
	for number, note := range map[int]string{75: "town", 74: "max 10", 156: "woods, max 10", 94: ""} {
		if got := cells[number-1].Note; got != note {
			t.Errorf("area %d is noted %q, want %q", number, got, note)
		}
	}
}

// The staff is shared with the hex systems, so a change made for them could spoil this game unseen.
func TestEitherStaffCanWinTheFirstDayOnAreas(t *testing.T) {
	t.Parallel()
	scenario, err := rules.Open(scenarios.FS(), "states-july-1")
	if err != nil {
		t.Fatal(err)
	}
	wins := map[rules.Side]int{}
	for seed := range uint64(50) {
		dice, prompts := randDice{rand.New(rand.NewPCG(seed, 1))}, 0
		g, _, err := scenario.Start(nil, dice)
		for ; err == nil && g.Outcome() == nil; prompts++ {
			side := g.Waiting()[0].Side
			_, err = g.Apply(side, g.Suggest(side, "staff", seed), dice)
		}
		if err != nil || prompts != 22 {
			t.Fatalf("seed %d took %d prompts for 11 turns: %v", seed, prompts, err)
		}
		wins[g.Outcome().Winner]++
	}
	if wins[rules.Union] < 10 || wins[rules.Confederate] < 10 {
		t.Errorf("the wins are %v", wins)
	}
}
