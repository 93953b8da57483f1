package prose

import (
	"strings"

	"adjutant/rules/internal/core"
)

// A heading is what a line alone says of the lines below it, down to the next blank line or heading.
type heading struct {
	clause           // a subject or a verb that they may leave out
	time      string // "next turn"
	condition string // "if Gamble is routed"
	wavers    bool   // another heading has come that may or may not end the time or the condition
	doubted   int    // the number of a line that stands over them and is not understood
}

// readHeading reports whether a line is a heading that is understood, and if so makes it the present one.
func (r *reader) readHeading(tokens []token, underOrder bool) bool {
	end := lastOf(tokens)
	words := keep(tokens, func(t token) bool { return !t.is(colon|aside) || t.is(colon) && !t.spaced && t.key != end.key })
	if words == nil || lastOf(words).is(ending) {
		return false
	}
	next := heading{}
	if r.awaited != 0 { // one heading may stand right under another
		next = r.heading
	}
	saysNothing := func(t token) bool { return t.is(filler|comma) || t.key == "orders" }
	switch time, rest := r.cutTime(words); {
	case time != "" && every(rest, saysNothing) && !r.isNow(words): // "Turn 4 orders:"
		next.time = time
	case words[0].is(ifWord) && underOrder && !end.is(colon): // it may go on with that order
		return false
	case words[0].is(ifWord) && r.condition(words) != "":
		next.condition = r.condition(words)
	case words[0].is(otherwise) && len(words) == 1 && r.otherwise != "":
		next.time, next.condition, r.otherwise = r.otherwiseTime, r.otherwise, ""
		r.heading = next
		return true
	default:
		c, ok := r.partOfOrder(words, end.is(colon))
		if !ok {
			return false
		}
		next = r.heading // a unit's or a phase's heading does not end a condition or a time that stands over it
		if next.clause = c; r.awaited != 0 && c.who == nil {
			next.who = r.heading.who
		}
	}
	r.heading = next
	r.noteCondition(next.time, next.condition)
	return true
}

// partOfOrder reads a heading that is the subject or the verb of the lines below: "Archer:", "Moves", "Fire at Gamble:".
func (r *reader) partOfOrder(words []token, hasColon bool) (clause, bool) {
	counts := func(t token) bool {
		return t.isName() || !t.is(intro) || t.is(verb) && len(words) < 3 && t.key != "turn"
	}
	clauses, ok := r.parse(keep(words, counts))
	if !ok || len(clauses) != 1 || !r.isNow(words) {
		return clause{}, false
	}
	c := clauses[0]
	switch {
	case c.steps == nil:
		return c, hasColon && c.who != nil
	case c.gathered && c.isBareVerb() && !c.steps[0].changesFormation(): // "Artillery targets"
		c.who, c.gathered = nil, false
	case c.who != nil || c.group != "" || c.steps[0].is("pass", "auto"):
		return c, false
	}
	isPhase := c.isBareVerb() && (c.steps[0].is("move", "march") || c.steps[0].attacks())
	return c, (hasColon || isPhase && !r.question) && !c.unsure
}

// isCommentedHeading reports whether a comment is a time or a condition, as "## Next turn" is.
func (r *reader) isCommentedHeading(line string) bool {
	words := without(r.lexer.tokens(strings.TrimLeft(line, "#/")), marks)
	time, rest := r.cutTime(words)
	return time != "" && len(rest) == 0 && !r.isNow(words) || nth(words, 0).is(ifWord) && (strings.HasSuffix(line, ":") || r.condition(words) != "")
}

// dropHeading refuses a heading that no order has followed, since it may be half of one.
func (r *reader) dropHeading() {
	if h := r.heading; r.awaited != 0 && (h.steps != nil || h.time+h.condition != "") {
		r.refuseAt(r.awaited, core.Refuse("", "this reads as a heading, and no order stands under it").Try("Write the whole order on one line."))
	}
	r.awaited = 0
}
