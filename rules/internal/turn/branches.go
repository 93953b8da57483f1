package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// This file settles a phase's conditions and alternatives, just before the phase takes its steps from the sheet.

// isOpen reports whether a step must be looked at before it is carried out.
func isOpen(s order.Step) bool { return s.Branches() || s.Unchecked }

func hasOpenSteps(orders []order.Order) bool {
	for i := range orders {
		for j := range orders[i].Steps {
			if s := &orders[i].Steps[j]; s.If != nil || s.Else != nil || s.Unchecked {
				return true
			}
		}
	}
	return false
}

// settler leaves a sheet with only plain steps for one phase. It asks nothing of the true position, so
// neither what it chooses nor the reason that it gives can depend on a secret.
type settler struct {
	*facts
	want   func(*army.Unit, order.Step) bool
	orders []order.Order // the sheet; a step that has been dropped has no verb
}

// settle settles the steps of a side's sheet that a phase wants.
func settle(f *facts, want func(*army.Unit, order.Step) bool) {
	sheet := f.game.Sheet(f.side)
	t := settler{f, want, slices.Clone(sheet.Orders)}
	for i := range t.orders {
		t.orders[i].Steps = slices.Clone(t.orders[i].Steps)
	}
	for again := true; again; {
		again = t.testConditions() && t.tryOut()
	}
	var recalled []army.ID // pieces left to the staff, whose own line has come true after all
	for i, o := range t.orders {
		if !o.Staff && !o.Posted && !slices.Contains(sheet.Ordered, o.Unit) && slices.ContainsFunc(o.Steps, func(s order.Step) bool { return s.If != nil && t.wants(o, s) }) {
			recalled = append(recalled, o.Unit)
		}
		t.finish(&t.orders[i])
	}
	sheet.Ordered = slices.Concat(sheet.Ordered, recalled)
	sheet.Orders = slices.DeleteFunc(t.orders, func(o order.Order) bool {
		return len(o.Steps) == 0 || o.Staff && !o.Posted && slices.Contains(recalled, o.Unit)
	})
}

// inForce returns a side's orders without those of which no step would be done as things stand. Their pieces are left to the staff.
func inForce(g *Game, side core.Side, orders []order.Order) []order.Order {
	if !hasOpenSteps(orders) {
		return orders
	}
	f := &facts{game: g, side: side}
	return slices.DeleteFunc(slices.Clone(orders), func(o order.Order) bool {
		return !slices.ContainsFunc(o.Steps, func(s order.Step) bool {
			return s.Else != nil || f.whyNot(o.Unit, s.If) == ""
		})
	})
}

func (t settler) wants(o order.Order, s order.Step) bool {
	return s.Verb != "" && t.want(t.game.Unit(o.Unit), s)
}

// due reports whether a step is open, and this phase wants it or one of its alternatives.
func (t settler) due(o order.Order, s order.Step) bool {
	return isOpen(s) && slices.ContainsFunc(s.Chain(), func(s order.Step) bool { return t.wants(o, s) })
}

// testConditions passes over each step whose condition fails, and reports whether any of the rest must be tried out.
func (t settler) testConditions() (doubt bool) {
	r := t.game.dryRun
	for _, o := range t.orders {
		for j := range o.Steps {
			for s := &o.Steps[j]; t.due(o, *s); {
				why := t.whyNot(o.Unit, s.If)
				if why == "" {
					doubt = doubt || r == nil || s.Else != nil && !r.trial
					break
				}
				t.game.Emit(notDone(t.game, o.Unit, *s, "", why+"."))
				*s = alternative(*s)
			}
		}
	}
	return doubt
}

// alternative returns what is to be done in place of a step, which has no verb if there is nothing.
func alternative(s order.Step) order.Step {
	if s.Else == nil {
		return order.Step{}
	}
	return *s.Else
}

// notDone makes the secret event for a step that is passed over.
func notDone(g *Game, id army.ID, s order.Step, rule, why string) core.Event {
	u, verdict := g.Unit(id), `" is not done: `
	if s.Else = nil; g.InDryRun() {
		verdict = `" would not be done now: `
	}
	return core.Event{
		Kind: core.EventSkipped, Side: u.Side, Hidden: core.AllBut(u.Side), Rule: rule, Units: []string{u.Name},
		Text: `"` + g.Grammar.Format(order.Order{Unit: id, Steps: []order.Step{s}}) + verdict + why,
	}
}

// tryOut makes a dry run of the rest of the turn on what the side knows, with the first choice
// of each step. It passes over what that refuses, and reports whether it has changed anything.
func (t settler) tryOut() (changed bool) {
	g, trial := t.game, t.known().Clone()
	var orders []order.Order
	line := 0
	for _, o := range t.orders {
		tried := o
		tried.Steps = nil
		for _, s := range o.Steps {
			if t.due(o, s) {
				s.If, s.Else = nil, nil
			}
			if line++; s.Verb != "" {
				s.Line, s.Unchecked = line, false
				tried.Steps = append(tried.Steps, s)
			}
		}
		if tried.Steps != nil {
			orders = append(orders, tried)
		}
	}
	trial.Sheet(t.side).Orders, trial.Stack = orders, append(trial.Stack, g.running)
	r := (&dryRun{side: t.side, trial: true}).run(trial)
	line = 0
	for _, o := range t.orders {
		for j := range o.Steps {
			if why := r.refusals[line+j+1]; why != nil && t.giveUp(o, j, why) {
				if changed = true; o.Steps[j].Verb != "" { // what follows an alternative must be tried after it
					break
				}
			}
		}
		line += len(o.Steps)
	}
	if !changed && !g.InDryRun() {
		t.keepPaths(r.paths)
	}
	return changed
}

// keepPaths has each piece with an open step go the way that the trial found, which no check could plan for it.
func (t settler) keepPaths(paths []PlannedPath) {
	sheet := t.game.Sheet(t.side)
	sheet.Paths = append(slices.DeleteFunc(paths, func(p PlannedPath) bool {
		return !slices.ContainsFunc(t.orders, func(o order.Order) bool {
			return o.Unit == p.Unit && slices.ContainsFunc(o.Steps, func(s order.Step) bool { return t.due(o, s) })
		})
	}), sheet.Paths...)
}

// giveUp deals with a step that the trial refused, and reports whether it has changed the order. It turns to an alternative
// if there is one. If there is none, then in play it skips what is open, while a check lets the phase itself refuse that.
func (t settler) giveUp(o order.Order, refused int, why *core.Refusal) bool {
	g, whole := t.game, t.whole(o, refused)
	for _, j := range append([]int{refused}, whole...) {
		if s := &o.Steps[j]; s.Else != nil && t.due(o, *s) {
			g.Emit(notDone(g, o.Unit, *s, why.Rule, why.Reason()))
			*s = *s.Else
			return true
		}
	}
	if g.InDryRun() || !slices.ContainsFunc(whole, func(j int) bool { return isOpen(o.Steps[j]) }) {
		return false
	}
	g.Skip(g.Unit(o.Unit), o.Steps[refused], why)
	for _, j := range whole {
		o.Steps[j] = order.Step{}
	}
	return true
}

// whole returns the indexes of this phase's steps that stand or fall with one of them: a
// piece's whole move, or all the parts of one formation order. An attack stands alone.
func (t settler) whole(o order.Order, step int) (indexes []int) {
	if !t.wants(o, o.Steps[step]) {
		return nil
	}
	isAttack := func(j int) bool { return !o.Posted && t.game.Grammar.Verb(o.Steps[j].Verb).Attacks }
	for j, s := range o.Steps {
		if !t.wants(o, s) || j != step && (isAttack(j) || isAttack(step)) {
			continue
		}
		if t.game.Grammar.Verb(s.Verb).Relays {
			if j > step {
				break
			}
			indexes = nil
		}
		indexes = append(indexes, j)
	}
	return indexes
}

// finish makes plain each step that this phase will take. From a step that waits
// for a later phase, it removes the alternatives whose phase is this one.
func (t settler) finish(o *order.Order) {
	var met []order.Condition
	for j, s := range o.Steps {
		if !t.due(*o, s) {
			continue
		}
		if t.wants(*o, s) {
			t.game.dryRun.noteTaken(s)
			met, o.Steps[j].If, o.Steps[j].Else = append(met, s.If...), nil, nil
			continue
		}
		var rest *order.Step
		for _, s := range slices.Backward(s.Chain()) {
			if !t.wants(*o, s) {
				s.Else, rest = rest, &s
			}
		}
		o.Steps[j] = *rest
	}
	o.Steps = slices.DeleteFunc(o.Steps, func(s order.Step) bool { return s.Verb == "" })
	for _, c := range met {
		if c.Heading && slices.ContainsFunc(c.Tests, func(t order.Test) bool { return changedByMoving(o.Unit, t) }) {
			o.Steps = withoutCondition(o.Steps, c)
		}
	}
}

// changedByMoving reports whether a piece's own move could change the result of a test. A heading with such a test is
// not tested again once its line has begun, or "if Archer is in column: Archer line, fire Gamble" would never fire.
func changedByMoving(id army.ID, t order.Test) bool {
	own, formation := t.Who == order.Party{} || t.Who.Unit == id, army.Formation(t.Word)
	return own && (formation.Deployed() || formation.Marching()) || t.Fact == order.Distance && (own || t.Other == order.Party{} || t.Other.Unit == id)
}

// withoutCondition returns steps from which a heading that has been met is gone.
func withoutCondition(steps []order.Step, met order.Condition) []order.Step {
	metKey, metSense := met.Key()
	return mapSteps(steps, func(s *order.Step) {
		var left []order.Condition
		for _, c := range s.If {
			if key, sense := c.Key(); c.Heading && key == metKey && sense == metSense {
				s.Unchecked = true
			} else {
				left = append(left, c)
			}
		}
		s.If = left
	})
}

// mapSteps returns a copy of some steps, in which each of them and each alternative has been changed.
func mapSteps(steps []order.Step, change func(*order.Step)) []order.Step {
	steps = slices.Clone(steps)
	for i := range steps {
		if change(&steps[i]); steps[i].Else != nil {
			steps[i].Else = &mapSteps([]order.Step{*steps[i].Else}, change)[0]
		}
	}
	return steps
}

// Expected returns a side's orders without the steps whose conditions fail now. It serves a rule that looks ahead on the sheet.
func (g *Game) Expected(side core.Side) []order.Order {
	orders, f := g.Sheet(side).Orders, &facts{game: g, side: side}
	if !hasOpenSteps(orders) {
		return orders
	}
	orders = slices.Clone(orders)
	for i, o := range orders {
		orders[i].Steps = nil
		for _, s := range o.Steps {
			if s, _, _ = f.first(o.Unit, s, nil); s.Verb != "" {
				orders[i].Steps = append(orders[i].Steps, s)
			}
		}
	}
	return orders
}

// first settles a step that has no phase to wait for. It returns the first of its choices whose conditions hold and that
// may allows, and an event for each that it passes over. If may refuses the last choice, it returns that with the refusal.
func (f *facts) first(id army.ID, s order.Step, may func(order.Step) *core.Refusal) (chosen order.Step, passed []core.Event, why *core.Refusal) {
	for ; s.Verb != ""; s = alternative(s) {
		if reason := f.whyNot(id, s.If); reason != "" {
			passed = append(passed, notDone(f.game, id, s, "", reason+"."))
			continue
		}
		chosen = s
		if chosen.If, chosen.Else = nil, nil; may != nil {
			why = may(chosen)
		}
		if why == nil || s.Else == nil {
			return chosen, passed, why
		}
		passed = append(passed, notDone(f.game, id, s, why.Rule, why.Reason()))
	}
	return order.Step{}, passed, nil
}
