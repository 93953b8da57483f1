package prose

import (
	"strings"

	"adjutant/rules/internal/army"
)

// condition returns words that begin with "if", "unless", "when" or "until" in the strict form, or "" if they are not wholly understood.
func (p *position) condition(words []token) string {
	if len(words) < 2 {
		return ""
	}
	goesOnWithName := func(name, t token) bool {
		return t.is(troops|arm) && name.pieces != nil && name.pieces[0].IsCombatUnit()
	} // "Gamble's men"
	var text []token
	for i := 1; i < len(words); i++ {
		t := words[i]
		switch {
		case len(t.pieces) == 1:
			if t.text = t.pieces[0].Name; t.owner && !goesOnWithName(t, nth(words, i+1)) {
				t.text += "'s"
			}
		case len(t.places) == 1 && !t.number:
			t.text = t.places[0]
		case t.is(title), goesOnWithName(words[i-1], t), t.is(comma) && i == len(words)-1:
			continue
		}
		text = append(text, t)
	}
	if _, why := p.strict.Condition(typed(text)); why != nil {
		return ""
	}
	return words[0].sense + " " + typed(text)
}

// conditional reads a sentence with a time or a condition: "Next turn Davis goes to A13.21", "If C, ORDER; otherwise ORDER", "ORDER if C".
func (r *sentenceReader) conditional(tokens []token) []wording {
	if r.nested == mostNested || len(tokens) == 0 {
		return nil
	}
	r.nested++
	defer func() { r.nested-- }()
	if at := indexOf(tokens, otherwise); at > 0 && has(tokens[:at], ifWord) {
		r.otherwise = ""
		if first := r.conditional(tokens[:at]); first != nil {
			if second := r.conditional(tokens[at:]); second != nil {
				return append(first, second...)
			}
		}
		return nil
	}
	if time, rest := r.cutTime(tokens); time != "" && r.isTime(time) {
		return r.under(time, rest)
	}
	if tokens[0].is(otherwise) && r.otherwise != "" {
		r.goingOn = true
		defer func() { r.goingOn = false }()
		found := prefixed(r.otherwiseTime, r.under(r.otherwise, tokens[1:]))
		if found != nil {
			r.otherwise = ""
		}
		return found
	}
	switch at := indexOf(tokens, ifWord|otherwise); {
	case at < 0:
		return nil
	case at > 0 && (tokens[at].is(otherwise) || tokens[at].key == "until"):
		return r.sequel(tokens[:at], tokens[at:])
	case at > 0:
		return r.trailing(tokens, at)
	}
	for end := min(len(tokens)-1, mostConditionWords); end > 1; end-- {
		if c := r.condition(tokens[:end]); c != "" && (tokens[end].is(comma|colon|then|aside) || tokens[end-1].is(comma)) {
			r.noteCondition("", c)
			r.setLast(clause{}) // "he" could be a piece of the condition
			return r.under(c, tokens[end:])
		}
	}
	return nil
}

// under reads the orders that follow a time or a condition in its sentence, unless a word may take some of them out from under it.
func (r *sentenceReader) under(prefix string, tokens []token) []wording {
	if saysNow(tokens) || hasKey(tokens, "but") {
		return nil
	}
	return prefixed(prefix, r.understand(tokens))
}

// saysNow reports whether words say that something is to be done now, or whatever happens.
func saysNow(tokens []token) bool {
	return some(tokens, func(t token) bool { return listed("now", t.key) })
}

// trailing reads orders that are followed by a condition, which begins at an index. It covers the last step of each.
func (r *sentenceReader) trailing(tokens []token, at int) []wording {
	c, found := r.condition(tokens[at:]), r.orders(tokens[:at])
	if c == "" || found == nil {
		return nil
	}
	if tokens[at].sense == "when" {
		return prefixed(c, found)
	}
	r.noteCondition("", c)
	for i, w := range found {
		if r.last.who != nil && w.unit != army.Nobody && len(found) != len(r.last.who) {
			return nil // "Archer moves and Davis fires if ..." does not show how many of the orders the condition covers
		}
		found[i].lines, found[i].likely = product(w.lines, " ", []string{c}), ""
		found[i].unsure = w.unsure || len(r.lastClause().steps) > 1 // it may be meant to cover them all
	}
	return found
}

// sequel reads one piece's order, and what it is to do if that is illegal or once a condition holds:
// "ORDER, or else ORDER", "ORDER until C, then ORDER".
func (r *sentenceReader) sequel(first, rest []token) []wording {
	found, joint, next := r.orders(first), "else", rest[1:]
	switch end := indexOf(rest, then); {
	case rest[0].is(otherwise):
	case end < 0:
		joint, next = r.condition(rest), nil
	case r.condition(rest[:end]) == "":
		return nil
	default:
		joint, next = r.condition(rest[:end])+", then", rest[end:]
	}
	if joint == "" || len(found) != 1 || found[0].unit == army.Nobody {
		return nil
	}
	w := found[0]
	if w.lines, w.likely = product(w.lines, " ", []string{joint}), ""; len(next) == 0 {
		return []wording{w}
	}
	unit := r.known().Unit(w.unit)
	defer func(sameLine bool) { r.sameLine = sameLine }(r.sameLine)
	r.sameLine = true
	clauses, ok := r.parse(append([]token{{pieces: []*army.Unit{unit}}, {entry: entry{class: colon}}}, next...)) // as if it were "Archer: ..."
	if !ok || len(clauses) != 1 || len(clauses[0].who) != 1 {
		return nil
	}
	clauses[0].whole = r.lastClause().whole
	second := r.writer.complete(clauses)
	if len(second) != 1 || len(w.lines)*len(second[0].lines) > mostWordings {
		return nil
	}
	for i, line := range second[0].lines {
		second[0].lines[i] = strings.TrimPrefix(line, unit.Name)
	}
	w.lines, w.unsure = product(w.lines, "", second[0].lines), w.unsure || second[0].unsure
	return []wording{w}
}

// prefixed puts a time or a condition before each line.
func prefixed(prefix string, found []wording) []wording {
	for i := 0; i < len(found) && prefix != ""; i++ {
		found[i].lines = product([]string{prefix}, ": ", found[i].lines)
		if found[i].likely != "" {
			found[i].likely = prefix + ": " + found[i].likely
		}
	}
	return found
}
