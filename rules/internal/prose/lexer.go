package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A lexer cuts text into tokens.
type lexer struct{ *position }

var (
	atomPattern = regexp.MustCompile(`[\pL\d]+(?:'\pL+)*|[-=]*>+|-{2,}|\.{2,}|\S`)
	gluedHex    = regexp.MustCompile(`(\pL{2})(\pL\d\d?\.\d\d)`) // "moveB16.31"
	letterLast  = regexp.MustCompile(`\b(\d\d?\.\d\d)([A-Z])\b`) // "17.29B"
	innerDash   = regexp.MustCompile(`(\w)–(\w+)–`)              // "A–H–3"
	plainMarks  = strings.NewReplacer("’", "'", "‘", "'", "`", "'", "´", "'",
		"→", ">", "⇒", ">", "➡", ">", "➔", ">", "➜", ">", "⟶", ">", "»", ">")
)

func atoms(line string) []atom {
	line = strings.ReplaceAll(line, "[ ]", "☐")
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

// tokens cuts a line into tokens, taking the longest phrase or name at each point. It drops the marks that mean nothing.
func (x lexer) tokens(line string) []token {
	var tokens []token
	for rest := atoms(line); len(rest) > 0; {
		t, n := x.tokenAt(rest, lastOf(tokens).key == "the")
		t.atom = rest[0]
		for _, a := range rest[1:n] {
			if a.spaced {
				t.text += " "
			}
			t.text += a.text
		}
		if nth(rest, n).key == "." && isAbbreviation(rest[n-1]) && !t.hex { // "Gen. Heth"
			n++
		}
		t.key, rest = strings.ToLower(t.text), rest[n:]
		if t.number && len(t.key) == 1 && endsItemNumber(nth(rest, 0).key, tokens) {
			t, rest = token{atom: atom{",", ",", false}, entry: entry{class: comma}}, rest[1:]
		}
		if t.class != 0 || t.isWord() || strings.ContainsAny(t.key, "%<≤≥≠") {
			tokens = append(tokens, t)
		} else if len(rest) > 0 {
			rest[0].spaced = true
		}
	}
	tokens = plainTimes(tokens)
	x.classByNeighbours(tokens)
	return joinParticles(tokens)
}

// endsItemNumber reports whether the mark after a digit shows that it counts the items of a list: "1) move ... 2) fire", "1, move".
func endsItemNumber(mark string, before []token) bool {
	return mark == ")" && !hasKey(before, "(") || mark == "," && before == nil
}

func isAbbreviation(a atom) bool {
	return len(a.text) == 1 && unicode.IsUpper(rune(a.text[0])) || listed("short", a.key)
}

// tokenAt reads one token from the first atoms, and says how many it used. The longest of a cell, a name and a phrase wins.
func (x lexer) tokenAt(atoms []atom, afterThe bool) (token, int) {
	e, phraseLen := phraseAt(atoms)
	if !atoms[0].isWord() && phraseLen == 0 {
		return token{entry: entry{class: markClass(atoms[0].key)}}, 1
	}
	name, nameLen := x.nameAt(atoms, afterThe)
	cell, cellLen := x.cellAt(atoms)
	switch {
	case cellLen >= max(1, nameLen, phraseLen) && (cellLen > nameLen || cell.places != nil):
		if cellLen == phraseLen && cell.places == nil {
			cell.entry = e // "2" for "to"
		}
		return cell, cellLen
	case nameLen > phraseLen:
		return name, nameLen
	case phraseLen == 0:
		return token{entry: entry{class: endingClass(atoms[0].key)}}, 1
	case nameLen == phraseLen && (name.pieces != nil || name.exact || afterThe && e.class&orderWord == 0): // it is both: "Cross", "the ridge"
		if name.entry = e; x.asked(atoms[0].key) { // "grant" is the verb where it is an answer
			name.pieces = nil
		}
		return name, nameLen
	}
	return token{entry: e}, phraseLen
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
		joins := !a.spaced && (a.key == "-" || a.key == "." && len(nth(atoms, i-1).key) == 1)
		if i > 0 && (joins || listed("reflexive", a.key)) { // "dig himself in"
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

// classByNeighbours corrects the class of the words whose meaning depends on the next.
func (x lexer) classByNeighbours(tokens []token) {
	for i := 1; i < len(tokens); i++ {
		object, before, t := nth(tokens, i-2), &tokens[i-1], tokens[i]
		if before.key == "to" && object.isName() && !x.isOwnPiece(object) && isPurpose(t) && has(tokens[:i-2], verb) {
			before.class = reason
		}
		isNoun := t.isName() || t.is(chat|topic|troops|foe) && !t.is(doubt) || t.class == 0 && strings.HasSuffix(t.key, "s")
		if isNoun && oneOf(before.key, "this", "that", "these", "those") { // "those canteens" and "that Pettigrew" point at no order
			before.class &^= pointer | refer
		}
	}
}

// isPurpose reports whether a word after "to" says what an order is for, and is no further step: "moves to A14.19 to worry Gamble".
func isPurpose(t token) bool {
	isStep := t.is(drill) || isAttack(t.sense) || oneOf(t.sense, "face", "join", "build") || isFormation(t.sense)
	return (t.is(cause) || !t.is(orderWord) || t.is(verb) && !isStep) && !t.is(doubt|stop|amend) && !t.isNameOrNumber()
}

// joinParticles puts a verb together that a name stands in the middle of: "pull Devin back". It also takes an initial for a title.
func joinParticles(tokens []token) []token {
	for i := 1; i < len(tokens); i++ {
		if tokens[i].pieces == nil {
			continue
		}
		if before := &tokens[i-1]; len(before.text) == 1 && before.capitalised() && before.isWord() && !before.is(article|speaker) && !before.number {
			before.class = title // "J. Archer"
		}
		start, end := i-1, i+1
		for start > 0 && tokens[start].is(title|article) {
			start--
		}
		for nth(tokens, end).is(troops | arm) {
			end++
		}
		if particle := nth(tokens, end); particle.is(filler|to|verb) && (end+1 == len(tokens) || !particle.is(to)) {
			if e := vocabulary().phrases[tokens[start].key+" "+particle.key]; e.class&verb != 0 {
				tokens[start].entry, tokens[start].text = e, tokens[start].text+" "+particle.text
				tokens = slices.Delete(tokens, end, end+1)
			}
		}
	}
	return tokens
}
