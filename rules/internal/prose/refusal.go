package prose

import (
	"slices"
	"strings"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// unjudged is a line that has no order. Whether it is talk depends on whether one follows it.
type unjudged struct {
	item      int
	sentences [][]token
}

// addOther adds a line that has no order.
func (r *reader) addOther(l core.Line, all [][]token) {
	s := all[len(all)-1]
	if clauses, ok := r.parse(s); ok && len(clauses) == 1 && clauses[0].steps == nil && len(clauses[0].who) == 1 {
		r.heading.clause = clauses[0] // a name alone is a signature, unless steps follow it
	} else if r.dropHeading(); isIntroduction(s) && (s[len(s)-1].is(colon) || !has(s, chat|ending)) {
		r.heading = heading{} // "Now:" ends what stood over it
	}
	if !r.inNotice || slices.ContainsFunc(slices.Concat(all...), func(t token) bool { return t.hex || r.isOwnPiece(t) }) {
		r.unjudged = append(r.unjudged, unjudged{len(r.items), all})
	}
	r.items = append(r.items, item{Line: l})
}

// judgeLines judges the lines since the latest order. Next is the number of the line that has the next order, or 0 at the end.
// A line that is unclear also stops the orders that it may be about: those that it heads, or those that it corrects.
func (r *reader) judgeLines(next int) {
	for i, u := range r.unjudged {
		l := r.items[u.item].Line
		last := u.sentences[len(u.sentences)-1]
		end := last[len(last)-1]
		heads := next != 0 && i == len(r.unjudged)-1 && (next == l.Number+1 || end.is(colon))
		follows := r.latest != 0 && l.Number == r.latest+1
		var s []token
		if follows && len(last) == 1 && last[0].pieces != nil && strings.HasPrefix(l.Text, "*") { // people correct a word so
			s = last
		}
		for _, at := range r.places(heads, follows && !end.is(colon) && (!heads || !isIntroduction(last))) {
			if s == nil {
				s = r.judge.leastLikeTalk(at, u.sentences)
			}
		}
		if r.judge.signedOff = r.judge.signedOff || next == 0 && len(last) <= 4 && has(last, bye|signed); s == nil {
			continue
		}
		r.items[u.item].Line = r.unclear(l, s)
		if first := append(withoutMarks(s), token{})[0]; heads && (end.is(colon) || first.is(ifWord) && !end.is(ending)) {
			r.heading.doubted = l.Number
		} else if follows && (has(s, amend) && !r.isOwnPiece(first) || len(s) == 1 && s[0].pieces != nil || first.is(ifWord|otherwise)) {
			r.refuseAt(r.latest, core.Refuse("", "line %d may change this", l.Number).Try("Send the order again as you mean it."))
		}
	}
	r.unjudged = nil
}

// places returns where a line stands. It may be both over one order and under another.
func (r *reader) places(heads, follows bool) []Place {
	switch {
	case heads && follows:
		return []Place{Over, Under}
	case heads:
		return []Place{Over}
	case follows:
		return []Place{Under}
	case r.latest == 0:
		return []Place{Above}
	}
	return []Place{Below}
}

func (r *reader) refuse(l core.Line, why *core.Refusal) {
	l.Refusal = why.Objection()
	r.items = append(r.items, item{Line: l})
}

// refuseAt refuses a line that has been read already.
func (r *reader) refuseAt(number int, why *core.Refusal) {
	for i := len(r.items) - 1; i >= 0 && r.items[i].Number >= number; i-- {
		if it := &r.items[i]; it.Number == number && it.Refusal == nil {
			it.strict, it.Unsure, it.Refusal = "", false, why.Objection()
		}
	}
}

// unclear returns a line refused for one of its sentences.
func (r *reader) unclear(l core.Line, s []token) core.Line {
	words := append(withoutMarks(s), token{})
	first := words[slices.IndexFunc(words, func(t token) bool { return t.isName() || !t.is(filler|title|article) })]
	if len(first.pieces) == 1 && r.isOwnPiece(first) && slices.ContainsFunc(s, func(t token) bool { return t.is(verb|drill|past) || t.hex || t.number }) {
		l.Subject = first.pieces[0].Name
	}
	nearest, _ := r.judge.nearest(s)
	if nearest != "" || r.isOwnPiece(first) || len(words) <= 6 && has(words, drill) || len(s) == 1 && !s[0].capitalised() && s[0].class == 0 || has(s, colon) && (s[0].is(ifWord) || r.isTimed(s)) || slices.ContainsFunc(s, func(t token) bool { return t.hex }) {
		l.Refusal = r.explain(s, nearest).Objection()
	} else {
		l.Unclear, l.Refusal = true, core.Refuse("", "this may bear on your orders, and is not understood").Try(`If it is only talk, reply "go". To have a line passed over, begin it with #, or put it under a line "-- ".`).Objection()
	}
	return l
}

// isTimed reports whether a sentence begins as an order for later does.
func (r *reader) isTimed(s []token) bool {
	return has(s, colon) && slices.Contains([]string{"at", "turn", "next turn"}, s[0].key)
}

// explain says what is wrong with a sentence that looks like an order, and offers the nearest one.
func (r *reader) explain(s []token, nearest string) *core.Refusal {
	words := r.lexer.mendTypos(s)
	at := slices.IndexFunc(words, func(t token) bool { return r.isForeign(t) && !t.is(ending) })
	_, strictly := r.strict.Parse(strings.NewReplacer("(", " ", ")", " ").Replace(typed(s)), 0)
	why := core.Refuse("", "this is not understood as an order")
	switch {
	case strings.Contains(typed(s), "?"):
		why = core.Refuse("", "this is a question, and may not be meant as an order")
		why.Hint = `Put "check" in a mail to try its orders without running them. `
	case strictly != nil && (has(s, ifWord|otherwise) || r.isTimed(s) || at >= 0 && words[at].hex || !has(s, amend|stop|doubt) && nearest == "" && r.isStrict(words[:(at+len(words))%len(words)])):
		return strictly
	case at >= 0:
		why = core.Refuse("", "%q is not understood here, and may change what you mean", words[at].text)
	}
	if nearest == "" {
		return why.Try("%sWrite the unit, what it is to do, and where. Put # before talk.", why.Hint)
	}
	o, _ := r.strict.Parse(nearest, 0)
	return why.Try("%sThe nearest order is %q.", why.Hint, r.format(o, nearest))
}

// isStrict reports whether the strict form knows all of some words, so that its own refusal of what follows them is apt.
func (r *reader) isStrict(words []token) bool {
	return !slices.ContainsFunc(words, func(t token) bool {
		return !t.hex && !t.number && !t.is(marks|to) && (!t.exact || t.owner) && r.game.Grammar.Verb(t.key) == nil
	})
}

// format writes an order in the strict form, or returns the text that it came from if it has not been read.
func (r *reader) format(o order.Order, text string) string {
	if o.Steps == nil {
		return text
	}
	return r.game.Grammar.Format(o)
}
