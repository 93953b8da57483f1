package main

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDemo(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays a whole game")
	}
	dir := t.TempDir()
	stale, foreign := filepath.Join(dir, "999-to-union-turn.eml"), filepath.Join(dir, "001-holiday.txt")
	for _, name := range []string{stale, foreign} {
		if err := os.WriteFile(name, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var story strings.Builder
	if err := run(t.Context(), []string{"demo", "--out", dir}, &story, &story); err != nil {
		t.Fatalf("%v\n%s", err, &story)
	}
	if !strings.Contains(story.String(), "Every entry replays") {
		t.Errorf("the story does not end in a verified journal:\n%s", &story)
	}
	journal, err := os.ReadFile(filepath.Join(dir, "demo-journal.json"))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`"Gamble retreat"`, "is paroled", `"kind": "edit"`, `"method": "pgp"`} {
		if !strings.Contains(string(journal), want) {
			t.Errorf("the journal lacks %s", want)
		}
	}
	for pattern, want := range map[string]int{"*-final.eml": 3, filepath.Base(foreign): 1, filepath.Base(stale): 0} {
		if found, _ := filepath.Glob(filepath.Join(dir, pattern)); len(found) != want {
			t.Errorf("%d files match %s, want %d", len(found), pattern, want)
		}
	}
	maps, _ := filepath.Glob(filepath.Join(dir, "*.png"))
	if len(maps) < 20 {
		t.Fatalf("%d maps, want one for each side in each of ten player turns", len(maps))
	}
	last, err := os.Open(maps[len(maps)-1])
	if err != nil {
		t.Fatal(err)
	}
	defer last.Close()
	if _, err := png.Decode(last); err != nil {
		t.Errorf("%s: %v", last.Name(), err)
	}
}
