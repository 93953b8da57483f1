package prose

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
)

func (p *parser) takePiece(t token) bool {
	if !t.exact && p.previous.pieces != nil && !p.previous.owner && p.steps == nil && len(p.rest) == 0 {
		return false // "Archer Smith" is a person
	}
	own, foes := keep(t.pieces, p.isOwn), keep(t.pieces, func(u *army.Unit) bool { return !p.isOwn(u) })
	if s := p.open(); own == nil || foes != nil && waits(s) && s.attacks() && p.who != nil { // of two namesakes, the enemy is fired at
		return p.takeTarget(p.likeliest(foes))
	}
	return p.takeOwn(p.likeliest(own))
}

func (p *parser) takeTarget(foes candidates) bool {
	beginsClause := p.isEmpty() || p.parted != 0 && p.prep.class == 0
	if beginsClause && p.next(troops|arm|filler).is(be) && p.victim == nil { // "Graham is shelled by"
		p.endClause()
		p.victim = foes
		return true
	}
	if p.caused && p.steps != nil && !p.step().isBare() { // "and gives Gamble a volley"
		p.steps, p.front = append(p.steps, step{parted: true}), false
	}
	s := p.openOrImplied()
	switch {
	case s == nil, foes == nil, p.stated, p.previous.key == "over", p.prep.is(from | via), s.places != nil,
		p.prep.is(with) && (!s.is("melee", "fire") || s.word.is(past)): // "melee with Gamble", but not "is fired on by Gamble"
		return false
	case p.previous.owner && len(s.units) == 1 && p.known().ServesUnder(foes[0], s.units[0][0].ID): // "Archer's 1st Tennessee"
		s.units = nil
	}
	if s.units == nil {
		s.prep = p.prep.key
	}
	s.units = append(s.units, foes)
	return true
}

// takeOwn takes one of the writer's pieces. After a verb it may be a subject, an object, or the start of a new clause.
func (p *parser) takeOwn(own candidates) bool {
	s := p.open()
	if s == nil {
		return p.addSubject(own)
	}
	next := p.next(padding | same)
	leads := next.is(verb|reply) || p.isStrictVerb(next.key)  // it stands before a verb of its own
	aimed := next.isName()                                    // a place or a target follows it
	adjoins := s.isBare() && p.parted == 0                    // it comes right after the verb
	followsSubject := p.latest != nil && p.isOwn(p.latest[0]) // "at Gamble with Pegram and Archer"
	switch {
	case p.prep.is(with):
		return p.takeCompanion(own, s, next)
	case p.who == nil && p.dangles: // "After moving up, Archer fires"
		p.who, p.verbFirst, p.dangles = []candidates{own}, false, false
	case p.who == nil && p.group == "" && (!leads || p.parted == 0 && p.question) && (aimed || !p.wantsFriend(s, aimed)):
		p.who = []candidates{own} // "move Archer"
		return s.isBare() || p.parted&colon != 0
	case p.verbFirst && p.parted&(and|comma) != 0 && !leads && !p.repeats && (s.isBare() || followsSubject && !aimed):
		p.who = append(p.who, own) // "move Reynolds and Wainwright"
	case adjoins && p.wantsFriend(s, aimed):
		s.units = []candidates{own}
		if s.is("move") && p.prep.class == 0 && p.previous.is(verb) && p.previous.key != "move" && !strings.Contains(p.previous.key, " ") {
			p.unsure = true // "Reynolds, bring Wadsworth up" may move either of them
		}
	case adjoins && !leads:
		return p.splitAtVerb(own)
	case p.early, p.stated, p.parted == 0 && !leads && !aimed && !p.caused: // "Archer fires at Gamble Davis"
		return false
	default:
		p.endClause()
		p.who = []candidates{own}
	}
	return true
}

// takeCompanion takes one of the writer's pieces that follows a verb and "with" or "by".
func (p *parser) takeCompanion(own candidates, s *step, next token) bool {
	switch {
	case p.who != nil && (next.is(ing) || p.parted != 0 && p.next(padding|speaker).is(verb)): // "with Gamble firing at Archer"
		p.endClause()
		p.who = []candidates{own}
	case p.who != nil && p.verbFirst && s.parted && (s.units != nil || s.word.is(past)) && len(p.steps) > 1: // "shell Gamble with Pegram, charge Devin with Archer"
		s.units = p.lastTarget()
		return p.splitAtVerb(own)
	case p.who == nil, p.verbFirst && (s.isBare() || p.parted&and != 0): // "fire at Gamble with Pegram"
		p.who = append(p.who, own)
	case s.sense == "move" && s.isBare() && !next.isName(): // "Heth travels with Archer"
		s.units = []candidates{own}
	default: // "Archer moves to A14.19 with Heth"
		p.who, p.unsure = append(p.who, own), p.unsure || p.prep.sense != "together"
	}
	return true
}

// wantsFriend reports whether a friend's name after a verb is its object, as in "Heth joins Archer", and not its subject.
func (p *parser) wantsFriend(s *step, aimed bool) bool {
	hasSubject := p.who != nil || p.goesOn && p.before().who != nil || p.heading.who != nil
	return hasSubject && (p.takesFriend(s.sense) || s.is("move", "") && !aimed && (!p.verbFirst || p.prep.is(to)))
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
	last := lastOf(p.who)
	switch {
	case p.caused && len(p.who) == 1 && last[0].Kind == army.Leader: // "Lee tells Hood"
		p.clause = clause{who: []candidates{own}, sender: last[0]}
	case p.prep.is(to): // "Heth to Archer"
		p.steps = []step{{units: []candidates{own}}}
	case p.gathered && p.parted&and == 0: // "as for the cavalry, Gamble fires"
		p.clause, p.prep = clause{who: []candidates{own}}, token{}
	case p.previous.key == "so":
		return false
	case p.parted&(and|comma) != 0 && !p.caused || p.prep.is(with), // "Archer and Davis"
		p.previous.pieces != nil && !p.previous.owner && last[0].Under == own[0].Under && !slices.Equal(own, last): // "2GA 15GA column"
		p.who = append(p.who, own)
	case p.known().ServesUnder(own[0], last[0].ID): // "Gamble's 8th Illinois"
		p.clause = clause{who: []candidates{own}}
	default:
		return slices.Equal(own, last) || p.known().ServesUnder(last[0], own[0].ID) && p.previous.is(of|to|aside) // "Archer of Heth's division"
	}
	return !p.stated
}
