package rules_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
)

// TestSecretsChangeNothing plays scenarios with all their secrets, and at
// some turn prompts lets the referee change what the side to move cannot see.
// Nothing that the side is shown may change: reports, maps and JSON are made
// from the View alone, and refusals and checks from the Verdict, and a page from the Plan.
func TestSecretsChangeNothing(t *testing.T) {
	t.Parallel()
	for _, scenario := range builtIn(t, 2) {
		summary := scenario.Summary()
		t.Run(summary.ID, func(t *testing.T) {
			t.Parallel()
			var options []string
			for _, o := range summary.Options {
				if o.Name == "fog" {
					options = append(options, o.Name)
				}
			}
			if varied := playWithSecrets(t, scenario, options); varied == 0 && options != nil {
				t.Error("no piece was ever hidden, so nothing was tested")
			}
		})
	}
}

func playWithSecrets(t *testing.T, scenario *rules.Scenario, options []string) (varied int) {
	dice := randDice{rand.New(rand.NewPCG(7, 7))}
	g, _, err := scenario.Start(options, dice)
	if err != nil {
		t.Fatal(err)
	}
	turns := 8
	if len(g.View(rules.Referee, nil).Counters) > 60 {
		turns = 3
	}
	for n := 0; n < turns && g.Outcome() == nil; {
		prompt := g.Waiting()[0]
		if prompt.Kind == rules.PromptTurn {
			if n++; n > turns/2 {
				varied += compareWithEditedSecrets(t, scenario, g, prompt.Side, dice)
			}
		}
		if _, err := g.Apply(prompt.Side, g.Suggest(prompt.Side, "staff", 1), dice); err != nil {
			t.Fatal(err)
		}
	}
	return varied
}

// compareWithEditedSecrets changes the enemy's secrets in one copy of a game, and makes edits that change nothing in
// another, so that both have reissued their prompts equally often. The side must be shown the same in both.
func compareWithEditedSecrets(t *testing.T, scenario *rules.Scenario, g *rules.Game, side rules.Side, dice randDice) (varied int) {
	same, other := copyOf(t, scenario, g), copyOf(t, scenario, g)
	truth, known := g.View(rules.Referee, nil), g.View(rules.Viewer(side), nil)
	var sameEvents, otherEvents []rules.Event
	var probes []string
	for _, c := range truth.Counters {
		if c.Side == side || c.At == "" || varied >= 12 {
			continue
		}
		for _, edit := range secretEdits(c, known, dice) {
			trial := copyOf(t, scenario, other)
			events, err := trial.Edit(edit[0], dice)
			if err != nil || inPlainSight(trial.View(rules.Viewer(side), nil), c.Name) != inPlainSight(known, c.Name) {
				continue
			}
			control, err := same.Edit(edit[1], dice)
			if err != nil {
				t.Fatalf("%s: %v", edit[1], err)
			}
			other, otherEvents, sameEvents = trial, append(otherEvents, events...), append(sameEvents, control...)
			probes, varied = append(probes, c.Name, c.At), varied+1
		}
	}
	if _, err := other.Apply(side.Enemy(), []string{"standing surrender refuse"}, dice); err != nil {
		t.Fatal(err)
	}
	giveOrdersForLater(t, other, side.Enemy(), truth, dice)
	want, got := shownTo(t, same, side, sameEvents, probes), shownTo(t, other, side, otherEvents, probes)
	want, got = append(want, playProbes(t, same, side, probes)...), append(got, playProbes(t, other, side, probes)...)
	for i := range want {
		if at := firstDifference(want[i], got[i]); at >= 0 {
			t.Fatalf("turn %d: the %s side can tell the two games apart:\n%s\n%s", truth.Turn, side, excerpt(want[i], at), excerpt(got[i], at))
		}
	}
	return varied
}

// giveOrdersForLater has one of a side's leaders wait for something that will not happen, which the enemy must not learn of.
func giveOrdersForLater(t *testing.T, g *rules.Game, side rules.Side, truth rules.View, dice randDice) {
	i := slices.IndexFunc(truth.Counters, func(c rules.Counter) bool { return c.Side == side && c.Kind == "leader" && c.At != "" })
	if _, err := g.Apply(side, []string{"when it is after turn 999: " + truth.Counters[i].Name + " withdraw"}, dice); err != nil {
		t.Fatal(err)
	}
}

// playProbes gives a side's units conditions and orders for later that ask about the enemy's secrets. It returns
// the check of that sheet, and what the side is told in play of the steps that are passed over before anything moves.
func playProbes(t *testing.T, g *rules.Game, side rules.Side, probes []string) []string {
	if probes == nil {
		return nil
	}
	var lines []string
	for _, c := range g.View(rules.Viewer(side), nil).Counters {
		if n := len(lines) / 5; c.Side == side && c.At != "" && c.Strength > 0 && 2*n < min(len(probes), 8) {
			lines = append(lines, strings.Split(strings.NewReplacer("UNIT", c.Name, "ENEMY", probes[2*n], "CELL", probes[2*n+1]).Replace(
				"UNIT hold if ENEMY is at CELL or enemy is at CELL or ENEMY is within 9\nUNIT hold if ENEMY is at full strength\n"+
					"UNIT fire ENEMY if odds are at least 1:1\nwhen it is after turn 1: UNIT fire ENEMY\nwhen ENEMY is visible: UNIT hold"), "\n")...)
		}
	}
	verdict := g.Check(side, lines)
	legal := []string{"pass"}
	for _, l := range verdict.Lines {
		if l.Refusal == nil {
			legal = append(legal, l.Text)
		}
	}
	events, err := g.Apply(side, legal, &seededDice{})
	if err != nil || len(legal) == 1 {
		t.Fatalf("the probes were refused: %v %v", err, verdict.Err())
	}
	var told []string
	for _, e := range events {
		if len(e.Dice) > 0 || len(e.Path) > 0 { // after this the two games may rightly differ
			break
		}
		if e.Kind == rules.EventSkipped && e.Side == side {
			if told = append(told, e.Text); e.SeenBy(rules.Viewer(side.Enemy())) || e.SeenBy(rules.Observer) {
				t.Errorf("others are told %q", e.Text)
			}
		}
	}
	return []string{asJSON(t, verdict), asJSON(t, told)}
}

// secretEdits returns pairs of a change to what a side cannot see of an enemy, and an edit that changes nothing.
func secretEdits(c rules.Counter, known rules.View, dice randDice) [][2]string {
	var edits [][2]string
	hidden := !inPlainSight(known, c.Name)
	shown := slices.IndexFunc(known.Counters, func(k rules.Counter) bool { return k.Name == c.Name && k.Strength > 0 })
	if c.Strength > 2 && (hidden || shown < 0) {
		edits = append(edits, [2]string{fmt.Sprint("set ", c.Name, " strength ", c.Strength-1), fmt.Sprint("set ", c.Name, " strength ", c.Strength)})
	}
	if cells := known.Board.Cells; hidden {
		edits = append(edits, [2]string{"set " + c.Name + " at " + cells[dice.IntN(len(cells))].Name, "set " + c.Name + " at " + c.At})
	}
	return edits
}

func inPlainSight(v rules.View, name string) bool {
	return slices.ContainsFunc(v.Counters, func(c rules.Counter) bool { return c.Name == name && !slices.Contains(c.State, "last-seen") })
}

// shownTo returns all that a side can get out of a game, each part as JSON.
func shownTo(t *testing.T, g *rules.Game, side rules.Side, events []rules.Event, probes []string) []string {
	view, staff := padView(g, side, events), g.Suggest(side, "staff", 1)
	var probing, loose []string
	for _, c := range view.Counters {
		if c.Side == side && c.At != "" && len(probing) < 2*len(probes) {
			probe := probes[len(probing)/2]
			probing = append(probing, c.Name+" move "+probe, c.Name+" fire "+probe)
			// In these the position settles the meaning.
			loose = append(loose, c.Name+" engages "+probe, "Have "+c.Name+" shoot at the cavalry", c.Name+" fires at the artillery", "I hope "+probe+" is well")
		}
	}
	parts := []any{view, staff, g.Check(side, staff), g.Check(side, []string{"auto"}), g.Check(side, g.Suggest(side, "random", 2)), g.Check(side, probing), g.Check(side, loose[:min(len(loose), 4)])}
	var fighters []string
	for _, c := range view.Counters {
		if parts = append(parts, c.Choices); c.Reach != nil && (c.Targets != nil || fighters == nil) {
			fighters = append(fighters, c.Name)
		}
	}
	for _, piece := range slices.Concat(fighters[max(0, len(fighters)-1):], probes[:min(len(probes), 1)]) {
		parts = append(parts, view.Choices, g.Plan(side, staff[len(staff)/2:], piece))
	}
	for _, probe := range probes {
		around, err := g.Locate(rules.Viewer(side), probe)
		parts = append(parts, around, fmt.Sprint(err))
	}
	var texts []string
	for _, part := range parts {
		text, err := json.Marshal(part)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

func copyOf(t testing.TB, scenario *rules.Scenario, g *rules.Game) *rules.Game {
	state, err := g.MarshalBinary()
	if err == nil {
		g, err = scenario.Resume(state)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func firstDifference(a, b string) int {
	for i := range max(len(a), len(b)) {
		if i >= len(a) || i >= len(b) || a[i] != b[i] {
			return i
		}
	}
	return -1
}

func excerpt(text string, at int) string {
	return strings.TrimSpace(text[max(0, at-200):min(len(text), at+200)])
}
