package rules_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

var optionSets = flag.Int("option-sets", 0, "play each regimental scenario to the end under this many random sets of options, if that is more than usual")

// testSize is how many games a test plays: the usual number, or fewer under -short, unless its flag asks for more.
func testSize(short, usual, asked int) int {
	if testing.Short() {
		usual = short
	}
	return max(usual, asked)
}

// TestOptionSets has the staff and the random policy each play whole games under
// random legal sets of the house options. No order of theirs may be refused, and
// a player turn may take at most 1.5 prompts on average.
func TestOptionSets(t *testing.T) {
	t.Parallel()
	for _, id := range []string{"bufords-stand", "round-top"} {
		s, err := rules.Open(scenarios.FS(), id)
		if err != nil {
			t.Fatal(err)
		}
		for _, policy := range []string{"staff", "random"} {
			t.Run(id+"/"+policy, func(t *testing.T) {
				t.Parallel()
				var prompts, turns int
				wins := map[rules.Side]int{}
				for n := range uint64(testSize(1, 4, *optionSets)) {
					winner, asked := playOut(t, s, policy, *seed+n)
					wins[winner]++
					prompts, turns = prompts+asked, turns+2*s.Summary().Turns
				}
				if t.Logf("%d prompts in %d player turns; wins %v", prompts, turns, wins); 2*prompts > 3*turns {
					t.Error("that is more than 1.5 prompts for each player turn")
				}
			})
		}
	}
}

func playOut(t *testing.T, s *rules.Scenario, policy string, seed uint64) (winner rules.Side, prompts int) {
	t.Helper()
	var dice seededDice
	dice.source.Seed(seed, 3)
	options := chooser{rand.New(rand.NewPCG(seed, 4))}.options(s)
	g, _, err := s.Start(options, &dice)
	for ; err == nil && g.Outcome() == nil; prompts++ {
		side := g.Waiting()[0].Side
		_, err = g.Apply(side, g.Suggest(side, policy, seed), &dice)
	}
	if err != nil {
		t.Error(fmt.Errorf("seed %d, options %v: %w", seed, options, err))
		return "", prompts
	}
	return g.Outcome().Winner, prompts
}
