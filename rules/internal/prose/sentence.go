package prose

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/order"
)

// This file finds the orders in one sentence.

// understand returns the orders that a sentence gives, or nil if any word of it that is no remark has no place in them.
func (r *reader) understand(tokens []token) []wording {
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
		words := r.withoutRemarks(tokens, asides)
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
func (r *reader) orders(tokens []token) []wording {
	text := typed(keep(tokens, func(t token) bool { return !t.is(aside) }))
	o, why := r.strict.Parse(text, 0)
	strict := why == nil && !slices.ContainsFunc(tokens, func(t token) bool { return t.is(amend|stop) && !t.isWord() })
	if !strict || !r.isPlain(o, text) {
		if clauses, ok := r.parse(tokens); ok {
			if found := r.complete(clauses); found != nil {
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
func (r *reader) isPlain(o order.Order, text string) bool {
	if o.Wait != nil || o.Until != nil || slices.ContainsFunc(o.Steps, order.Step.Branches) {
		return true
	}
	piece := &r.game.Roster.Pieces[o.Unit]
	fights := false
	for i, s := range o.Steps {
		v := r.game.Grammar.Verb(s.Verb)
		var object *army.Unit
		if s.Units != nil {
			object = r.game.Unit(s.Units[len(s.Units)-1])
		}
		switch {
		case v.Role == order.Sheet:
			return true
		case v.Subject == order.ByOrder && i == 0:
			return false
		case o.Unit == army.Nobody && r.allAnswered(), r.question != r.asked(s.Verb) || !r.question && (v.Role == order.Answer || o.Unit == army.Nobody || piece.Side != r.side):
			return false
		case object != nil && object.Side == r.side && v.Role == order.Action && (i < len(o.Steps)-1 || len(s.Units)+len(s.Cells) > 1 || s.Verb != "move"):
			return false // "Archer move A14.19, Davis fire Gamble"
		case s.Place != "" && v.Role == order.Mission && r.game.Field.Place(s.Place) == nil && strings.Contains(text, "the "): // "the unfinished railroad" is the cut
			return false
		case s.Verb == "attack" && piece.Kind != army.Leader && (i > 0 || slices.Contains(r.ordered, o.Unit)),
			s.Verb == "attack" && piece.Kind != army.Leader && len(o.Steps) == 1 && strings.Contains(strings.ToLower(text), "attacks"),
			(s.Verb == "march" || s.Verb == "withdraw") && piece.Kind != army.Leader && len(o.Steps) == 1 && s.Place == "" && s.Via == nil && strings.Contains(strings.ToLower(text), " to "),
			s.Verb == "advance" && s.Cells != nil && !fights,
			s.Verb == "hold" && len(o.Steps) > 1,
			s.Verb == "follow" && object != nil && r.game.ServesUnder(object, o.Unit),
			s.Verb == "charge" && piece.Kind != army.Cavalry, s.Verb == "assault" && piece.Kind != army.Infantry,
			(s.Verb == "fire" || s.Verb == "melee") && piece.Kind == army.Leader:
			return false
		}
		fights = fights || slices.Contains(attacks, s.Verb)
	}
	return true
}

// strictly notes an order that the strict form has read, and returns it as it was typed.
func (r *reader) strictly(o order.Order, text string) wording {
	if r.last, r.lastStrict = (clause{}), o; len(o.Steps[0].If) == 1 && o.Wait == nil {
		r.noteCondition("", r.game.Grammar.FormatClause(o.Steps[0].If[0]))
	} else if o.Wait != nil || slices.ContainsFunc(o.Steps, order.Step.Branches) {
		r.otherwise = ""
	}
	return wording{unit: o.Unit, lines: []string{text}, typed: true}
}

// lastClause returns the latest order of the paragraph, to which "he" and "there" refer.
func (r *reader) lastClause() clause {
	o := r.lastStrict
	if o.Unit == army.Nobody {
		return r.last
	}
	c := clause{who: []candidates{{r.known().Unit(o.Unit)}}}
	for _, s := range o.Steps {
		next := step{sense: s.Verb, words: s.Words}
		for _, u := range r.known().ByIDs(s.Units) {
			next.units = append(next.units, candidates{u})
		}
		for _, cell := range s.Cells {
			next.places = append(next.places, []string{r.game.Field.Name(cell)})
		}
		if s.Place != "" {
			next.places[len(next.places)-1] = []string{s.Place}
		}
		c.steps = append(c.steps, next)
	}
	return c
}

// complete fills in the subject or the verb that each clause leaves to its heading or to the clause before, and words them all.
func (r *reader) complete(clauses []clause) (all []wording) {
	before, ordered := r.lastClause(), r.ordered
	defer func() { r.ordered = ordered }()
	for i, c := range clauses {
		if !r.supplyVerb(&c, before, i > 0 || r.sameLine) || !r.supplySubject(&c, before) {
			return nil
		}
		found := r.wordings(c)
		if found == nil {
			return nil
		}
		for _, w := range found {
			r.noteOrdered(w.unit)
		}
		all, before = append(all, found...), c
	}
	if all != nil {
		r.last, r.lastStrict = before, order.Order{}
	}
	return all
}

// supplyVerb gives a clause the verb that it leaves out. It may take that of the clause before only on the same line.
func (r *reader) supplyVerb(c *clause, before clause, sameLine bool) bool {
	switch {
	case c.steps == nil && c.repeats:
		c.steps, c.whole = before.steps, c.whole || before.whole
		return c.steps != nil
	case c.steps == nil:
		c.steps = r.heading.steps
		return c.steps != nil
	case c.steps[0].sense != "":
		return true
	}
	c.steps = slices.Clone(c.steps)
	s := &c.steps[0]
	fits := func(model step) bool {
		return (s.units != nil && !r.isOwn(s.units[0][0])) == slices.Contains(attacks, model.sense) || s.places != nil && isMission(model.sense)
	}
	for _, model := range slices.Backward(slices.Concat(r.heading.steps, before.steps[:len(before.steps)*boolInt(sameLine || c.repeats)])) {
		if model.sense != "" && !slices.Contains(formations, model.sense) && (!model.isBare() || model.sense != "hold") && fits(model) {
			s.sense = model.sense
			c.unsure = c.unsure || len(before.steps) > 1 && sameLine && s.units != nil
			break
		}
	}
	return s.sense != "" || r.heading.steps == nil
}

func boolInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

// supplySubject gives a clause the subject that it leaves out.
func (r *reader) supplySubject(c *clause, before clause) bool {
	switch first := c.steps[0]; {
	case c.both && len(before.who) == 2 && !r.question:
		c.who, c.group = before.who, ""
	case c.who != nil || c.group != "" || first.sense == "pass" || first.sense == "auto":
	case !c.goesOn && r.heading.who == nil && !r.question && first.isBare() && !first.word.is(drill):
		return false // "Sit tight" is said to the opponent
	case r.heading.who != nil && (!c.goesOn || before.who == nil):
		c.who, c.whole, c.gathered = r.heading.who, c.whole || r.heading.whole, r.heading.gathered
	case before.who != nil && first.sense != "":
		// After "Pegram fires at Gamble", "he falls back" may be said of either.
		afterFoe := slices.ContainsFunc(before.steps, func(s step) bool { return s.units != nil }) && first.isBare() && first.sense != "advance" && first.sense != "pursue"
		c.who, c.whole, c.unsure = before.who, c.whole || before.whole, c.unsure || !r.goingOn && (!c.goesOn || afterFoe)
		for i, s := range c.steps {
			if at := slices.IndexFunc(before.steps, func(s step) bool { return slices.Contains(attacks, s.sense) }); at >= 0 && s.sense == "advance" {
				c.steps[i].sense = "pursue"
			}
		}
	case c.body && !r.question: // "the whole division", where the side has only one
		c.group, c.unsure = "all", c.unsure || len(r.chiefs(r.orderable())) > 1
	default:
		return r.question && first.sense != ""
	}
	return true
}

// nearest returns the order that a sentence would give without the words that are not understood, and how many those are.
func (r *reader) nearest(tokens []token) (line string, dropped int) {
	defer func(last clause, strict order.Order) { r.last, r.lastStrict = last, strict }(r.last, r.lastStrict)
	r.last, r.lastStrict = clause{}, order.Order{}
	start := slices.IndexFunc(tokens, r.isOwnPiece)
	if start < 0 || has(tokens[:start], verb) {
		start = 0
	}
	words := keep(r.mendTypos(tokens[start:]), func(t token) bool { return (t.isName() || t.is(orderWord)) && !t.is(reply|ending) })
	if clauses, ok := r.parse(words); ok && len(clauses) > 0 && (clauses[0].who != nil || clauses[0].group != "") && clauses[0].steps != nil && clauses[0].steps[0].sense != "" {
		if found := r.complete(clauses[:1]); found != nil {
			return found[0].lines[0], len(keep(tokens, func(t token) bool { return !t.is(ending) })) - len(words)
		}
	}
	return "", 0
}
