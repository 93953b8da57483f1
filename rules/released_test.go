package rules_test

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"testing"
	"testing/fstest"

	"adjutant/rules"
)

// releasedGames is a scenario's files, with states of its games as a release stored them.
type releasedGames struct {
	Scenario string
	Files    map[string]string
	States   map[string]json.RawMessage // by what is new in each: a question, a step on the stack, or a state of a piece
}

func readReleasedGames(t *testing.T, path string) (all []releasedGames) {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err == nil {
		err = json.NewDecoder(text).Decode(&all)
	}
	if err != nil || len(all) < 4 {
		t.Fatalf("%s has %d scenarios, and should have one of each system: %v", path, len(all), err)
	}
	return all
}

// Rules version 1 wrote testdata/states-1.json.gz, and it is never written anew. Most of its states wait in the middle of
// a turn. Each is played on into the next turn, or with -soak to the end. A failure needs a migration.
func TestReleasedStatesPlayOn(t *testing.T) {
	t.Parallel()
	for _, released := range readReleasedGames(t, "testdata/states-1.json.gz") {
		files := fstest.MapFS{}
		for name, text := range released.Files {
			files[name] = &fstest.MapFile{Data: []byte(text)}
		}
		s, err := rules.Open(files, released.Scenario)
		if err != nil {
			t.Fatal(err)
		}
		for name, state := range released.States {
			t.Run(released.Scenario+"/"+name, func(t *testing.T) { playOn(t, s, state) })
		}
	}
}

func playOn(t *testing.T, s *rules.Scenario, state []byte) {
	g, err := s.Resume(state)
	if err != nil {
		t.Fatal(err)
	}
	turn := func() int { return g.View(rules.Observer, nil).Turn }
	dice, began := &seededDice{}, turn()
	for prompts := 0; g.Outcome() == nil && (*soak > 0 || turn() == began); prompts++ {
		if len(g.Waiting()) == 0 || prompts > 5000 {
			t.Fatalf("the game sticks in turn %d", turn())
		}
		if _, err := g.Apply(g.Waiting()[0].Side, []string{"auto"}, dice); err != nil {
			t.Fatal(err)
		}
	}
}
