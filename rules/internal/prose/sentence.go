package prose

import (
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

// sentences cuts a line after each full stop, but not inside "example.com".
func sentences(tokens []token) (all [][]token) {
	start := 0
	for i, t := range tokens {
		if next := nth(tokens, i+1); i == len(tokens)-1 || t.is(ending) && !next.is(ending) && (next.spaced || t.key != "." || next.isName()) {
			all, start = append(all, tokens[start:i+1]), i+1
		}
	}
	return all
}

// understand returns the orders that a sentence gives, or nil if any word of it that is no remark has no place in them.
func (r *sentenceReader) understand(tokens []token) []wording {
	hedges := func(t token) bool { return t.is(can) && t.sense == "" } // "may", "I think"
	if hasKey(tokens, "?") && (!has(tokens, polite) || some(tokens, hedges)) {
		return nil // a question is an order only as a request: "Could you move Archer up?"
	}
	tokens = without(tokens, ending)
	if found := r.orders(tokens); found != nil {
		return found
	}
	if found := r.conditional(tokens); found != nil {
		return found
	}
	if found := r.amidRemarks(tokens, false); found != nil || !has(tokens, joints) {
		return found
	}
	return r.amidRemarks(tokens, true)
}

// amidRemarks reads what is left of a sentence without its remarks.
func (r *sentenceReader) amidRemarks(tokens []token, asides bool) []wording {
	words := r.judge.withoutRemarks(tokens, asides)
	if len(words) < len(tokens) && !some(words, token.isName) && !has(words, all|arm|speaker|he) {
		return nil // a verb alone, picked out of talk, is no order
	}
	return r.orders(words)
}

// orders reads tokens that must all be part of orders. What the strict form plainly covers keeps its strict meaning.
func (r *sentenceReader) orders(tokens []token) []wording {
	text := strings.NewReplacer("(", " ", ")", " ", "--", " ", "—", " ", " – ", " ").Replace(typed(tokens))
	o, why := r.strict.Parse(text, 0)
	strict := why == nil && !some(tokens, func(t token) bool { return t.is(amend|stop) && (!t.isWord() || t.is(verb)) }) // it passes over "❌", and reads "hold on"
	if !strict || !r.isPlain(o, text) {
		if clauses, ok := r.parse(tokens); ok {
			if found := r.writer.complete(clauses); found != nil {
				return found
			}
		}
	}
	switch {
	case !strict, leaves(o, text), some(tokens, func(t token) bool { return t.key == "(" }) && len(o.Steps[0].Cells) > 1,
		r.game.Grammar.Verb(o.Steps[0].Verb).Subject == order.ByOrder && has(tokens, intro), // "Lee orders" heads a list
		o.Unit == army.Nobody && (!o.All && has(tokens, colon) || r.allAnswered()):          // "Retreat:"
		return nil
	}
	return []wording{r.strictly(o, text)}
}

// isPlain reports whether an order that the strict form reads can have been meant no other way.
func (m *memory) isPlain(o order.Order, text string) bool {
	if o.Wait != nil || o.Until != nil || some(o.Steps, order.Step.Branches) {
		return true
	}
	for i, s := range o.Steps {
		switch v := m.game.Grammar.Verb(s.Verb); {
		case v.Role == order.Sheet:
			return true
		case v.Subject == order.ByOrder && v.Takes&order.Words != 0 && i == 0, // "Start with Henry"
			o.Unit == army.Nobody && m.allAnswered(),
			m.question != m.asked(s.Verb), // "Devin hold", where he must stand or retreat
			!m.question && (v.Role == order.Answer || o.Unit == army.Nobody || m.game.Roster.Pieces[o.Unit].Side != m.side), // "retreat", in a turn
			leaves(o, text), m.hasOtherSense(o, i, text):
			return false
		}
	}
	return true
}

// leaves reports whether an order names only the ground that is to be left, which the strict form would take for a waypoint.
func leaves(o order.Order, text string) bool {
	return some(o.Steps, func(s order.Step) bool { return s.Verb == "withdraw" && s.Via != nil && s.Cells == nil }) && strings.Contains(strings.ToLower(text), " from ")
}

// hasOtherSense reports whether one step of a strict order may mean something else in English.
func (m *memory) hasOtherSense(o order.Order, i int, text string) bool {
	s, kind := o.Steps[i], m.game.Roster.Pieces[o.Unit].Kind
	role, alone, lower := m.game.Grammar.Verb(s.Verb).Role, len(o.Steps) == 1, strings.ToLower(text)
	var object *army.Unit
	if s.Units != nil {
		object = m.game.Unit(lastOf(s.Units))
	}
	joinsFriend := s.Verb == "move" && i == len(o.Steps)-1 && len(s.Units)+len(s.Cells) <= 1
	goesToCell := oneOf(s.Verb, "march", "withdraw") && s.Place == "" && s.Via == nil && strings.Contains(lower, " to ")
	switch {
	case object != nil && object.Side == m.side && role == order.Action && !joinsFriend, // "Archer move A14.19, Davis fire Gamble"
		s.Place != "" && role == order.Mission && m.game.Field.Place(s.Place) == nil && strings.Contains(text, "the "),   // "the unfinished railroad"
		s.Verb == "attack" && kind != army.Leader && (i > 0 || m.hasOrder(o.Unit)),                                       // "... and attack Gamble"
		s.Verb == "attack" && kind != army.Leader && alone && strings.Contains(lower, "attacks"),                         // "Archer attacks Gamble"
		goesToCell && kind != army.Leader && alone,                                                                       // "Archer march to A14.19"
		s.Verb == "advance" && s.Cells != nil && !some(o.Steps[:i], func(s order.Step) bool { return isAttack(s.Verb) }), // "Archer advance A14.19"
		s.Verb == "column" && i > 0 && strings.Contains(lower, " in column"),                                             // "moves to A14.19 in column"
		s.Verb == "hold" && !alone && !strings.Contains(lower, "hold, hold fire"),                                        // "Archer hold fire"
		s.Verb == "follow" && object != nil && m.game.ServesUnder(object, o.Unit),                                        // "Heth follow Archer"
		s.Verb == "charge" && kind != army.Cavalry, s.Verb == "assault" && kind != army.Infantry,
		oneOf(s.Verb, "fire", "melee") && kind == army.Leader && !m.game.Grammar.Verb(s.Verb).LeaderJoins: // it is his troops that fight
		return true
	}
	return false
}
