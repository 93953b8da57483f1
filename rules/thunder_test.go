package rules_test

import (
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

func TestTheExamplesOfWrittenOrdersWork(t *testing.T) {
	t.Parallel()
	games := map[string][]string{"orders": {"thunder-1"}, "set-up": {"thunder-3"}, "plot": {"thunder-10", "6.12.1"}}
	labels, blocks := fenced(t, "thunder-orders.md")
	for i, lines := range blocks {
		game := games[labels[i][0]]
		scenario, err := rules.Open(scenarios.FS(), game[0])
		if err != nil {
			t.Fatal(err)
		}
		g, _, err := scenario.Start(game[1:], &seededDice{})
		if err != nil {
			t.Fatal(err)
		}
		side := rules.Side(labels[i][1])
		if g.Waiting()[0].Side != side {
			if _, err := g.Apply(side.Enemy(), []string{"pass"}, &seededDice{}); err != nil {
				t.Fatal(err)
			}
		}
		for _, l := range g.Check(side, lines).Lines {
			if l.Refusal != nil || l.Unread() {
				t.Errorf("%q is read as %q, with the refusal %v", l.Text, l.Reading, l.Refusal)
			}
		}
	}
}
