package prose

import (
	"slices"

	"adjutant/rules/internal/army"
)

func (p *parser) takePronoun(t token) bool {
	s, before := p.open(), p.before()
	isObject := t.is(him) && waits(s) && p.parted == 0
	switch {
	case isObject && p.who != nil && s.sense == "move" && p.next(padding).places != nil: // "and haul them to A12.20"
	case isObject && s.attacks(): // "and melees him"
		s.units = p.lastTarget()
		return s.units != nil
	case isObject && p.who != nil && (s.sense == "move" || p.takesFriend(s.sense)) && !p.verbFirst: // "Heth follows him"
		s.units, p.unsure = before.who, p.unsure || t.key == "them" && len(p.ordered) > 1
		return len(s.units) == 1
	case t.is(him) && p.prep.is(with) && p.who != nil: // "with him"
		p.prep = token{}
	case t.is(him) && p.next(filler).is(all): // "them both"
	case isObject && p.who != nil:
		return p.question || p.verbFirst // "Gamble: refuse him", "and unlimber him"
	case p.who == nil:
		p.goesOn, p.unsure = true, p.unsure || len(before.who) > 1 && !oneOf(t.key, "they", "them")
	default:
		return t.is(he) || p.parted != 0 || p.caused || s == nil || t.key == "it" && s.isBare()
	}
	return true
}

// takeSame reads "too" and its like. With no verb of its own, the clause repeats the one before.
func (p *parser) takeSame() bool {
	if p.steps != nil && p.parted != 0 && p.next(padding).pieces != nil {
		p.endClause()
	}
	if p.repeats = true; p.steps == nil && p.who != nil {
		p.steps, p.whole = slices.Clone(p.before().steps), p.whole || p.before().whole
		return p.steps != nil
	}
	return true
}

// before returns the latest whole clause.
func (p *parser) before() clause {
	if p.done != nil {
		return lastOf(p.done)
	}
	return p.lastClause()
}

// latestStep returns the latest step that has something, of this clause or the one before.
func (p *parser) latestStep(fits func(step) bool) step {
	steps := slices.Concat(p.before().steps, p.steps)
	slices.Reverse(steps)
	return nth(steps, slices.IndexFunc(steps, fits))
}

func (p *parser) lastTarget() []candidates { return slices.Clone(p.latestStep(p.aimsAtEnemy).units) }

func (p *parser) lastPlace() []string { return lastOf(p.latestStep(step.hasPlaces).places) }

// takeBody reads a word for troops: "all", "the guns", "Heth's division".
func (p *parser) takeBody(t token) bool {
	s := p.open()
	followsName := p.latest != nil && p.parted == 0 && !p.prep.is(with)
	isObject := t.is(arm) && waits(s) && p.who != nil
	switch {
	case t.key == "both" && p.next(title|article).pieces != nil, p.victim != nil: // "both Gamble and Devin", "Graham's men are shelled"
	case followsName && !p.isOwn(p.latest[0]) && !t.is(all): // "at Davis' brigade"
		return !t.is(arm) || s != nil && s.units != nil && p.narrow(&s.units[len(s.units)-1], t.sense)
	case followsName && s != nil && s.units != nil: // "follows Archer's men"
	case t.is(troops) && !t.is(all):
		p.body = p.body || listed("body", t.key)
		p.whole = p.whole || !t.is(filler) && !p.previous.is(arm)
		p.prep = token{}
	case isObject && p.prep.class == 0 && p.previous.is(article) && p.next(filler).is(to): // "opens his guns on"
	case isObject && s.attacks() && p.latest == nil && !p.prep.is(with): // "fires at the cavalry"
		return p.takeTarget(p.arm(p.side.Enemy(), army.Nobody, t.sense))
	case t.is(arm):
		return p.takeArm(t)
	case waits(s) && s.attacks() && p.who != nil && p.prep.is(to): // "fires at anyone"
		return false
	case p.who != nil && (p.parted == 0 || s == nil) && t.sense != "others": // "Gamble and Devin both"
	default:
		if s != nil && (p.who != nil || p.group != "") {
			p.endClause()
		}
		if p.group, p.both, p.prep = "all", t.key == "both", (token{}); t.sense == "others" {
			p.group = t.sense
		}
	}
	return true
}

// takeArm reads the writer's own "artillery", "cavalry" or "infantry", of his whole side or of the leader just named.
func (p *parser) takeArm(t token) bool {
	leader := army.Nobody
	switch {
	case p.who != nil && (p.parted == 0 || p.steps == nil && p.parted&and == 0): // "Buford's guns"
		last := lastOf(p.who)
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
		units = keep(units, func(u *army.Unit) bool {
			return !p.hasOrder(u.ID) && !some(p.done, func(c clause) bool { return slices.Contains(slices.Concat(c.who...), u) })
		})
	}
	if p.group, p.gathered, p.prep = "", true, (token{}); t.key == "battery" || listed("one", p.next(0).key) {
		p.who = append(p.who, units)
		return units != nil
	}
	p.who = append(p.who, units.apart()...)
	return units != nil
}

// narrow replaces an enemy leader with his troops of one arm.
func (p *parser) narrow(foes *candidates, kind string) bool {
	if first := (*foes)[0]; first.Kind == army.Leader {
		*foes = p.arm(first.Side, first.ID, kind)
	}
	return *foes != nil
}
