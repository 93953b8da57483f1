package prose

import (
	"slices"
	"strings"
	"unicode"

	"adjutant/rules/internal/army"
)

// An atom is a word, a number or a mark.
type atom struct {
	text, key string // as typed, and in lower case
	spaced    bool   // a space stands before it
}

func (a atom) isWord() bool {
	return strings.ContainsFunc(a.text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// A token is a phrase, a name or a mark, with everything that it can mean.
type token struct {
	atom
	entry
	pieces []*army.Unit // in this game
	places []string     // of which it names one: cells or places, as the strict form writes them
	hex    bool         // it can only be meant for a hex
	number bool         // it is a number, though it may name a cell
	exact  bool         // it is a full name
	owner  bool         // it is a name with 's
}

func (t token) is(c class) bool { return t.class&c != 0 }

func (t token) isName() bool { return t.pieces != nil || t.places != nil }

func (t token) isNameOrNumber() bool { return t.isName() || t.hex || t.number }

func (t token) isHex() bool { return t.hex }

func (t token) capitalised() bool { return strings.IndexFunc(t.text, unicode.IsLower) != 0 }

func has(tokens []token, c class) bool { return indexOf(tokens, c) >= 0 }

func indexOf(tokens []token, c class) int {
	return slices.IndexFunc(tokens, func(t token) bool { return t.is(c) })
}

func hasKey(tokens []token, key string) bool {
	return some(tokens, func(t token) bool { return t.key == key })
}

func without(tokens []token, c class) []token {
	return keep(tokens, func(t token) bool { return !t.is(c) })
}

// skipping returns tokens from the first that is a name, or is not of some classes.
func skipping(tokens []token, c class) []token {
	for len(tokens) > 0 && tokens[0].is(c) && !tokens[0].isName() {
		tokens = tokens[1:]
	}
	return tokens
}

// typed returns the text that some tokens were cut from.
func typed(tokens []token) string {
	var text strings.Builder
	for i, t := range tokens {
		if t.spaced && i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return text.String()
}
