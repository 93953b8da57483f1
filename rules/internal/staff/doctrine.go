// Package staff turns formation orders into ordinary unit orders, and plays a
// side by itself. There is one staff; each rule system tells it what is legal,
// and what that is worth, through a Doctrine.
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

// Doctrine is a rule system as the staff sees it. Worth is counted so that a
// good volley by an ordinary unit comes to about 150.
type Doctrine interface {
	// MovePlans returns the ways in which a piece can make this turn's move. For a
	// piece that is arriving, the staff sets each Gait's Unit.At.
	MovePlans(g *turn.Game, u *army.Unit) []MovePlan
	// Range is the farthest that a unit can attack when it is deployed.
	Range(g *turn.Game, u *army.Unit) int
	// Shot is the worth of a unit's attack from one cell on a target in another,
	// or 0 if it could make none. Either may be a copy in another formation.
	Shot(g *turn.Game, u *army.Unit, from field.Cell, target *army.Unit, at field.Cell) int
	// Shelter is the worth of a cell's ground to a unit that faces an enemy in another.
	Shelter(g *turn.Game, u *army.Unit, c, enemy field.Cell) int
	// Radius is how many cells away a leader commands.
	Radius(g *turn.Game, leader *army.Unit) int
	// Claims reports whether a unit can take an objective.
	Claims(g *turn.Game, u *army.Unit) bool
	// Actions returns what a unit may legally do at a stage other than Moving, from where it now stands.
	Actions(g *turn.Game, u *army.Unit, stage turn.Stage) []Action
}

// Spacing is how the staff spaces its units, in cells. It suits hexes, unless
// a Doctrine for larger cells has a method Spacing that returns its own.
type Spacing struct {
	Refuge   int // from the enemy, a shaken unit stops
	StandOff int // from the goal of an attack, a battery does
	Guard    int // from its own goal, a unit will sit on an objective that is in danger
	Garrison int // and what that is worth
}

// Placer is a Doctrine with views of its own on where a combat unit should end its move.
type Placer interface {
	// Place returns what the doctrine adds to the worth of each cell, for a unit
	// that ends there in a formation.
	Place(g *turn.Game, u *army.Unit) func(c field.Cell, f army.Formation) int
}

// Foreseer is a Doctrine under which the rules move pieces unbidden, and a move
// can change more than where the mover stands. Neither method changes the game that it is given.
type Foreseer interface {
	// Poised returns the game as it will stand when a piece comes to move, which may be g itself.
	Poised(g *turn.Game, u *army.Unit) *turn.Game
	// Foresee returns the attacks that would be open to a piece after an order
	// to move, which may have no steps.
	Foresee(g *turn.Game, move order.Order) []Action
}

// MovePlan is one way of making a move: some steps, a "move", and some more steps.
type MovePlan struct {
	Before []order.Step
	Unit   army.Unit // a copy of the piece as it is after Before
	Keep   int       // the movement that After needs
	// After returns the steps that end a move at a stop, and whether they are legal there. It may be nil.
	After func(at field.Stop) ([]order.Step, bool)
	Ends  army.Formation
}

// Action is an attack, or with no Target a way of digging in.
type Action struct {
	Verb       string
	Target     *army.Unit
	Gain, Cost int    // the harm expected to the enemy and to the unit
	Then       string // a verb that would take the target's ground afterwards, if there is one
}

// Step writes the deed as an order's step.
func (d Action) Step() order.Step {
	if d.Target == nil {
		return order.Step{Verb: d.Verb}
	}
	return order.Step{Verb: d.Verb, Units: []army.ID{d.Target.ID}}
}

// way is one place where a gait can end.
type way struct {
	plan *MovePlan
	stop field.Stop
}

// eachWay visits every legal way for a piece to make its move, staying put among them.
func eachWay(g *turn.Game, d Doctrine, u *army.Unit, keep func(*MovePlan) bool, visit func(way)) {
	eachStop(g, d, u, keep, func(w way) {
		if w.legal(g, u) {
			visit(w)
		}
	})
}

// eachStop is eachWay before it has been asked whether the move may end there.
func eachStop(g *turn.Game, d Doctrine, u *army.Unit, keep func(*MovePlan) bool, visit func(way)) {
	gaits := d.MovePlans(g, u)
	for i := range gaits {
		gait := &gaits[i]
		if !keep(gait) {
			continue
		}
		if u.Status == army.Arriving {
			gait.Unit.At = tactics.EntryCell(g, u, field.Nowhere)
		}
		for _, stop := range tactics.Reach(g, &gait.Unit, gait.Keep) {
			visit(way{gait, stop})
		}
	}
}

func (w way) legal(g *turn.Game, u *army.Unit) bool {
	if w.stop.Cell != u.At && !tactics.MayEnd(g, &w.plan.Unit, w.stop.Cell) {
		return false
	}
	if w.plan.After == nil {
		return true
	}
	_, legal := w.plan.After(w.stop)
	return legal
}

// order writes a way as an order, which has no steps if the piece stays as it is.
func (w way) order(u *army.Unit) order.Order {
	o := order.Order{Unit: u.ID, Steps: append([]order.Step(nil), w.plan.Before...)}
	if gate := w.plan.Unit.At; u.Status == army.Arriving && gate != u.Entry && gate != w.stop.Cell {
		o.Steps = append(o.Steps, order.Step{Verb: "move", Cells: []field.Cell{gate, w.stop.Cell}})
	} else if w.stop.Cell != u.At {
		o.Steps = append(o.Steps, order.Step{Verb: "move", Cells: []field.Cell{w.stop.Cell}})
	}
	if w.plan.After != nil {
		after, _ := w.plan.After(w.stop)
		o.Steps = append(o.Steps, after...)
	}
	return o
}
