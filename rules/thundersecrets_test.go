package rules_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

// TestThunderKeepsSecrets changes nothing but the Union's secrets in the middle of
// a fight, and wants all that the others can learn or be advised to stay the same.
func TestThunderKeepsSecrets(t *testing.T) {
	t.Parallel()
	s, err := rules.Open(scenarios.FS(), "thunder-5")
	if err != nil {
		t.Fatal(err)
	}
	var dice seededDice
	dice.source.Seed(1, 2)
	g, _, err := s.Start(nil, &dice)
	for err == nil && (g.Waiting()[0].ID < 6 || g.Waiting()[0].Side != rules.Confederate || g.Waiting()[0].Kind != rules.PromptTurn) {
		_, err = g.Apply(g.Waiting()[0].Side, []string{"auto"}, &dice)
	}
	if err != nil {
		t.Fatal(err)
	}
	union, before := knowledge(t, g, rules.Viewer(rules.Union)), othersKnowledge(t, g)

	edits := 0
	for _, c := range g.View(rules.Referee, nil).Counters {
		for _, line := range unseenEdits(c) {
			if _, err := g.Edit(line, &dice); err != nil {
				t.Fatalf("%s: %v", line, err)
			}
			edits++
		}
	}
	if edits < 30 || knowledge(t, g, rules.Viewer(rules.Union)) == union {
		t.Fatalf("the Union itself saw too little of %d edits", edits)
	}
	for what, now := range othersKnowledge(t, g) {
		if now != before[what] {
			at := firstDifference(before[what], now)
			t.Errorf("%s gives away a Union secret:\n%s\n%s", what, excerpt(before[what], at), excerpt(now, at))
		}
	}
}

// unseenEdits weakens a Union unit in ways that do not show on the map.
func unseenEdits(c rules.Counter) []string {
	if c.Side != rules.Union || c.At == "" || c.Strength < 2 || slices.Contains(c.State, "routed") {
		return nil
	}
	changes := []string{"strength 1"}
	if c.Kind != "artillery" {
		changes = []string{fmt.Sprint("strength ", min(9, c.Full)), "stragglers 1", "disorganized", "low-ammo"}
	}
	for i, change := range changes {
		changes[i] = "set " + c.Name + " " + change
	}
	return changes
}

func othersKnowledge(t *testing.T, g *rules.Game) map[string]string {
	var offered []any
	for i, c := range padView(g, rules.Confederate, nil).Counters {
		if offered = append(offered, c.Choices); c.Targets != nil && i%8 == 0 {
			offered = append(offered, g.Plan(rules.Confederate, []string{"unaided"}, c.Name))
		}
	}
	return map[string]string{
		"the enemy's page":   asJSON(t, offered),
		"the enemy's view":   knowledge(t, g, rules.Viewer(rules.Confederate)),
		"an observer's view": knowledge(t, g, rules.Observer),
		"the enemy's check":  asJSON(t, g.Check(rules.Confederate, []string{"auto"})),
		"the enemy's staff":  asJSON(t, g.Suggest(rules.Confederate, "staff", 1)),
	}
}

// knowledge is a view, without the number of its prompt, which every edit raises.
func knowledge(t *testing.T, g *rules.Game, viewer rules.Viewer) string {
	v := g.View(viewer, nil)
	for i := range v.Prompts {
		v.Prompts[i].ID = 0
	}
	return asJSON(t, v)
}

func asJSON(t *testing.T, value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
