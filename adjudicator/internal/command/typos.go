package command

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"adjutant/rules"
)

// This file is the one place that judges typos in commands and settings. A line
// that is nearly a command must not be taken for talk, because the rest of its
// mail would then run without it. A signature or a disclaimer must not be taken
// for a command, because it comes with every mail.

// longestRequest is the most words of a line that asks for a command in a sentence.
const longestRequest = 5

// resembles reports whether a word differs from a known one in at most a quarter of its letters.
// A known word of fewer than shortest letters resembles nothing, or "See you" would be "seed".
func resembles(word, known string, shortest int) bool {
	return len(known) >= shortest && levenshtein.ComputeDistance(word, known) <= len(known)/4
}

// isTypo reports whether a word is a verb mistyped: with a letter doubled or dropped, or two
// swapped. A wrong letter counts only in a verb of at least loose letters, and a dropped one only
// in a verb of four, or "Sent from my phone" would be "set".
func isTypo(word, verb string, loose int) bool {
	if word == verb || word == "" || word[0] != verb[0] {
		return false
	}
	for i := range verb {
		doubled, dropped := verb[:i+1]+verb[i:], verb[:i]+verb[i+1:]
		swapped := i > 0 && word == verb[:i-1]+verb[i:i+1]+verb[i-1:i]+verb[i+1:]
		if swapped || word == doubled || len(verb) > 3 && word == dropped {
			return true
		}
	}
	return resembles(word, verb, loose)
}

// nearest returns the first of the verbs that a word is a typo for, or "".
func nearest(word string, verbs []string, loose int) string {
	if i := slices.IndexFunc(verbs, func(verb string) bool { return isTypo(word, verb, loose) }); i >= 0 {
		return verbs[i]
	}
	return ""
}

// nearestRuling returns the referee's verb that a word is a typo for, or "".
func nearestRuling(word string) string { return nearest(word, RefereeVerbs, 5) }

// nearSetting reports whether a word is the name of a setting, or a typo for one.
func nearSetting(word string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return word == name || resembles(word, name, 6) })
}

var please = regexp.MustCompile(`(?i)^\W*(please|pls)\b[ ,]*|[ ,]+(please|pls)\W*$`)

// meant mends a line that is one of the verbs with a typo or a "please". For any other line it returns "".
func meant(line string, verbs []string) string {
	polite := please.ReplaceAllString(line, "")
	verb, rest := Split(polite)
	if near := nearest(verb, verbs, 6); near != "" && (near == "check" || len(near) > 5 || !isName(line)) {
		return strings.TrimSpace(near + " " + rest)
	}
	if polite != line && slices.Contains(verbs, verb) && verb != "say" && len(strings.Fields(polite)) <= longestRequest {
		return strings.TrimSpace(verb + " " + rest)
	}
	return ""
}

// didYouMean returns the refusal that offers a mended line.
func didYouMean(right string) error { return fmt.Errorf("this is no command; did you mean %q?", right) }

// isName reports whether each word of a line has one capital, as in "Zoe Smith".
func isName(line string) bool {
	return !slices.ContainsFunc(strings.Fields(line), func(word string) bool {
		return strings.IndexFunc(word, unicode.IsUpper) != 0 || len(word) > 2 && word == strings.ToUpper(word)
	})
}

var checkRequest = func() *regexp.Regexp {
	const filler = `(please|pls|just|only|a|do|can|could|you|this|these|it|them|first|my|the|orders|sheet|thanks)\W*`
	return regexp.MustCompile(`(?i)^\W*(` + filler + `)*(check(ing)?|dry[ -]run)\b\W*(` + filler + `)*$`)
}()

// AsksForCheck reports whether a line asks for a dry run, in those words or more politely.
func AsksForCheck(line string) bool { return checkRequest.MatchString(line) }

// important are the commands that a player would not want his orders to run without.
var important = []string{"accept", "appeal", "away", "check", "claim", "clear", "concede", "decline", "offer", "resign", "say"}

// PlayersTypo returns the refusal for a player's line that is nearly a command, or nil.
func PlayersTypo(line string) error {
	if right := meant(line, important); right != "" && Read(right, rules.Viewer(rules.Union)).Kind != Other {
		return didYouMean(right)
	}
	return nil
}

// RefereesTypo returns the refusal for a referee's line that is nearly a command, or nil.
func RefereesTypo(line string) error {
	verb, rest := Split(line)
	if near := nearestRuling(verb); len(near) > 4 {
		return didYouMean(strings.TrimSpace(near + " " + rest))
	}
	if right := meant(line, slices.Concat(RefereeVerbs, []string{"check"})); right != "" && (!strings.HasPrefix(right, "check") || right == "check") {
		return didYouMean(right)
	}
	return nil
}

// nameAndWord matches the start of an edit that lacks its "set", such as "Gamble strength 3". No signature begins so.
var nameAndWord = regexp.MustCompile(`^\W*\S+ \p{Ll}`)

// ActsInSignature is Acts for a line of a signature, where words that all have capitals are a name or a title.
func ActsInSignature(line string, role rules.Viewer) bool {
	return Acts(line, role) && (!isName(line) || !strings.Contains(line, " "))
}

// MeantForAPiece reports whether a referee's line, which the engine has read as l, is an order or an edit and not talk.
func MeantForAPiece(line string, l rules.Line) bool {
	return l.Reading != "" && !isName(line) || l.Refusal != nil && l.Subject != "" && l.Subject != "all" && nameAndWord.MatchString(line)
}
