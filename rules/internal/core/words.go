package core

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Fold reduces a name to what matters in comparing it: its letters, digits
// and hyphens in lower case.
func Fold(name string) string { return string(AppendFold(make([]byte, 0, 32), name)) }

// AppendFold appends a folded name.
func AppendFold(text []byte, name string) []byte {
	for _, r := range name {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			text = utf8.AppendRune(text, unicode.ToLower(r))
		}
	}
	return text
}

// Nearest returns the known words that word is most likely a typo for, or nil if none is close.
func Nearest(word string, known []string) []string {
	word = Fold(word)
	best := min(len(word)/3, 2)
	var near []string
	for _, k := range known {
		folded := Fold(k)
		if gap := len(folded) - len(word); gap > best || -gap > best {
			continue
		}
		d := levenshtein.ComputeDistance(word, folded)
		if d == 2 && swapped(word, folded) {
			d = 1
		}
		if d < best {
			best, near = d, nil
		}
		if d == best {
			near = append(near, k)
		}
	}
	return near
}

// swapped reports whether a is b with two neighbouring letters exchanged.
func swapped(a, b string) bool {
	for i := 0; i+1 < len(a) && len(a) == len(b); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

// DidYouMean returns a sentence that suggests the nearest known words, after a
// space, or "" if none is near.
func DidYouMean(word string, known []string) string {
	if near := Nearest(word, known); near != nil {
		return " Did you mean " + List(near, "or") + "?"
	}
	return ""
}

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
