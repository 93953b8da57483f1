package prose

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/order"
)

// A sentenceReader finds the orders in one sentence.
type sentenceReader struct {
	*memory
	writer clauseWriter
	judge  *judge
	nested int // how deep in conditions it is
}

// sentences cuts a line after each full stop.
func sentences(tokens []token) (all [][]token) {
	start := 0
	for i, t := range tokens {
		if i == len(tokens)-1 || t.is(ending) && !tokens[i+1].is(ending) && (tokens[i+1].spaced || t.key != "." || tokens[i+1].isName()) {
			all, start = append(all, tokens[start:i+1]), i+1
		}
	}
	return all
}

// understand returns the orders that a sentence gives, or nil if any word of it that is no remark has no place in them.
func (r *sentenceReader) understand(tokens []token) []wording {
	if slices.ContainsFunc(tokens, func(t token) bool { return t.key == "?" }) && (!has(tokens, polite) || slices.ContainsFunc(tokens, func(t token) bool { return t.is(can) && t.sense == "" })) {
		return nil
	}
	tokens = keep(tokens, func(t token) bool { return !t.is(ending) })
	if found := r.orders(tokens); found != nil {
		return found
	}
	if found := r.conditional(tokens); found != nil {
		return found
	}
	for _, asides := range slices.Compact([]bool{false, has(tokens, joints)}) {
		words := r.judge.withoutRemarks(tokens, asides)
		if len(words) < len(tokens) && !slices.ContainsFunc(words, token.isName) && !has(words, all|arm|speaker|he) {
			continue // a verb alone, picked out of talk, is no order
		}
		if found := r.orders(words); found != nil {
			return found
		}
	}
	return nil
}

// orders reads tokens that must all be part of orders. What the strict form plainly covers keeps its strict meaning.
func (r *sentenceReader) orders(tokens []token) []wording {
	text := typed(keep(tokens, func(t token) bool { return !t.is(aside) }))
	o, why := r.strict.Parse(text, 0)
	strict := why == nil && !slices.ContainsFunc(tokens, func(t token) bool { return t.is(amend|stop) && !t.isWord() })
	if !strict || !r.isPlain(o, text) {
		if clauses, ok := r.parse(tokens); ok {
			if found := r.writer.complete(clauses); found != nil {
				return found
			}
		}
	}
	if !strict || r.game.Grammar.Verb(o.Steps[0].Verb).Subject == order.ByOrder && has(tokens, intro) || o.Unit == army.Nobody && (!o.All && has(tokens, colon) || r.allAnswered()) {
		return nil
	}
	return []wording{r.strictly(o, text)}
}

// isPlain reports whether an order that the strict form reads can have been meant no other way.
func (m *memory) isPlain(o order.Order, text string) bool {
	if o.Wait != nil || o.Until != nil || slices.ContainsFunc(o.Steps, order.Step.Branches) {
		return true
	}
	piece := &m.game.Roster.Pieces[o.Unit]
	fights := false
	for i, s := range o.Steps {
		v := m.game.Grammar.Verb(s.Verb)
		var object *army.Unit
		if s.Units != nil {
			object = m.game.Unit(s.Units[len(s.Units)-1])
		}
		switch {
		case v.Role == order.Sheet:
			return true
		case v.Subject == order.ByOrder && i == 0:
			return false
		case o.Unit == army.Nobody && m.allAnswered(), m.question != m.asked(s.Verb) || !m.question && (v.Role == order.Answer || o.Unit == army.Nobody || piece.Side != m.side):
			return false
		case object != nil && object.Side == m.side && v.Role == order.Action && (i < len(o.Steps)-1 || len(s.Units)+len(s.Cells) > 1 || s.Verb != "move"):
			return false // "Archer move A14.19, Davis fire Gamble"
		case s.Place != "" && v.Role == order.Mission && m.game.Field.Place(s.Place) == nil && strings.Contains(text, "the "): // "the unfinished railroad" is the cut
			return false
		case s.Verb == "attack" && piece.Kind != army.Leader && (i > 0 || slices.Contains(m.ordered, o.Unit)),
			s.Verb == "attack" && piece.Kind != army.Leader && len(o.Steps) == 1 && strings.Contains(strings.ToLower(text), "attacks"),
			(s.Verb == "march" || s.Verb == "withdraw") && piece.Kind != army.Leader && len(o.Steps) == 1 && s.Place == "" && s.Via == nil && strings.Contains(strings.ToLower(text), " to "),
			s.Verb == "advance" && s.Cells != nil && !fights,
			s.Verb == "hold" && len(o.Steps) > 1,
			s.Verb == "follow" && object != nil && m.game.ServesUnder(object, o.Unit),
			s.Verb == "charge" && piece.Kind != army.Cavalry, s.Verb == "assault" && piece.Kind != army.Infantry,
			(s.Verb == "fire" || s.Verb == "melee") && piece.Kind == army.Leader:
			return false
		}
		fights = fights || slices.Contains(attacks, s.Verb)
	}
	return true
}
