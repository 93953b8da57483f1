package prose

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
)

// This file decides what part a piece, a pronoun or a body of troops plays in a clause.

// isOwn reports whether the writer can give orders to a piece, or answer for it.
func (r *reader) isOwn(u *army.Unit) bool {
	return u.Side == r.side || slices.Contains(r.askedAbout, u.ID)
}

// likeliest narrows the pieces that share a name to those that are asked about, or else on the field, if any is.
func (r *reader) likeliest(units candidates) candidates {
	for _, fits := range []func(*army.Unit) bool{func(u *army.Unit) bool { return slices.Contains(r.askedAbout, u.ID) }, (*army.Unit).Orderable} {
		if fit := keep(units, fits); fit != nil {
			return fit
		}
	}
	return units
}

func (p *parser) takePiece(t token) bool {
	if !t.exact && p.previous.pieces != nil && !p.previous.owner && p.steps == nil && len(p.rest) == 0 {
		return false // "Archer Smith" is a person
	}
	own, foes := keep(t.pieces, p.isOwn), keep(t.pieces, func(u *army.Unit) bool { return !p.isOwn(u) })
	if s := p.open(); own == nil || foes != nil && s != nil && s.isBare() && slices.Contains(attacks, s.sense) && p.who != nil {
		return p.takeTarget(p.likeliest(foes))
	}
	return p.takeOwn(p.likeliest(own))
}

func (p *parser) takeTarget(foes candidates) bool {
	if next := p.next(troops | arm | filler); (p.isEmpty() || p.parted != 0 && p.prep.class == 0) && next.is(be) && p.victim == nil {
		p.endClause()
		p.victim = foes
		return true
	}
	if p.caused && p.steps != nil && !p.step().isBare() { // "and gives Gamble a volley"
		p.steps, p.front = append(p.steps, step{parted: true}), false
	}
	s := p.openOrImplied()
	if s == nil || foes == nil || p.stated || p.prep.is(from|via) || p.prep.is(with) && (s.sense != "melee" && s.sense != "fire" || s.word.is(past)) || s.places != nil {
		return false
	}
	if p.previous.owner && len(s.units) == 1 && p.known().ServesUnder(foes[0], s.units[0][0].ID) { // "Archer's 1st Tennessee"
		s.units = nil
	}
	if s.units == nil {
		s.prep = p.prep.key
	}
	s.units = append(s.units, foes)
	return true
}

func (p *parser) takeOwn(own candidates) bool {
	s := p.open()
	if s == nil {
		return p.addSubject(own)
	}
	next := p.next(padding | same)
	leads := next.is(verb) || next.is(reply) || p.game.Grammar.Verb(next.key) != nil // it stands before a verb of its own
	aimed := next.places != nil || next.pieces != nil
	switch {
	case p.prep.is(with) && (next.is(ing) || p.parted != 0 && p.next(padding|speaker).is(verb)) && p.who != nil: // "with Gamble firing at Archer"
		p.endClause()
		p.who = []candidates{own}
	case p.prep.is(with) && (p.who == nil || p.verbFirst && (s.isBare() || p.parted&and != 0)):
		p.who = append(p.who, own) // "fire at Gamble with Pegram"
	case p.prep.is(with) && p.verbFirst && s.parted && (s.units != nil || s.word.is(past)) && len(p.steps) > 1:
		s.units = p.lastTarget()
		return p.splitAtVerb(own)
	case p.prep.is(with) && s.sense == "move" && s.isBare() && !aimed:
		s.units = []candidates{own}
	case p.prep.is(with):
		p.who, p.unsure = append(p.who, own), p.unsure || p.prep.sense != "together"
	case p.who == nil && p.dangles:
		p.who, p.verbFirst, p.dangles = []candidates{own}, false, false
	case p.who == nil && p.group == "" && (!leads || p.parted == 0 && p.question) && (aimed || !p.wantsFriend(s, aimed)):
		p.who = []candidates{own} // "move Archer"
		return s.isBare() || p.parted&colon != 0
	case p.verbFirst && p.parted&(and|comma) != 0 && !leads && !p.repeats && (s.isBare() || p.previousIsSubject() && !aimed):
		p.who = append(p.who, own) // "move Reynolds and Wainwright"
	case s.isBare() && p.parted == 0 && p.wantsFriend(s, aimed):
		s.units = []candidates{own}
	case s.isBare() && p.parted == 0 && !leads:
		return p.splitAtVerb(own)
	default:
		if p.early || p.stated || p.parted == 0 && !leads && !aimed && !p.caused {
			return false
		}
		p.endClause()
		p.who = []candidates{own}
	}
	return true
}

// previousIsSubject reports whether the latest name was a subject that followed its target: "at Gamble with Pegram and Archer".
func (p *parser) previousIsSubject() bool { return p.latest != nil && p.isOwn(p.latest[0]) }

// wantsFriend reports whether a friend's name after a verb is its object, as in "Heth joins Archer", and not its subject.
func (p *parser) wantsFriend(s *step, aimed bool) bool {
	hasSubject := p.who != nil || p.goesOn && p.before().who != nil || p.heading.who != nil
	return hasSubject && (p.takesFriend(s.sense) || (s.sense == "move" || s.sense == "") && !aimed && (!p.verbFirst || p.prep.is(to)))
}

// splitAtVerb begins a new clause with the latest step: "Archer moves to A14.19, and move Davis to A14.21".
func (p *parser) splitAtVerb(own candidates) bool {
	last := *p.step()
	if !last.parted && !p.verbFirst || len(p.steps) == 1 || p.front {
		return false
	}
	p.steps = p.steps[:len(p.steps)-1]
	p.endClause()
	p.clause = clause{who: []candidates{own}, steps: []step{last}, verbFirst: true}
	return true
}

// addSubject takes a name that comes before the clause's verb.
func (p *parser) addSubject(own candidates) bool {
	if p.who == nil {
		p.who, p.group, p.whole = []candidates{own}, "", p.whole || p.group != ""
		return !p.prep.is(from | via)
	}
	last := p.who[len(p.who)-1]
	switch {
	case p.caused && len(p.who) == 1 && last[0].Kind == army.Leader:
		p.clause = clause{who: []candidates{own}, sender: last[0]}
	case p.prep.is(to): // "Heth to Archer"
		p.steps = []step{{units: []candidates{own}}}
	case p.gathered && p.parted&and == 0: // "as for the cavalry, Gamble fires"
		p.clause, p.prep = clause{who: []candidates{own}}, token{}
	case p.parted&(and|comma) != 0 && !p.caused || p.prep.is(with),
		p.previous.pieces != nil && !p.previous.owner && last[0].Under == own[0].Under && !slices.Equal(own, last): // "2GA 15GA column"
		p.who = append(p.who, own)
	case p.known().ServesUnder(own[0], last[0].ID): // "Gamble's 8th Illinois"
		p.clause = clause{who: []candidates{own}}
	default:
		return slices.Equal(own, last) || p.known().ServesUnder(last[0], own[0].ID) && p.previous.is(of|to|aside)
	}
	return !p.stated
}

func (p *parser) takePronoun(t token) bool {
	s, before := p.open(), p.before()
	isObject := t.is(him) && s != nil && s.isBare() && p.parted == 0
	switch {
	case isObject && p.who != nil && s.sense == "move" && p.next(padding).places != nil: // "and haul them to A12.20"
	case isObject && slices.Contains(attacks, s.sense):
		s.units = p.lastTarget()
		return s.units != nil
	case isObject && p.who != nil && (s.sense == "move" || p.takesFriend(s.sense)) && !p.verbFirst:
		s.units = before.who
		return len(s.units) == 1
	case t.is(him) && p.prep.is(with) && p.who != nil:
		p.prep = token{}
	case t.is(him) && p.next(filler).is(all):
	case isObject && p.who != nil:
		return p.question && !slices.Contains(attacks, s.sense) || p.verbFirst // "Gamble: refuse him", "and unlimber him"
	case p.who == nil:
		p.goesOn = true
		p.unsure = p.unsure || len(before.who) > 1 && t.key != "they" && t.key != "them"
	default:
		return t.is(he) || p.parted != 0 || p.caused || s == nil || t.key == "it" && s.isBare()
	}
	return true
}

// before returns the latest whole clause.
func (p *parser) before() clause {
	if p.done != nil {
		return p.done[len(p.done)-1]
	}
	return p.lastClause()
}

// latestStep returns the latest step that has something, of this clause or the one before.
func (p *parser) latestStep(fits func(step) bool) step {
	for _, s := range slices.Backward(slices.Concat(p.before().steps, p.steps)) {
		if fits(s) {
			return s
		}
	}
	return step{}
}

func (p *parser) lastTarget() []candidates {
	return slices.Clone(p.latestStep(func(s step) bool { return s.units != nil && !p.isOwn(s.units[0][0]) }).units)
}

func (p *parser) lastPlace() []string {
	if s := p.latestStep(func(s step) bool { return s.places != nil }); s.places != nil {
		return s.places[len(s.places)-1]
	}
	return nil
}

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

// arm returns a side's combat units on the field that serve under a leader, if one is given, and are of a kind, if one is given.
func (r *reader) arm(side core.Side, leader army.ID, kind string) candidates {
	return keep(candidates(slices.Collect(r.known().CombatUnits(side))), func(u *army.Unit) bool {
		return u.Active() && u.Kind != army.Wagon && (kind == "" || u.Kind.String() == kind) && (leader == army.Nobody || r.known().ServesUnder(u, leader))
	})
}
