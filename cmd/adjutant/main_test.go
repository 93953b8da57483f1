package main

import (
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"adjutant/cmd/adjutant/internal/config"
	"adjutant/scenarios"
)

// A terminal runs commands on a host whose servers are never contacted.
type terminal struct {
	*testing.T
	dir string
}

func newTerminal(t *testing.T) terminal {
	t.Parallel()
	term := terminal{t, t.TempDir()}
	term.write("adjutant.toml", `address = "referee@example.test"
hosts = ["admin@example.test"]
[imap]
server = "127.0.0.1:1"
password = "unused"
[smtp]
server = "127.0.0.1:1"
password = "unused"
`)
	return term
}

func (term terminal) write(name, content string) string {
	path := filepath.Join(term.dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		term.Fatal(err)
	}
	return path
}

func (term terminal) try(line string) (string, error) {
	var out strings.Builder
	err := run(term.Context(), append(strings.Fields(line), "--config", filepath.Join(term.dir, "adjutant.toml")), &out, io.Discard)
	return out.String(), err
}

func (term terminal) run(line string, want ...string) string {
	term.Helper()
	out, err := term.try(line)
	if err != nil {
		term.Fatalf("%s: %v", line, err)
	}
	for _, w := range want {
		if !strings.Contains(out, w) {
			term.Errorf("%s: no %q in:\n%s", line, w, out)
		}
	}
	return out
}

const seats = " --union ann@example.test --confederate bob@example.test"

func TestCommandLine(t *testing.T) {
	term := newTerminal(t)
	term.run("version", "rules version")
	term.run("scenarios", "mcphersons-ridge")
	term.run("scenarios --json", `"id": "mcphersons-ridge"`, `"system": "brigade"`, `"turns": 5`)
	term.run("status --json", "[]")
	term.run("new ridge --scenario mcphersons-ridge --seed -1 --option surrender=off"+seats, "admin@example.test")
	term.run("status", "ridge", "waiting for confederate (turn)")
	term.run("referee ridge vp union -3 because of a slip", "Entry 1")
	term.run("referee ridge as confederate Davis column, move A11.22; Archer move A10.19", "Entry 2")

	var status struct {
		Game, Scenario, Head string
		Turn, Entry          int
		Over                 bool
		Waiting              []map[string]string
		Units                []struct {
			Name, Side, At string
			Strength       int
			State          []string
		}
	}
	if err := json.Unmarshal([]byte(term.run("status ridge --json")), &status); err != nil {
		t.Fatal(err)
	}
	if status.Game != "ridge" || status.Scenario != "mcphersons-ridge" || status.Turn != 1 || status.Entry != 2 || status.Over ||
		len(status.Waiting) != 1 || status.Waiting[0]["side"] != "union" || status.Waiting[0]["kind"] != "turn" {
		t.Errorf("status: %+v", status)
	}
	davis := false
	for _, u := range status.Units {
		davis = davis || u.Name == "Davis" && u.Side == "confederate" && u.At == "A11.22" && u.Strength > 0 && slices.Contains(u.State, "column")
	}
	if !davis {
		t.Errorf("Davis is not in column at A11.22: %+v", status.Units)
	}

	term.run("verify "+term.write("open.json", term.run("export ridge"))+" --head "+status.Head, "no die or ruling was checked")
	term.run("referee ridge end draw")
	journal := term.write("over.json", term.run("export ridge"))
	term.run("verify "+journal, "Every entry replays", "test game")
	if _, err := term.try("verify " + journal + " --head " + status.Head); err == nil {
		t.Error("an earlier head vouches for the whole journal")
	}
}

func TestOwnScenarioStaysWithItsGame(t *testing.T) {
	term := newTerminal(t)
	ours, err := fs.ReadFile(scenarios.FS(), "mcphersons-ridge.txt")
	if err != nil {
		t.Fatal(err)
	}
	path := term.write("mine.txt", strings.Replace(string(ours), "title: ", "title: My ", 1))
	term.run("scenarios check "+path, "My McPherson's Ridge")
	term.run("new mine --scenario "+path+seats, "My McPherson's Ridge")
	term.write("mine.txt", "nonsense")
	term.run("referee mine force", "Entry 1")
	if _, err := term.try("scenarios check " + path); err == nil || !strings.Contains(err.Error(), "mine.txt") {
		t.Errorf("a spoiled scenario: %v", err)
	}
}

func TestCommandLineErrors(t *testing.T) {
	term := newTerminal(t)
	for line, want := range map[string]string{
		"dance":                               "dance",
		"scenarios check .":                   `"." is a folder`,
		"new ridge":                           "--scenario",
		"new ridge --scenario no.txt" + seats: "cannot read the scenario",
		"new ridge --scenario mcphersons-ridge --union-key no.asc" + seats: "cannot read the key",
		"status ridge":        `no game named "ridge"`,
		"export ridge":        `no game named "ridge"`,
		"referee ridge pause": `no game named "ridge"`,
		"verify no.json":      "cannot read the journal",
	} {
		if out, err := term.try(line); err == nil || out != "" || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %q, %v; want one line with %q", line, out, err, want)
		}
	}
}

func TestAConfigsErrorIsToldAsItIs(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing.toml")
	_, want := config.Load(path)
	for _, command := range []string{"status", "serve", "doctor", "backup file"} {
		err := run(t.Context(), append([]string{"--config", path}, strings.Fields(command)...), io.Discard, io.Discard)
		if err == nil || err.Error() != want.Error() {
			t.Errorf("%s fails with %q, want %q", command, err, want)
		}
	}
}
