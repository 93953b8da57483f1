package turn

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// Melee is a declared melee, with what its defender is offered. A system fills
// it in under its own rules, and then the house options may change it.
type Melee struct {
	Attacker, Defender *army.Unit
	Attackers          []*army.Unit  // all of them, where there may be more than Attacker
	Odds               func() string // a sentence; it is called only if somebody is to read it
	Stand              Step          // nil if it must retreat, which then needs a way
	// Decision names the standing order that answers, if that is not rbm; Threat
	// is the sentence that opens the question, if no melee is about to begin.
	Decision, Threat string
	// Wary is true if the staff would rather retreat on these terms than stand.
	Wary bool

	// The retreat, if there is one: its rule, its terms as a clause that
	// follows "It may retreat", its paths, and the step that carries it out.
	Rule, Terms string
	Ways        []RetreatPath
	Retreat     func(end field.Cell) Step
	// Denied says why there is no retreat or no standing, or why better terms are not offered.
	Denied []*core.Refusal

	// Surrender makes the step in which some defenders ask to surrender. It is set
	// only if this one may; else NoFlag may say why not.
	Surrender   func(units []army.ID) Step
	NoSurrender *core.Refusal
	// Secret is true if the attacker does not know that it may. Since the very
	// wait would tell him, it is then not asked for that alone, unless its owner wants that.
	Secret bool
}

// RetreatPath is one way for a unit to retreat.
type RetreatPath struct {
	Path  []field.Cell // the cells entered
	Zones int          // how many of them are in an enemy zone of control

	Friends int // how many of them, before the last, hold a friendly combat unit
}

// End is the cell where the retreat stops.
func (e RetreatPath) End() field.Cell { return e.Path[len(e.Path)-1] }
