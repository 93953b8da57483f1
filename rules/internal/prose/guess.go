package prose

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
)

// mendTypos returns the tokens with each unknown word replaced by the one name or verb that it is a slip for.
func (x lexer) mendTypos(tokens []token) []token {
	unknown := func(t token) bool { return t.class&^(past|ing) == 0 && !t.isName() && !t.hex && !t.number }
	mended, left := slices.Clone(tokens), mostTypos
	for i := 0; i < len(mended); i++ {
		t := mended[i]
		if !unknown(t) || x.game.Grammar.Verb(t.key) != nil || x.game.Grammar.Pieces(t.key) != nil {
			continue
		}
		if left--; left < 0 {
			return tokens
		}
		if i+1 < len(mended) && !isUsual(t.key) { // the first word of a place's name
			if near := core.Nearest(t.key+mended[i+1].key, x.names().places); len(near) == 1 && strings.Contains(near[0], " ") {
				mended = slices.Replace(mended, i, i+2, x.tokens(near[0])...)
				continue
			}
		}
		if right := x.meantBy(t.key); right != "" && (!isUsual(t.key) || (t.capitalised() || has(mended[i+1:min(i+2, len(mended))], drill)) && x.game.Grammar.Pieces(right) != nil) {
			mended[i] = x.tokens(right)[0]
			mended[i].spaced = t.spaced
		}
	}
	x.guessWords(mended)
	return mended
}

// mostTypos is the most words that are mended in a sentence. One with more is not an order with slips in it.
const mostTypos = 3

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
	letters := func(word string) string { return string(slices.Compact(slices.Sorted(slices.Values([]rune(word))))) }
	for _, v := range vocabulary().verbs {
		if v[0] == word[0] && (letters(v) == letters(word) || x.game.Grammar.Verb(v) != nil) {
			known = append(known, v)
		}
	}
	near := core.Nearest(strings.TrimSuffix(word, "'s"), slices.Compact(slices.Sorted(slices.Values(known))))
	if len(near) == 1 || len(near) == 2 && near[0]+"s" == near[1] {
		return near[0]
	}
	return ""
}

// guessWords gives a class to the words of a would-be order that are not known, where their place leaves only one meaning:
// "Gamble's squadrons charge", "Extra Billy Smith moves", "Davis ambles to A14.21".
func (x lexer) guessWords(tokens []token) {
	isNew := func(i int) bool {
		return i >= 0 && i < len(tokens) && tokens[i].isWord() && !tokens[i].number && !tokens[i].hex && tokens[i].pieces == nil &&
			tokens[i].class&^(topic|ground|direction|intro|ing) == 0 && !listed("other", tokens[i].key)
	}
	for i, t := range tokens {
		if t.pieces == nil {
			continue
		}
		for at := i - 1; at >= i-2 && isNew(at) && tokens[at].capitalised() && !isUsual(tokens[at].key) && !strings.HasSuffix(tokens[at].key, "ly"); at-- {
			tokens[at].class = title
		}
		end := i + 1
		for end < i+3 && isNew(end) {
			end++
		}
		rest := keep(tokens[end:], func(t token) bool { return !t.is(filler | article) })
		if x.isOwnPiece(t) {
			x.guessManner(tokens[i+1:])
		}
		if t.owner && (rest == nil || rest[0].is(verb|intent|be|troops|arm|to)) && !has(tokens[i+1:end], ing) {
			for at := i + 1; at < end; at++ {
				tokens[at] = token{atom: tokens[at].atom, entry: entry{class: troops}}
			}
		}
	}
}

// guessManner looks at the words between a subject and the hex or enemy that its order is aimed at. Those after
// the verb say how, as in "comes up behind him to B17.23". Before a hex, one may be the verb: "ambles to A14.21".
func (x lexer) guessManner(tokens []token) {
	end := slices.IndexFunc(tokens, func(t token) bool { return t.pieces != nil || t.hex || t.places != nil && x.isCell(t.places[0]) })
	if end < 0 {
		return
	}
	target, words := tokens[end], tokens[:end]
	for len(words) > 0 && words[len(words)-1].is(filler|article|title) {
		words = words[:len(words)-1]
	}
	if len(words) < 2 || !words[len(words)-1].is(to) || x.isOwnPiece(target) || has(words, amend|stop|doubt|ifWord|otherwise|forbid|habit|hope|past|be|state|via|from|joints) {
		return
	}
	words, prep := words[:len(words)-1], words[len(words)-1].key
	at := slices.IndexFunc(words, func(t token) bool { return t.is(verb) || x.isForeign(t) })
	if at < 0 || len(keep(words, x.isForeign)) > 2 || slices.ContainsFunc(words, token.isName) || has(words[at+1:], verb) && !words[at].is(verb) {
		return
	}
	if !words[at].is(verb) {
		if target.pieces != nil || prep != "to" && prep != "into" || words[at].class&^(ing|topic) != 0 || has(words[len(words)-1:], ground) {
			return
		}
		words[at].entry = entry{class: verb, sense: "move"}
	}
	for i := at + 1; i < len(words); i++ {
		if key := words[i].key; (x.isForeign(words[i]) || words[i].is(him)) && !listed("beside", key) {
			words[i].entry = entry{class: filler}
		}
	}
}
