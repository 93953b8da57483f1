package rules_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"adjutant/rules"
	"adjutant/scenarios"
)

// tinyFiles is own.txt, a scenario that is quick to load, and shared.txt, which it uses.
func tinyFiles(own, shared string) fs.FS {
	return scenarios.With(fstest.MapFS{"own.txt": {Data: []byte(own)}, "shared.txt": {Data: []byte(shared)}})
}

// tiny is a valid scenario for tests to break. They count on its line numbers: what is added to it begins on line 23.
const tiny = `title: Tiny
system: brigade
use: maps/round-tops.txt
use: charts/brigade.txt
use: shared.txt
men-per-point: 100
begins: July 2 4:00pm
ends: July 2 6:00pm
first: union
[turns]
July 2 3:00pm 7:00pm 60
[homes]
union east
confederate west
[union]
Smith division - - - -
Brown infantry 12 elite Smith -
Jones infantry 12 elite Smith -
[set-up]
Brown R15.15
[objectives]
Farm 5 5 union R15.15
`

func TestWhatWouldBeMisreadIsOneFault(t *testing.T) {
	t.Parallel()
	const brown = "Brown infantry 12 elite Smith -"
	for _, c := range [][3]string{ // what to replace, or "" to add; with what; the fault
		{"", "[arrivals]\nJuly 2 5:00 R11.11 Jones", `24: "5:00" could be before noon or after it: write 5:00am or 5:00pm`},
		{"3:00pm 7:00pm", "3:00pm 7:00", `11: "7:00" could be before noon`},
		{"7:00pm 60", "7:30pm 60", "11: turns of 60 minutes from 3:00pm do not reach 7:30pm"},
		{"ends: July 2 6:00pm", "ends: July 2 9:00pm", "8: July 2 9:00pm is no turn of [turns]: write July 2 7:00pm, or add"},
		{"ends: July 2 6:00pm", "ends: July 2 3:00pm", "8: the scenario ends before it begins"},
		{"begins: July 2 4:00pm", "begins: July 2 4:30pm", "7: July 2 4:30pm is no turn of [turns]: write July 2 4:00pm or July 2 5:00pm"},
		{"", "[arrivals]\nJuly 2 3:00pm R11.11 Jones", "24: this comes before the first turn, July 2, 4:00pm"},
		{"", "[arrivals]\nJuly 2 7:00pm R11.11 Jones", "24: this comes after the last turn, July 2, 6:00pm"},
		{"", "[plans]\nJuly 3 5:00pm Smith attack R11.11", "24: this comes after the last turn"},
		{"", "[arrivals]\nJuly 2 5:00pm R11.11 Brown", "24: Brown cannot arrive here, since own.txt line 20 already accounts for it"},
		{"", "[arrivals]\nJuly 2 5:00pm R11.11 Jones\nJuly 2 6:00pm R11.11 Jones", "25: Jones cannot arrive here, since own.txt line 24"},
		{"", "[set-up]\nSmith* R16.16\n[arrivals]\nJuly 2 5:00pm R11.11 Smith*", "26: Smith* brings nobody"},

		{brown, brown + " indepedent", `17: "indepedent" is no trait in this rule system. Did you mean independent?`},
		{brown, brown + " plus", `17: "plus" is no trait in this rule system. It has independent and shattered.`},
		{brown, brown + " independent=no", `17: "independent=no" should be written independent`},
		{brown, brown + " shattered=4 shattered=5", "17: Brown has the trait shattered twice"},
		{"Smith -", "Smith Independent", `17: "Independent" looks like a trait, but stands where the designation goes: put "-" before it`},
		{"Smith -", "Smith indepedent", `17: "indepedent" looks like a trait`},
		{"Smith -", "Smith shattered=4", `17: "shattered=4" looks like a trait`},
		{"division -", "division 5", "16: Smith is no combat unit, and has no strength"},

		{"", "farm 1 1 - R16.16", `23: the objective "farm" is already given on line 22`},
		{"Jones", "Brown", "18: the piece Brown is already given on line 17"},
		{"Brown R15.15", "Brown R15.15 12 5", "20: Brown is given two strengths, 12 and 5"},
		{"Brown R15.15", "Brown R15.15 line column", "20: Brown is given two formations, line and column"},
		{"", "[states]\nBrown 4\nBrown 5", "25: the state of Brown is already given on line 24"},
		{"", "[history]\nunion 4\nunion 5", "25: this side's loss is already given on line 24"},
		{"", "[morale]\ngreen 4\ngreen 5", `25: the row "green" of [morale] is already given on line 24`},
		{"title: Tiny", "title: Tiny\ntitle: Small", `2: the setting "title:" is already given on line 1`},
		{"title: Tiny", "title: Tiny\n  options: fog", `2: "options: fog" is indented, and would continue the setting above`},
		{"", "[absent]\nSmith*", `24: "Smith*": this table takes no "*"`},
		{"", "[states]\nJones* 4", `24: "Jones*": this table takes no "*"`},
		{"first: union", "first: union confederate", `9: "confederate" is one field too many`},

		{"Jones", "R17.17", `18: an order would read "R17.17" as the hex of that name`},
		{"Jones", "Fire", `18: "Fire" is a word of this system's orders`},
		{"Jones", "Toward", `18: "Toward" is a word of this system's orders`},
		{"Jones", "All", `18: "All" is a word of this system's orders`},
		{"Smith -", "Smith Melee", `17: "Melee" is a word of this system's orders`},

		{"", "[briefing]\nGo on. # or not", `24: "# or not" could be a comment or part of the text`},
		{"", "[briefing]\n[set-up] Jones R16.16", "24: the heading [set-up] needs a line to itself"},
		{"", "[briefing]\nbreastworks: 5", `24: "breastworks: 5" is a setting, and settings come before tables`},
		{"", "[terrain]\nbreastworks: 5", `24: "breastworks: 5" is a setting, and settings come before tables`},
		{"", "[terrain]\nclear - - - - 0 0", `24: "-" should be a whole number`},
		{"use: shared.txt", "use: maps", `5: "maps" is a folder`},
	} {
		text := tiny + c[1]
		if c[0] != "" {
			text = strings.Replace(tiny, c[0], c[1], 1)
		}
		_, err := rules.Open(tinyFiles(text, ""), "own")
		if want := "own.txt line " + c[2]; err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("with %q: got %v\nwant only %s", c[1], err, want)
		}
	}
}

func TestEachSystemRefusesWhatItWouldNotRead(t *testing.T) {
	t.Parallel()
	for _, c := range [][3]string{
		{"round-top", "[union]\nKing infantry 200 B Ward - sharpshooter", "Did you mean sharpshooters?"},
		{"round-top", "[union]\nKing infantry 200 B Ward - horse", "the trait horse means nothing to King, whose kind is infantry"},
		{"states-july-1", "[union]\nKing artillery 2 regular Meade - range=3 hevy", "Did you mean heavy?"},
		{"round-top", "\nends: July 9 1:00pm", "is no turn of [turns]"},
		{"states-july-1", "\nends: July 9 1:00pm", "is no turn of [turns]"},
		{"thunder-11", "\nends: July 9 1:00pm", "is no turn of [turns]"},
		{"thunder-5", "[union]\nKing infantry 9 regular Meade - morale", `"morale" should be written morale=LETTER`},
		{"thunder-5", "[reinforcements]\nJuly 3 5:00pm - A - Archer", "this comes after the last turn"},
		{"thunder-5", "[reinforcements]\nJuly 2 5:00pm 4:00 A - Archer", `"4:00" could be before noon`},
		{"thunder-5", "[reinforcements]\nJuly 2 5:00pm - A - Law", "Law cannot arrive here"},
	} {
		_, err := rules.Open(ownFile("use: "+c[0]+".txt\n"+c[1]), "own")
		if err == nil || !strings.HasPrefix(err.Error(), "own.txt line 3: ") || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s with %q: got %v\nwant %s", c[0], c[1], err, c[2])
		}
	}
}

func TestABriefingIsReadAsItStands(t *testing.T) {
	t.Parallel()
	const prose = "Take objective #1 first.\n[Optional] Hold \"the Farm\".\nFirst: wait.\n#2 may wait."
	s, err := rules.Open(tinyFiles(tiny+"[briefing] # a comment\n# another\n"+prose, ""), "own")
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(s.Summary().Briefing, "\n"); got != prose {
		t.Errorf("got\n%s\nwant\n%s", got, prose)
	}
}

func TestAScenarioCorrectsTheFilesThatItShares(t *testing.T) {
	t.Parallel()
	const shared = `[union]
Brown cavalry 3 green - -
Grant infantry 5 green - - plus
[arrivals]
July 2 5:00pm R11.11 Brown
July 1 5:00pm R11.11 Jones Grant
[objectives]
Farm 1 1 - R16.16
`
	s, err := rules.Open(tinyFiles(tiny+"[arrivals]\nJuly 2 4:00pm R12.12 Jones", shared), "own")
	if err != nil {
		t.Fatal(err)
	}
	g, _, err := s.Start(nil, &seededDice{})
	if err != nil {
		t.Fatal(err)
	}
	if v := g.View(rules.Referee, nil); len(v.Objectives) != 1 || v.Objectives[0].Holder != rules.Union {
		t.Errorf("the objectives are %+v, want only the Union's Farm", v.Objectives)
	}
	for name, inGame := range map[string]bool{"Brown": true, "Jones": true, "Grant": false} {
		if why := g.Check(rules.Union, []string{name + " defend R15.15"}).Err(); (why == nil) != inGame {
			t.Errorf("an order to %s gives %v", name, why)
		}
	}
}
