package rules_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

// A side passes, and the enemy's staff plays. Every unit in sight that then closes with a unit that has stood still, or takes
// an objective, must have been named as a threat. An enemy that is far away must not be.
func TestThreatsForeseeTheEnemysTurn(t *testing.T) {
	t.Parallel()
	for _, id := range []string{"mcphersons-ridge", "round-top", "states-july-1", "thunder-1"} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			scenario, err := rules.Open(scenarios.FS(), id)
			if err != nil {
				t.Fatal(err)
			}
			dice := randDice{rand.New(rand.NewPCG(3, 4))}
			g, _, err := scenario.Start(nil, dice)
			var known rules.View
			for foreseen := 0; foreseen < 2; {
				if err != nil || g.Outcome() != nil {
					t.Fatalf("only %d attacks were tested: %v", foreseen, err)
				}
				prompt, sheet := g.Waiting()[0], "auto"
				if prompt.Side == rules.Union && prompt.Kind == rules.PromptTurn {
					known, sheet = g.View(rules.Viewer(rules.Union), nil), "pass"
					wantNoFarThreat(t, known)
				}
				var events []rules.Event
				if events, err = g.Apply(prompt.Side, []string{sheet}, dice); err != nil {
					events, err = g.Apply(prompt.Side, []string{"auto"}, dice)
				}
				foreseen += wantForeseen(t, known, events)
			}
		})
	}
}

func counterOf(v rules.View, name string) (c rules.Counter) {
	if i := slices.IndexFunc(v.Counters, func(c rules.Counter) bool { return c.Name == name }); i >= 0 {
		c = v.Counters[i]
	}
	return c
}

func wantForeseen(t *testing.T, known rules.View, events []rules.Event) (foreseen int) {
	for _, e := range events {
		if e.Side != rules.Confederate || e.Kind != rules.EventMelee && e.Kind != rules.EventObjective {
			continue
		}
		if from := counterOf(known, e.Units[0]); from.At == "" || slices.Contains(from.State, "last-seen") || slices.Contains(from.State, "routed") {
			continue
		}
		target := counterOf(known, e.Target)
		threats, stood := target.Threats, e.Kind == rules.EventMelee && target.Side == rules.Union && target.At == e.To
		for _, o := range known.Objectives {
			empty := !slices.ContainsFunc(known.Counters, func(c rules.Counter) bool { return c.At == e.To })
			if e.Kind == rules.EventObjective && o.Holder == rules.Union && slices.Contains(o.Cells, e.To) && empty {
				threats, stood = o.Threats, true
			}
		}
		if !stood {
			continue
		}
		if foreseen++; !slices.Contains(threats, e.Units[0]) {
			t.Errorf("turn %d: %s The threats were %q", e.Turn, e.Text, threats)
		}
	}
	return foreseen
}

func wantNoFarThreat(t *testing.T, known rules.View) {
	const beyondAnyGun = 4000 // yards
	for _, c := range known.Counters {
		for _, name := range c.Threats {
			enemy := counterOf(known, name)
			dx, dy := enemy.Centre.X-c.Centre.X, enemy.Centre.Y-c.Centre.Y
			if c.Side != rules.Union || enemy.Side != rules.Confederate || slices.Contains(enemy.State, "last-seen") || dx*dx+dy*dy > beyondAnyGun*beyondAnyGun {
				t.Errorf("%s in %s is said to threaten %s in %s", name, enemy.At, c.Name, c.At)
			}
		}
	}
}
