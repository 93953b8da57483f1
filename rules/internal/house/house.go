// Package house holds the house options, each in the file of its name. Each is a turn.Option:
// a name, what it needs, and hooks into the phases of whichever system allows it.
package house

import (
	_ "embed" // for RULES.md
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

//go:embed RULES.md
var rulebook string

// skirmisherSize is the most men in a unit that counts as a skirmish line (H-XII.A.1).
const skirmisherSize = 100

// Scale is what a rule system tells the options about its units.
type Scale struct {
	// MP is one of the house rules' movement points, of which infantry has 12, in the system's parts.
	MP int
	// Men is a unit's head count.
	Men func(g *turn.Game, u *army.Unit) int
	// Disrupted reports whether a unit is in disorder, short of a rout.
	Disrupted func(g *turn.Game, u *army.Unit) bool
	// Allowance is the movement that a unit has when it is in good order.
	Allowance func(g *turn.Game, u *army.Unit) int
	// Sees and Range are for the options that need facing or hidden units.
	Sees  func(g *turn.Game, from, to field.Cell) bool
	Range func(g *turn.Game, u *army.Unit) int
}

// canPin reports whether a unit is solid enough to pin an enemy or to have a
// field of fire (H-VI.A.4b, H-VI.B.5, H-XII.B.4).
func (s Scale) canPin(g *turn.Game, u *army.Unit) bool {
	if u.Is(army.Routed|army.Scouting) || s.Disrupted(g, u) {
		return false
	}
	return u.Formation == army.Unlimbered || u.Troops() && s.Men(g, u) > skirmisherSize && !g.House.Skirmisher(g, u)
}

// spendMP pays for a manoeuvre from a piece's allowance.
func spendMP(g *turn.Game, u *army.Unit, cost int, rule, verb string) *core.Refusal {
	m := g.Mobility(u)
	if left := m.Allowance - u.Spent; left < cost {
		return core.Refuse(rule, "%q takes %s MP and %s has %s left", verb, m.Points(cost), u.Name, m.Points(max(0, left))).Try("Move less far.")
	}
	u.Spent += cost
	return nil
}

// clearMarks returns a hook that takes some marks off all of a side's pieces.
func clearMarks(marks army.Marks) func(*turn.Game, core.Side) {
	return func(g *turn.Game, side core.Side) {
		for u := range g.Of(side) {
			u.Marks &^= marks
		}
	}
}

// manoeuvre is the type of an option's step of movement.
type manoeuvre = func(g *turn.Game, m *turn.Move, s order.Step) *core.Refusal

// list is the stored state of an option that keeps only a list of values.
type list[T any] []T

func (l *list[T]) Copy() turn.SystemState { copied := slices.Clone(*l); return &copied }
