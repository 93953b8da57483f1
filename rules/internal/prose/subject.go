package prose

import (
	"slices"

	"adjutant/rules/internal/army"
)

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
