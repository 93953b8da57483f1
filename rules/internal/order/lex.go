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

// token is a word, or a name of several words, with everything that it can mean.
type token struct {
	meaning
	text     string
	known    bool // it has a meaning
	cellLike bool // it looks like a cell, though there may be no such cell
	cell     field.Cell
	clause   string // if the token is a whole clause: "turn", or its first word, which text then lacks
}

// These match the punctuation that people put before an item in a list (bullet), before a comment (remark), before a
// closing remark that may yet be an order (aside), and between two words in place of a space (separator).
var (
	bullet    = regexp.MustCompile(`^(?:[-*+•·‣◦▪●–—]+|\(?\d{1,3}[.):]\s|\(\d{1,3}\)|\d{1,3}\s[-–—]\s|[a-z]\)\s|\d{1,3}[.)](\pL))\s*`)
	remark    = regexp.MustCompile(`#|//`)
	aside     = regexp.MustCompile(`\s(?:--+|[–—])(?:\s|$)|\s\([^()]*\)[.!]?$`)
	separator = regexp.MustCompile(`(\pL):(\pL)|(\.\d+)[-–](\pL\d)|-?>|—|--+`)
)

// Tidy undoes the substitutions of keyboards and word processors, and drops a line's bullet and its comment.
func Tidy(line string) string {
	if strings.ContainsFunc(line, func(r rune) bool { return r > '~' }) {
		line = strings.Map(plainRune, norm.NFKC.String(line))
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

func plainRune(r rune) rune {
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

// holdThenFire matches two steps that would be one, "hold fire", without their comma.
var holdThenFire = regexp.MustCompile(`(?i)\b(holds?) *[,;] *(fire)\b`)

func split(line string) []string {
	if strings.Contains(line, "old") || strings.Contains(line, "OLD") {
		line = holdThenFire.ReplaceAllString(line, "$1 and $2")
	}
	if strings.ContainsFunc(line, func(r rune) bool { return r == ':' || r == '-' || r == '>' || isDash(r) }) {
		line = separator.ReplaceAllString(line, "$1$3 $2$4")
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

// CutRemark parts a tidied line from a remark that follows a dash or stands in brackets at its end. That text is no
// remark if it is itself an order, or if only a name stands before it.
func (g *Grammar) CutRemark(line string) (order, remark string) {
	if !strings.ContainsFunc(line, func(r rune) bool { return r == '(' || isDash(r) }) && !strings.Contains(line, "--") {
		return line, ""
	}
	for _, at := range aside.FindAllStringIndex(line, -1) {
		before, after := g.lex(line[:at[0]]), g.lex(line[at[0]:])
		isOrder := slices.ContainsFunc(after, func(t token) bool { return t.verb != nil }) &&
			!slices.ContainsFunc(after, func(t token) bool { return !t.known && !t.cellLike })
		if !isOrder && (len(before) != 1 || before[0].pieces == nil) {
			return line[:at[0]], line[at[0]:]
		}
	}
	return line, ""
}

// lex cuts a tidied line into tokens, taking the longest name at each point.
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
	if c, cellLike := g.field.Parse(words[0]); cellLike && (c != field.Nowhere || g.lookUp(words[0]) == nil) {
		return token{cell: c, cellLike: true}, 1
	}
	if len(words) > 1 && len(words[0]) == 1 {
		if c, cellLike := g.field.Parse(words[0] + words[1]); c != field.Nowhere || cellLike && strings.Contains(words[1], ".") {
			return token{cell: c, cellLike: true}, 2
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
		m, isPrefix := g.words[string(key)]
		if !isPrefix || t.verb != nil && string(key[before:]) == "s" { // "face S" is not "faces"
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
