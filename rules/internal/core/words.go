package core

import "strings"

// List joins words as a sentence would: "a, b and c".
func List(words []string, last string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + last + " " + words[len(words)-1]
}

// Plural returns the singular form of a word if n is 1, and otherwise the plural.
func Plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}
