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

// An atom is a word, a number or a mark.
type atom struct {
	text, key string // as typed, and in lower case
	spaced    bool   // a space stands before it
}

func (a atom) isWord() bool { return strings.ContainsFunc(a.text, isAlphanumeric) }

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

var (
	atomPattern = regexp.MustCompile(`[\pL\d]+(?:'\pL+)*|[-=]*>+|-{2,}|\.{2,}|\S`)
	gluedHex    = regexp.MustCompile(`(\pL{2})(\pL\d\d?\.\d\d)`) // "moveB16.31"
	letterLast  = regexp.MustCompile(`\b(\d\d?\.\d\d)([A-Z])\b`) // "17.29B"
	innerDash   = regexp.MustCompile(`(\w)–(\w+)–`)              // "A–H–3"
	plainMarks  = strings.NewReplacer("’", "'", "‘", "'", "`", "'", "´", "'", "→", ">", "⇒", ">", "➡", ">", "➔", ">", "➜", ">", "⟶", ">", "»", ">")
)

func atoms(line string) []atom {
	line = innerDash.ReplaceAllString(line, "$1-$2-")
	line = letterLast.ReplaceAllString(gluedHex.ReplaceAllString(plainMarks.Replace(line), "$1 $2"), "$2$1")
	spans := atomPattern.FindAllStringIndex(line, -1)
	found := make([]atom, len(spans))
	for i, at := range spans {
		text := line[at[0]:at[1]]
		found[i] = atom{text, strings.ToLower(text), i == 0 || spans[i-1][1] < at[0]}
		if strings.HasSuffix(text, ">") {
			found[i].key = ">"
		}
	}
	return found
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

func (t token) capitalised() bool { return strings.IndexFunc(t.text, unicode.IsLower) != 0 }

func has(tokens []token, c class) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.is(c) })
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

// tokens cuts a line into tokens, taking the longest phrase or name at each point. It drops the marks that mean nothing.
func (r *reader) tokens(line string) []token {
	var tokens []token
	for rest := atoms(line); len(rest) > 0; {
		t, n := r.tokenAt(rest, len(tokens) > 0 && tokens[len(tokens)-1].key == "the")
		t.atom = rest[0]
		for _, a := range rest[1:n] {
			if a.spaced {
				t.text += " "
			}
			t.text += a.text
		}
		last := rest[n-1]
		if t.key, rest = strings.ToLower(t.text), rest[n:]; len(rest) > 0 && rest[0].key == "." && isAbbreviation(last) && !t.hex {
			rest = rest[1:]
		}
		if t.number && len(t.key) == 1 && len(rest) > 0 && (rest[0].key == ")" && !slices.ContainsFunc(tokens, func(t token) bool { return t.key == "(" }) || rest[0].key == "," && tokens == nil) {
			t, rest = token{atom: atom{",", ",", false}, entry: entry{class: comma}}, rest[1:] // "1) move ... 2) fire"
		}
		if t.class != 0 || t.isWord() || strings.ContainsAny(t.key, "%<≤≥≠") {
			tokens = append(tokens, t)
		} else if len(rest) > 0 {
			rest[0].spaced = true
		}
	}
	r.classByNeighbours(tokens)
	return joinParticles(tokens)
}

// classByNeighbours corrects the class of the words whose meaning depends on the next.
func (r *reader) classByNeighbours(tokens []token) {
	for i := 1; i < len(tokens); i++ {
		before, t := &tokens[i-1], tokens[i]
		if before.key == "to" && i > 1 && tokens[i-2].isName() && !r.isOwnPiece(tokens[i-2]) && (t.is(cause) || !t.is(orderWord) || t.is(verb) && !t.is(drill) && t.sense != "face" && t.sense != "join" && !slices.Contains(formations, t.sense) && t.sense != "build") && !t.is(doubt|stop|amend) && !t.isName() && !t.number && !t.hex && has(tokens[:i-2], verb) {
			before.class = reason // "moves to A14.19 to worry Gamble"
		}
		// "Those canteens" and "that Pettigrew" point at no order.
		if slices.Contains([]string{"this", "that", "these", "those"}, before.key) && (t.isName() || t.is(chat|topic|troops|foe) && !t.is(doubt) || t.class == 0 && strings.HasSuffix(t.key, "s")) {
			before.class &^= pointer | refer
		}
	}
}

// joinParticles puts a verb together that a name stands in the middle of: "pull Devin back". It also drops an initial before a name.
func joinParticles(tokens []token) []token {
	for i := 1; i < len(tokens); i++ {
		if tokens[i].pieces == nil {
			continue
		}
		if before := &tokens[i-1]; len(before.text) == 1 && before.capitalised() && before.isWord() && !before.is(article|speaker) && !before.number {
			before.class = title
		}
		start, end := i-1, i+1
		for start > 0 && tokens[start].is(title|article) {
			start--
		}
		for end < len(tokens) && tokens[end].is(troops|arm) {
			end++
		}
		if end < len(tokens) && tokens[end].is(filler|to|verb) && (end+1 == len(tokens) || !tokens[end].is(to)) {
			if e := vocabulary().phrases[tokens[start].key+" "+tokens[end].key]; e.class&verb != 0 {
				tokens[start].entry, tokens[start].text = e, tokens[start].text+" "+tokens[end].text
				tokens = slices.Delete(tokens, end, end+1)
			}
		}
	}
	return tokens
}

func isAbbreviation(a atom) bool {
	return len(a.text) == 1 && unicode.IsUpper(rune(a.text[0])) || listed("short", a.key)
}

// tokenAt reads one token from the first atoms, and says how many it used.
func (r *reader) tokenAt(atoms []atom, afterThe bool) (token, int) {
	e, n := phraseAt(atoms)
	if !atoms[0].isWord() && n == 0 {
		return token{entry: entry{class: markClass(atoms[0].key)}}, 1
	}
	name, length := r.nameAt(atoms, afterThe)
	if cell, used := r.cellAt(atoms); used > 0 && used >= length && used >= n && (used > length || cell.places != nil) {
		if used == n && cell.places == nil {
			cell.entry = e // "2" for "to"
		}
		return cell, used
	}
	switch {
	case length > n:
		return name, length
	case length == n && n > 0 && (name.pieces != nil || name.exact || afterThe && e.class&orderWord == 0):
		if name.entry = e; slices.Contains(r.strict.Answers, atoms[0].key) { // "grant" is the verb where it is an answer
			name.pieces = nil
		}
		return name, n
	case n > 0:
		return token{entry: e}, n
	}
	return token{entry: entry{class: endingClass(atoms[0].key)}}, 1
}

func markClass(mark string) class {
	switch {
	case strings.ContainsAny(mark, ",;/"):
		return comma
	case mark == ":":
		return colon
	case strings.ContainsAny(mark, "()[]{}–—-"):
		return aside
	case len(mark) > 3: // dots that lead the eye
	case strings.ContainsAny(mark, "!?."):
		return ending
	}
	return 0
}

// endingClass guesses at an unknown word from its ending.
func endingClass(word string) class {
	switch {
	case unicode.IsDigit(rune(word[0])): // a time or a date
		return intro
	case len(word) < 5:
	case strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed"):
		return past
	case strings.HasSuffix(word, "ing") && !strings.HasSuffix(word, "thing"):
		return ing
	}
	return 0
}

// phraseAt finds the longest phrase of the lexicon. A hyphen inside it counts as a space, and so does the stop in "P.S.".
func phraseAt(atoms []atom) (found entry, used int) {
	key := ""
	for i, a := range atoms {
		if i > 0 && !a.spaced && (a.key == "-" || a.key == "." && len(atoms[i-1].key) == 1) || i > 0 && listed("reflexive", a.key) {
			continue
		}
		e, begins := vocabulary().phrases[key+a.key]
		if !begins {
			break
		}
		if key += a.key + " "; e.class != 0 {
			found, used = e, i+1
		}
	}
	return found, used
}

// nameAt finds the longest name of a place, or of a piece in this game.
func (r *reader) nameAt(atoms []atom, afterThe bool) (found token, used int) {
	key := ""
	for i, a := range atoms {
		if i > 0 && !a.spaced && (a.key == "'" || a.key == "." && len(atoms[i-1].key) <= 4) {
			continue
		}
		if !a.isWord() && (a.key != "-" || a.spaced) {
			break
		}
		key += core.Fold(a.key)
		m, begins := r.names().spellings[key]
		t := r.lookUp(m, afterThe)
		if stem, plural := strings.CutSuffix(key, "s"); plural && t.pieces == nil && !t.exact && len(a.key) > 1 {
			if owner := r.lookUp(r.names().spellings[stem], afterThe); owner.pieces != nil {
				t, t.owner = owner, true
			}
		}
		isTo := a.key == "2" && a.spaced && found.exact && i+1 < len(atoms) && strings.ContainsAny(atoms[i+1].key, "0123456789") // "Law 2 B18.23"
		isWord := i == 0 && t.pieces == nil && !t.exact && !afterThe && a.text == a.key && isUsual(a.key)                        // "a long walk"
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
func (r *reader) lookUp(m *named, afterThe bool) token {
	if m == nil {
		return token{}
	}
	t := token{exact: m.exact}
	for _, id := range m.pieces {
		if u := r.known().Unit(id); u.Status != army.Absent {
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
func (r *reader) cellAt(atoms []atom) (token, int) {
	f, first := r.game.Field, atoms[0].key
	if len(first) > 5 || len(first) > 1 && !unicode.IsDigit(rune(first[1])) {
		return token{}, 0
	}
	for n := min(len(atoms), 5); n > 0 && !f.HasAreas(); n-- {
		var keys []string
		for _, a := range atoms[:n] {
			keys = append(keys, a.key)
		}
		if t := r.hex(hexPattern.FindStringSubmatch(strings.Join(keys, " "))); t.hex || t.places != nil {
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
func (r *reader) hex(m []string) (t token) {
	if m == nil || len(m[4]) < 2 && m[3] != " . " || m[1] == "" && m[3] == " " {
		return t
	}
	letters := r.names().sheets
	if t.number = m[1] == ""; !t.number {
		letters, t.hex = m[1:2], m[3] == " . " || slices.Contains(letters, strings.ToUpper(m[1])) && !strings.HasPrefix(m[0], "a ")
	}
	for _, letter := range letters {
		if c, _ := r.game.Field.Parse(letter + m[2] + "." + m[4]); c != field.Nowhere && !slices.Contains(t.places, r.game.Field.Name(c)) {
			t.places = append(t.places, r.game.Field.Name(c))
		}
	}
	return t
}
