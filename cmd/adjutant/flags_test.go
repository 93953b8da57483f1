package main

import (
	"strings"
	"testing"
)

func TestAFlagHasOneValue(t *testing.T) {
	term := newTerminal(t)
	const ridge = "new ridge --scenario mcphersons-ridge" + seats
	for line, want := range map[string]string{
		ridge + " --union=cy@example.test":            `--union: given twice, as "ann@example.test" and as "cy@example.test"`,
		ridge + " --seed -1 --seed -2":                `--seed: given twice, as "-1" and as "-2"`,
		ridge + " --option fog --option Fog=off":      `--option: given twice, as "fog" and as "Fog=off"`,
		"simulate --scenario x --games 2 --games 3":   `--games: given twice, as "2" and as "3"`,
		"simulate --scenario x --option fog=off,fog":  `--option: given twice`,
		"status --json --json=false":                  `--json: given twice`,
		"--config other.toml status":                  `--config: given twice`,
		"referee ridge key union --key a --key b.asc": `--key: given twice`,
	} {
		if out, err := term.try(line); err == nil || out != "" || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q, %v; want %q", line, out, err, want)
		}
	}
	term.run("status --json --json", "[]")
	term.run("simulate --scenario mcphersons-ridge --games 1 --union idle --union idle --confederate idle")
	term.run(ridge+seats+" --option fog --option fog=on --option surrender=off", "ann@example.test")
}
