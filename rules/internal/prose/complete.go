package prose

import "slices"

// A clauseWriter writes clauses as lines in the strict form.
type clauseWriter struct{ *memory }

// complete fills in the subject or the verb that each clause leaves to its heading or to the clause before, and words them all.
func (w clauseWriter) complete(clauses []clause) (all []wording) {
	before, ordered := w.lastClause(), w.ordered
	defer func() { w.ordered = ordered }()
	for i, c := range clauses {
		if !w.supplyVerb(&c, before, i > 0 || w.sameLine) || !w.supplySubject(&c, before) {
			return nil
		}
		found := w.wordings(c)
		if found == nil {
			return nil
		}
		w.noteOrdered(found)
		all, before = append(all, found...), c
	}
	if all != nil {
		w.setLast(before)
	}
	return all
}

// supplyVerb gives a clause the verb that it leaves out. It may take that of the clause before only on the same line.
func (w clauseWriter) supplyVerb(c *clause, before clause, sameLine bool) bool {
	switch {
	case c.steps == nil && c.repeats: // "Davis too"
		c.steps, c.whole = before.steps, c.whole || before.whole
		return c.steps != nil
	case c.steps == nil:
		c.steps = w.heading.steps
		return c.steps != nil
	case c.steps[0].sense != "":
		return true
	}
	c.steps = slices.Clone(c.steps)
	s, models := &c.steps[0], w.heading.steps
	if sameLine || c.repeats {
		models = slices.Concat(models, before.steps)
	}
	toCell := s.places != nil && w.isCell(s.places[0][0]) // "Heth defends the woods, Davis to A14.21"
	s.sense = lastOf(keep(models, func(model step) bool { // "Pegram fires at Gamble, McIntosh at Devin"
		takesObject := model.sense != "" && !model.changesFormation() && (!model.isBare() || model.sense != "hold")
		return takesObject && (w.aimsAtEnemy(*s) == model.attacks() || s.places != nil && isMission(model.sense)) && (!toCell || !isMission(model.sense) || w.heading.steps != nil)
	})).sense
	c.unsure = c.unsure || s.sense != "" && len(before.steps) > 1 && sameLine && s.units != nil
	return s.sense != "" || w.heading.steps == nil
}

// supplySubject gives a clause the subject that it leaves out.
func (w clauseWriter) supplySubject(c *clause, before clause) bool {
	switch first := c.steps[0]; {
	case c.both && len(before.who) == 2 && !w.question:
		c.who, c.group = before.who, ""
	case c.who != nil || c.group != "" || first.is("pass", "auto"):
	case !c.goesOn && w.heading.who == nil && !w.question && first.isBare() && !first.word.is(drill):
		return false // "Sit tight" is said to the opponent
	case w.heading.who != nil && (!c.goesOn || before.who == nil):
		c.who, c.whole, c.gathered = w.heading.who, c.whole || w.heading.whole, w.heading.gathered
	case before.who != nil && first.sense != "":
		// After "Pegram fires at Gamble", "he falls back" may be said of either.
		afterFoe := some(before.steps, func(s step) bool { return s.units != nil }) && first.isBare() && !first.is("advance", "pursue")
		c.who, c.whole, c.unsure = before.who, c.whole || before.whole, c.unsure || !w.goingOn && (!c.goesOn || afterFoe)
		for i, s := range c.steps {
			if s.sense == "advance" && some(before.steps, step.attacks) {
				c.steps[i].sense = "pursue"
			}
		}
	case c.body && !w.question: // "the whole division", where the side has only one
		c.group, c.unsure = "all", c.unsure || len(w.chiefs(w.orderable())) > 1
	default:
		return w.question && first.sense != ""
	}
	return true
}
