package prose

import (
	"slices"

	"adjutant/rules/internal/army"
)

// takeBody reads a word for troops: "all", "the guns", "Heth's division".
func (p *parser) takeBody(t token) bool {
	s := p.open()
	switch {
	case t.key == "both" && p.next(title|article).pieces != nil, p.victim != nil:
	case p.latest != nil && !p.isOwn(p.latest[0]) && p.parted == 0 && !t.is(all) && !p.prep.is(with):
		return !t.is(arm) || s != nil && s.units != nil && p.narrow(&s.units[len(s.units)-1], t.sense) // "Davis' brigade"
	case p.latest != nil && p.parted == 0 && s != nil && s.units != nil && !p.prep.is(with):
		return true // "follows Archer's men"
	case t.is(troops) && !t.is(all):
		p.body = p.body || listed("body", t.key)
		p.whole = p.whole || !t.is(filler) && !p.previous.is(arm)
		p.prep = token{}
	case t.is(arm) && s != nil && s.isBare() && p.who != nil && p.prep.class == 0 && p.previous.is(article) && p.next(filler).is(to): // "opens his guns on"
	case t.is(arm) && s != nil && s.isBare() && slices.Contains(attacks, s.sense) && p.who != nil && p.latest == nil && !p.prep.is(with):
		return p.takeTarget(p.arm(p.side.Enemy(), army.Nobody, t.sense))
	case t.is(arm):
		return p.takeArm(t)
	case p.who != nil && (p.parted == 0 || s == nil) && t.sense != "others": // "Gamble and Devin both"
	default:
		if s != nil && (p.who != nil || p.group != "") {
			p.endClause()
		}
		p.group, p.both, p.prep = "all", t.key == "both", token{}
		if t.sense == "others" {
			p.group = t.sense
		}
	}
	return true
}

// takeArm reads the writer's own "artillery", "cavalry" or "infantry", of his whole side or of the leader just named.
func (p *parser) takeArm(t token) bool {
	leader := army.Nobody
	switch {
	case p.who != nil && (p.parted == 0 || p.steps == nil && p.parted&and == 0):
		last := p.who[len(p.who)-1]
		if p.prep = (token{}); last[0].Kind != army.Leader {
			return true // "Devin's troopers"
		}
		if leader = last[0].ID; len(p.arm(p.side, leader, "")) == len(p.arm(p.side, leader, t.sense)) {
			p.whole = true
			return true
		}
		p.who = p.who[:len(p.who)-1]
	case p.steps != nil && (p.who != nil || p.group != ""):
		p.endClause()
	}
	if p.next(of|filler|title).pieces != nil && p.who == nil && leader == army.Nobody && p.steps == nil {
		return true // "the battery of Calef"
	}
	units := p.arm(p.side, leader, t.sense)
	if p.group == "others" {
		units = keep(units, func(u *army.Unit) bool { return !p.isOrdered(u) })
	}
	if p.group, p.gathered, p.prep = "", true, (token{}); t.key == "battery" || listed("one", p.next(0).key) {
		p.who = append(p.who, units)
		return units != nil
	}
	for _, u := range units {
		p.who = append(p.who, candidates{u})
	}
	return units != nil
}

// narrow replaces an enemy leader with his troops of one arm.
func (p *parser) narrow(foes *candidates, kind string) bool {
	if first := (*foes)[0]; first.Kind == army.Leader {
		*foes = p.arm(first.Side, first.ID, kind)
	}
	return *foes != nil
}

// isOrdered reports whether the mail has already given a piece an order.
func (p *parser) isOrdered(u *army.Unit) bool {
	return slices.Contains(p.ordered, u.ID) || slices.ContainsFunc(p.done, func(c clause) bool { return slices.Contains(slices.Concat(c.who...), u) })
}
