package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// nameAt finds the longest name of a place, or of a piece in this game.
func (x lexer) nameAt(atoms []atom, afterThe bool) (found token, used int) {
	key := ""
	for i, a := range atoms {
		if i > 0 && !a.spaced && (a.key == "'" || a.key == "." && len(atoms[i-1].key) <= 4) { // "Davis'", "Cem. Hill"
			continue
		}
		if !a.isWord() && (a.key != "-" || a.spaced) {
			break
		}
		key += core.Fold(a.key)
		m, begins := x.names().spellings[key]
		t := x.lookUp(m, afterThe)
		if stem, plural := strings.CutSuffix(key, "s"); plural && t.pieces == nil && !t.exact && len(a.key) > 1 {
			if owner := x.lookUp(x.names().spellings[stem], afterThe); owner.pieces != nil {
				t, t.owner = owner, true
			}
		}
		isTo := a.key == "2" && a.spaced && found.exact && strings.ContainsAny(nth(atoms, i+1).key, "0123456789") // "Law 2 B18.23"
		isWord := i == 0 && t.pieces == nil && !t.exact && !afterThe && a.text == a.key && isUsual(a.key)         // "a long walk"
		if t.isName() && !isTo && !isWord {
			found, used = t, i+1
		}
		if !begins {
			break
		}
	}
	return found, used
}

// lookUp returns what a spelling names in this game. A piece comes before a place, except that "the hill" is no general.
func (x lexer) lookUp(m *named, afterThe bool) token {
	if m == nil {
		return token{}
	}
	t := token{exact: m.exact}
	for _, id := range m.pieces {
		if u := x.known().Unit(id); u.Status != army.Absent {
			t.pieces = append(t.pieces, u)
		}
	}
	if m.ifAlone {
		t.pieces = keep(t.pieces, (*army.Unit).Orderable)
	}
	if t.pieces == nil || m.ifAlone && len(t.pieces) > 1 || afterThe && m.places != nil {
		t.pieces, t.places = nil, m.places
	}
	return t
}

var (
	// hexPattern matches a hex as people write it, once its atoms are joined by spaces: "A14.19", "a 14,19", "14-19", "1419".
	hexPattern = regexp.MustCompile(`^(?:([a-z])(?: [.-])? ?)?(\d\d?)( [.,:/_-] | |)(\d\d?)$`)
	// clockPattern matches a time at the start of a text.
	clockPattern = regexp.MustCompile(`^(\d\d?([:.]\d\d)? ?[ap]m|\d\d?:\d\d)\b`)
	digits       = regexp.MustCompile(`^\d+$`)
)

// cellAt reads a cell. A hex with no letter stands for those of that number on every sheet.
func (x lexer) cellAt(atoms []atom) (token, int) {
	f, first := x.game.Field, atoms[0].key
	if len(first) > 5 || len(first) > 1 && !unicode.IsDigit(rune(first[1])) {
		return token{}, 0
	}
	for n := min(len(atoms), 5); n > 0 && !f.HasAreas(); n-- {
		var keys []string
		for _, a := range atoms[:n] {
			keys = append(keys, a.key)
		}
		if t := x.hex(hexPattern.FindStringSubmatch(strings.Join(keys, " "))); t.hex || t.places != nil {
			return t, n
		}
	}
	if !digits.MatchString(first) {
		return token{}, 0
	}
	t := token{number: true}
	if c, _ := f.Parse(first); c != field.Nowhere {
		t.places = []string{f.Name(c)}
	}
	return t, 1
}

// hex makes the token for a match of hexPattern.
func (x lexer) hex(m []string) (t token) {
	letter, column, mark, row := nth(m, 1), nth(m, 2), nth(m, 3), nth(m, 4)
	if m == nil || len(row) < 2 && mark != " . " || letter == "" && (mark == " " || mark == " : ") { // "14-9" and "14 19" are mere numbers, and "17:00" is a time
		return t
	}
	sheets := x.names().sheets
	if t.number = letter == ""; !t.number {
		t.hex = mark == " . " || slices.Contains(sheets, strings.ToUpper(letter)) && !strings.HasPrefix(m[0], "a ") // but not "a 1863 map"
		sheets = []string{letter}
	}
	for _, sheet := range sheets {
		if c, _ := x.game.Field.Parse(sheet + column + "." + row); c != field.Nowhere && !slices.Contains(t.places, x.game.Field.Name(c)) {
			t.places = append(t.places, x.game.Field.Name(c))
		}
	}
	return t
}
