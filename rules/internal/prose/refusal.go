package prose

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
)

// unjudged is a line that has no order. Whether it is talk depends on whether one follows it.
type unjudged struct {
	item      int
	end       int // the number of its last line
	sentences [][]token
}

// addOther adds a line that has no order.
func (r *reader) addOther(l core.Line, all [][]token) {
	s := lastOf(all)
	if clauses, ok := r.parse(s); ok && len(clauses) == 1 && clauses[0].steps == nil && len(clauses[0].who) == 1 {
		r.heading.clause, l.Heading = clauses[0], true // a name alone is a signature, unless steps follow it
	} else if r.dropHeading(); isIntroduction(s) && (lastOf(s).is(colon) || !has(s, chat|ending)) {
		r.heading.clause, r.heading.wavers = clause{}, r.heading.time+r.heading.condition != ""
		if saysNow(s) || hasKey(s, "turn") && r.isNow(s) {
			r.heading, r.spaced = heading{}, false // "Now:" ends what stood over it
		}
	}
	if !r.inNotice || some(slices.Concat(all...), func(t token) bool { return t.hex || r.isOwnPiece(t) }) {
		r.unjudged = append(r.unjudged, unjudged{len(r.items), l.Number, all})
	}
	r.items = append(r.items, item{Line: l})
}

// judgeLines judges the lines since the latest order. Next is the number of the line that has the next order, or 0 at the end.
func (r *reader) judgeLines(next int) {
	for i, u := range r.unjudged {
		last := lastOf(u.sentences)
		r.judgeLine(u, next != 0 && i == len(r.unjudged)-1 && (next == u.end+1 || lastOf(last).is(colon)))
		r.judge.signedOff = r.judge.signedOff || next == 0 && (len(last) <= 4 && has(last, bye|signed) || r.latest != 0 && isSignature(last, Below))
	}
	r.unjudged = nil
}

// judgeLine refuses a line unless it is talk, and with it the orders that it may be about: those that it heads, or those that it corrects.
func (r *reader) judgeLine(u unjudged, heads bool) {
	l, last := r.items[u.item].Line, lastOf(u.sentences)
	end, follows := lastOf(last), r.latest != 0 && l.Number == r.after+1
	isCorrection := r.latest != 0 && isLoneName(without(last, marks)) && (strings.Count(l.Text, "*") == 1 || end.key == "!") // "*Devin"
	var s []token                                                                                                            // the sentence that is not talk
	if isCorrection {
		s = last
	}
	for _, at := range r.places(heads, follows && !end.is(colon) && (!heads || !isIntroduction(last))) {
		if s == nil {
			s = r.judge.leastLikeTalk(at, u.sentences)
		}
	}
	if s == nil {
		return
	}
	r.items[u.item].Line = r.unclear(l, s)
	switch first := nth(without(s, marks), 0); {
	case heads && (end.is(colon) || first.is(ifWord) && !end.is(ending) && !follows): // "If all goes well"
		r.heading.doubted, r.items[u.item].Heading = l.Number, true
	case r.withdrawNamed(s, l.Number): // "sorry, not Davis"
	case follows && (has(s, amend) && !r.isOwnPiece(first) || isLoneName(without(s, marks)) || first.is(ifWord|otherwise)): // "no wait, make that Devin"
		r.refuseAt(r.latest, mayChange(l.Number))
	default:
		return
	}
	if it := &r.items[u.item]; it.Unclear {
		it.Refusal.Hint = "The orders that it may be about are left out of your draft."
	}
}

func mayChange(number int) *core.Refusal {
	return core.Refuse("", "line %d may change this", number).Try("Send the order again as you mean it.")
}

// withdrawNamed refuses the orders so far of the pieces that a correction names, and reports whether there were any.
func (r *reader) withdrawNamed(s []token, number int) (found bool) {
	for i := max(0, len(r.items)-mostLookedBack); i < len(r.items) && has(s, amend|doubt); i++ {
		it := &r.items[i]
		if it.strict != "" && some(s, func(t token) bool { return some(t.pieces, func(u *army.Unit) bool { return u.ID == it.unit }) }) {
			it.strict, it.Unsure, it.Refusal, found = "", false, mayChange(number).Objection(), true
		}
	}
	return found
}

// places returns where a line stands. It may be both over one order and under another.
func (r *reader) places(heads, follows bool) []Place {
	switch {
	case heads || follows:
		return append(when(heads, Over), when(follows, Under)...)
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
	words := without(s, marks)
	first := nth(skipping(words, filler|title|article), 0)
	if len(first.pieces) == 1 && r.isOwnPiece(first) && some(s, func(t token) bool { return t.is(verb|drill|past) || t.hex || t.number }) {
		l.Subject = first.pieces[0].Name
	}
	switch nearest, _ := r.judge.nearest(s); {
	case nearest != "", r.isOwnPiece(first), some(s, token.isHex),
		len(words) <= 5 && has(words, drill),                  // "fire at will"
		len(s) == 1 && !s[0].capitalised() && s[0].class == 0, // a mistyped command
		has(s, colon) && s[0].is(ifWord), isTimed(s):
		l.Refusal = r.explain(s, nearest).Objection()
	default:
		const hint = `If it is only talk, reply "go". To have a line passed over, begin it with #, or put it under a line "-- ".`
		l.Unclear, l.Refusal = true, core.Refuse("", "this may bear on your orders, and is not understood").Try(hint).Objection()
	}
	return l
}

// isTimed reports whether a sentence begins as an order for later does.
func isTimed(s []token) bool { return has(s, colon) && oneOf(s[0].key, "at", "turn", "next turn") }

// explain says what is wrong with a sentence that looks like an order, and offers the nearest one.
func (r *reader) explain(s []token, nearest string) *core.Refusal {
	words := r.lexer.mendTypos(s)
	at := slices.IndexFunc(words, func(t token) bool { return r.isForeign(t) && !t.is(ending) })
	understood := words[:len(words)-1]
	if at >= 0 {
		understood = words[:at]
	}
	seemsStrict := !has(s, amend|stop|doubt) && nearest == "" && every(understood, r.isStrictWord)
	_, strictly := r.strict.Parse(strings.NewReplacer("(", " ", ")", " ").Replace(typed(s)), 0)
	why := core.Refuse("", "this is not understood as an order")
	switch {
	case strings.Contains(typed(s), "?"):
		why = core.Refuse("", "this is a question, and may not be meant as an order")
		why.Hint = `A line "check" tries orders without running them. `
	case strictly != nil && (seemsStrict || has(s, ifWord|otherwise) || isTimed(s) || nth(words, at).hex): // the strict form knows best what is wrong
		return strictly
	case at >= 0:
		why = core.Refuse("", "%q is not understood here, and may change what you mean", words[at].text)
	}
	if nearest == "" {
		return why.Try("%sWrite the unit, what it is to do, and where. Put # before talk.", why.Hint)
	}
	if o, _ := r.strict.Parse(nearest, 0); o.Steps != nil {
		nearest = r.game.Grammar.Format(o)
	}
	return why.Try("%sThe nearest order is %q.", why.Hint, nearest)
}

func (r *reader) isStrictWord(t token) bool {
	return t.hex || t.number || t.is(marks|to) || t.exact && !t.owner || r.isStrictVerb(t.key)
}
