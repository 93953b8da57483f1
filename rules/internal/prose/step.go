package prose

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
)

func (p *parser) takeVerb(t token) bool {
	if p.lets && p.steps == nil && slices.Contains([]string{"surrender", "move", "march"}, t.sense) { // "let Devin go"
		t.sense, p.lets = "grant", false
	}
	isFormation := slices.Contains(formations, t.sense)
	switch {
	case p.prep.is(from | via), p.stated && !t.is(ing) && (isFormation && !strings.HasSuffix(p.previous.key, "be") && !p.next(0).is(and) || p.previous.is(article|to)):
		return false // "Davis is in column" is no order
	case t.is(past) && !p.stated && !p.previous.is(article) && (p.steps == nil || !p.step().word.is(past)) && p.previous.key != "to be" && !isFormation && !p.asked(t.sense) && t.sense != "written":
		p.unsure = true // it may tell of the last turn
	}
	s := p.step()
	if s != nil && s.isBare() && (s.sense == t.sense || s.sense == "move" && (s.word.is(intent) || listed("light", s.word.key))) {
		s.sense, s.word = t.sense, t // "is going to fire"
		return true
	}
	if s != nil && s.sense == "" && p.parted == 0 && !p.next(padding).isName() && (s.units != nil && slices.Contains(attacks, t.sense) || t.sense == "move" || t.sense == "march") {
		s.sense, s.word = t.sense, t // "gives Archer a volley"
		return true
	}
	if p.victim != nil && (!p.stated || !t.is(past) || !slices.Contains(attacks, t.sense)) {
		return false
	}
	next := step{sense: t.sense, word: t, parted: p.parted != 0}
	if p.verbFirst = p.verbFirst || p.isEmpty(); p.victim != nil {
		next.units, p.victim = []candidates{p.victim}, nil
	}
	switch {
	case t.sense == "initiative" && p.steps != nil:
		p.steps = slices.Insert(p.steps, 0, next)
	case p.early:
		p.steps, p.early = append([]step{next}, p.steps...), false
		p.front = true
	case isFormation && s != nil && s.sense == "move" && s.isBare() && p.parted == 0: // "moves in column to"
		p.steps = slices.Insert(p.steps, len(p.steps)-1, next)
	default:
		p.steps, p.front = append(p.steps, next), false
	}
	return true
}

func (p *parser) takeManner(t token) bool {
	s := p.open()
	if s == nil || !slices.Contains(attacks, s.sense) {
		return false
	}
	if s.sense == "attack" || s.sense == "engage" {
		s.sense = t.sense
	}
	p.prep = token{}
	return (s.sense == "fire") == (t.sense == "fire")
}

// takeDirection passes over the direction of a move whose place is named.
func (p *parser) takeDirection() bool {
	s := p.open()
	return s != nil && s.isBare() && !p.prep.is(from|via) && len(p.rest) > 0 && p.rest[0].is(to) && p.next(to|filler|article).places != nil
}

func (p *parser) takePlace(t token) bool {
	if p.who == nil && p.steps == nil && p.whole && p.prep.is(to) && p.isCell(t.places[0]) && p.next(padding).is(verb) { // "the brigade in A17.20"
		p.who, p.group, p.whole, p.body = []candidates{p.standing(p.arm(p.side, army.Nobody, ""), t.places)}, "", false, false
		return p.who[0] != nil
	}
	if t.key == "2" && p.steps == nil && p.next(0).places != nil { // for "to"
		return true
	}
	if len(p.who) == 1 && (p.steps == nil || p.prep.is(from) || p.open().isBare()) && p.next(to|filler|comma|aside|colon).key != "" {
		// It may say where the piece is now: "Archer at A12.19 fires", "Law B16.23 -> B19.23".
		if here := p.standing(p.who[0], t.places); here != nil && (p.steps == nil || p.prep.is(from) || p.next(to|filler).places != nil) {
			p.who[0] = here
			return true
		}
	}
	s := p.openOrImplied()
	switch {
	case s == nil || p.stated || p.prep.is(with):
		return false
	case p.prep.is(from):
		return len(p.who) == 1 && p.standing(p.who[0], t.places) != nil
	case s.units != nil:
		s.units[0] = p.standing(s.units[0], t.places) // "fire at Gamble in A16.19"
		return s.units[0] != nil
	case p.prep.is(via) || s.via != nil && s.places != nil && p.prep.class == 0 && p.lastVia:
		s.via, p.lastVia = append(s.via, t.places), true
		return true
	}
	if s.places == nil {
		s.prep = p.prep.key
	}
	s.places, p.lastVia = append(s.places, t.places), false
	return true
}
