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

// unknownHeading weighs against a line that ends in a colon over the orders, if it does more than hand them over.
const unknownHeading = 15

// verbAndPiece weighs against a sentence that has one of the writer's pieces and an order's verb.
const verbAndPiece = 25

// underSignOff weighs for a line with no full stop that follows "Regards" or the like, since it is part of a signature.
const underSignOff = 15

// buried is how much more a sentence must weigh against talk than its whole line, for it to count alone.
const buried = 20

// isTalk reports whether some sentences, or a part of one, are shown to be talk.
func (j *judge) isTalk(at Place, sentences ...[]token) bool {
	return j.leastLikeTalk(at, sentences) == nil
}

// leastLikeTalk returns nil if some sentences are shown to be talk, and otherwise the one that tells most against that.
func (j *judge) leastLikeTalk(at Place, sentences [][]token) []token {
	var signs []string
	var worst []token
	most, sum := math.MinInt, 0
	for _, s := range sentences {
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
	if worst == nil {
		return nil
	}
	if last := sentences[len(sentences)-1]; at == Over && !isIntroduction(last) && (last[len(last)-1].is(colon) || !has(last, ending|chat|topic|comma)) {
		sum += unknownHeading
	}
	if j.signedOff && at == Below && !slices.ContainsFunc(sentences, func(s []token) bool { return has(s, ending) || strings.HasPrefix(s[0].key, "p") && s[0].is(filler) }) {
		sum -= underSignOff
	}
	if sum+weigh(slices.Compact(slices.Sorted(slices.Values(signs)))) < 0 && most < buried {
		return nil
	}
	return worst
}

// surelyBears reports whether words have something that no sign of talk can outweigh: a hex,
// another turn as a heading or beside an order, or the shape of an order.
func (j *judge) surelyBears(tokens []token, at Place) bool {
	switch words := withoutMarks(tokens); {
	case slices.ContainsFunc(tokens, func(t token) bool { return t.hex }):
		return true
	case tokens[0].key == "next turn" && has(tokens, colon):
		return true
	case at == Under && len(tokens) > 2 && listed("retracts", tokens[0].key) && tokens[1].is(comma):
		return true
	case at == Under && len(words) <= 3 && slices.ContainsFunc(words, func(t token) bool { return j.nameKind(t) == "AREA" }):
		return true
	case (at == Leading || at == Trailing || at == Over && len(words) <= 4) && !j.isNow(tokens):
		return true
	case isTold(words) || has(words, hope):
		return false
	case !has(words, habit) && j.isShapedLikeOrder(words):
		return true
	case !has(words, verb):
		return false
	}
	line, dropped := j.nearest(tokens)
	return line != "" && (dropped <= 2 || strings.Count(line, " ") > 1 && dropped <= 4)
}

// nearest returns the order that a sentence would give without the words that are not understood, and how many those are.
func (j *judge) nearest(tokens []token) (line string, dropped int) {
	defer func(last clause, strict order.Order) { j.last, j.lastStrict = last, strict }(j.last, j.lastStrict)
	j.last, j.lastStrict = clause{}, order.Order{}
	start := slices.IndexFunc(tokens, j.isOwnPiece)
	if start < 0 || has(tokens[:start], verb) {
		start = 0
	}
	words := keep(j.lexer.mendTypos(tokens[start:]), func(t token) bool { return (t.isName() || t.is(orderWord)) && !t.is(reply|ending) })
	if clauses, ok := j.parse(words); ok && len(clauses) > 0 && (clauses[0].who != nil || clauses[0].group != "") && clauses[0].steps != nil && clauses[0].steps[0].sense != "" {
		if found := j.writer.complete(clauses[:1]); found != nil {
			return found[0].lines[0], len(keep(tokens, func(t token) bool { return !t.is(ending) })) - len(words)
		}
	}
	return "", 0
}
