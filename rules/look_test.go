package rules_test

import (
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

func begun(t *testing.T, id string, edits ...string) *rules.Game {
	t.Helper()
	scenario, err := rules.Open(scenarios.FS(), id)
	if err != nil {
		t.Fatal(err)
	}
	g, _, err := scenario.Start(nil, &seededDice{})
	for i := 0; err == nil && i < len(edits); i++ {
		_, err = g.Edit(edits[i], &seededDice{})
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// A15.18 is in Herbst Woods, between A15.19 and A15.17. J8.14 and J8.13 are woods too, and area 75 is the town.
func TestLinesOfSight(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		scenario, edit, words string
		want                  []string
	}{
		{"mcphersons-ridge", "", "A15.19 A15.17", []string{"out of sight", "woods in A15.18", "2 hexes", "B-8.0d Intervening woods"}},
		{"mcphersons-ridge", "", "a15.19, a15.18", []string{"is in sight", "1 hex.", "B-8.0a"}},
		{"mcphersons-ridge", "", "from Pegram to Gamble", []string{"Gamble (A16.19) is in sight of Pegram (A10.22)", "6 hexes"}},
		{"mcphersons-ridge", "set Davis at A15.20", "Pegram Gamble", []string{"out of sight", "Davis in A15.20", "B-8.0e"}},
		{"mcphersons-ridge", "", "Herbst Woods Archer", []string{"Archer (A12.19)", "Herbst Woods (A15.18)", "3 hexes"}},
		{"mcphersons-ridge", "", "Archer Gambel", []string{`"Gambel"`, "Gamble?"}},
		{"mcphersons-ridge", "", "Archr Gamble", []string{`"Archr"`, "Archer?"}},
		{"mcphersons-ridge", "", "Archer", []string{"name two"}},
		{"bufords-stand", "", "J8.15 J8.12", []string{"out of sight", "woods in J8.1", "3 hexes", "R-4.1"}},
		{"bufords-stand", "", "14TN J7.15", []string{"is in sight", "muskets cannot fire through 7TN", "R-4.2"}},
		{"thunder-1", "", "A15.19 A15.17", []string{"out of sight", "woods at A15.18", "C-19.2c.1"}},
		{"thunder-1", "", "Gamble A16.20", []string{"is in sight", "C-19.1"}},
		{"states-july-1", "", "59 94", []string{"Area 94 is out of sight of Area 59", "area 75, which is town", "areas", "S-41"}},
		{"states-july-1", "", "area 75 to area 94", []string{"is in sight", "1 area.", "S-41"}},
	} {
		paragraphs, err := begun(t, c.scenario, slices.DeleteFunc([]string{c.edit}, func(e string) bool { return e == "" })...).Sight("confederate", c.words)
		got := strings.Join(paragraphs, "\n")
		if err != nil {
			got = err.Error()
		}
		if slices.ContainsFunc(c.want, func(part string) bool { return !strings.Contains(got, part) }) {
			t.Errorf("%s: los %s gives %q, want %q", c.scenario, c.words, got, c.want)
		}
	}
}

// Whatever a unit may fire at is in its sight, and is among the cells that its map shows it to see.
func TestSightAgreesWithFire(t *testing.T) {
	t.Parallel()
	for _, id := range []string{"july-3", "bufords-stand", "thunder-5", "states-july-1"} {
		g, shots := begun(t, id), 0
		for prompts := 0; shots == 0 && prompts < 12; prompts++ {
			side := g.Waiting()[0].Side
			v := g.View(rules.Viewer(side), nil)
			for _, c := range v.Counters {
				for _, target := range c.Targets {
					if !target.Here || target.Verb != "fire" && target.Verb != "bombard" || shots > 20 {
						continue
					}
					shots++
					look, err := g.Look(v.Viewer, c.Name)
					at := v.Counters[slices.IndexFunc(v.Counters, func(o rules.Counter) bool { return o.Name == target.Unit })].At
					if err != nil || !slices.Contains(look.Sees, at) || len(look.Sees) == len(v.Board.Cells) {
						t.Errorf("%s: %s may fire at %s, and sees %d cells: %v", id, c.Name, at, len(look.Sees), err)
					}
				}
			}
			if _, err := g.Apply(side, g.Suggest(side, "staff", 1), &seededDice{}); err != nil {
				t.Fatal(err)
			}
		}
		if shots == 0 {
			t.Errorf("%s had no shot to test", id)
		}
	}
}

// C-9.0b: only the top piece of an enemy stack is shown.
func TestAPieceBeneathAnotherCannotBeLookedFor(t *testing.T) {
	t.Parallel()
	g := begun(t, "thunder-1", "set Meredith at B13.19")
	shown := g.View("confederate", nil).Counters
	found := 0
	for _, name := range []string{"Cutler", "Meredith"} {
		_, err := g.Look("confederate", name)
		_, noLine := g.Sight("confederate", "A1.26 "+name)
		onMap := slices.ContainsFunc(shown, func(c rules.Counter) bool { return c.Name == name })
		if (err == nil) != onMap || (noLine == nil) != onMap {
			t.Errorf("%s is on the map: %v; the answers are %v and %v", name, onMap, err, noLine)
		}
		if onMap {
			found++
		}
	}
	if found != 1 {
		t.Errorf("%d of the two are shown", found)
	}
}

func TestADigestMarksTheArrowsFromBeforeItsLastTurn(t *testing.T) {
	t.Parallel()
	for _, id := range []string{"mcphersons-ridge", "states-july-1"} {
		g := begun(t, id)
		var events []rules.Event
		for g.View(rules.Observer, nil).Turn < 4 {
			side := g.Waiting()[0].Side
			more, err := g.Apply(side, g.Suggest(side, "staff", 1), &seededDice{})
			if err != nil {
				t.Fatal(err)
			}
			events = append(events, more...)
		}
		sides, earlier := map[rules.Side]bool{}, 0
		for _, a := range g.View(rules.Referee, events).Arrows {
			if a.Earlier {
				earlier++
			} else if sides[a.Side] = true; a.Turn < 3 || a.Formation == "" {
				t.Errorf("%s: turn 4 shows an arrow of turn %d, for the formation %q", id, a.Turn, a.Formation)
			}
		}
		if len(sides) != 2 || earlier == 0 {
			t.Errorf("%s: the last arrows are of the sides %v, and %d are earlier", id, sides, earlier)
		}
	}
}
