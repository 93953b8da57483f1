package turn

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// This file reads the lines that give and cancel orders for later.

// maxLater is the most orders for later that one piece may have.
const maxLater = 24

// NewReader returns the reader of a side's lines, for a game as that side knows it.
func NewReader(g *Game, side core.Side) order.Reader {
	r := order.Reader{
		Grammar: g.Grammar, Side: side, InPlay: func(id army.ID) bool { return g.Unit(id).Status != army.Absent },
		Scenario: g.Scenario, Turn: g.Turn, Next: nextTurn(g, side), States: g.states, SecretRecords: g.SecretRecords,
	}
	if prompt := g.PendingFor(side); prompt != nil {
		r.Answers = answerVerbs(prompt.Open)
	}
	return r
}

// nextTurn returns the turn in which a side's next turn begins. That is the present one if the side has yet to move in it.
func nextTurn(g *Game, side core.Side) int {
	if settingUp := g.Mover == "" && g.Own.Posted; settingUp || g.Mover == g.First && side != g.First {
		return g.Turn
	}
	return g.Turn + 1
}

// addLater adds an order that waits, or says why its names could never do.
func (r sheetReader) addLater(o order.Order) *core.Refusal {
	g, p := r.known, r.sheet
	if why := r.checkLasting(o); why != nil {
		return why
	}
	wait := *o.Wait
	wait.Said = ""
	o.Wait, o.Steps, o.Then = &wait, unchecked(o.Steps), unchecked(o.Then)
	l := laterOrder{Order: o}
	if _, paused := g.Stack[len(g.Stack)-1].(Pause); paused && wait.Turn <= g.Turn && g.Mover == p.side { // some phases are over
		l.Seen, l.Watched = g.Turn, o.Until == nil && !hasMission(g, o.Steps)
	}
	p.later = append(p.later, l)
	return nil
}

// addUntil adds an order that begins in this turn, and stands until a condition holds.
func (r sheetReader) addUntil(o order.Order) *core.Refusal {
	g, p := r.known, r.sheet
	if why := r.checkLasting(o); why != nil {
		return why
	}
	if why := r.facts.whyNot(o.Unit, headings(o.Steps[0])); why != "" {
		p.notes = append(p.notes, notDone(g, o.Unit, o.Steps[0], "", why+"."))
		return nil
	}
	if r.facts.holds(o.Unit, *o.Until) {
		return core.Refuse("", "this would end at once, since %s", g.Grammar.FormatCondition(*o.Until)).Try(`Leave out "until", or give the order that was to follow.`)
	}
	o.Steps = mapSteps(withoutHeadings(o.Steps), func(s *order.Step) { s.Unchecked = false })
	why := r.addToTurn(order.Order{Unit: o.Unit, Steps: whileWaiting(g, o)})
	if why == nil {
		o.Steps, o.Then = unchecked(o.Steps), unchecked(o.Then)
		p.later = append(p.later, laterOrder{Order: o, Seen: g.Turn})
	}
	return why
}

// checkLasting checks the names in an order that outlasts this sheet.
func (r sheetReader) checkLasting(o order.Order) *core.Refusal {
	g, p := r.known, r.sheet
	u := g.Unit(o.Unit)
	waiting := slices.DeleteFunc(slices.Concat(g.Sides[p.side.Index()].Later, p.later), func(l laterOrder) bool { return g.Grammar.Doer(l.Order) != g.Grammar.Doer(o) })
	switch missions, actions := splitMissions(g, o); {
	case o.Unit == army.Nobody:
		return core.Refuse("", "an order for later needs a unit or a leader").Try(`To answer questions in advance, use "standing".`)
	case u.Side != p.side && u.Status != army.Absent:
		return notYours(u)
	case u.Status != army.Due && !u.Orderable():
		return g.Unavailable(u)
	case len(waiting) >= maxLater:
		return core.Refuse("", "one piece may have at most %d orders for later", maxLater).Try(`Drop some with "cancel".`)
	case o.Until != nil && missions.Steps != nil && actions.Steps != nil:
		return core.Refuse("", `"until" cannot end both a formation order and a unit's own steps`).Try("Write them on two lines.")
	}
	for _, s := range slices.Concat(o.Steps, o.Then) {
		if why := checkNames(g, u, s); why != nil {
			return why
		}
	}
	return nil
}

// addCancel adds a "cancel" line. It also takes back what earlier lines of the sheet gave for later.
func (r sheetReader) addCancel(s order.Step) *core.Refusal {
	g, p := r.known, r.sheet
	if words := strings.Join(s.Words, " "); s.Units == nil && words != "all" || s.Units != nil && words != "" {
		return core.Refuse("", `"cancel" takes the names of units, or "all"`).Try(`Write "cancel UNIT" or "cancel all".`)
	}
	waiting := slices.Concat(g.Sides[p.side.Index()].Later, p.later)
	each := []order.Step{s}
	for _, id := range s.Units {
		each = append(each, order.Step{Units: []army.ID{id}})
	}
	for _, one := range slices.Backward(each) {
		if !slices.ContainsFunc(waiting, func(l laterOrder) bool { return cancels(g, one, l) }) {
			return core.Refuse("", "no order for later is waiting%s", strings.TrimSuffix(" for "+core.List(army.Names(g.ByIDs(one.Units)), "or"), " for ")).
				Try(`To drop a line of your draft write "clear UNIT", and to end a formation order "LEADER halt".`)
		}
	}
	p.cancels, p.later = append(p.cancels, s), slices.DeleteFunc(p.later, func(l laterOrder) bool { return cancels(g, s, l) })
	return nil
}
