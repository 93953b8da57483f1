package order

import (
	"regexp"
	"slices"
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

// The marks that people put before an item in a list, before a remark or what
// may be one, and between two words in place of a space.
var (
	bullet = regexp.MustCompile(`^(?:[-*+•·‣◦▪●–—]+|\(?\d{1,3}[.):]\s|\(\d{1,3}\)|\d{1,3}\s[-–—]\s|[a-z]\)\s|\d{1,3}[.)](\pL))\s*`)
	remark = regexp.MustCompile(`#|//`)
	aside  = regexp.MustCompile(`\s(?:--+|[–—])(?:\s|$)|\s\([^()]*\)[.!]?$`)
	joint  = regexp.MustCompile(`(\pL):(\pL)|(\.\d+)[-–](\pL\d)|-?>|—|--+`)
)

// tidy undoes what keyboards and word processors do to a line, and drops its
// bullet and its closing remark.
func tidy(line string) string {
	if strings.ContainsFunc(line, func(r rune) bool { return r > '~' }) {
		line = strings.Map(plain, norm.NFKC.String(line))
	}
	line = strings.TrimSpace(line)
	if line != "" && (!unicode.IsUpper(rune(line[0])) || line[0] > '~') {
		line = bullet.ReplaceAllString(line, "$1")
	}
	if strings.ContainsAny(line, "#/") {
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

func isDash(r rune) bool { return r == '–' || r == '—' }

func split(line string) []string {
	if strings.ContainsFunc(line, func(r rune) bool { return r == ':' || r == '-' || r == '>' || isDash(r) }) {
		line = joint.ReplaceAllString(line, "$1$3 $2$4")
	}
	words := strings.FieldsFunc(line, func(r rune) bool {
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

// lexOrder is lex without what follows a dash or stands in brackets at the end,
// unless that is itself an order, or only a name stands before it.
func (g *Grammar) lexOrder(line string) []token {
	if !strings.ContainsFunc(line, func(r rune) bool { return r == '(' || isDash(r) }) && !strings.Contains(line, "--") {
		return g.lex(line)
	}
	for _, at := range aside.FindAllStringIndex(line, -1) {
		before, after := g.lex(line[:at[0]]), g.lex(line[at[0]:])
		isOrder := slices.ContainsFunc(after, func(t token) bool { return t.verb != nil }) &&
			!slices.ContainsFunc(after, func(t token) bool { return !t.known && !t.shaped })
		if !isOrder && (len(before) != 1 || before[0].pieces == nil) {
			return before
		}
	}
	return g.lex(line)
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
	if c, shaped := g.field.Parse(words[0]); shaped && (c != field.Nowhere || g.lookUp(words[0]) == nil) {
		return token{cell: c, shaped: true}, 1
	}
	if len(words) > 1 && len(words[0]) == 1 {
		if c, shaped := g.field.Parse(words[0] + words[1]); c != field.Nowhere || shaped && strings.Contains(words[1], ".") {
			return token{cell: c, shaped: true}, 2
		}
	}
	return token{}, 0
}

// nameAt reads the longest known spelling from the first words, and says how
// many it used. An added order word neither hides a name nor swallows one:
// with a piece named Counter, "Counter attack" is never "counterattack".
func (g *Grammar) nameAt(words []string) (token, int) {
	t, used, key := token{}, 1, make([]byte, 0, 64)
	for n, word := range words {
		before := len(key)
		key = core.AppendFold(key, word)
		m, begun := g.words[string(key)]
		if !begun || t.verb != nil && string(key[before:]) == "s" { // "face S" is not "faces"
			break
		}
		if m != nil && (!m.added || m.isName() || !slices.ContainsFunc(words[:n+1], func(w string) bool { return g.lookUp(w).isName() })) {
			t, used = token{meaning: *m, known: true}, n+1
		}
	}
	if t.added && t.isName() { // parser.take restores the order word where no name can stand
		t.verb, t.filler, t.via, t.all = nil, false, false, false
	}
	return t, used
}
