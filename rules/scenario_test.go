package rules_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"adjutant/rules"
	"adjutant/scenarios"
)

func TestScenarioFaultsNameTheirLineAndCause(t *testing.T) {
	t.Parallel()
	const end = "Farm 3 3 union A16.19\n"
	for _, c := range [][3]string{
		{"system: brigade", "system: brigaid", `own.txt line 2: "brigaid" should be brigade`},
		{"use: charts/brigade.txt", "use: chart.txt", "own.txt line 5: chart.txt: file does not exist"},
		{"begins: July 1 9:00am", "begins: tomorrow at nine", `own.txt line 6: "tomorrow at nine" should be a date and time`},
		{"July 1 9:00am 11:00am 60", "", "own.txt: [turns] must have from 1 to"},
		{"first: confederate", "", `own.txt: the setting "first:" is missing`},
		{"title: Skirmish", "title: S\nbrestworks: 4", `own.txt line 2: "brestworks" means nothing here. Did you mean breastworks?`},
		{"title: Skirmish", "title: S\noptions: fgo", `own.txt line 2: this scenario has no option "fgo"`},
		{"11:00am 60", "11:00am 60 dusk", `own.txt line 10: "dusk" should be twilight`},
		{"union east south", "union up", `own.txt line 12: "up" should be north, east, south or west`},
		{"Archer A12.19", "Archr A12.19", `own.txt line 17: neither army has a piece called "Archr". Did you mean Archer?`},
		{"Archer A12.19", "Archer A99.19", `own.txt line 17: there is no hex "A99.19"`},
		{"Archer A12.19", "Archer", "own.txt line 17: the row ends too soon"},
		{"Archer A12.19", "Archer A12.19 mounted", `own.txt line 17: "mounted" is no formation, state or strength that Archer can have`},
		{"Archer A12.19", "Archer A12.19 99", `own.txt line 17: "99" should be a whole number from 1 to`},
		{"Heth A11.21", "Heth A11.21 routed", "own.txt line 16: \"routed\" is no formation"},
		{"Davis A12.21", "Archer A12.21", "own.txt line 18: Archer is set up twice"},
		{"Davis A12.21", "Davis A12.19", "own.txt line 18: there is no room for Davis in A12.19 with Archer"},
		{"Davis A12.21", "Davis A16.19", "own.txt line 18: Davis cannot share A16.19 with the enemy's Gamble"},
		{"A Pettigrew", "ZZ Pettigrew", `own.txt line 25: there is no hex "ZZ"`},
		{"A Pettigrew", "A Pettigrew\n  Brokenbrough", `own.txt line 26: neither army has a piece called "Brokenbrough"`},
		{"[objectives]", "[objective]", `own.txt line 26: "[objective]" means nothing here. Did you mean [objectives]?`},
		{end, "Farm 3 3 union\n", `own.txt line 27: the map has no place called "Farm"`},
		{end, end + "[terrain]\nwoods 2 2 3 x -1 -1", `own.txt line 29: "x" should be a whole number`},
		{end, end + "[combat]\nstrength 1 5\n1 - Q", `own.txt line 30: "Q" should be "-", M`},
		{end, end + "[roads]\nroad Mine A1.01 A1.03", "own.txt line 29: A1.03 is not next to A1.01"},
		{end, end + "[union]\nKing infantry 9 brave - -", `own.txt line 29: "brave" should be green, regular or elite`},
		{end, end + "[union]\nKing infantry 9 green Heth -", "own.txt line 29: King's superior must be a higher leader of the same side"},
		{end, end + "[union]\nArcher infantry 9 green - -", "both sides have a piece called Archer"},
	} {
		if _, err := rules.Open(ownFile(strings.Replace(skirmish, c[0], c[1], 1)), "own"); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %q: got %v\nwant %s", c[1], err, c[2])
		}
	}
}

func TestAMistypedScenarioIsSuggested(t *testing.T) {
	t.Parallel()
	const want = `there is no scenario "mcpherson-ridge"; did you mean mcphersons-ridge?`
	if _, err := rules.Open(scenarios.FS(), "mcpherson-ridge"); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestAScenarioOpensFromItsOwnFiles(t *testing.T) {
	t.Parallel()
	s, g := startSkirmish(t)
	kept := fstest.MapFS{}
	for name, text := range s.Files() {
		kept[name] = &fstest.MapFile{Data: text}
	}
	again, err := rules.Open(kept, "own")
	if err != nil {
		t.Fatal(err)
	}
	state, _ := g.MarshalBinary()
	if g, err = again.Resume(state); err != nil || g.Check(rules.Confederate, []string{"Archer move A13.19"}).Err() != nil {
		t.Errorf("the game does not go on: %v", err)
	}
	for _, damaged := range []string{"", "{}", string(state[:len(state)/2]), strings.Replace(string(state), `"format":2`, `"format":99`, 1)} {
		if _, err := again.Resume([]byte(damaged)); err == nil || !strings.Contains(err.Error(), "the stored game cannot be read") {
			t.Errorf("resuming %.20q gave %v", damaged, err)
		}
	}
}

func TestRule(t *testing.T) {
	t.Parallel()
	s, _ := startSkirmish(t)
	for asked, want := range map[string]string{
		"B-9.15": "B-9.15", "b-9.15.": "B-9.15", "9.15": "B-9.15", "B9.15": "B-9.15", "B-9.1": "B-9.1", "B-9.5": "B-9.5a B-9.5b",
		"B-15": "B-15.0a B-15.0b", "H-IV.C.R4": "H-IV.C.R4", "XI.1": "H-XI.1", "B-99": "", "B-9.155": "", "": "", "B": "",
	} {
		text, err := s.Rule(asked)
		var ids []string
		for line := range strings.Lines(text) {
			ids = append(ids, strings.Fields(line)[0])
		}
		if got := strings.Join(ids, " "); got != want || (err != nil) != (want == "") {
			t.Errorf("Rule(%q) gives %q and %v, want %q", asked, got, err, want)
		}
	}
}

func TestARefusalQuotesItsRule(t *testing.T) {
	t.Parallel()
	_, g := startSkirmish(t)
	why := g.Check(rules.Confederate, []string{"Pegram move A10.23"}).Lines[0].Refusal
	if why == nil || why.Rule != "B-9.11" || why.Quote != "Fired or unlimbered artillery cannot move." {
		t.Errorf("got %+v", why)
	}
}

func TestHelp(t *testing.T) {
	t.Parallel()
	_, g := startSkirmish(t)
	for topic, want := range map[string]string{
		"": "one unit to a line", "orders": "UNIT melee ENEMY:", "Move": "UNIT move HEX...:", "standing": "standing surrender ask|grant|refuse:",
		"rbm": "The default is ask.", "options": "Option surrender:", "terrain": "\nwoods", "charts": "Combat:", "mele": "Did you mean melee?",
	} {
		paragraphs, err := g.Help(topic)
		if err != nil {
			paragraphs = []string{err.Error()}
		}
		if got := strings.Join(paragraphs, "\n"); !strings.Contains(got, want) || (err != nil) != (topic == "mele") {
			t.Errorf("Help(%q) lacks %q:\n%s", topic, want, got)
		}
	}
}

// FuzzOpen checks that a scenario file is either refused or can be played.
func FuzzOpen(f *testing.F) {
	charts, err := os.ReadFile(casesDir + "/brigade/brigade.charts")
	if err != nil {
		f.Fatal(err)
	}
	field, err := os.ReadFile("testdata/tiny.scenario")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(field) + string(charts))
	if _, err := rules.Open(ownFile(string(field)+string(charts)), "own"); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := rules.Open(ownFile(text), "own")
		if err != nil {
			return
		}
		dice := &seededDice{}
		g, _, err := s.Start(nil, dice)
		if err != nil {
			t.Fatalf("it opens, but does not start: %v", err)
		}
		for _, line := range []string{"pass", "auto", "auto"} {
			for _, p := range g.Waiting()[:min(1, len(g.Waiting()))] {
				if g.View(rules.Viewer(p.Side), nil); p.Kind == rules.PromptQuestion {
					line = "auto"
				}
				if _, err := g.Apply(p.Side, []string{line}, dice); err != nil {
					t.Fatalf("%q is refused: %v", line, err)
				}
			}
		}
	})
}
