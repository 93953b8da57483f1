package prose

import (
	"cmp"
	"slices"
	"strings"
)

// A parser sorts a sentence's tokens into clauses. It fails at any token for which it has no place, so that no word is lost.
type parser struct {
	*memory
	done []clause
	clause
	previous token   // the token before the present one
	rest     []token // those after it
	// These have been read since the latest name or verb.
	parted class // separators
	prep   token
	caused bool // "have", "tell"
	stated bool // "is"
	across bool // "up", "across" or the like, with no "to" after it
	early  bool // "after", "but first"

	latest   candidates // the piece just named, if no verb or place has come since
	victim   candidates // an enemy that begins the clause: "Graham is shelled by"
	isPolite bool       // the sentence is a request, so "could" is no doubt
	lets     bool       // it says "let", where terms have been asked for
	dangles  bool       // the clause began with "after", and its subject is to come
	lastVia  bool       // the latest place was a waypoint
}

// parse returns a sentence's clauses, of which any may lack its subject or its verb.
func (m *memory) parse(tokens []token) ([]clause, bool) {
	p, first, second := parser{memory: m, isPolite: has(tokens, polite)}, nth(tokens, 0), nth(tokens, 1)
	isRequest := p.isPolite && first.sense == "asked" // "Could Archer please move ..."
	if first.is(asks) && (second.pieces != nil || second.is(he|speaker|title|article)) && !isRequest {
		return nil, false // "Should Archer move ..." is a question
	}
	for i, t := range tokens {
		if p.rest = tokens[i+1:]; !p.take(t) {
			return nil, false
		}
		p.previous, p.across = t, oneOf(t.key, "up", "down", "across", "over") || p.across && t.is(article)
	}
	p.endClause()
	return p.done, p.victim == nil && !p.stated && !p.early && !p.prep.is(from|via|with)
}

func (p *parser) endClause() {
	if !p.isEmpty() {
		p.done = append(p.done, p.clause)
	}
	p.clause = clause{}
}

// step returns the latest step, or nil.
func (p *parser) step() *step {
	if p.steps == nil {
		return nil
	}
	return &p.steps[len(p.steps)-1]
}

// open returns the step that the next place or target belongs to, or nil.
func (p *parser) open() *step {
	if p.front {
		return &p.steps[0]
	}
	return p.step()
}

// openOrImplied is open, but begins a step whose verb is left out if there is none: "Devin on Davis".
func (p *parser) openOrImplied() *step {
	if p.steps == nil && !p.isEmpty() && !p.stated {
		p.steps = []step{{parted: p.parted != 0}}
	}
	return p.open()
}

// next returns the first token ahead that is a name or a verb, or is not of some classes.
func (p *parser) next(skip class) token {
	return nth(p.rest, slices.IndexFunc(p.rest, func(t token) bool { return t.isName() || !p.isNoun(t) && (t.is(verb) || !t.is(skip)) }))
}

// padding is what may stand between a name and its verb or its place.
const padding = filler | article | intent | be | to | troops | arm | title | direction | he | can | all | from

// take gives a token its place in the clause. Like the other take methods, it returns false if there is none.
func (p *parser) take(t token) bool {
	var ok bool
	s, answers := p.open(), t.is(reply) && p.asked(t.sense)
	switch {
	case t.pieces != nil:
		ok = p.takePiece(t)
	case t.places != nil:
		ok = p.takePlace(t)
	case p.isNoun(t) || p.isPart(t):
		return true
	case waits(s) && s.sense == "face" && t.is(direction), s != nil && s.sense == "detach" && t.number: // "face north", "detach 2"
		s.words, ok = append(s.words, cmp.Or(t.sense, t.key)), true
	case t.is(verb) && waits(s) && p.parted == 0 && listed("against", t.key): // "melee vs Gamble"
		return true
	case answers && s == nil && (p.who != nil || p.next(filler).is(to)): // "Gamble: yes"
		ok = p.takeVerb(t)
	case answers && p.parted == 0 && s != nil && p.step().sense == "grant" && p.who != nil && !p.verbFirst && len(p.rest) == 0:
		p.step().sense, ok = t.sense, true // a table's "Terms: no"
	case answers && nth(p.rest, 0).is(to) && p.next(to|filler).pieces != nil && p.verbFirst, // "yes to Gamble, no to Devin"
		t.is(verb) && (t.sense != "keep" || p.asked("keep")):
		ok = p.takeVerb(t)
	case t.is(orderWord):
		return p.takeWord(t)
	case p.isStrictVerb(t.key):
		t.sense = p.game.Grammar.Verb(t.key).Word
		ok = p.takeVerb(t)
	}
	p.parted, p.prep, p.caused, p.stated, p.latest = 0, token{}, false, false, t.pieces
	return ok
}

// isNoun reports whether a token names what is being answered, as in "accept his surrender".
func (p *parser) isNoun(t token) bool {
	if p.asked("reroll") {
		return listed("roll", t.key)
	}
	if !p.asked("grant") {
		return false
	}
	answered := p.steps != nil && p.parted == 0 || some(p.rest, func(t token) bool { return t.is(verb) && p.asked(t.sense) })
	return t.is(terms) && (!t.is(verb) || answered) || t.is(verb) && t.sense == "surrender" && !p.lets
}

// isPart reports whether a token only goes on with a name, as in "Graham's position" and "Archer's column moves".
func (p *parser) isPart(t token) bool {
	return p.previous.owner && listed("part", t.key) && (p.next(padding).is(verb) || !p.isOwn(p.previous.pieces[0]))
}

// takeWord takes a word of an order that is no name and no verb.
func (p *parser) takeWord(t token) bool {
	switch s := p.step(); {
	case t.sense == "neither" || t.sense == "nor" && !p.denied: // "neither Gamble nor Devin retreats"
		p.denied = t.sense == "neither"
		return p.denied && p.question && p.isEmpty()
	case t.key == "but" && s == nil && !p.isEmpty(), // "all but Pegram"
		t.is(and) && !t.is(comma) && len(p.rest) == 0: // "retreat: N"
		return false
	case t.is(joints):
		if p.parted |= t.class; t.is(same) { // "as does Davis"
			p.endClause()
			p.repeats = true
		}
		p.goesOn = p.goesOn || t.is(then|and) && p.isEmpty()
		return !p.stated
	case t.is(manner):
		return p.takeManner(t)
	case t.is(direction): // it is passed over if the place is named: "moves east to A14.19"
		return waits(p.open()) && !p.prep.is(from|via) && nth(p.rest, 0).is(to) && p.next(to|filler|article).places != nil
	case t.is(he | him):
		return p.takePronoun(t)
	case t.is(there):
		return s != nil && s.is("hold", "fight") || p.lastPlace() != nil && p.takePlace(token{places: p.lastPlace()})
	case t.is(same):
		return p.takeSame()
	case t.is(all | arm | troops):
		return p.takeBody(t)
	case t.is(after) && t.sense == "first" && s != nil && p.parted == 0: // "and dismounts first"
		p.steps = append([]step{*s}, p.steps[:len(p.steps)-1]...)
	case t.is(after) && p.isEmpty() && p.next(filler).is(ing|past): // "After moving up, Archer fires"
		p.dangles = true
	case t.is(after) && t.sense != "first" && p.next(filler).is(verb|cause) && !p.next(filler).is(ing|past): // "and after makes the melee"
		p.parted |= then
	case t.is(after): // "fires after moving up"
		p.early = t.sense != "first" || s != nil
		return t.sense == "first" || s != nil
	default:
		return p.takeSmallWord(t)
	}
	return true
}

// takeSmallWord takes a preposition, a helping verb or a word that says nothing.
func (p *parser) takeSmallWord(t token) bool {
	switch s := p.step(); {
	case t.is(of):
		return p.previous.is(all|troops|arm) || p.isNoun(p.previous) || // "the guns of Pegram", "the surrender of Devin"
			p.question && p.parted != 0 || p.previous.is(verb) && waits(s) && (s.attacks() || s.sense == "defend") || // "and of Gamble", "bombardment of Gamble"
			p.previous.pieces != nil && s == nil // "Archer of Heth's division"
	case t.is(forWord):
		return p.takeFor()
	case t.is(from | via | with), t.is(to) && (!p.prep.is(with) || p.prep.key == "alongside"):
		p.prep = t
	case t.is(be) && (p.who != nil || p.victim != nil || !t.is(cause)):
		p.stated = !waits(s) || !p.next(filler|article|title).isName() // but "Pegram's target is Gamble"
	case t.is(cause):
		p.caused, p.stated, p.lets = true, false, p.lets || strings.HasPrefix(t.key, "let") && p.asked("grant")
	case t.is(can): // "Archer may move up" is not certain, but "Devin may go" grants terms
		p.lets = p.asked("grant")
		p.unsure = p.unsure || t.sense == "possible" || !p.lets && !p.isPolite && (t.key != "can" || p.done == nil)
	case t.is(each):
		p.paired = true
	default:
		return t.sense == "keep" || t.is(filler|article|polite|speaker|intent|title|foe|to)
	}
	return true
}

// takeFor passes over "for", except where it may put one thing in another's place: "Devin for Davis".
func (p *parser) takeFor() bool {
	s, next := p.step(), p.next(filler|article|title)
	return (next.isName() || next.is(verb)) && waits(s) && p.parted == 0 || // "rides for A14.19"
		next.is(verb) && s == nil && p.who != nil || // "Devin for retreat"
		next.pieces != nil && (p.isEmpty() || p.parted != 0 || p.question && p.who == nil) || // "for Devin I say no"
		next.places != nil && s == nil && p.done != nil // "and Davis for A14.21"
}
