package prose

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
)

func (p *parser) takeVerb(t token) bool {
	if p.lets && p.steps == nil && oneOf(t.sense, "surrender", "move", "march") { // "let Devin go"
		t.sense, p.lets = "grant", false
	}
	s, forms := p.step(), isFormation(t.sense)
	tellsFormation := forms && !strings.HasSuffix(p.previous.key, "be") && !p.next(0).is(and) // "Davis is dismounted" is no order
	if p.prep.is(from|via) || p.stated && !t.is(ing) && (tellsFormation || p.previous.is(article|to)) {
		return false
	}
	if p.undoes(t) || t.key == "terms" && p.previous.is(intent) { // "Gamble wants terms"
		return false
	}
	p.unsure = p.unsure || p.mayTellOfPast(t)
	switch {
	case waits(s) && (s.sense == t.sense && (p.parted == 0 || !p.verbFirst) || s.sense == "move" && (s.word.is(intent) || listed("light", s.word.key))), // "is going to fire"
		waits(s) && s.sense == "attack" && p.parted == 0 && isAttack(t.sense), // "makes an attack of fire on"
		s != nil && s.sense == "" && p.parted == 0 && !p.next(padding).isName() &&
			(s.units != nil && isAttack(t.sense) || oneOf(t.sense, "move", "march")): // "gives Archer a volley"
		s.sense, s.word = t.sense, t
		return true
	case p.victim != nil && (!p.stated || !t.is(past) || !isAttack(t.sense)): // an enemy comes first only in "Graham is shelled"
		return false
	}
	next := step{sense: t.sense, word: t, parted: p.parted != 0}
	if p.verbFirst = p.verbFirst || p.isEmpty(); p.victim != nil {
		next.units, p.victim = []candidates{p.victim}, nil
	}
	switch {
	case t.sense == "initiative" && s != nil:
		p.steps = slices.Insert(p.steps, 0, next)
	case p.early:
		p.steps, p.early, p.front = append([]step{next}, p.steps...), false, true
	case forms && s != nil && s.is("move", "march") && p.parted == 0 && (waits(s) || p.saysHow(t)): // "moves in column to"
		p.steps = slices.Insert(p.steps, len(p.steps)-1, next)
	default:
		p.steps, p.front = append(p.steps, next), false
	}
	return true
}

// undoes reports whether a verb and the step before it may cancel each other, as in "stops firing" and
// "fire at Gamble, hold on", or whether the verb only says where a piece is, as in "Pegram is in position".
func (p *parser) undoes(t token) bool {
	s, rests := p.step(), oneOf(t.sense, "hold", "fight", "halt")
	if s == nil {
		return rests && p.stated && !t.is(ing|past) && strings.Contains(t.key, " ")
	}
	stops := s.is("hold", "halt", "retreat", "withdraw", "hold-fire", "pass") || s.sense == "move" && !s.word.is(intent) && !listed("light", s.word.key)
	return waits(s) && p.parted == 0 && stops && t.sense != s.sense && !rests && !isFormation(t.sense) && t.sense != "face" ||
		rests && t.is(amend|stop|doubt|proviso)
}

// saysHow reports whether a formation after a move is the one to move in: "to A14.19 in column", "to A17.18 mounted".
func (p *parser) saysHow(t token) bool {
	return army.FormationOf(t.sense).Marching() && (p.prep.key == "in" || t.is(past) || strings.HasPrefix(t.key, "on "))
}

// mayTellOfPast reports whether a verb may tell of the last turn, as in "Archer moved to A14.19".
func (p *parser) mayTellOfPast(t token) bool {
	isParticiple := p.stated || p.previous.is(article) || p.previous.key == "to be" || isFormation(t.sense) || t.sense == "written"
	return t.is(past) && !isParticiple && !lastOf(p.steps).word.is(past) && !p.asked(t.sense)
}

// takeManner reads "with the bayonet" or "by fire", which settles what "attack" means.
func (p *parser) takeManner(t token) bool {
	s := p.open()
	if s == nil || !s.attacks() {
		return false
	}
	if s.is("attack", "engage") {
		s.sense = t.sense
	}
	p.prep = token{}
	return (s.sense == "fire") == (t.sense == "fire")
}

func (p *parser) takePlace(t token) bool {
	followsTroops := p.who == nil && p.steps == nil && p.whole && p.prep.is(to)
	if followsTroops && p.isCell(t.places[0]) && p.next(padding).is(verb) { // "the brigade in A17.20 fires"
		p.who, p.group, p.whole, p.body = []candidates{p.standing(p.arm(p.side, army.Nobody, ""), t.places)}, "", false, false
		return p.who[0] != nil
	}
	if t.key == "2" && p.steps == nil && p.next(0).places != nil { // for "to"
		return true
	}
	if len(p.who) == 1 && (p.steps == nil || p.prep.is(from) || p.open().isBare()) && p.next(to|filler|comma|aside|colon).key != "" {
		// It may say where the piece is now: "Archer at A12.19 fires", "Law B16.23 -> B19.23".
		if here := p.standing(p.who[0], t.places); here != nil && !p.stated && (p.steps == nil || p.prep.is(from) || p.next(to|filler).places != nil) {
			p.who[0] = here
			return p.prep.class != 0 || p.isCell(t.places[0]) || !nth(p.rest, 0).is(be) // but "Gamble: the woods must be held" speaks of the place
		}
	}
	s := p.openOrImplied()
	switch {
	case s == nil || p.stated || p.prep.is(with),
		t.number && oneOf(p.prep.key, "at", "until", "till") && s.is("attack", "hold", "defend", "withdraw", "seize"), // "attacks at 1700"
		s.places != nil && p.isCell(t.places[0]) && p.isCell(lastOf(s.places)[0]) && oneOf(p.previous.key, "/", "("):  // "A14.19/A13.19"
		return false
	case p.prep.is(from):
		return len(p.who) == 1 && p.standing(p.who[0], t.places) != nil
	case s.units != nil:
		s.units = slices.Clone(s.units)
		s.units[0] = p.standing(s.units[0], t.places) // "fire at Gamble in A16.19"
		return s.units[0] != nil
	case p.prep.is(via) || s.via != nil && s.places != nil && p.prep.class == 0 && p.lastVia: // "to A16.19 via A13.19 and A14.19"
		s.via, p.lastVia = append(s.via, t.places), true
		return true
	}
	if s.places == nil {
		s.prep = p.prep.key
	}
	p.unsure = p.unsure || p.across && !p.isCell(t.places[0]) // "attacks up the Emmitsburg Road"
	s.places, p.lastVia = append(s.places, t.places), false
	return true
}
