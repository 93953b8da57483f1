package order_test

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

const scenario = `men-per-point: 100
[grid]
columns 1 20
rows 1 30
yards 200
[sheets]
A 1 30 0
[roads]
road "Taneytown Road" A3.01 A3.02 A3.03
[places]
ridge "McPherson's Ridge" A16.19 A16.20
hill "Barlow's Knoll" A18.25
hill "The Angle" A9.09
[union]
Barlow division - - - -
Gamble cavalry 16 elite - 1-1-C
Grant infantry 18 elite - -
[confederate]
APHill corps - - - -
Heth division - - APHill -
Archer infantry 12 elite Heth A-H-3
Davis infantry 20 green Heth -
Counter infantry 20 green Heth -
Pegram1 artillery 2 regular Heth P-3
Pegram2 artillery 2 regular Heth P-3
Scout cavalry 2 regular Heth 1-1-C
`

var verbs = []order.Verb{
	{Word: "move", Takes: order.Goal | order.Many},
	{Word: "fire", Also: []string{"shoot"}, Takes: order.Units},
	{Word: "melee", Takes: order.Units},
	{Word: "advance"},
	{Word: "column"},
	{Word: "line"},
	{Word: "attack", Role: order.Mission, Takes: order.Goal | order.Many},
	{Word: "defend", Role: order.Mission, Takes: order.Cells | order.Many | order.Maybe},
	{Word: "grant", Role: order.Answer},
	{Word: "retreat", Role: order.Answer, Takes: order.Cells | order.Maybe},
	{Word: "pass", Role: order.Sheet},
	{Word: "standing", Role: order.Sheet, Takes: order.Units | order.Words | order.Many},
}

// newReader returns a reader of Confederate sheets, which knows the verbs above and any that are added.
func newReader(t *testing.T, added ...order.Verb) order.Reader {
	t.Helper()
	set, err := data.Read(fstest.MapFS{"a.txt": {Data: []byte(scenario)}}, "a.txt")
	if err != nil {
		t.Fatal(err)
	}
	f, roster := field.Load(set), army.LoadRoster(set)
	if err := set.Err(); err != nil {
		t.Fatal(err)
	}
	for _, v := range verbs {
		roster.FrozenWords = append(roster.FrozenWords, v.Word)
	}
	grammar := order.NewGrammar(f, roster, append(added, verbs...))
	return order.Reader{Grammar: grammar, Side: core.Confederate, InPlay: func(army.ID) bool { return true }}
}

// wantReadings checks that each typed line is read as the order given, and that Parse reads Format's line back the same.
func wantReadings(t *testing.T, r order.Reader, readings map[string]string) {
	t.Helper()
	for typed, want := range readings {
		o, why := r.Parse(typed, 1)
		if got := r.Format(o); why != nil || got != want {
			t.Errorf("%q is read as %q with the refusal %v, want %q", typed, got, why, want)
		} else if again, why := r.Parse(got, 1); why != nil || !reflect.DeepEqual(again, o) {
			t.Errorf("%q is read back as %+v with the refusal %v, want %+v", got, again, why, o)
		}
	}
}

// wantRefusals checks that each typed line is refused with a message that has the fragment given.
func wantRefusals(t *testing.T, r order.Reader, fragments map[string]string) {
	t.Helper()
	for typed, want := range fragments {
		if _, why := r.Parse(typed, 1); why == nil || !strings.Contains(why.Error(), want) {
			t.Errorf("%q gives the refusal %v, want one with %q", typed, why, want)
		}
	}
}

func TestALineIsOneUnitAndItsSteps(t *testing.T) {
	r := newReader(t)
	archer, gamble := r.Pieces("Archer")[0], r.Pieces("Gamble")
	want := order.Order{Unit: archer, Steps: []order.Step{
		{Verb: "fire", Units: gamble, Line: 7}, {Verb: "melee", Units: gamble, Line: 7}, {Verb: "advance", Line: 7},
	}}
	if got, why := r.Parse("Archer fire Gamble, melee Gamble, advance", 7); why != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v with the refusal %v, want %+v", got, why, want)
	}
}

func TestTheFormsOfALine(t *testing.T) {
	readings := map[string]string{}
	for _, line := range []string{
		"Archer move A15.19", "Archer move A13.20 A15.19", "Archer move A15.19 via A13.20", "Heth move Archer",
		"Davis column, move A12.21, line", "Heth attack McPherson's Ridge", "Heth attack A5.05 via Taneytown Road",
		"Heth defend", "all retreat", "pass", "standing Archer rbm always",
	} {
		readings[line] = line
	}
	wantReadings(t, newReader(t), readings)
}

func TestCaseSpacingAndFillerDoNotMatter(t *testing.T) {
	wantReadings(t, newReader(t), map[string]string{
		"  ARCHER   Move\ta15.19":                  "Archer move A15.19",
		"1. move archer to a1519.":                 "Archer move A15.19",
		"- A-H-3 moves to A 15.19  # up the ridge": "Archer move A15.19",
		"Archer shoot at Gamble":                   "Archer fire Gamble",
		"heth attack the mcphersons ridge":         "Heth attack McPherson's Ridge",
	})
}

func TestTheLongestNameWins(t *testing.T) {
	wantReadings(t, newReader(t), map[string]string{
		"heth attack barlow's knoll": "Heth attack Barlow's Knoll",
		"heth attack barlow":         "Heth attack Barlow",
	})
}

func TestAPlaceIsItsLabelledHexOrTheWholeFeature(t *testing.T) {
	r := newReader(t)
	named, _ := r.Parse("Heth attack McPherson's Ridge", 1)
	listed, _ := r.Parse("Heth attack A16.20 A16.19", 1)
	step, hexes := named.Steps[0], listed.Steps[0].Cells
	if !reflect.DeepEqual(step.Cells, hexes[1:]) || !reflect.DeepEqual(r.Goal(step), hexes) {
		t.Errorf("the step has the cells %v and the goal %v, want %v and %v", step.Cells, r.Goal(step), hexes[1:], hexes)
	}
}

func TestASharedDesignation(t *testing.T) {
	r := newReader(t)
	wantRefusals(t, r, map[string]string{"P-3 fire Gamble": "Pegram1 or Pegram2", "Archer fire 1-1-C": "Gamble or Scout"})
	wantReadings(t, r, map[string]string{"1-1-C move A5.05": "Scout move A5.05"}) // only one of the two is the side's own
	r.InPlay = func(id army.ID) bool { return id != r.Pieces("Pegram1")[0] }
	wantReadings(t, r, map[string]string{"P-3 fire Gamble": "Pegram2 fire Gamble"})
}

func TestGrantIsAVerbOnlyInAnAnswer(t *testing.T) {
	r := newReader(t)
	wantReadings(t, r, map[string]string{"archer fire grant": "Archer fire Grant", "standing surrender grant": "standing surrender grant"})
	if o, why := r.Parse("Gamble grant", 1); why == nil {
		t.Errorf("with no question open, \"Gamble grant\" is read as %q", r.Format(o))
	}
	r.Answers = []string{"grant"}
	wantReadings(t, r, map[string]string{"gamble GRANT": "Gamble grant", "grant grant": "Grant grant"})
}

func TestABrokenOrderIsRefusedWithASuggestion(t *testing.T) {
	wantRefusals(t, newReader(t), map[string]string{
		"Archr move A15.19":           "Did you mean Archer?",
		"Hill attack Gamble":          "Did you mean APHill?",
		"Archer mvoe A15.19":          "Did you mean move?",
		"Archer fire Gambel":          "Did you mean Gamble?",
		"Heth attack McPhersen Ridge": "Did you mean McPherson's Ridge?",
		"pas":                         "Did you mean pass?",
		"Archer move A25.19":          "no hex A25.19",
		"Archer column, Davis column": "one unit to a line",
		"Archer sit tight":            `"sit"`,
	})
}

func TestAnAddedVerbGivesWayToAName(t *testing.T) {
	r := newReader(t,
		order.Verb{Word: "scout"}, order.Verb{Word: "angle"}, order.Verb{Word: "counterattack", Takes: order.Units},
		order.Verb{Word: "join", Also: []string{"davis"}, Role: order.Answer, Takes: order.Units})
	r.Answers = []string{"join"}
	wantReadings(t, r, map[string]string{
		"scout move A5.05":            "Scout move A5.05",
		"heth move scout":             "Heth move Scout",
		"scout scout":                 "Scout scout",
		"scout move A5.05, scouts":    "Scout move A5.05, scouts",
		"heth defend angle":           "Heth defend The Angle",
		"archer angle":                "Archer angle",
		"counter attack gamble":       "Counter attack Gamble",
		"archer counterattack gamble": "Archer counterattack Gamble",
		"heth join davis":             "Heth join Davis",
	})
}
