package turn

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// Melee is a declared melee, with the choices that its defender has. A system fills it in
// under its own rules, and then the house options may change it.
type Melee struct {
	Attacker, Defender *army.Unit
	Attackers          []*army.Unit  // all the attackers, in a system that allows more than one
	Odds               func() string // returns a sentence; it is called only if somebody will read it
	Stand              Step          // the fight; nil if the defender must retreat, and then there must be a path
	// Decision names the standing order that answers the question, if that is not rbm. Threat, if set,
	// replaces the opening sentence of the question, which otherwise says that a melee is about to begin.
	Decision, Threat string
	// StaffRetreats is true if the staff would rather retreat on these terms than stand.
	StaffRetreats bool

	// These describe the retreat, if one is offered: its rule, its terms as a clause to follow
	// "It may retreat", its paths, and a function that makes the step to carry it out.
	Rule, Terms string
	Paths       []RetreatPath
	Retreat     func(end field.Cell) Step
	// Deferred is true if that step only marks the defender as Withdrawing, and may fail to. It then runs before every
	// fight, and Reoffer, or else Stand, runs all the same, so that step must leave a defender with that mark alone.
	Deferred bool
	// Reoffer puts the melee to its defender again, in a system that has a retreat of its own.
	Reoffer Step
	// Denied says why the defender may not retreat or may not stand, or why better terms are not offered.
	Denied []*core.Refusal

	// Surrender makes the step in which some defenders ask to surrender. It is nil if this
	// defender may not ask, and NoSurrender may then say why.
	Surrender   func(units []army.ID) Step
	NoSurrender *core.Refusal
	// Scored is true if the attack's hits are already scored. A defender who stands takes them before it asks for terms.
	Scored bool
	// Secret is true if the attacker does not know that the defender may surrender. Waiting for an answer would reveal
	// that, so the defender is not asked for that reason alone, unless its owner has set the standing order to "ask".
	Secret bool
}

// AllAttackers returns the melee's attackers, whether the system allows one or more.
func (c *Melee) AllAttackers() []*army.Unit {
	if c.Attackers == nil {
		return []*army.Unit{c.Attacker}
	}
	return c.Attackers
}

// RetreatPath is one way for a unit to retreat.
type RetreatPath struct {
	Path    []field.Cell // the cells entered
	Zones   int          // how many of them are in an enemy zone of control
	Friends int          // how many of them, before the last, hold a friendly combat unit
}

// End is the cell where the retreat stops.
func (e RetreatPath) End() field.Cell { return e.Path[len(e.Path)-1] }
