package prose

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/turn"
)

// A clause says who is to do what, in the writer's own terms.
type clause struct {
	who   []candidates
	steps []step

	group     string     // "all" or "others", if it speaks of the whole side
	body      bool       // it speaks of "the division" or the like
	gathered  bool       // who was not listed by name, as in "the guns"
	whole     bool       // it speaks of a leader's troops, and not of himself
	verbFirst bool       // "move Archer to ..."
	goesOn    bool       // it begins with "he" or "then"
	repeats   bool       // it says "too" or "likewise"
	front     bool       // its latest step was put first
	both      bool       // its group is two
	denied    bool       // it begins with "neither"
	paired    bool       // it says "respectively"
	sender    *army.Unit // "Lee tells Hood to ..."
	unsure    bool       // its meaning is likely, but not certain
}

func (c clause) isEmpty() bool { return c.who == nil && c.steps == nil && c.group == "" }

// isBareVerb reports whether a clause has one step, with nothing after its verb.
func (c clause) isBareVerb() bool { return len(c.steps) == 1 && c.steps[0].isBare() }

// Candidates are the pieces that one name could mean.
type candidates []*army.Unit

// apart makes each piece a subject of its own.
func (c candidates) apart() []candidates { return slices.Collect(slices.Chunk(c, 1)) }

// A step is a verb and what follows it.
type step struct {
	sense       string
	word        token
	places, via [][]string // each is the places that one name could mean
	units       []candidates
	words       []string
	prep        string // the preposition before its first place or unit
	parted      bool   // a comma or the like stands before it
}

func (s step) isBare() bool { return s.places == nil && s.units == nil && s.words == nil }

// waits reports whether there is a step, and nothing has followed its verb yet.
func waits(s *step) bool { return s != nil && s.isBare() }

func (s step) is(senses ...string) bool { return slices.Contains(senses, s.sense) }

func (s step) attacks() bool { return isAttack(s.sense) }

func (s step) changesFormation() bool { return isFormation(s.sense) }

func (s step) hasPlaces() bool { return s.places != nil }

// isAttack reports whether a sense takes an enemy.
func isAttack(sense string) bool {
	return oneOf(sense, "fire", "melee", "assault", "charge", "attack", "engage")
}

func isFormation(sense string) bool {
	return oneOf(sense, "line", "column", "limber", "unlimber", "mount", "dismount", "deploy")
}

// isMission reports whether a strict step is a formation order.
func isMission(step string) bool {
	word, _, _ := strings.Cut(step, " ")
	return oneOf(word, turn.Attack, turn.Defend, turn.March, turn.Withdraw, turn.Follow, turn.Halt)
}
