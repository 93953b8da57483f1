package rules_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
)

// typedConditions are conditions as people type them, under the way that they must be read.
var typedConditions = map[string][]string{
	"Gamble is routed":                                       {"gamble has routed", "Gamble routs", "Gamble has been routed", "Gamble is already routed."},
	"Gamble is not routed":                                   {"Gamble isn't routed", "Gamble hasn’t routed", "not Gamble is routed", "Gamble is no longer routed", "Gamble does not rout"},
	"Archer is in column":                                    {"Archer is still in column formation", "Archer's brigade is in column", "A-H-3 in column"},
	"Gamble is dismounted":                                   {"Gamble has dismounted", "Gamble is on foot"},
	"Davis is not out-of-command":                            {"Davis is in command", "Davis isn't out of command"},
	"Pettigrew is visible":                                   {"Pettigrew has arrived", "Pettigrew is on the map"},
	"Gamble is routed or Gamble is shattered":                {"Gamble is routed or shattered", "either Gamble routs or Gamble is shattered"},
	"Gamble is routed and Day is routed":                     {"Gamble and Day are routed", "both Gamble and Day have routed"},
	"Gamble is at A16.19":                                    {"Gamble is still at A16.19", "Gamble is in hex A 16.19", "Gamble holds A16.19", "Gamble remains on A1619"},
	"Gamble is not at A16.19":                                {"Gamble has left A16.19", "Gamble isn't in A16.19"},
	"enemy is at Herbst Woods":                               {"the Yankees are in Herbst Woods", "there are enemy troops in herbst woods", "any Union unit is in Herbst Woods"},
	"enemy is not at Farm":                                   {"no enemy is at the farm"},
	"Heth is with Archer":                                    {"Heth is stacked with Archer"},
	"enemy is within 3 of Archer":                            {"enemy within 3 of Archer", "any enemy unit comes within three hexes of Archer"},
	"enemy is within 2 of Heth's command":                    {"the enemy is within 2 hexes of Heth's division", "enemy within 2 of Heth's troops"},
	"Gamble is routed or losses are at least 30%":            {"Gamble routs or 30% losses"},
	"Gamble is routed or Gamble's losses are at least 30%":   {"Gamble routs or loses 30%", "Gamble is routed or has 30% losses"},
	"Gamble is routed or Gamble's strength is less than 50%": {"Gamble is routed or below half strength"},
	"it is after 10 am":                                      {},
	"enemy is within 2":                                      {"an enemy is within 2 hexes"},
	"Archer is adjacent to Gamble":                           {"Archer is next to Gamble", "Archer is within 1 of Gamble", "Archer is in contact with Gamble"},
	"Archer is more than 4 from enemy":                       {"Archer is over 4 hexes away from the enemy"},
	"Archer's strength is less than 8":                       {"Archer is below 8", "Archer has fewer than 8 SP", "Archer strength < 8", "the Archer brigade falls below 8 strength"},
	"Archer's strength is at least 8":                        {"Archer has 8 or more strength points", "Archer strength >= 8", "Archer has 8+ SP", "Archer has no less than 8 SP"},
	"Gamble's strength is at least 100%":                     {"Gamble is still at full strength"},
	"Archer's strength is at most 50%":                       {"Archer is at half strength", "Archer is down to half strength", "Archer is at 50% or less"},
	"Archer's strength is more than 50%":                     {"Archer is above half strength", "Archer has more than half of his full strength"},
	"Heth's losses are at least 30%":                         {"Heth has 30% losses", "Heth has lost 30 per cent", "Heth's division has taken 30% casualties", "Heth's losses reach 30%"},
	"Archer's losses are at least 1":                         {"Archer has taken losses", "Archer suffers any casualties"},
	"losses are at least 50%":                                {"50% losses", "lost half its strength"},
	"Farm is held by us":                                     {"we hold the Farm", "the farm is ours", "the Confederates control Farm", "we have taken the farm"},
	"Farm is not held by the enemy":                          {"the enemy doesn't hold the Farm", "the Union has lost the Farm"},
	"odds are at least 2:1":                                  {"the odds are 2:1 or better", "odds are 2 to 1", "we have 2:1 odds", "odds >= 2-1"},
	"odds are more than 1:1":                                 {"the odds are better than even"},
	"it is after 10am":                                       {"after 10am", "it's past 10AM", "the time is later than 10am"},
	"it is before turn 3":                                    {"before turn 3"},
	"it is 10:00 or later":                                   {"at least 10:00"},
	"it is not turn 2 and Gamble is dismounted":              {"it isn't turn 2 & Gamble is dismounted"},
}

// typedBranches are whole lines, under the way that they must be read.
var typedBranches = map[string][]string{
	"Pegram fire Gamble else Barlow":                                   {"Pegram fires at Gamble, else at Barlow", "Pegram fire Gamble otherwise fire Barlow"},
	"Archer move A15.19 else A14.19 else line, fire Gamble":            {"Archer move A15.19, else move to A14.19, else form line and then fire Gamble"},
	"Archer move A15.19, melee Gamble if Gamble is routed":             {"Archer move A15.19 and melee Gamble only if Gamble routs"},
	"Archer melee Gamble if Gamble is routed else fire Gamble":         {"Archer melee Gamble, if Gamble has routed; otherwise fire at Gamble"},
	"Archer fire Gamble unless Gamble is routed, advance":              {"Archer fire Gamble unless Gamble routs then advance"},
	"if Gamble is routed: Archer move A15.19, fire Gamble":             {"If Gamble routs, Archer moves to A15.19 and fires at Gamble", "if Gamble routs then Archer move A15.19, fire Gamble"},
	"unless odds are at least 2:1: Archer fire Gamble":                 {"Unless the odds are 2:1:Archer fire Gamble"},
	"next turn: Davis move A13.21":                                     {"Next Turn : Davis moves to A13.21"},
	"at 11:00: if Gamble is routed: Davis move A13.21":                 {"At 11:00: if Gamble routs, Davis move A13.21"},
	"when enemy is within 3 of Archer: Heth defend":                    {"When the enemy comes within 3 of Archer, Heth defends"},
	"turn 3: when Gamble is routed: Heth defend":                       {"Turn 3: when Gamble routs: Heth defends"},
	"Davis move A13.21":                                                {"turn 1: Davis move A13.21", "at 9am: Davis move A13.21", "this turn: Davis move A13.21"},
	"Archer hold until it is 11am or later, then move A13.19":          {"Archer hold until 11am and then move A13.19"},
	"Heth attack Gamble until losses are at least 30%, then withdraw":  {"Heth attack Gamble until 30% losses, then withdraw"},
	"if Gamble is routed: Heth attack Gamble until Farm is held by us": {"Heth attack Gamble if Gamble routs until we hold the farm"},
	"cancel all": {"Cancel all."},
}

func TestTypedConditions(t *testing.T) {
	t.Parallel()
	_, g := startSkirmish(t)
	test := func(before string, all map[string][]string) {
		for want, forms := range all {
			for _, typed := range append(forms, want) {
				if l := g.Check(rules.Confederate, []string{before + typed}).Lines[0]; l.Reading != before+want {
					t.Errorf("%q is read as %q (%v), want %q", typed, l.Reading, l.Refusal, want)
				}
			}
		}
	}
	test("Davis fire Gamble if ", typedConditions)
	test("", typedBranches)
}

func TestAConditionThatIsNotWhollyUnderstoodIsRefused(t *testing.T) {
	t.Parallel()
	_, g := startSkirmish(t)
	const unknown = "is not a condition"
	for typed, want := range map[string]string{
		"Archer hold if":                                                unknown,
		"Archer hold if Gamble retreats":                                unknown,
		"Archer hold if Gamble is nearly routed":                        unknown,
		"Archer hold if Gamble was routed":                              unknown,
		"Archer hold if Gamble is routed and advances":                  unknown,
		"Archer hold if Gamble is not routed or shattered":              unknown,
		"Archer hold if Gamble and Barlow are adjacent":                 unknown,
		"Archer hold if Archer is next to Gamble or Barlow":             unknown,
		"Archer hold if Gamble is still there":                          unknown,
		"Archer hold if Archer has lost 300 men":                        unknown,
		"Archer hold if Archer loses":                                   unknown,
		"Archer hold if Archer is at 5":                                 unknown,
		"Archer hold if Gamble stands and Day is routed":                unknown,
		"Archer hold if Gamble is more than 4 hexes away":               unknown,
		"Archer hold if the enemy is on Archer's left":                  unknown,
		"Archer hold if Davis is in Heth's division":                    unknown,
		"Archer hold if an enemy battery is within 3":                   unknown,
		"Archer fire Gamble until their losses are 30%":                 unknown,
		"Archer hold if no enemy is at Farm and shattered":              unknown,
		"Archer hold if Heth's division is eliminated":                  "whose state",
		"Archer hold if Davis has fired":                                "no roster marks",
		"Archer hold if after 2":                                        unknown,
		"Archer hold if enemy infantry is within 2":                     unknown,
		"Archer fire Gamble if the odds are over 60%":                   unknown,
		"if it rains: Archer hold":                                      unknown,
		"If Gamble is routed Archer move A13.19":                        unknown,
		"Archer hold if Gamble is routed and Day routs or Barlow routs": "cannot mix",
		"Archer hold if not (Gamble routs and Day routs)":               `how much "not" covers`,
		"Archer hold if Gamble is in column":                            "Gamble is cavalry",
		"Archer hold if Heth is routed":                                 "no combat unit",
		"Archer hold if Gamble is cut off":                              "no unit is ever isolated",
		"Archer hold if Cutler is routed":                               "Cutler is not in this game",
		"Archer hold if Gamble is at A99.19":                            "there is no hex A99.19",
		"Archer hold if the enemy is routed":                            "whose state",
		"Archer fire Gamble if routed":                                  "whose state",
		"Archer fire Gamble if Davis is adjacent":                       "what the distance is from",
		"Archer hold if we hold Cemetery Hill":                          "not one of the objectives",
		"Archer hold if odds are 2:1":                                   "no attack",
		"Archer hold if Gamble is routed, Davis":                        "cannot follow a condition",
		"Archer fire Davis if Gamble is routed":                         "on your own side",
		"Archer limber if Gamble is routed":                             "Archer is infantry",
		"Pegram fire Gamble else":                                       "needs more after it",
		"Pegram fire Gamble else Cutler":                                "Cutler is not in this game",
		"else Archer hold":                                              "needs a step before it",
		"Heth attack Gamble else move A12.21":                           "cannot join a formation order",
		"Archer hold" + strings.Repeat(" else hold", 9):                 "at most 8 times",
		"Archer hold until Gamble is dismounted":                        "would end at once",
		"if Gamble is routed: pass":                                     "cannot wait",
		"next turn: Davis move A13.21 and Heth defend":                  "one unit's order to a line",
		"next turn: Davis move Gamble":                                  "cannot move to an enemy",
		"next turn: auto":                                               "cannot wait",
		"next turn: Gamble hold":                                        "not one of your pieces",
		"next turn: Archer stand":                                       "only answers a question",
		"at 8am: Archer hold":                                           "that time is past",
		"turn 4: Archer hold":                                           "the game ends before then",
		"at dawn: Archer hold":                                          "names no one turn",
		"cancel Davis":                                                  "no order for later is waiting for Davis",
		"cancel that":                                                   "takes the names of units",
	} {
		l := g.Check(rules.Confederate, []string{typed}).Lines[0]
		if l.Refusal == nil || !strings.Contains(l.Refusal.Error(), want) {
			t.Errorf("%q is read as %q with the refusal %v, want one with %q", typed, l.Reading, l.Refusal, want)
		}
	}
}

func TestTheWordsOfClausesGiveWayToNames(t *testing.T) {
	t.Parallel()
	s, err := rules.Open(ownFile(skirmish+`[confederate]
Until infantry 12 regular Heth -
Cancel infantry 12 regular Heth -
[union]
Otherwise infantry 12 regular Barlow -
Half infantry 12 regular Barlow -
[set-up]
Until A15.20
Cancel A15.21
Otherwise A16.20
Half A16.21
`), "own")
	if err != nil {
		t.Fatal(err)
	}
	g, _, err := s.Start(nil, &seededDice{})
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"Until fire Otherwise", "Cancel hold", "Until fire Otherwise if Half is routed", "next turn: Heth follow Until", "Cancel fire Half else Otherwise"} {
		if l := g.Check(rules.Confederate, []string{line}).Lines[0]; l.Reading != line {
			t.Errorf("%q is read as %q (%v)", line, l.Reading, l.Refusal)
		}
	}
}

// TestShuffledConditionsReadBackTheSame splices the words of typed lines. Whatever is read must be read the same from its reading.
func TestShuffledConditionsReadBackTheSame(t *testing.T) {
	t.Parallel()
	_, g := startSkirmish(t)
	w := chooser{rand.New(rand.NewPCG(*seed, 3))}
	var lines []string
	for _, want := range slices.Sorted(maps.Keys(typedConditions)) {
		for _, typed := range append(typedConditions[want], want) {
			lines = append(lines, "Davis fire Gamble if "+typed, "when "+typed+": Heth defend", "Davis hold until "+typed+" or "+want)
		}
	}
	lines = append(lines, slices.Sorted(maps.Keys(typedBranches))...)
	read := 0
	for range 500 * max(1, *soak) {
		one, other := strings.Fields(pick(w, lines)), strings.Fields(pick(w, lines))
		typed := strings.Join(slices.Concat(one[:1+w.IntN(len(one))], pick(w, [][]string{nil, nil, {"and"}, {"not"}}), other[w.IntN(len(other)):]), " ")
		if l := g.Check(rules.Confederate, []string{typed}).Lines[0]; l.Reading != "" {
			read++
			if again := g.Check(rules.Confederate, []string{l.Reading}).Lines[0]; again.Reading != l.Reading {
				t.Errorf("%q is read as %q, and that as %q (%v)", typed, l.Reading, again.Reading, again.Refusal)
			}
		}
	}
	if read < 10 {
		t.Errorf("only %d lines were read, so little was tested", read)
	}
}

// A missed deadline is answered with a suggestion, whose lines must not replace what the player left for later.
func TestOrdersForLaterSurviveASuggestedSheet(t *testing.T) {
	t.Parallel()
	for _, policy := range []string{"staff", "idle"} {
		_, g := startSkirmish(t)
		dice := &seededDice{}
		_, err := g.Apply(rules.Confederate, []string{"Archer hold", "Davis hold", "next turn: Davis move A11.22", "when it is turn 2: Archer move A12.20"}, dice)
		for err == nil && g.View(rules.Observer, nil).Turn < 2 {
			_, err = g.Apply(rules.Union, []string{"pass"}, dice)
		}
		if err != nil {
			t.Fatal(err)
		}
		events, err := g.Apply(rules.Confederate, g.Suggest(rules.Confederate, policy, 1), dice)
		for unit, to := range map[string]string{"Davis": "A11.22", "Archer": "A12.20"} {
			moves := func(e rules.Event) bool {
				return e.Kind == rules.EventMove && e.Units[0] == unit && e.Path[len(e.Path)-1] == to
			}
			if err != nil || !slices.ContainsFunc(events, moves) {
				t.Errorf("with the policy %s, %s did not move to %s: %v", policy, unit, to, err)
			}
		}
	}
}
