package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// This file keeps a side's orders for later, and puts them on its sheet when they are due.

// laterOrder is an order that waits for a turn or a condition. Once one with Until has
// begun it has no Wait, and stays here until it ends. A list of them is never changed in place.
type laterOrder struct {
	order.Order
	Seen int `json:"seen,omitempty"` // the last turn in which it was looked at
	// Watched is true if its condition is to be tested again in that turn, when its first step's phase comes.
	Watched bool `json:"watched,omitempty"`
}

func hasMission(g *Game, steps []order.Step) bool {
	return slices.ContainsFunc(steps, func(s order.Step) bool { return g.Grammar.Verb(s.Verb).Role == order.Mission })
}

// Later returns a line for each of a side's orders for later.
func (g *Game) Later(side core.Side) []string {
	var lines []string
	for _, l := range g.Sides[side.Index()].Later {
		line := g.Grammar.Format(l.Order)
		if l.Wait != nil && l.Wait.Turn != 0 {
			line += " (" + g.Track[l.Wait.Turn-1].Clock() + ")"
		}
		lines = append(lines, line)
	}
	return lines
}

func laterEvent(g *Game, label string, o order.Order) core.Event {
	u := g.Unit(o.Unit)
	return core.Labelled(label, core.Event{Kind: core.EventNote, Side: u.Side, Hidden: core.AllBut(u.Side), Units: []string{u.Name}, Text: g.Grammar.Format(o) + "."})
}

// amendLater returns a list of orders for later with a sheet's changes made, and events that tell of them.
func amendLater(g *Game, p *parsedSheet, list []laterOrder) (amended []laterOrder, events []core.Event) {
	for _, l := range list {
		again := func(added laterOrder) bool { return l.Wait != nil && subject(g, added.Order) == subject(g, l.Order) }
		switch {
		case slices.ContainsFunc(p.cancels, func(s order.Step) bool { return cancels(g, s, l) }):
			events = append(events, laterEvent(g, "Cancelled", l.Order))
		case slices.ContainsFunc(p.later, again):
			events = append(events, laterEvent(g, "Replaced", l.Order))
		default:
			amended = append(amended, l)
		}
	}
	for _, l := range p.later {
		amended, events = append(amended, l), append(events, laterEvent(g, "For later", l.Order))
	}
	return amended, events
}

// cancels reports whether the step of a "cancel" line covers an order.
func cancels(g *Game, s order.Step, l laterOrder) bool {
	return s.Units == nil || slices.Contains(s.Units, l.Unit) || slices.Contains(s.Units, g.Grammar.Doer(l.Order))
}

// release holds what a side's orders for later add to the sheet that it has sent for its turn.
type release struct {
	*facts
	sheet    *parsedSheet
	orders   []order.Order
	missions []order.Order
	events   []core.Event
}

// releaseLater takes from a side's orders for later those that are due, or that its sheet replaces.
func releaseLater(g *Game, p *parsedSheet) *release {
	r, state := &release{facts: &facts{game: g, side: p.side}, sheet: p}, &g.Sides[p.side.Index()]
	if state.Later == nil || nextTurn(g, p.side) == g.Turn { // a sheet that only sets up is not for a turn
		return r
	}
	var left []laterOrder
	var running []int // the indexes in left of the formation orders that began in earlier turns
	for i, l := range state.Later {
		if l.Wait == nil && l.Seen < g.Turn && hasMission(g, l.Steps) {
			running = append(running, len(left))
		}
		if fresh := i >= len(state.Later)-len(p.later); r.consider(&l, fresh) {
			left = append(left, l)
		} else {
			running = slices.DeleteFunc(running, func(i int) bool { return i == len(left) })
		}
	}
	for _, i := range slices.Backward(running) {
		if replaces(g, slices.Concat(r.orders, r.missions), left[i]) {
			r.events, left = append(r.events, laterEvent(g, "Replaced", left[i].Order)), slices.Delete(left, i, i+1)
		}
	}
	state.Later = left
	return r
}

// consider deals with one order for later, and reports whether it is still to be kept. It is fresh if this sheet brought it.
func (r *release) consider(l *laterOrder, fresh bool) bool {
	g, begun := r.game, l.Wait == nil
	u, replaced := g.Unit(l.Unit), !fresh && replaces(g, slices.Concat(r.sheet.orders, r.sheet.missions), *l)
	switch {
	case u.Status == army.Eliminated || u.Status == army.Departed || u.Is(army.Paroled):
		r.events = append(r.events, notDone(g, l.Unit, l.Steps[0], "", g.Unavailable(u).Reason()))
		return false
	case !begun && l.Wait.Turn > g.Turn:
		return true
	case !begun && l.Wait.When != nil && (l.Seen == g.Turn || !r.holds(l.Unit, *l.Wait.When)):
		l.Watched = (l.Watched || l.Seen != g.Turn) && !replaced && l.Until == nil && !hasMission(g, l.Steps)
		l.Seen = g.Turn
		return true
	case replaced:
		r.events = append(r.events, laterEvent(g, "Replaced", l.Order))
		return false
	case l.Seen == g.Turn:
		return true
	}
	if l.Seen = g.Turn; l.Until != nil {
		return r.goOn(l)
	}
	r.events = append(r.events, laterEvent(g, "Now due", l.Order))
	r.give(l.Unit, l.Steps)
	return false
}

// replaces reports whether one of some orders takes the place of an order for later. A formation
// order that has begun gives way only to another, for the same leader or one above him.
func replaces(g *Game, orders []order.Order, l laterOrder) bool {
	doer, running := g.Unit(g.Grammar.Doer(l.Order)), l.Wait == nil && hasMission(g, l.Steps)
	return slices.ContainsFunc(orders, func(o order.Order) bool {
		named := g.Grammar.Doer(o)
		return named == doer.ID && !running || running && hasMission(g, o.Steps) && (named == doer.ID || g.ServesUnder(doer, named))
	})
}

// goOn begins, continues or ends an order with "until", and reports whether it still stands.
func (r *release) goOn(l *laterOrder) bool {
	g, begun, mission := r.game, l.Wait == nil, hasMission(r.game, l.Steps)
	if l.Wait = nil; !begun {
		if why := r.whyNot(l.Unit, headings(l.Steps[0])); why != "" {
			r.events = append(r.events, notDone(g, l.Unit, l.Steps[0], "", why+"."))
			return false
		}
		l.Steps = withoutHeadings(l.Steps)
	}
	switch {
	case begun && mission && !g.Own.Posted && g.Unit(l.Unit).Mission == nil: // a superior's order has cancelled it
		return false
	case r.holds(l.Unit, *l.Until):
		r.events = append(r.events, laterEvent(g, "Now ended", l.Order))
		r.give(l.Unit, sequel(g, l.Order))
		return false
	case mission && begun:
		return true
	}
	given := len(r.missions)
	r.give(l.Unit, whileWaiting(g, l.Order))
	return !mission || g.Own.Posted || len(r.missions) > given
}

func headings(s order.Step) []order.Condition {
	return slices.DeleteFunc(slices.Clone(s.If), func(c order.Condition) bool { return !c.Heading })
}

func withoutHeadings(steps []order.Step) []order.Step {
	for _, c := range headings(steps[0]) {
		steps = withoutCondition(steps, c)
	}
	return steps
}

// whileWaiting returns the steps of an order with "until" for one turn. A unit's own are not done once the end has come.
func whileWaiting(g *Game, o order.Order) []order.Step {
	notYet := *o.Until
	notYet.Unless = true
	return mapSteps(o.Steps, func(s *order.Step) {
		if g.Grammar.Verb(s.Verb).Role != order.Mission {
			s.If = append(slices.Clip(s.If), notYet)
		}
	})
}

// sequel returns what is done when an order with "until" ends. A formation order is followed
// by "halt" if by nothing else, and its sequel is given in the same way as it was.
func sequel(g *Game, o order.Order) []order.Step {
	steps := o.Then
	if hasMission(g, o.Steps) && !hasMission(g, steps) {
		steps = append(slices.Clip(steps), order.Step{Verb: Halt})
	}
	if g.Grammar.Verb(o.Steps[0].Verb).Relays && !g.Grammar.Verb(steps[0].Verb).Relays {
		relay := o.Steps[0]
		relay.If = nil
		steps = append([]order.Step{relay}, steps...)
	}
	return steps
}

// give adds a piece's steps to the turn.
func (r *release) give(id army.ID, steps []order.Step) {
	g := r.game
	missions, actions := splitMissions(g, order.Order{Unit: id, Steps: unchecked(steps)})
	if actions.Steps != nil {
		r.orders = append(r.orders, actions)
	}
	if missions.Posted {
		r.orders = append(r.orders, missions)
		return
	}
	chosen, passed, why := r.chooseMission(missions)
	if r.events = append(r.events, passed...); why != nil {
		r.events = append(r.events, skipped(g, g.Unit(id), chosen.Steps[0], why))
	} else if chosen.Steps != nil {
		r.missions = append(r.missions, chosen)
	}
}

// unchecked returns steps that belong to no line of the sheet, so that they are skipped and not refused.
func unchecked(steps []order.Step) []order.Step {
	return mapSteps(steps, func(s *order.Step) { s.Line, s.Unchecked = 0, true })
}

// wake tests again each watched order whose first step a phase wants. If its
// condition has come true in this turn, it takes the place of what the staff had planned for its piece.
func wake(f *facts, want func(*army.Unit, order.Step) bool) {
	g, state := f.game, &f.game.Sides[f.side.Index()]
	var left []laterOrder
	for _, l := range state.Later {
		tested := l.Watched && l.Seen == g.Turn && want(g.Unit(l.Unit), l.Steps[0])
		if l.Watched = l.Watched && !tested; !tested || !f.holds(l.Unit, *l.Wait.When) {
			left = append(left, l)
			continue
		}
		g.Emit(laterEvent(g, "Now due", l.Order))
		sheet := &state.Sheet
		if !OnlyQualifies(g, l.Steps) {
			sheet.Orders = slices.DeleteFunc(slices.Clone(sheet.Orders), func(o order.Order) bool { return o.Staff && !o.Posted && o.Unit == l.Unit })
			sheet.Ordered = append(slices.Clip(sheet.Ordered), l.Unit)
		}
		own := slices.IndexFunc(append(slices.Clip(sheet.Orders), order.Order{Staff: true}), func(o order.Order) bool { return o.Staff })
		sheet.Orders = slices.Concat(byPiece(append(slices.Clip(sheet.Orders[:own]), order.Order{Unit: l.Unit, Steps: unchecked(l.Steps)})), sheet.Orders[own:])
	}
	state.Later = left
}
