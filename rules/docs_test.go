package rules_test

import (
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"adjutant/rules"
	"adjutant/scenarios"
)

// fenced returns each labelled block of a page: its label's words, and its lines.
func fenced(t *testing.T, page string) (labels, blocks [][]string) {
	text, err := os.ReadFile("../docs/" + page)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range regexp.MustCompile("(?s)```([a-z ]+)\n(.*?)\n```").FindAllStringSubmatch(string(text), -1) {
		labels, blocks = append(labels, strings.Fields(m[1])), append(blocks, strings.Split(m[2], "\n"))
	}
	if blocks == nil {
		t.Fatalf("%s has no examples", page)
	}
	return labels, blocks
}

// isLost reports whether a line of an example is neither an order nor a heading.
func isLost(l rules.Line) bool { return l.Unread() && !strings.HasSuffix(l.Text, ":") }

// TestTheExamplesOfReadingWork checks each row of the page's tables that has a mail and its reading.
func TestTheExamplesOfReadingWork(t *testing.T) {
	text, _ := os.ReadFile("../docs/reading.md")
	rows := regexp.MustCompile("(?m)^\\| [^|]+ \\| `([^`]+)` \\| (Likely: )?`([^`]+)` \\|$").FindAllStringSubmatch(string(text), -1)
	if len(rows) == 0 {
		t.Fatal("the page has no table of readings")
	}
	fates := map[string]string{}
	for _, row := range rows {
		fates[row[1]] = strings.Replace(row[2], "Likely", "draft", 1) + row[3]
	}
	wantFates(t, begin(t, "mcphersons-ridge"), rules.Confederate, fates)
}

func TestThePlayersExamplesWork(t *testing.T) {
	scenario, err := rules.Open(scenarios.FS(), "mcphersons-ridge")
	if err != nil {
		t.Fatal(err)
	}
	g, _, err := scenario.Start(nil, randDice{rand.New(rand.NewPCG(1, 1))})
	if err != nil {
		t.Fatal(err)
	}
	labels, blocks := fenced(t, "playing.md")
	for i, lines := range blocks {
		kind, side := labels[i][0], rules.Side(labels[i][len(labels[i])-1])
		if kind == "refusal" {
			if err := g.Check(side, strings.Split(lines[0], `"`)[1:2]).Err(); err == nil || err.Error() != lines[0] {
				t.Errorf("the page says %s\nbut it is %v", lines[0], err)
			}
			continue
		}
		if kind == "mail" {
			if got, want := fate(g.Check(side, lines)), strings.Join(blocks[i+1], "; "); got != want {
				t.Errorf("the page's mail is read as %q, and the page says %q", got, want)
			}
			continue
		}
		for _, l := range g.Check(side, lines).Lines {
			if l.Refusal != nil || isLost(l) || kind == "same" && l.Reading != lines[0] {
				t.Errorf("%q is read as %q, with the refusal %v", l.Text, l.Reading, l.Refusal)
			}
		}
	}
}

// TestTheExamplesOfConditionsWork checks each block as a sheet, and each condition in the page's table.
func TestTheExamplesOfConditionsWork(t *testing.T) {
	scenario, err := rules.Open(scenarios.FS(), "mcphersons-ridge")
	if err != nil {
		t.Fatal(err)
	}
	g, _, err := scenario.Start(nil, &seededDice{})
	if err != nil {
		t.Fatal(err)
	}
	_, sheets := fenced(t, "conditions.md")
	text, _ := os.ReadFile("../docs/conditions.md")
	rows := regexp.MustCompile("(?m)^\\| \\w+ \\| `(.*?)` \\|").FindAllSubmatch(text, -1)
	if len(rows) == 0 {
		t.Fatal("the page has no table of conditions")
	}
	for _, row := range rows {
		for condition := range strings.SplitSeq(string(row[1]), "`, `") {
			sheets = append(sheets, []string{"Pegram fire Gamble if " + condition})
		}
	}
	for _, lines := range sheets {
		if v := g.Check(rules.Confederate, lines); v.Err() != nil || slices.ContainsFunc(v.Lines, isLost) {
			t.Errorf("%q is not all taken: %v", lines, v.Err())
		}
	}
}

func TestTheRegimentalExampleWorks(t *testing.T) {
	scenario, err := rules.Open(scenarios.FS(), "bufords-stand")
	if err != nil {
		t.Fatal(err)
	}
	dice := randDice{rand.New(rand.NewPCG(1, 1))}
	g, _, err := scenario.Start(nil, dice)
	labels, blocks := fenced(t, "regimental.md")
	for i := 0; err == nil && i < len(blocks); i++ {
		_, err = g.Apply(rules.Side(labels[i][1]), blocks[i], dice)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheAuthorsExampleIsPlayable(t *testing.T) {
	_, blocks := fenced(t, "scenarios.md")
	scenario, err := rules.Open(scenarios.With(fstest.MapFS{"mine.txt": {Data: []byte(strings.Join(blocks[0], "\n"))}}), "mine.txt")
	if err != nil {
		t.Fatal(err)
	}
	dice := randDice{rand.New(rand.NewPCG(1, 1))}
	g, _, err := scenario.Start(nil, dice)
	for err == nil && g.Outcome() == nil {
		side := g.Waiting()[0].Side
		_, err = g.Apply(side, g.Suggest(side, "staff", 1), dice)
	}
	if err != nil {
		t.Fatal(err)
	}
	if v := g.View(rules.Referee, nil); v.Turn != 3 || len(v.Counters) != 10 {
		t.Errorf("it ended in turn %d with %d pieces, want turn 3 and 10", v.Turn, len(v.Counters))
	}
}
