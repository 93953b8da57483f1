package rules_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

// offeredOrders writes a sample of the lines that a counter says are legal.
func offeredOrders(c rules.Counter, rng *rand.Rand) (lines []string) {
	for _, w := range append([]rules.Way{{Reach: c.Reach, Targets: c.Targets}}, c.Ways...) {
		line := func(cell, attack string) string {
			steps := []string{w.Before, "move " + cell, w.After, attack}
			if cell == c.At {
				steps[1] = ""
			}
			return c.Name + " " + strings.Join(slices.DeleteFunc(steps, func(s string) bool { return s == "" }), ", ")
		}
		if len(w.Reach) > 0 {
			lines = append(lines, line(w.Reach[rng.IntN(len(w.Reach))], ""))
		}
		if len(w.Targets) > 0 {
			target := w.Targets[rng.IntN(len(w.Targets))]
			from := target.From
			if target.Here {
				from = append(from, c.At)
			}
			lines = append(lines, line(from[rng.IntN(len(from))], target.Verb+" "+target.Unit))
		}
	}
	return lines
}

// checkOfferedOrders lets a policy answer some prompts, and at each checks a sample of the orders that the view offers.
func checkOfferedOrders(t *testing.T, id, policy string, prompts int, seed uint64) (tried string) {
	t.Parallel()
	scenario, err := rules.Open(scenarios.FS(), id)
	if err != nil {
		t.Fatal(err)
	}
	dice := randDice{rand.New(rand.NewPCG(seed, 2))}
	game, _, err := scenario.Start(nil, dice)
	for ; err == nil && game.Outcome() == nil && prompts > 0; prompts-- {
		side := game.Waiting()[0].Side
		for _, c := range game.View(rules.Viewer(side), nil).Counters {
			for _, line := range offeredOrders(c, dice.Rand) {
				if err := game.Check(side, []string{line}).Err(); err != nil {
					t.Error(err)
				}
				tried += line + "\n"
			}
		}
		_, err = game.Apply(side, game.Suggest(side, policy, seed), dice)
	}
	if err != nil {
		t.Fatal(err)
	}
	return tried
}

// The order pad offers whatever a view lists, so all of it must pass the check.
func TestOfferedOrdersAreLegal(t *testing.T) {
	t.Parallel()
	for id, wanted := range map[string][]string{
		"mcphersons-ridge": {" limber, move ", ", unlimber", " column, move ", ", line, fire "},
		"states-july-1":    {", assault ", " bombard "},
		"thunder-5":        {" column, move ", ", fire "},
		"bufords-stand":    {" column, move ", ", fire "},
	} {
		t.Run(id, func(t *testing.T) {
			tried := checkOfferedOrders(t, id, "staff", 4, 1)
			for _, want := range wanted {
				if !strings.Contains(tried, want) {
					t.Errorf("no view offered %q", want)
				}
			}
		})
	}
}

// Without -soak this plays only the scenarios that are quick to finish. A whole
// game of thunder takes too long, so TestOfferedOrdersAreLegal covers its first turns.
func TestOfferedOrdersAreLegalToTheEnd(t *testing.T) {
	t.Parallel()
	ids := []string{"mcphersons-ridge", "states-july-1", "round-top"}[:testSize(1, 3, 0)]
	if *soak > 0 {
		ids = nil
		for _, s := range builtIn(t, 0) {
			ids = append(ids, s.Summary().ID)
		}
	}
	for _, id := range ids {
		for _, policy := range []string{"staff", "random"} {
			for n := range uint64(max(1, *soak)) {
				t.Run(fmt.Sprint(id, "/", policy, "/", *seed+n), func(t *testing.T) {
					if checkOfferedOrders(t, id, policy, math.MaxInt, *seed+n) == "" {
						t.Error("no view offered any order")
					}
				})
			}
		}
	}
}

func TestALeaderIsOfferedOnlyTheOrdersThatHeCanTake(t *testing.T) {
	t.Parallel()
	scenario, err := rules.Open(scenarios.FS(), "thunder-5")
	if err != nil {
		t.Fatal(err)
	}
	game, _, err := scenario.Start(nil, randDice{rand.New(rand.NewPCG(1, 2))})
	if err != nil {
		t.Fatal(err)
	}
	can := map[string][]string{}
	for _, c := range game.View(rules.Viewer(rules.Confederate), nil).Counters {
		can[c.Name] = c.Can
	}
	for _, name := range []string{"Lee", "Longstreet", "Hood"} {
		for verb, line := range map[string]string{
			"attack": "attack B17.31", "defend": "defend", "initiative": "initiative defend",
			"orders": "orders Longstreet defend", "emergency retreat": "emergency retreat",
		} {
			err := game.Check(rules.Confederate, []string{name + " " + line}).Err()
			if offered := slices.Contains(can[name], verb); offered != (err == nil) {
				t.Errorf("%s is offered %q: %v, but the check says %v", name, verb, offered, err)
			}
		}
	}
}
