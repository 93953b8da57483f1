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

// Candidates are the pieces that one name could mean.
type candidates []*army.Unit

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

var formations = []string{"line", "column", "limber", "unlimber", "mount", "dismount", "deploy"}

// attacks are the senses that take an enemy.
var attacks = []string{"fire", "melee", "assault", "charge", "attack", "engage"}

func isMission(step string) bool {
	word, _, _ := strings.Cut(step, " ")
	return slices.Contains([]string{turn.Attack, turn.Defend, turn.March, turn.Withdraw, turn.Follow, turn.Halt}, word)
}
