// Package house holds the house options, each in the file of its name: road-column is in roadcolumn.go. An option is a
// turn.Option, which has a name, a line of help, and hooks that the phases of a rule system call. docs/contributing.md says how to add one.
// No option imports a system. A system passes in what the options need to know, as a Scale or as Charts.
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

// skirmisherSize is the most men that a unit can have and count as skirmishers without an order (H-XII.A.1).
const skirmisherSize = 100

// Scale holds what the options need to know about a rule system's units and movement points.
type Scale struct {
	// MP is the cost, in the system's units, of one movement point of the house rules, in which infantry has 12.
	MP int
	// Men returns the number of men in a unit.
	Men func(g *turn.Game, u *army.Unit) int
	// Disrupted reports whether a unit is in disorder, short of a rout.
	Disrupted func(g *turn.Game, u *army.Unit) bool
	// Allowance returns the movement that a unit has when it is in good order.
	Allowance func(g *turn.Game, u *army.Unit) int
	// Sees and Range are used only by the options that need facing or hidden units.
	Sees  func(g *turn.Game, from, to field.Cell) bool
	Range func(g *turn.Game, u *army.Unit) int
}

// canPin reports whether a unit is able to pin an enemy, and so also to have a field of fire (H-VI.A.4b, H-VI.B.5, H-XII.B.4).
func (s Scale) canPin(g *turn.Game, u *army.Unit) bool {
	if u.Is(army.Routed|army.Scouting) || s.Disrupted(g, u) {
		return false
	}
	return u.Formation == army.Unlimbered || u.IsTroops() && s.Men(g, u) >= skirmisherSize && !g.House.Skirmisher(g, u)
}

// spendMP charges the cost of a manoeuvre to a piece's allowance, or refuses it if too little is left.
func spendMP(g *turn.Game, u *army.Unit, cost int, rule, verb string) *core.Refusal {
	m := g.Mobility(u)
	if left := m.Allowance - u.Spent; left < cost {
		return core.Refuse(rule, "%q takes %s MP and %s has %s left", verb, m.Points(cost), u.Name, m.Points(max(0, left))).Try("Move less far.")
	}
	u.Spent += cost
	return nil
}

// payToReform charges a manoeuvre that is a change of formation, with what other options add to those (H-VI.B.2).
func payToReform(g *turn.Game, u *army.Unit, cost int, rule, verb string) *core.Refusal {
	return spendMP(g, u, cost+g.House.ChangeCost(g, u), rule, verb)
}

// clearMarks returns a hook that takes some marks off all of a side's pieces.
func clearMarks(marks army.Marks) func(*turn.Game, core.Side) {
	return func(g *turn.Game, side core.Side) {
		for u := range g.Of(side) {
			u.Marks &^= marks
		}
	}
}

// manoeuvre carries out one of an option's verbs as a step of a move.
type manoeuvre = func(g *turn.Game, m *turn.Move, s order.Step) *core.Refusal

// list is the stored state of an option that keeps only a list of values.
type list[T any] []T

func (l *list[T]) Copy() turn.SystemState { copied := slices.Clone(*l); return &copied }
