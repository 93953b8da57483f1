package adjudicator

import (
	"slices"
	"strings"

	"adjutant/rules"
)

// longestTopic is the most words after `map` or `help` that are surely meant
// as a request. With more, what cannot be found is taken for talk.
const longestTopic = 2

// command splits a line into its first word, in lower case, and the rest.
// Bullets, quotes and a closing stop do not matter.
func command(line string) (verb, rest string) {
	words := strings.Fields(strings.Trim(line, " \t-*•\"'`.,!?"))
	if len(words) == 0 {
		return "", ""
	}
	return strings.ToLower(strings.TrimRight(words[0], ":")), strings.Join(words[1:], " ")
}

// wordsAfter returns what follows a line's first word, as it was typed.
func wordsAfter(line string) string {
	_, words, _ := strings.Cut(strings.Join(strings.Fields(strings.TrimLeft(line, " \t-*•\"'`")), " "), " ")
	return words
}

// hasLine reports whether a line begins with one of the words, and has little else.
func hasLine(lines []string, words ...string) bool {
	return slices.ContainsFunc(lines, func(line string) bool {
		verb, rest := command(line)
		return slices.Contains(words, strings.TrimRight(verb, ",.!")) && len(strings.Fields(rest)) <= longestTopic
	})
}

// sideNamed reads a side's name as people write it.
func sideNamed(word string) (rules.Side, bool) {
	side := rules.Side(strings.TrimSuffix(strings.ToLower(strings.Trim(word, ":,")), "s"))
	return side, side == rules.Union || side == rules.Confederate
}

// refusedLine is the verdict on a line that the desk itself refuses.
func refusedLine(i int, text string, why error) rules.Line {
	return rules.Line{Number: i + 1, Text: text, Refusal: &rules.Refusal{Why: strings.TrimSuffix(why.Error(), ".")}}
}
