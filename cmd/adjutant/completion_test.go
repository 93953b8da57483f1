package main

import (
	"io"
	"strings"
	"testing"
)

func TestCompletion(t *testing.T) {
	for typed, want := range map[string]string{
		"ver":                             "verify version",
		"compl":                           "completion",
		"scenarios ":                      "list check",
		"simulate --ga":                   "--games",
		"simulate --union ":               "staff random idle",
		"new ridge --scenario mc":         "mcphersons-ridge",
		"--config a.toml completion ":     "bash zsh fish",
		"verify ":                         "",
		"simulate --json --scenario july": "july-1 july-2 july-3",
	} {
		var out strings.Builder
		err := run(t.Context(), append([]string{"complete", "--"}, strings.Split(typed, " ")...), &out, io.Discard)
		if got := strings.Join(strings.Fields(out.String()), " "); err != nil || got != want {
			t.Errorf("%q completes to %q (%v), want %q", typed, got, err, want)
		}
	}
}
