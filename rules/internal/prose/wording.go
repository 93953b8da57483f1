package prose

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
)

// A wording is the strict lines that one unit's part of a clause could mean.
type wording struct {
	unit   army.ID
	lines  []string
	likely string // if several are legal, this is offered as a draft
	unsure bool
	ranked bool // the first legal line is meant
	typed  bool // it is the text as typed, which the strict form reads
	// optional marks the line of one of a group, such as "the guns". If it is illegal the others are offered without it.
	optional bool
}

// wordings returns what a clause says to each of its subjects, or nil if it has no strict form.
func (w clauseWriter) wordings(c clause) []wording {
	switch {
	case c.who == nil && (w.question || c.group == ""):
		return w.unaddressed(c)
	case c.group != "":
		return w.toEveryone(c)
	case c.isBareVerb() && c.steps[0].sense == "activate":
		return []wording{{lines: []string{"activate " + strings.Join(army.Names(slices.Concat(c.who...)), " ")}}}
	}
	var all []wording
	for i, units := range w.addressees(&c) {
		// "The cavalry moves to 38" may mean only one of them.
		crowded := c.gathered && len(c.who) > 1 && !c.whole && some(c.steps, step.hasPlaces)
		out := wording{unsure: c.unsure || crowded, optional: c.gathered}
		for _, u := range units {
			one := unitWriter{memory: w.memory, clause: c, unit: u, index: i}
			lines := one.lines()
			if lines == nil {
				return nil
			}
			out.unit, out.lines, out.unsure = u.ID, append(out.lines, lines...), out.unsure || one.unsure
			if len(units) == 1 {
				out.likely, out.ranked = one.likely, one.ranked
			}
		}
		all = append(all, out)
	}
	return all
}

// addressees returns a clause's subjects. If a leader's troops are to do what no leader can, it returns those.
func (w clauseWriter) addressees(c *clause) (who []candidates) {
	byTroops := every(c.steps, func(s step) bool { return s.sense == "fire" || s.changesFormation() })
	for _, units := range c.who {
		namesTroops := len(units) == 1 && units[0].Kind == army.Leader && (c.whole || units[0].Rank == army.Brigade) // "Heth's division fires"
		if byTroops && namesTroops {
			who, c.gathered = append(who, w.arm(w.side, units[0].ID, "").apart()...), true
		} else {
			who = append(who, units)
		}
	}
	return who
}

// unaddressed words a clause that names no piece: an answer for all, or an order of the whole sheet.
func (w clauseWriter) unaddressed(c clause) []wording {
	if s := c.steps[0]; c.isBareVerb() && s.is("pass", "auto") {
		return []wording{{lines: []string{s.sense}, unsure: c.unsure}}
	}
	if !w.question || c.both && len(w.askedAbout) != 2 || w.allAnswered() || c.group == "others" && w.ordered == nil {
		return nil // there is no question, or nobody whom "both", "all" or "the others" could mean
	}
	one := unitWriter{memory: w.memory, clause: c, unit: w.known().Unit(w.askedAbout[0])}
	lines := one.lines()
	for i := range lines {
		if lines[i] = strings.TrimPrefix(lines[i], one.unit.Name+" "); c.group != "" {
			lines[i] = "all " + lines[i]
		}
	}
	return when(lines != nil, wording{lines: lines, unsure: one.unsure})
}

// toEveryone words an order to the whole side, or to all of it that has no order yet.
func (w clauseWriter) toEveryone(c clause) []wording {
	units := keep(w.orderable(), func(u *army.Unit) bool { return c.group == "all" || !w.hasOrder(u.ID) })
	switch s := c.steps[0]; {
	case c.both || len(c.steps) > 1 && s.sense != "fire":
		return nil
	case s.is("hold", "fight", "pass") && s.isBare():
		return w.standStill(c, keep(units, (*army.Unit).Active))
	case s.sense == "fire" || s.changesFormation():
		units = keep(units, func(u *army.Unit) bool { return u.IsCombatUnit() && u.Active() })
	default:
		units = w.chiefs(units)
	}
	c.group, c.whole, c.gathered, c.who = "", true, true, units.apart()
	if c.who == nil {
		return nil
	}
	return w.wordings(c)
}

// standStill keeps some pieces where they are. Only those that the staff would move need a line.
func (w clauseWriter) standStill(c clause, units candidates) (all []wording) {
	if w.game.Own.Posted {
		return []wording{{lines: []string{"unaided"}, unsure: c.unsure}}
	}
	for _, u := range units {
		for over := u.ID; over != army.Nobody; over = w.known().Unit(over).Under {
			if w.known().Unit(over).Mission != nil || over != u.ID && w.hasOrder(over) {
				all = append(all, wording{unit: u.ID, lines: []string{u.Name + " hold"}, unsure: c.unsure})
				break
			}
		}
	}
	if all == nil {
		return []wording{{lines: []string{"pass"}, unsure: c.unsure}}
	}
	return all
}
