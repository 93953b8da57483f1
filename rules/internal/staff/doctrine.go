// Package staff turns formation orders into ordinary unit orders, and plays a side by itself. All rule systems share
// one staff; each tells it what is legal, and what that is worth, through a Doctrine.
//
// The staff works inside the dry run of a sheet, so it sees only what its side
// knows and no dice, and each order it gives is checked like a player's.
package staff

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// Doctrine is what the staff needs to know of a rule system. Worth is a score on which a good volley by an ordinary
// unit comes to about 150.
type Doctrine interface {
	// MovePlans returns the ways in which a piece can make this turn's move. For a piece that is arriving, the staff
	// sets each plan's Unit.At.
	MovePlans(g *turn.Game, u *army.Unit) []MovePlan
	// Range is the farthest that a unit can attack when it is deployed.
	Range(g *turn.Game, u *army.Unit) int
	// Shot is the worth of a unit's attack from one cell on a target in another, or 0 if it could make none. The unit
	// and the target may be copies in another formation.
	Shot(g *turn.Game, u *army.Unit, from field.Cell, target *army.Unit, at field.Cell) int
	// Shelter is the worth of a cell's ground to a unit that faces an enemy in another.
	Shelter(g *turn.Game, u *army.Unit, c, enemy field.Cell) int
	// Radius is a leader's command radius, in cells.
	Radius(g *turn.Game, leader *army.Unit) int
	// Claims reports whether a unit can take an objective.
	Claims(g *turn.Game, u *army.Unit) bool
	// Actions returns what a unit may legally do at a stage other than Moving, from where it now stands.
	Actions(g *turn.Game, u *army.Unit, stage turn.Stage) []Action
}

// Spacing is how the staff spaces its units, in cells. The default suits hexes. A Doctrine for larger cells can have a
// method Spacing that returns its own.
type Spacing struct {
	Refuge   int // how far from the enemy a routed or broken unit stops
	StandOff int // how far from the goal of an attack a battery stops
	Guard    int // how far from its goal a unit will go to occupy a threatened objective
	Garrison int // the worth of occupying that objective (a score, not a distance)
}

// Placer is a Doctrine that has preferences of its own about where a combat unit should end its move.
type Placer interface {
	// Place returns what the doctrine adds to the worth of each cell, for a unit
	// that ends there in a formation.
	Place(g *turn.Game, u *army.Unit) func(c field.Cell, f army.Formation) int
}

// Forecaster is a Doctrine under which the rules move pieces without orders, and a move can change more than where the
// mover stands. Neither method changes the game that it is given.
type Forecaster interface {
	// GameAtMove returns the game as it will stand when it is the piece's time to move. That may be g itself.
	GameAtMove(g *turn.Game, u *army.Unit) *turn.Game
	// ActionsAfter returns the attacks that would be open to a piece after an order to move, which may have no steps.
	ActionsAfter(g *turn.Game, move order.Order) []Action
}

// MovePlan is one way of making a move: some steps, a "move", and some more steps.
type MovePlan struct {
	Before []order.Step
	Unit   army.Unit // a copy of the piece as it is after Before
	Keep   int       // the movement to keep in hand for the steps of After
	// After returns the steps that end a move at a stop, and whether they are legal there. It may be nil.
	After func(at field.Stop) ([]order.Step, bool)
	Ends  army.Formation
}

// Action is an attack or, if it has no Target, a way of digging in.
type Action struct {
	Verb       string
	Target     *army.Unit
	Gain, Cost int    // the harm expected to the enemy and to the unit
	Then       string // a verb that would take the target's ground afterwards, if there is one
}

// Step returns the action as a step of an order.
func (a Action) Step() order.Step {
	if a.Target == nil {
		return order.Step{Verb: a.Verb}
	}
	return order.Step{Verb: a.Verb, Units: []army.ID{a.Target.ID}}
}

// moveChoice is a move plan together with one cell in which it can end.
type moveChoice struct {
	plan *MovePlan
	stop field.Stop
}

// eachLegalMove visits every legal move of a piece under the plans that keep accepts. Staying in place is one of them.
func eachLegalMove(g *turn.Game, d Doctrine, u *army.Unit, keep func(*MovePlan) bool, visit func(moveChoice)) {
	eachMove(g, d, u, keep, func(mv moveChoice) {
		if mv.legal(g, u) {
			visit(mv)
		}
	})
}

// eachMove is eachLegalMove without the check that the move may end in its cell.
func eachMove(g *turn.Game, d Doctrine, u *army.Unit, keep func(*MovePlan) bool, visit func(moveChoice)) {
	plans := d.MovePlans(g, u)
	for i := range plans {
		plan := &plans[i]
		if !keep(plan) {
			continue
		}
		if u.Status == army.Arriving {
			plan.Unit.At = tactics.EntryCell(g, &plan.Unit, field.Nowhere)
		}
		for _, stop := range tactics.Reach(g, &plan.Unit, plan.Keep) {
			visit(moveChoice{plan, stop})
		}
	}
}

func (mv moveChoice) legal(g *turn.Game, u *army.Unit) bool {
	if stays := mv.stop.Cell == u.At; stays && mustMove(g, u) || !stays && !tactics.MayMoveTo(g, &mv.plan.Unit, mv.stop.Cell, mv.plan.Ends) {
		return false
	}
	if mv.plan.After == nil {
		return true
	}
	_, legal := mv.plan.After(mv.stop)
	return legal
}

// mustMove reports whether the house options forbid a piece to end the movement phase where it stands.
func mustMove(g *turn.Game, u *army.Unit) bool { return u.Active() && g.House.MayRemain(g, u) != nil }

// order returns the move as an order, which has no steps if the piece stays as it is.
func (mv moveChoice) order(u *army.Unit) order.Order {
	o := order.Order{Unit: u.ID, Steps: append([]order.Step(nil), mv.plan.Before...)}
	if entry := mv.plan.Unit.At; u.Status == army.Arriving && entry != u.Entry && entry != mv.stop.Cell {
		o.Steps = append(o.Steps, order.Step{Verb: "move", Cells: []field.Cell{entry, mv.stop.Cell}})
	} else if mv.stop.Cell != u.At {
		o.Steps = append(o.Steps, order.Step{Verb: "move", Cells: []field.Cell{mv.stop.Cell}})
	}
	if mv.plan.After != nil {
		after, _ := mv.plan.After(mv.stop)
		o.Steps = append(o.Steps, after...)
	}
	return o
}
