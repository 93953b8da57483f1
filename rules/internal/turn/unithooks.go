package turn

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// UnitHooks is the part of an Option that governs how single pieces stand, move and fight. What the
// comment on Option says of hooks holds here too. The piece that a hook is given may be the copy on which
// a move is being worked out (see Move). In that case g.Unit(u.ID) is the piece as it was before the move.
type UnitHooks struct {
	// Replaces lists the ids of the system's own rules that the option sets aside. The system
	// tests them with House.Replaced.
	Replaces []string
	// Marks are the marks that only this option sets. They are cleared if the referee switches it off.
	Marks army.Marks
	// LeadersLast makes leaders move after the combat units, wherever their lines stand in a sheet.
	LeadersLast bool
	// Manoeuvres holds, by verb, a function for each of the option's Verbs that is a step of a move. The function
	// changes m, and adds a phrase to the event's text; or it returns a refusal, which cancels the piece's whole move.
	Manoeuvres map[string]func(g *Game, m *Move, s order.Step) *core.Refusal

	// TurnStart sets marks before a side is asked for its sheet. It may run more than once in a turn.
	TurnStart func(g *Game, s core.Side)
	// BeforeMove lets the option run a phase of its own before movement.
	BeforeMove func(g *Game, s core.Side)
	// FireEnd runs when a side has declared the fire of a phase.
	FireEnd func(g *Game, s core.Side)

	// Skirmisher reports whether a unit is in open order.
	Skirmisher func(g *Game, u *army.Unit) bool
	// MayStand limits stacking. Unlike MayEndMove, it applies however the piece comes to the cell.
	MayStand func(g *Game, u *army.Unit, c field.Cell) *core.Refusal
	// AdjustMobility changes how a piece moves, usually by calling m.Add. It must not make any step cheaper.
	AdjustMobility func(g *Game, u *army.Unit, m *Mobility)
	// ChangeCost returns what the option adds to the cost of a change of formation.
	ChangeCost func(g *Game, u *army.Unit) int
	// FormationChanged runs on a move's copy after it has changed formation, and Marched after it has gone along a path.
	FormationChanged func(g *Game, u *army.Unit)
	Marched          func(g *Game, u *army.Unit, from field.Cell, path []field.Cell)
	// Moved runs on the real piece after it has moved, retreated or advanced from a cell.
	Moved func(g *Game, u *army.Unit, from field.Cell)

	// MayCombine says whether u may join the units that already make a melee together.
	MayCombine func(g *Game, u *army.Unit, with []*army.Unit) *core.Refusal
	// Attacked runs for each unit that declares fire or a melee.
	Attacked func(g *Game, u, target *army.Unit, melee bool)
	// Capture deals with unlimbered guns that have lost a melee, in place of the system's own rule.
	Capture func(g *Game, guns *army.Unit)
}
