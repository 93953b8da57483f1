package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// UnitHooks is an Option's hooks into how single pieces stand, move and fight. Any
// may be nil. A piece that a hook is given may be the copy on which a move is
// being worked out; g.Unit(u.ID) is then the piece as it was before the move.
type UnitHooks struct {
	// Replaces lists the system's own rules that the option sets aside.
	Replaces []string
	// Marks are those that only this option sets. They come off if the referee switches it off.
	Marks army.Marks
	// LeadersLast makes leaders move after the combat units, wherever their lines stand in a sheet.
	LeadersLast bool
	// Manoeuvres carry out those of the option's verbs that are steps of a move.
	Manoeuvres map[string]func(g *Game, m *Move, s order.Step) *core.Refusal

	// TurnStart sets marks before a side is asked for its sheet. It may run more than once.
	TurnStart func(g *Game, s core.Side)
	// BeforeMove is a phase of the option's own, before movement.
	BeforeMove func(g *Game, s core.Side)
	// FireEnd runs when a side has declared the fire of a phase.
	FireEnd func(g *Game, s core.Side)

	// Skirmisher reports whether a unit is in open order.
	Skirmisher func(g *Game, u *army.Unit) bool
	// MayStand limits a stack, however the piece comes to it.
	MayStand func(g *Game, u *army.Unit, c field.Cell) *core.Refusal
	// Hinder changes how a piece moves. It must not make a step cheaper.
	Hinder func(g *Game, u *army.Unit, m *Mobility)
	// ChangeCost is what the option adds to a change of formation.
	ChangeCost func(g *Game, u *army.Unit) int
	// Changed and Marched run on a move's copy, after it has changed formation or gone along a path.
	Changed func(g *Game, u *army.Unit)
	Marched func(g *Game, u *army.Unit, from field.Cell, path []field.Cell)
	// Moved runs when a piece has made its move, or has retreated or advanced, from a cell.
	Moved func(g *Game, u *army.Unit, from field.Cell)

	// MayCombine limits a melee by several units, of which u is the latest.
	MayCombine func(g *Game, u *army.Unit, with []*army.Unit) *core.Refusal
	// Attacked runs for each unit that declares fire or a melee.
	Attacked func(g *Game, u, target *army.Unit, melee bool)
	// Capture disposes of unlimbered guns that have lost a melee, in place of the system.
	Capture func(g *Game, guns *army.Unit)
}

// Replaced reports whether an option sets one of the system's rules aside.
func (h House) Replaced(rule string) bool {
	return slices.ContainsFunc(h, func(o *Option) bool { return slices.Contains(o.Replaces, rule) })
}

// Manoeuvre returns what carries out an option's verb of movement, or nil if the verb is none.
func (h House) Manoeuvre(verb string) func(*Game, *Move, order.Step) *core.Refusal {
	for _, o := range h {
		if do := o.Manoeuvres[verb]; do != nil {
			return do
		}
	}
	return nil
}

// TurnStart runs the hooks of that name.
func (h House) TurnStart(g *Game, s core.Side) {
	h.each(g, s, func(o *Option) func(*Game, core.Side) { return o.TurnStart })
}

// BeforeMove runs the hooks of that name.
func (h House) BeforeMove(g *Game, s core.Side) {
	h.each(g, s, func(o *Option) func(*Game, core.Side) { return o.BeforeMove })
}

// FireEnd runs the hooks of that name.
func (h House) FireEnd(g *Game, s core.Side) {
	h.each(g, s, func(o *Option) func(*Game, core.Side) { return o.FireEnd })
}

// Skirmisher reports whether the system or an option has a unit in open order.
func (h House) Skirmisher(g *Game, u *army.Unit) bool {
	return slices.ContainsFunc(h, func(o *Option) bool { return o.Skirmisher != nil && o.Skirmisher(g, u) })
}

// MayStand returns an option's refusal, or nil.
func (h House) MayStand(g *Game, u *army.Unit, c field.Cell) *core.Refusal {
	return veto(h, g, u, c, func(o *Option) func(*Game, *army.Unit, field.Cell) *core.Refusal { return o.MayStand })
}

// MayCombine returns an option's refusal, or nil.
func (h House) MayCombine(g *Game, u *army.Unit, with []*army.Unit) *core.Refusal {
	return veto(h, g, u, with, func(o *Option) func(*Game, *army.Unit, []*army.Unit) *core.Refusal { return o.MayCombine })
}

// ChangeCost sums the hooks of that name.
func (h House) ChangeCost(g *Game, u *army.Unit) int {
	cost := 0
	for _, o := range h {
		if o.ChangeCost != nil {
			cost += o.ChangeCost(g, u)
		}
	}
	return cost
}

// Changed runs the hooks of that name.
func (h House) Changed(g *Game, u *army.Unit) {
	for _, o := range h {
		if o.Changed != nil {
			o.Changed(g, u)
		}
	}
}

func (h House) Marched(g *Game, u *army.Unit, from field.Cell, path []field.Cell) {
	for _, o := range h {
		if o.Marched != nil {
			o.Marched(g, u, from, path)
		}
	}
}

// Moved runs the hooks of that name.
func (h House) Moved(g *Game, u *army.Unit, from field.Cell) {
	for _, o := range h {
		if o.Moved != nil {
			o.Moved(g, u, from)
		}
	}
}

// Attacked runs the hooks of that name.
func (h House) Attacked(g *Game, u, target *army.Unit, melee bool) {
	for _, o := range h {
		if o.Attacked != nil {
			o.Attacked(g, u, target, melee)
		}
	}
}

// Capture hands beaten guns to an option, and reports whether one took them.
func (h House) Capture(g *Game, guns *army.Unit) bool {
	i := slices.IndexFunc(h, func(o *Option) bool { return o.Capture != nil })
	if i >= 0 {
		h[i].Capture(g, guns)
	}
	return i >= 0
}

// Move is one piece's whole move, worked out on a copy of it.
type Move struct {
	army.Unit
	From  field.Cell
	Path  []field.Cell  // the cells entered
	Words []string      // what it does, each a phrase to follow its name
	Ended *core.Refusal // why it can do no more, once a step has ended its move

	Leg     army.Unit // the copy as its latest "move" began
	Last    bool      // no later step is a "move"
	Blocked bool      // it has met what its owner could not see
}
