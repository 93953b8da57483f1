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
	if len(tokens) > 1 && tokens[0].is(asks) && (tokens[1].pieces != nil || tokens[1].is(he|speaker|title|article)) && (!has(tokens, polite) || tokens[0].sense != "asked") {
		return nil, false // "Should Archer move ..." is a question
	}
	p := parser{memory: m, isPolite: has(tokens, polite)}
	for i, t := range tokens {
		if p.rest = tokens[i+1:]; !p.take(t) {
			return nil, false
		}
		p.previous = t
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

// next returns the first token ahead that is not of some classes.
func (p *parser) next(skip class) token {
	if i := slices.IndexFunc(p.rest, func(t token) bool { return t.isName() || !p.isNoun(t) && (t.is(verb) || !t.is(skip)) }); i >= 0 {
		return p.rest[i]
	}
	return token{}
}

// padding is what may stand between a name and its verb or its place.
const padding = filler | article | intent | be | to | troops | arm | title | direction | he | can | all | from

func (p *parser) take(t token) bool {
	var ok bool
	switch {
	case t.pieces != nil:
		ok = p.takePiece(t)
	case t.places != nil:
		ok = p.takePlace(t)
	case p.isNoun(t) || p.isPart(t):
		return true
	case p.steps != nil && (p.open().sense == "face" && t.is(direction) && p.open().isBare() || p.open().sense == "detach" && t.number):
		p.open().words, ok = append(p.open().words, cmp.Or(t.sense, t.key)), true
	case t.is(verb) && p.steps != nil && p.open().isBare() && p.parted == 0 && listed("against", t.key):
		return true
	case t.is(reply) && p.asked(t.sense) && p.steps == nil && (p.who != nil || p.next(filler).is(to)):
		ok = p.takeVerb(t)
	case t.is(reply) && p.asked(t.sense) && p.parted == 0 && p.steps != nil && p.step().sense == "grant" && p.who != nil && !p.verbFirst && len(p.rest) == 0:
		p.step().sense, ok = t.sense, true // a table's "Terms: no"
	case t.is(reply) && p.asked(t.sense) && len(p.rest) > 0 && p.rest[0].is(to) && p.next(to|filler).pieces != nil && p.verbFirst:
		ok = p.takeVerb(t) // "yes to Gamble, no to Devin"
	case t.is(verb) && (t.sense != "keep" || p.asked("keep")):
		ok = p.takeVerb(t)
	case t.is(orderWord):
		return p.takeWord(t)
	case p.game.Grammar.Verb(t.key) != nil:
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
	answered := p.steps != nil && p.parted == 0 || slices.ContainsFunc(p.rest, func(t token) bool { return t.is(verb) && p.asked(t.sense) })
	return t.is(terms) && (!t.is(verb) || answered) || t.is(verb) && t.sense == "surrender" && !p.lets
}

// isPart reports whether a token only goes on with a name, as in "Graham's position" and "Archer's column moves".
func (p *parser) isPart(t token) bool {
	return p.previous.owner && listed("part", t.key) && (p.next(padding).is(verb) || !p.isOwn(p.previous.pieces[0]))
}

func (p *parser) takeWord(t token) bool {
	if t.sense == "neither" || t.sense == "nor" && !p.denied {
		p.denied = t.sense == "neither"
		return p.denied && p.question && p.isEmpty()
	}
	switch s := p.step(); {
	case t.is(and | then | comma | colon | aside):
		if p.parted |= t.class; t.is(same) {
			p.endClause()
			p.repeats = true
		}
		p.goesOn = p.goesOn || t.is(then|and) && p.isEmpty()
		return !p.stated
	case t.is(manner):
		return p.takeManner(t)
	case t.is(direction):
		return p.takeDirection()
	case t.is(he | him):
		return p.takePronoun(t)
	case t.is(there) && s != nil && (s.sense == "hold" || s.sense == "fight"):
	case t.is(there):
		return p.lastPlace() != nil && p.takePlace(token{places: p.lastPlace()})
	case t.is(same):
		return p.takeSame()
	case t.is(all | arm | troops):
		return p.takeBody(t)
	case t.is(after) && t.sense == "first" && s != nil && p.parted == 0:
		p.steps = append([]step{*s}, p.steps[:len(p.steps)-1]...)
	case t.is(after) && p.isEmpty() && p.next(filler).is(ing|past):
		p.dangles = true
	case t.is(after) && t.sense != "first" && p.next(filler).is(verb|cause) && !p.next(filler).is(ing|past): // "and after makes the melee"
		p.parted |= then
	case t.is(after):
		p.early = t.sense != "first" || s != nil
		return t.sense == "first" || s != nil
	default:
		return p.takeSmallWord(t)
	}
	return true
}

func (p *parser) takeSmallWord(t token) bool {
	switch s := p.step(); {
	case t.is(of):
		return p.previous.is(all|troops|arm) || p.isNoun(p.previous) || p.question && p.parted != 0 || p.previous.is(verb) && s != nil && s.isBare() || p.previous.pieces != nil && p.steps == nil
	case t.is(forWord): // "for Devin I say no", "heads for A14.19", but not "Devin for Davis"
		next := p.next(filler | article | title)
		return (next.isName() || next.is(verb)) && s != nil && s.isBare() && p.parted == 0 || next.is(verb) && s == nil && p.who != nil || next.pieces != nil && (p.isEmpty() || p.parted != 0 || p.question && p.who == nil) ||
			next.places != nil && s == nil && p.done != nil
	case t.is(from | via | with):
		p.prep = t
	case t.is(to) && (!p.prep.is(with) || p.prep.key == "alongside"):
		p.prep = t
	case t.is(be) && (p.who != nil || p.victim != nil || !t.is(cause)):
		p.stated = s == nil || !s.isBare() || !p.next(filler|article|title).isName() // but "Pegram's target is Gamble"
	case t.is(cause):
		p.caused, p.stated, p.lets = true, false, p.lets || strings.HasPrefix(t.key, "let") && p.asked("grant")
	case t.is(can):
		p.lets = p.asked("grant")
		p.unsure = p.unsure || !p.asked("grant") && !p.isPolite && (t.key != "can" || p.done == nil)
	case t.is(each):
		p.paired = true
	default:
		return t.sense == "keep" || t.is(filler|article|polite|speaker|intent|title|foe|to)
	}
	return true
}
