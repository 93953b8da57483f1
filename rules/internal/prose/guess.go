package prose

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
)

// mendTypos returns the tokens with each unknown word replaced by the one name or verb that it is a slip for.
func (x lexer) mendTypos(tokens []token) []token {
	mended, left := slices.Clone(tokens), mostTypos
	for i := 0; i < len(mended); i++ {
		t := mended[i]
		if t.class&^(past|ing) != 0 || t.isNameOrNumber() || x.isStrictVerb(t.key) || x.game.Grammar.Pieces(t.key) != nil {
			continue // it is known
		}
		if left--; left < 0 {
			return tokens
		}
		if i+1 < len(mended) && !isUsual(t.key) { // the first word of a place's name: "Semnary Ridge"
			if near := core.Nearest(t.key+mended[i+1].key, x.names().places); len(near) == 1 && strings.Contains(near[0], " ") {
				mended = slices.Replace(mended, i, i+2, x.tokens(near[0])...)
				continue
			}
		}
		standsAsName := t.capitalised() || nth(mended, i+1).is(drill) // only then may a usual word be a slip, and only for a piece
		right := x.meantBy(t.key)
		isJumble := len(right) >= 5 && len(right) >= len(t.key) && sameLetters(right, t.key) // "stnad", "asault"
		if right != "" && (!isUsual(t.key) || isJumble || standsAsName && x.game.Grammar.Pieces(right) != nil) {
			mended[i] = x.tokens(right)[0]
			mended[i].spaced = t.spaced
		}
	}
	x.guessWords(mended)
	return mended
}

// sameLetters reports whether neither of two words has a letter that the other lacks.
func sameLetters(a, b string) bool { return strings.Trim(a, b) == "" && strings.Trim(b, a) == "" }

// meantBy returns the only piece or verb that a word is a slip for, or "". A verb that is not one of the strict form's must have the same letters.
func (x lexer) meantBy(word string) string {
	if len(word) < 4 || strings.ContainsAny(word, "0123456789") {
		return ""
	}
	var known []string
	for u := range x.known().All() {
		if u.Status != army.Absent && strings.EqualFold(u.Name[:1], word[:1]) {
			known = append(known, u.Name)
		}
	}
	for _, v := range vocabulary().verbs {
		if v[0] == word[0] && (sameLetters(v, word) || x.isStrictVerb(v)) {
			known = append(known, v)
		}
	}
	near := core.Nearest(strings.TrimSuffix(word, "'s"), distinct(known))
	if len(near) == 1 || len(near) == 2 && near[0]+"s" == near[1] {
		return near[0]
	}
	return ""
}

// guessWords gives a class to the words of a would-be order that are not known, where their place leaves only one meaning.
func (x lexer) guessWords(tokens []token) {
	isNew := func(t token) bool {
		return t.isWord() && !t.number && !t.hex && t.pieces == nil && t.class&^(topic|ground|direction|intro|ing) == 0 && !listed("other", t.key)
	}
	isForename := func(t token) bool {
		return isNew(t) && t.capitalised() && !isUsual(t.key) && !strings.HasSuffix(t.key, "ly")
	}
	for i, t := range tokens {
		if t.pieces == nil {
			continue
		}
		for at := i - 1; at >= i-2 && isForename(nth(tokens, at)); at-- { // "Zebulon Davis moves"
			tokens[at].class = title
		}
		end := i + 1
		for end < i+3 && isNew(nth(tokens, end)) {
			end++
		}
		rest := skipping(tokens[end:], filler|article)
		if x.isOwnPiece(t) {
			x.guessManner(tokens[i+1:])
		}
		if t.owner && (len(rest) == 0 && strings.HasSuffix(tokens[end-1].key, "s") || len(rest) > 0 && rest[0].is(verb|intent|be|troops|arm|to)) && !has(tokens[i+1:end], ing) { // "Gamble's dragoons charge"
			for at := i + 1; at < end; at++ {
				tokens[at] = token{atom: tokens[at].atom, entry: entry{class: troops}}
			}
		}
	}
}

// guessManner looks at the words between a subject and the hex or enemy that its order is aimed at. Those after
// the verb say how, as in "comes up behind him to B17.23". Before a hex, one may be the verb: "waddles to A14.21".
func (x lexer) guessManner(tokens []token) {
	const meaningful = amend | stop | doubt | ifWord | otherwise | forbid | habit | hope | past | be | state | via | from | joints
	end := slices.IndexFunc(tokens, func(t token) bool { return t.pieces != nil || t.hex || t.places != nil && x.isCell(t.places[0]) })
	target, words := nth(tokens, end), tokens[:max(end, 0)]
	for lastOf(words).is(filler | article | title) {
		words = words[:len(words)-1]
	}
	if len(words) < 2 || !lastOf(words).is(to) || strings.HasPrefix(lastOf(words).key, "toward") || x.isOwnPiece(target) || has(words, meaningful) {
		return
	}
	words, prep := words[:len(words)-1], lastOf(words).key
	at := slices.IndexFunc(words, func(t token) bool { return t.is(verb) || x.isForeign(t) })
	if at < 0 || len(keep(words, x.isForeign)) > 2 || some(words, token.isName) {
		return
	}
	if !words[at].is(verb) {
		goesToCell := target.pieces == nil && oneOf(prep, "to", "into") && !lastOf(words).is(ground)
		if !goesToCell || has(words, verb) || words[at].class&^(ing|topic) != 0 {
			return
		}
		words[at].entry = entry{class: verb, sense: "move"}
	}
	for i := at + 1; i < len(words); i++ {
		if (x.isForeign(words[i]) || words[i].is(him)) && !listed("beside", words[i].key) {
			words[i].entry = entry{class: filler}
		}
	}
}
