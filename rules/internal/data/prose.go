package data

import (
	"regexp"
	"slices"
	"strings"
)

// proseTables lists the tables that hold sentences for players to read.
func proseTables() []string { return []string{"briefing", "credits"} }

// bracketed matches a sentence that begins as a heading does: "[Optional] Play on."
var bracketed = regexp.MustCompile(`^\s*\[([^\]]*)\]\s*[^\s#]`)

// isProse reports whether a line under a heading is a sentence, or part of one.
func isProse(table, line string) bool {
	return slices.Contains(proseTables(), table) && (!strings.HasPrefix(strings.TrimSpace(line), "[") || bracketed.MatchString(line))
}

// numberSign reports whether text begins with "#" and a digit, which does not start a comment.
func numberSign(text string) bool {
	return len(text) > 1 && text[0] == '#' && '0' <= text[1] && text[1] <= '9'
}

// words cuts a line of prose at its spaces. In prose, a comment must have a line to itself.
func (r *Row) words(line string) []string {
	words := strings.Fields(line)
	for i, word := range words {
		switch {
		case word[0] != '#' || numberSign(word):
		case i == 0:
			return nil
		default:
			r.Fault(`%q could be a comment or part of the text: give a comment a line to itself, and write a number as "#1"`, strings.Join(words[i:], " "))
			return words[:i]
		}
	}
	return words
}

// refuseMisplacedRows notes a fault for each row of prose that was meant as a setting or a heading.
func (s *Set) refuseMisplacedRows() {
	for _, table := range proseTables() {
		for _, row := range s.tables[table] {
			text := row.Text(0)
			if m := settingKey.FindStringSubmatch(text); m != nil && (m[1] == "use" || s.asked[m[1]]) {
				row.lateSetting()
			}
			if m := bracketed.FindStringSubmatch(text); m != nil && s.asked["["+m[1]+"]"] {
				row.Fault("the heading [%s] needs a line to itself", m[1])
			}
		}
	}
}
