package prose

import (
	"math"
	"slices"
	"strings"

	"adjutant/rules/internal/order"
)

// A Place is where words stand in a mail.
type Place byte

// The places.
const (
	Over     Place = 'h' // right above an order
	Above    Place = 'a' // further above the first order
	Under    Place = 'u' // right below an order
	Below    Place = 'p' // further below one
	Leading  Place = 'l' // before an order, in its sentence
	Trailing Place = 's' // after one
)

// A judge tells talk from words that may bear on the orders. Words count as unclear until they are shown to be talk.
type judge struct {
	*memory
	lexer     lexer
	writer    clauseWriter
	signedOff bool // a line below the last order has said goodbye
}

// These are added to the weights of a line's signs, or compared with them.
const (
	unknownHeading = 15 // against a line that looks like a heading over the orders, and does more than hand them over
	verbAndPiece   = 25 // against a sentence that has one of the writer's pieces and an order's verb
	underSignOff   = 15 // for a line with no full stop below "Regards" or the like, since it is part of a signature
	buried         = 20 // a sentence that weighs this much is not talk, whatever the rest of its line weighs
)

// isTalk reports whether a part of a sentence is shown to be talk.
func (j *judge) isTalk(at Place, part []token) bool {
	return j.leastLikeTalk(at, [][]token{part}) == nil
}

// leastLikeTalk returns nil if some sentences are shown to be talk, and otherwise the one that tells most against that.
func (j *judge) leastLikeTalk(at Place, sentences [][]token) []token {
	var signs []string
	var worst []token
	most, sum := math.MinInt, 0
	for _, s := range sentences {
		if isStock(s) {
			continue
		}
		if j.surelyBears(s, at) {
			return s
		}
		own := j.signs(s, at, isUsual)
		if j.givesVerbToPiece(s) {
			sum = verbAndPiece
		}
		if weight := weigh(own); own != nil && weight > most {
			worst, most = s, weight
		}
		signs = append(signs, own...)
	}
	if last := lastOf(sentences); at == Over && !isIntroduction(last) && (lastOf(last).is(colon) || !has(last, ending|chat|topic|comma)) {
		sum += unknownHeading
	}
	isSentenceOrPS := func(s []token) bool { return has(s, ending) || strings.HasPrefix(s[0].key, "p") && s[0].is(filler) }
	if j.signedOff && at == Below && !some(sentences, isSentenceOrPS) {
		sum -= underSignOff
	}
	if sum+weigh(distinct(signs)) < 0 && most < buried {
		return nil
	}
	return worst
}

// surelyBears reports whether words have something that no sign of talk can outweigh: a place, another time, or the shape of an order.
func (j *judge) surelyBears(tokens []token, at Place) bool {
	switch words := without(tokens, marks); {
	case some(tokens, token.isHex),
		at == Under && len(tokens) > 2 && listed("retracts", tokens[0].key) && tokens[1].is(comma), // "No, the other one"
		tokens[0].key == "☐", at == Trailing && len(words) == 1 && words[0].key == "n", // an empty box, and "- N" for no
		at == Under && len(words) == 1 && hasKey(tokens, "?"),                                                // "legal?"
		at == Under && len(words) <= 3 && some(words, func(t token) bool { return j.nameKind(t) == "AREA" }), // "or 36"
		j.setsAnotherTime(tokens, at), mayBePass(words), j.isOrderButForAWord(words):
		return true
	case isTold(words) || has(words, hope):
		return false
	case !has(words, habit) && (j.isShapedLikeOrder(words) || j.isShapedLikeOrder(cut(tokens, aside)[0])):
		return true
	case !has(words, verb):
		return false
	}
	line, dropped := j.nearest(tokens) // it is an order but for a few words
	return line != "" && (dropped <= 2 || strings.Count(line, " ") > 1 && dropped <= 4)
}

// setsAnotherTime reports whether words may put the orders beside them into another turn: "July 3", "Phase 2".
func (j *judge) setsAnotherTime(tokens []token, at Place) bool {
	words := without(tokens, marks)
	isLaterPhase := len(words) == 2 && oneOf(words[0].key, "phase", "stage") && numberIn(words[1].key) > "1"
	leads := at == Leading || at == Trailing || at == Over && len(words) <= 4 || tokens[0].key == "next turn" && has(tokens, colon)
	return isLaterPhase || leads && !j.isNow(tokens)
}

// nearest returns the order that a sentence would give without the words that are not understood, and how many those are.
func (j *judge) nearest(tokens []token) (line string, dropped int) {
	defer func(last clause, strict order.Order) { j.last, j.lastStrict = last, strict }(j.last, j.lastStrict)
	j.setLast(clause{})
	start := slices.IndexFunc(tokens, j.isOwnPiece)
	if start < 0 || has(tokens[:start], verb) {
		start = 0
	}
	words := keep(j.lexer.mendTypos(tokens[start:]), func(t token) bool { return (t.isName() || t.is(orderWord)) && !t.is(reply|ending) })
	clauses, ok := j.parse(words)
	if c := nth(clauses, 0); ok && (c.who != nil || c.group != "") && nth(c.steps, 0).sense != "" {
		if found := j.writer.complete(clauses[:1]); found != nil {
			return found[0].lines[0], len(without(tokens, ending)) - len(words)
		}
	}
	return "", 0
}
