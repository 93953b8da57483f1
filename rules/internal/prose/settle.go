package prose

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
)

// settle chooses each order's wording. Of several it takes the one that is legal, and refuses the line if more are.
func (r *reader) settle(l core.Line, found []wording) ([]item, *core.Refusal) {
	items := make([]item, 0, len(found))
	for _, w := range found {
		it := item{Line: l, strict: w.lines[0], unit: w.unit, inProse: !w.typed}
		if it.Unsure = w.unsure; len(w.lines) > 1 {
			legal := keep(w.lines, func(line string) bool { return r.try(items, []string{line})[0] })
			switch {
			case (len(legal) == 1 || legal != nil && w.ranked) && r.trials <= mostTrials:
				it.strict = legal[0]
			case len(legal) > 1 && w.likely != "":
				it.strict, it.Unsure = w.likely, true
			case legal != nil:
				quoted := product(product([]string{`"`}, "", legal), "", []string{`"`})
				return nil, core.Refuse("", "this could mean %s", core.List(quoted, "or")).Try("Send the one that you mean.")
			}
		}
		items = append(items, it)
	}
	if len(found) < 2 || !some(found, func(w wording) bool { return w.optional }) {
		return items, nil
	}
	legal := r.try(nil, strictLines(items))
	var able []item
	for i, it := range items { // if some of "the guns" cannot fire, the others are offered as a draft
		if it.Unsure = true; legal[i] || !found[i].optional {
			able = append(able, it)
		}
	}
	if able == nil || len(able) == len(items) {
		return items, nil
	}
	return able, nil
}

// contradicts reports whether an order gives its piece a verb that an earlier line has given it, or holds a piece that has other orders.
func (r *reader) contradicts(it item) bool {
	if !it.inProse && r.words == 0 { // a mail that is all in the strict form means what it says
		return false
	}
	earlier := keep(r.items[max(0, len(r.items)-mostLookedBack):], func(old item) bool { return old.unit == it.unit && (old.inProse || it.inProse) })
	if it.unit == army.Nobody || earlier == nil {
		return false
	}
	verbs := func(line string) (words []string) {
		o, _ := r.strict.Parse(line, 0)
		for _, s := range o.Steps {
			if o.Wait == nil && !s.Branches() {
				words = append(words, s.Verb)
			}
		}
		return words
	}
	now := verbs(it.strict)
	return now != nil && some(earlier[max(0, len(earlier)-mostForOnePiece):], func(old item) bool {
		return some(verbs(old.strict), func(verb string) bool { return verb == "hold" || now[0] == "hold" || slices.Contains(now, verb) })
	})
}

// try reports whether each of some lines is legal after the orders so far, and some more. Past mostTrials all count as legal.
func (r *reader) try(more []item, lines []string) []bool {
	legal := slices.Repeat([]bool{true}, len(lines))
	if r.trials++; r.trials > mostTrials {
		return legal
	}
	before := append(strictLines(r.items), strictLines(more)...)
	for _, l := range r.game.Check(r.side, append(before, lines...)).Lines {
		if l.Number > len(before) {
			legal[l.Number-len(before)-1] = l.Refusal == nil
		}
	}
	return legal
}
