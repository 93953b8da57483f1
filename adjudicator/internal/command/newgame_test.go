package command

import (
	"fmt"
	"strings"
	"testing"
)

func TestReadForm(t *testing.T) {
	for text, want := range map[string]string{
		"--union a@x --option rbm=off":    "[{union a@x} {option rbm=off}] []",
		"—union=a@x –option rbm":          "[{union a@x} {option rbm}] []",
		"Union: <a@x>,\n- option rbm off": "[{union a@x} {option rbm=off}] []",
		"union:a@x <mailto:a@x>":          "[{union a@x}] []",
		"--option rbm \\\n--union\na@x":   "[{option rbm} {union a@x}] []",
		`seed "two words"`:                "[{seed two words}] []",
		"--seed -1":                       "[{seed -1}] []",
		"union a@x.\nMany thanks\nAnn":    "[{union a@x}] [Many thanks Ann]",
		"See you\nSeed":                   "[] [See you Seed]",
		"union Ann B. Lee <a@x>":          "[{union a@x}] []",
		`--union "Lee, Ann" <a@x>`:        "[{union a@x}] []",
		"--union staff --seed <a@x>":      "[{union staff} {seed a@x}] []",
		"union staff union Bob <b@x>":     "[{union staff} {union b@x}] []",
		"union:":                          "union needs a value",
		"--union --seed 1":                "union needs a value",
		"opton rbm":                       `"opton" is no setting; the settings are option, seed, union`,
		"--colour blue":                   `"--colour" is no setting; the settings are option, seed, union`,
		"union Ann a@x":                   `"a@x" is no setting; the settings are option, seed, union`,
	} {
		fields, unread, err := ReadForm(strings.Split(text, "\n"), []string{"option", "seed", "union"})
		got := fmt.Sprint(fields, unread)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
