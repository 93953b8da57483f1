package rules_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
)

// The digests are those of the words that the first release's grammar had.
func TestTheFrozenWordsNeverChange(t *testing.T) {
	t.Parallel()
	for system, want := range map[string]string{
		"brigade":    "5b830285e902401a",
		"regimental": "eb668904989702a1",
		"states":     "7fc35b0eb3442717",
		"thunder":    "f3bfba5cc14368e0",
	} {
		var kinds []string
		for _, kind := range []string{"verb", "filler", "answer"} {
			kinds = append(kinds, strings.Join(slices.Sorted(slices.Values(rules.FrozenWords(system, kind))), " "))
		}
		if got := fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(kinds, "\n")))); got != want {
			t.Errorf("the frozen words of %s have changed, which could strand stored games. A new order word needs no entry in frozenwords.txt.", system)
		}
	}
}

func TestOnlyReservedWordsAreRefusedAsNames(t *testing.T) {
	t.Parallel()
	scenarioOf := map[string]string{"brigade": "mcphersons-ridge", "regimental": "round-top", "states": "states-july-1", "thunder": "thunder-9"}
	var candidates []string
	for system := range scenarioOf {
		candidates = append(candidates, rules.FrozenWords(system, "verb", "filler", "answer")...)
	}
	dashed := []string{"--", "-to", "to--the"}
	candidates = slices.Compact(slices.Sorted(slices.Values(slices.Concat(candidates, dashed, []string{"to-the", "king"}))))
	for system, id := range scenarioOf {
		text := "use: " + id + ".txt\n[union]\n"
		for i, word := range candidates {
			text += fmt.Sprintf("%s division - - - -\nNo%d division - - - %s.\n", strings.ToUpper(word), i, word)
		}
		_, err := rules.Open(ownFile(text), "own")
		if err == nil {
			t.Fatalf("%s refuses no name", system)
		}
		reserved := append(rules.FrozenWords(system, "verb", "filler"), dashed...)
		for _, word := range candidates {
			for _, name := range []string{strings.ToUpper(word), word + "."} {
				if refused := strings.Contains(err.Error(), fmt.Sprintf("%q is a word of", name)); refused != slices.Contains(reserved, word) {
					t.Errorf("%s: %q is refused: %v", system, name, refused)
				}
			}
		}
	}
}

// The first release opened such a scenario, so a stored game may have one.
func TestAFillerWordThatNamesAPlaceMayNameAPiece(t *testing.T) {
	t.Parallel()
	for _, word := range []string{"Area", "From"} {
		text := fmt.Sprintf("use: mcphersons-ridge.txt\n[places]\nhill %s A15.20\n[union]\n%[1]s division - - - -\n", word)
		if _, err := rules.Open(ownFile(text), "own"); err != nil {
			t.Error(err)
		}
	}
}

// Here the verbs "column" and "line", the spelling "shoot" and the filler "please" stand for words that a later release adds.
func TestAnAddedOrderWordGivesWayToAName(t *testing.T) {
	t.Parallel()
	files := ownFile(skirmish + `[confederate]
Column infantry 12 regular Heth Please
[union]
Shoot infantry 12 regular Barlow Line
[set-up]
Column A15.20
Shoot A16.20
[plans]
July 1 9:00am Column attack Shoot
`)
	if _, err := rules.Open(files, "own"); err == nil {
		t.Fatal("the scenario opens though its names are frozen words, so it tests nothing")
	}
	s, err := rules.OpenAsIfAdded(files, "own", "column", "line", "shoot", "please")
	if err != nil {
		t.Fatal(err)
	}
	dice := &seededDice{}
	g, _, err := s.Start(nil, dice)
	if err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]string{
		"Column fire Shoot":                "Column fire Shoot",
		"please shoot shoot":               "Column fire Shoot",
		"melee Column Shoot":               "Column melee Shoot",
		"Heth move Column":                 "Heth move Column",
		"Davis follow Please":              "Davis follow Column",
		"Davis column, move A12.22":        "Davis column, move A12.22",
		"Column fire Line":                 "Column fire Shoot",
		"Davis column, move A12.22, lines": "Davis column, move A12.22, lines",
		"Davis please column":              "Davis column",
		"standing rbm always Column":       "standing Column rbm always",
	} {
		if l := g.Check(rules.Confederate, []string{typed}).Lines[0]; l.Reading != want {
			t.Errorf("%q is read as %q (%v), want %q", typed, l.Reading, l.Refusal, want)
		}
	}
	var written []string
	for g.Outcome() == nil {
		p := g.Waiting()[0]
		lines := g.Suggest(p.Side, "staff", 1)
		if slices.ContainsFunc(g.Check(p.Side, lines).Lines, rules.Line.Unread) {
			t.Fatalf("some of the staff's lines are not read: %q", lines)
		}
		if _, err := g.Apply(p.Side, append(lines, "standing fire ask"), dice); err != nil {
			t.Fatal(err)
		}
		written = append(written, lines...)
	}
	for _, want := range []string{"\nColumn ", "\nShoot ", "fire Shoot", "fire Column"} {
		if !strings.Contains("\n"+strings.Join(written, "\n"), want) {
			t.Errorf("the staff never wrote %q, so that was not tested: %q", want, written)
		}
	}
}
