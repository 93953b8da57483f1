package command

import (
	"regexp"
	"slices"
	"strings"
)

// NewGameIn returns the lines from `new GAME` on, without the word `new`, or nil if there is no such line.
func NewGameIn(lines []string) []string {
	for i, line := range lines {
		if verb, rest := Split(strings.TrimPrefix(line, "adjutant ")); verb == "new" && rest != "" {
			return append([]string{WordsAfter(strings.TrimPrefix(line, "adjutant "))}, lines[i+1:]...)
		}
	}
	return nil
}

var (
	plainYes  = regexp.MustCompile(`(?i)^\W*(yes|ok|okay|confirm(ed)?|create( it)?|go( ahead)?)\W*(please|thanks)?\W*$`)
	objection = regexp.MustCompile(`(?i)\b(cancel\w*|no|not|don.?t|stop|wrong|mistake|but|except|instead|change)\b`)
	proviso   = regexp.MustCompile(`(?i)^\W*(but|except|however|wait|actually)\b|\b(cancel|wrong)`)
)

// Objects reports whether a reply that should confirm a new game objects to it instead.
// Only its first lines are judged, because a disclaimer is full of such words.
func Objects(lines []string) bool {
	lines = lines[:min(len(lines), 3)]
	return slices.ContainsFunc(lines, proviso.MatchString) ||
		!slices.ContainsFunc(lines, plainYes.MatchString) && slices.ContainsFunc(lines, objection.MatchString)
}
