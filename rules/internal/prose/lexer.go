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

// tokens cuts a line into tokens, taking the longest phrase or name at each point. It drops the marks that mean nothing.
func (x lexer) tokens(line string) []token {
	var tokens []token
	for rest := atoms(line); len(rest) > 0; {
		t, n := x.tokenAt(rest, len(tokens) > 0 && tokens[len(tokens)-1].key == "the")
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
	x.classByNeighbours(tokens)
	return joinParticles(tokens)
}

func isAbbreviation(a atom) bool {
	return len(a.text) == 1 && unicode.IsUpper(rune(a.text[0])) || listed("short", a.key)
}

// tokenAt reads one token from the first atoms, and says how many it used.
func (x lexer) tokenAt(atoms []atom, afterThe bool) (token, int) {
	e, n := phraseAt(atoms)
	if !atoms[0].isWord() && n == 0 {
		return token{entry: entry{class: markClass(atoms[0].key)}}, 1
	}
	name, length := x.nameAt(atoms, afterThe)
	if cell, used := x.cellAt(atoms); used > 0 && used >= length && used >= n && (used > length || cell.places != nil) {
		if used == n && cell.places == nil {
			cell.entry = e // "2" for "to"
		}
		return cell, used
	}
	switch {
	case length > n:
		return name, length
	case length == n && n > 0 && (name.pieces != nil || name.exact || afterThe && e.class&orderWord == 0):
		if name.entry = e; slices.Contains(x.strict.Answers, atoms[0].key) { // "grant" is the verb where it is an answer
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

// classByNeighbours corrects the class of the words whose meaning depends on the next.
func (x lexer) classByNeighbours(tokens []token) {
	for i := 1; i < len(tokens); i++ {
		before, t := &tokens[i-1], tokens[i]
		if before.key == "to" && i > 1 && tokens[i-2].isName() && !x.isOwnPiece(tokens[i-2]) && (t.is(cause) || !t.is(orderWord) || t.is(verb) && !t.is(drill) && t.sense != "face" && t.sense != "join" && !slices.Contains(formations, t.sense) && t.sense != "build") && !t.is(doubt|stop|amend) && !t.isName() && !t.number && !t.hex && has(tokens[:i-2], verb) {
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
