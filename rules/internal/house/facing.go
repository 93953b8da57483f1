package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// Facing returns the option facing. All units in a stack face one way, and each pays cost to turn.
func Facing(cost int) *turn.Option {
	return &turn.Option{
		Name: "facing", Rulebook: rulebook,
		Help: "All units in a hex face one way: a newcomer turns with the stack, and one that turns in it takes the rest along.",
		MayEndMove: func(g *turn.Game, u *army.Unit, at field.Cell) *core.Refusal {
			turners, dir := mustTurn(g, u, at, g.Unit(u.ID).At == at)
			for _, v := range turners {
				if g.Mobility(v).Allowance-v.Spent < cost {
					return core.Refuse("H-I.E.1", "all in %s must face %s, and %s has no MP left to turn", g.Field.Name(at), tactics.CompassPoint(dir), v.Name)
				}
			}
			return nil
		},
		UnitHooks: turn.UnitHooks{
			Moved: func(g *turn.Game, u *army.Unit, from field.Cell) {
				turnStack(g, u, from == u.At && u.Began != field.Nowhere, cost)
			},
			MoveEnd: func(g *turn.Game, side core.Side) { // a rally or a set-up can leave a stack facing two ways
				for u := range g.CombatUnits(side) {
					if facingAsTop(g, u) != nil {
						turnStack(g, u, false, cost)
					}
				}
			},
			MayRemain: facingAsTop,
			MovesAfter: func(_ *turn.Game, o, other order.Order) bool {
				return turnsInPlace(o) && order.Says(other.Steps, "move") || turnsInPlace(other) && order.Says(o.Steps, "move")
			},
		},
	}
}

// facingAsTop refuses a unit that does not face as the top one of its stack does.
func facingAsTop(g *turn.Game, u *army.Unit) *core.Refusal {
	if turners, dir := mustTurn(g, u, u.At, false); turners != nil && u.Tier > facingMates(g, u, u.At)[0].Tier {
		return core.Refuse("H-I.E.1", "all in %s must face %s", g.Field.Name(u.At), tactics.CompassPoint(dir))
	}
	return nil
}

func facingMates(g *turn.Game, u *army.Unit, at field.Cell) []*army.Unit {
	return slices.DeleteFunc(g.Stackmates(u, at), facesFreely)
}

// turnsInPlace reports whether an order turns a unit without moving it.
func turnsInPlace(o order.Order) bool {
	return order.Says(o.Steps, "face") && !order.Says(o.Steps, "move")
}

// turnStack turns the units that mustTurn names, each at a cost.
func turnStack(g *turn.Game, u *army.Unit, stayed bool, cost int) {
	turners, dir := mustTurn(g, u, u.At, stayed)
	for _, v := range turners {
		v.Facing, v.Spent = dir, v.Spent+cost
		g.EmitOf(core.EventFormation, "H-I.E.1", v, v.Name+" turns with its stack to face "+tactics.CompassPoint(dir)+".")
	}
}

// facesFreely reports whether a piece need not face as its stack does (H-I.E.2).
func facesFreely(u *army.Unit) bool { return u.Kind > army.Artillery || u.Is(army.Routed) }

// mustTurn returns the units that must turn when u ends a move in a hex, and the direction. If u has just joined the stack,
// it turns to match. If it was already there, the others turn to match it.
func mustTurn(g *turn.Game, u *army.Unit, at field.Cell, stayed bool) ([]*army.Unit, uint8) {
	mates := facingMates(g, u, at)
	switch {
	case len(mates) == 0 || facesFreely(u):
		return nil, 0
	case stayed:
		return slices.DeleteFunc(mates, func(v *army.Unit) bool { return v.Facing == u.Facing }), u.Facing
	case mates[0].Facing != u.Facing:
		return []*army.Unit{u}, mates[0].Facing
	}
	return nil, 0
}
