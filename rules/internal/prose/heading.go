package prose

import (
	"slices"
	"strconv"
	"strings"

	"adjutant/rules/internal/order"
)

// A heading is what a line alone says of the lines below it, down to the next blank line or heading.
type heading struct {
	clause           // a subject or a verb that they may leave out
	time      string // "next turn"
	condition string // "if Gamble is routed"
	doubted   int    // the number of a line that stands over them and is not understood
}

// readHeading reports whether a line is a heading that is understood, and if so makes it the present one.
func (r *reader) readHeading(tokens []token) bool {
	marked := tokens[len(tokens)-1].is(colon)
	words := keep(tokens, func(t token) bool {
		return !t.is(colon|aside) || t.is(colon) && !t.spaced && t.key != tokens[len(tokens)-1].key
	})
	if words == nil || words[len(words)-1].is(ending) {
		return false
	}
	next := heading{}
	if r.awaited != 0 { // one heading may stand right under another
		next = r.heading
	}
	switch time, rest := r.cutTime(words); {
	case time != "" && len(keep(rest, func(t token) bool { return !t.is(filler|comma) && t.key != "orders" })) == 0 && !r.isNow(words):
		next.time = time
	case words[0].is(ifWord) && r.condition(words) != "":
		next.condition = r.condition(words)
	case words[0].is(otherwise) && len(words) == 1 && r.otherwise != "":
		next.time, next.condition = r.otherwiseTime, r.otherwise
	default:
		c, ok := r.partOfOrder(words, marked)
		if !ok {
			return false
		}
		// A unit's or a phase's heading does not end a condition or a time that stands over it.
		next = r.heading
		if next.clause = c; r.awaited != 0 && c.who == nil {
			next.who = r.heading.who
		}
	}
	r.heading = next
	r.noteCondition(next.time, next.condition)
	return true
}

// partOfOrder reads a heading that is the subject or the verb of the lines below: "Archer:", "Moves", "Fire at Gamble:".
func (r *reader) partOfOrder(words []token, marked bool) (clause, bool) {
	clauses, ok := r.parse(keep(words, func(t token) bool {
		return t.isName() || !t.is(intro) || t.is(verb) && len(words) < 3 && t.key != "turn"
	}))
	if !ok || len(clauses) != 1 || !r.isNow(words) {
		return clause{}, false
	}
	c := clauses[0]
	switch {
	case c.steps == nil:
		return c, marked && c.who != nil
	case c.gathered && len(c.steps) == 1 && c.steps[0].isBare() && !slices.Contains(formations, c.steps[0].sense): // "Artillery targets"
		c.who, c.gathered = nil, false
	case c.who != nil || c.group != "" || c.steps[0].sense == "pass" || c.steps[0].sense == "auto":
		return c, false
	}
	phase := len(c.steps) == 1 && c.steps[0].isBare() && (c.steps[0].sense == "move" || c.steps[0].sense == "march" || slices.Contains(attacks, c.steps[0].sense))
	return c, (marked || phase && !r.question) && !c.unsure
}

// cutTime takes "next turn", "turn 4" or "at 11am" from the start of some words, and returns it in the strict form.
func (r *reader) cutTime(words []token) (time string, rest []token) {
	start := slices.IndexFunc(words, func(t token) bool {
		return !slices.Contains([]string{"on", "in", "for", "then", "and", "orders", "my", "the", "game"}, t.key)
	})
	if start < 0 {
		return "", words
	}
	switch rest = words[start:]; {
	case rest[0].key == "next turn":
		return rest[0].key, rest[1:]
	case len(rest) > 1 && rest[0].key == "turn" && rest[1].number:
		return "turn " + rest[1].key, rest[2:]
	}
	for n := min(len(rest), 6); n > 1 && rest[0].key == "at"; n-- {
		if time := strings.ToLower(typed(rest[:n])); r.isTime(time) {
			return time, rest[n:]
		}
	}
	return "", words
}

// isTime reports whether the strict form reads a text as a turn that has not passed.
func (r *reader) isTime(text string) bool {
	_, why := r.strict.ReadTurn(text)
	return why == nil
}

// isNow reports whether words name no turn but the present one.
func (r *reader) isNow(words []token) bool {
	for i, t := range words {
		if t.key == "next turn" || t.key == "turn" && i+1 < len(words) && words[i+1].number && words[i+1].key != strconv.Itoa(r.game.Turn) {
			return false
		}
		if now := r.game.Now().Time; i+1 < len(words) && strings.EqualFold(t.key, now.Month().String()) {
			if day, err := strconv.Atoi(strings.TrimRight(words[i+1].key, "stndrh")); err == nil && day <= 31 && day != now.Day() {
				return false
			}
		}
		if clock := clockPattern.FindString(strings.ToLower(typed(words[i:min(i+4, len(words))]))); clock != "" && (i == 0 || t.spaced) {
			if wait, why := r.strict.ReadTurn("at " + clock); why != nil || wait != (order.Wait{}) {
				return false
			}
		}
	}
	return true
}
