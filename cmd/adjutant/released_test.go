package main

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adjutant/rules"
)

// The files in testdata/journals are exports of finished games, one for each rule system,
// with edits, a rollback and, where the system has it, fog. Each is named for the rules
// version of the release that recorded it, and is never recorded again.
func TestReleasedJournalsVerify(t *testing.T) {
	paths, _ := filepath.Glob("testdata/journals/*.json.gz")
	if len(paths) < 4 {
		t.Fatalf("there are only %v", paths)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			term := newTerminal(t)
			replayed := "Every entry replays to the same events and position."
			if !strings.HasSuffix(path, "-"+rules.Version+".json.gz") {
				replayed = "got only the chain and dice checks. To replay them, verify the journal with the release that played it."
			}
			term.run("verify "+term.write("journal.json", gunzip(t, path)), "is sound", "dice come from the seed", replayed)
		})
	}
}

func gunzip(t *testing.T, path string) string {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	r, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
