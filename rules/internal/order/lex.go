package order

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// token is a word, or a name of several words, with all that it can mean.
type token struct {
	meaning
	text   string
	known  bool // it has a meaning
	shaped bool // it looks like a cell, though there may be no such cell
	cell   field.Cell
}

// The marks that people put before an item in a list, and between an order and a remark.
var (
	bullet = regexp.MustCompile(`^(?:[-*+•·‣◦▪●–—]+|\(?\d{1,3}[.):]\s|\(\d{1,3}\)|[a-z]\)\s)\s*`)
	remark = regexp.MustCompile(`#|//|\s(?:--+|[–—])(?:\s|$)|\s\([^()]*\)[.!]?$`)
)

// Tidy undoes what keyboards and word processors do to a line, and drops its
// bullet and its closing remark.
func Tidy(line string) string {
	if strings.ContainsFunc(line, func(r rune) bool { return r > '~' }) {
		line = strings.Map(plain, norm.NFKC.String(line))
	}
	line = strings.TrimSpace(line)
	if line != "" && (!unicode.IsUpper(rune(line[0])) || line[0] > '~') {
		line = bullet.ReplaceAllString(line, "")
	}
	if strings.ContainsAny(line, "#/(–—") || strings.Contains(line, "--") {
		if at := remark.FindStringIndex(line); at != nil {
			line = line[:at[0]]
		}
	}
	return strings.TrimSpace(line)
}

func plain(r rune) rune {
	switch {
	case r == '‐' || r == '−':
		return '-'
	case r == '→':
		return ' '
	case unicode.Is(unicode.Cf, r):
		return -1
	}
	return r
}

func split(line string) []string {
	words := strings.FieldsFunc(strings.ReplaceAll(line, "->", " "), func(r rune) bool {
		return unicode.IsSpace(r) || r == ',' || r == ';'
	})
	kept := words[:0]
	for _, w := range words {
		w = strings.TrimFunc(w, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '+' && r != '-' })
		if strings.Trim(w, "-+") != "" {
			kept = append(kept, strings.ReplaceAll(w, "–", "-"))
		}
	}
	return kept
}

// lex cuts a tidy line into tokens, taking the longest name at each point.
func (g *Grammar) lex(line string) []token {
	words := split(line)
	tokens := make([]token, 0, len(words))
	for len(words) > 0 {
		t, n := g.cellAt(words)
		if n == 0 {
			t, n = g.nameAt(words)
		}
		t.text = strings.Join(words[:n], " ")
		tokens, words = append(tokens, t), words[n:]
	}
	return tokens
}

// cellAt reads "A15.19" or "A 15.19" from the first words, and says how many it used.
func (g *Grammar) cellAt(words []string) (token, int) {
	if c, shaped := g.field.Parse(words[0]); shaped && (c != field.Nowhere || g.words[core.Fold(words[0])] == nil) {
		return token{cell: c, shaped: true}, 1
	}
	if len(words) > 1 && len(words[0]) == 1 {
		if c, shaped := g.field.Parse(words[0] + words[1]); c != field.Nowhere || shaped && strings.Contains(words[1], ".") {
			return token{cell: c, shaped: true}, 2
		}
	}
	return token{}, 0
}

func (g *Grammar) nameAt(words []string) (token, int) {
	t, used, key := token{}, 1, ""
	for n, word := range words {
		key += core.Fold(word)
		m, begun := g.words[key]
		if !begun {
			break
		}
		if m != nil {
			t, used = token{meaning: *m, known: true}, n+1
		}
	}
	return t, used
}
