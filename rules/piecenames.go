package rules

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

//go:embed frozenwords.txt
var frozenWordList string

// frozenWords returns one rule system's words of some kinds, from a list in the format of frozenwords.txt.
func frozenWords(list, system string, kinds ...string) (words []string) {
	for line := range strings.Lines(list) {
		if row := strings.Fields(line); len(row) > 2 && (row[0] == system || row[0] == "*") && slices.Contains(kinds, row[1]) {
			words = append(words, row[2:]...)
		}
	}
	return words
}

// dashes matches the hyphens that an order's reader takes for a bullet or a space.
var dashes = regexp.MustCompile(`^-+|--+`)

// checkNames notes a fault for each piece that is named like a cell, and for
// each name or designation that is one of the verbs, or only filler and dashes.
func checkNames(s *turn.Rules, verbs, filler []string) {
	significant := func(part string) bool { return s.Grammar.IsPlace(part) || part != "" && !slices.Contains(filler, part) }
	for _, p := range s.Roster.Pieces[1:] {
		if c, _ := s.Field.Parse(p.Name); c != field.Nowhere {
			p.Row.Fault("an order would read %q as the %s of that name: give the piece another", p.Name, s.Field.Noun())
		}
		for _, name := range []string{p.Name, p.Designation} {
			word := core.Fold(name)
			if slices.Contains(verbs, word) || word != "" && !slices.ContainsFunc(dashes.Split(norm.NFKC.String(word), -1), significant) {
				p.Row.Fault("%q is a word of this system's orders: call the piece something else, such as by adding an initial", name)
			}
		}
	}
}
