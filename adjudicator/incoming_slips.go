package adjudicator

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"adjutant/rules"
)

// A line that is nearly a command must not pass for talk, since the rest of its
// mail would then run without it. Nor may a signature or a disclaimer pass for a
// command, since it comes with every mail. This file tells them apart.

// longestRequest is the most words of a line that asks for a command in a sentence.
const longestRequest = 5

// mistypes reports whether a word is a command with one key slipped. The shorter
// the command, the fewer slips count, or "Sent from my phone" would be "set".
// From a loose length on, any wrong letter does.
func mistypes(word, verb string, loose int) bool {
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
	return len(verb) >= loose && levenshtein.ComputeDistance(word, verb) <= len(verb)/4
}

// nearCommand returns the one of some commands that a word is a slip for, if any.
func nearCommand(word string, verbs []string, loose int) string {
	if i := slices.IndexFunc(verbs, func(verb string) bool { return mistypes(word, verb, loose) }); i >= 0 {
		return verbs[i]
	}
	return ""
}

// nearPower is nearCommand for the referee's.
func nearPower(word string) string { return nearCommand(word, powerWords(), 5) }

var please = regexp.MustCompile(`(?i)^\W*(please|pls)\b[ ,]*|[ ,]+(please|pls)\W*$`)

// meant returns a line as it may have been meant, beginning with one of some commands, or "".
func meant(line string, verbs []string) string {
	polite := please.ReplaceAllString(line, "")
	verb, rest := command(polite)
	if near := nearCommand(verb, verbs, 6); near != "" && (near == "check" || len(near) > 5 || !isName(line)) {
		return strings.TrimSpace(near + " " + rest)
	}
	if polite != line && slices.Contains(verbs, verb) && verb != "say" && len(strings.Fields(polite)) <= longestRequest {
		return strings.TrimSpace(verb + " " + rest)
	}
	return ""
}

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

// asksForCheck reports whether a line asks for a dry run, in those words or more politely.
func asksForCheck(line string) bool { return checkRequest.MatchString(line) }

// weighty are the player's commands that he would not want his orders to run without.
var weighty = []string{"accept", "appeal", "away", "check", "claim", "clear", "concede", "decline", "offer", "resign", "say"}

// playersSlip returns the desk's command that a player's line is a slip for, or "".
func playersSlip(st *seat, line string) string {
	right := meant(line, weighty)
	verb, rest := command(right)
	_, _, isErrand := errandIn(st, right)
	if isErrand || verb == "say" && rest != "" || verb == "check" && rest == "" || verb == "clear" && len(strings.Fields(rest)) <= longestTopic {
		return right
	}
	return ""
}

// nameAndWord is how an edit without its "set" begins, and no signature does.
var nameAndWord = regexp.MustCompile(`^\W*\S+ \p{Ll}`)

// refereesSlip says why a line that is no command cannot pass for the referee's talk, or returns nil.
func (s *sitting) refereesSlip(line string) error {
	verb, rest := command(line)
	if near := nearPower(verb); len(near) > 4 {
		return didYouMean(strings.TrimSpace(near + " " + rest))
	}
	if right := meant(line, append(powerWords(), "check")); right != "" && (!strings.HasPrefix(right, "check") || right == "check") {
		return didYouMean(right)
	}
	for _, st := range s.Players() {
		if viewer := s.refereesView(); viewer != rules.Referee && viewer != st.Name {
			continue
		}
		if slices.ContainsFunc(s.game.Check(st.Side(), []string{line}).Lines, func(l rules.Line) bool {
			return l.Reading != "" && !isName(line) || l.Refusal != nil && l.Subject != "" && l.Subject != "all" && nameAndWord.MatchString(line)
		}) {
			return errors.New(`this is no command; change a piece with "set", or give a side's orders with "as union" or "as confederate"`)
		}
	}
	return nil
}
