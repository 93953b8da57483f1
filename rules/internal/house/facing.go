package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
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
		UnitHooks: turn.UnitHooks{Moved: func(g *turn.Game, u *army.Unit, from field.Cell) {
			turners, dir := mustTurn(g, u, u.At, from == u.At && u.Began != field.Nowhere)
			for _, v := range turners {
				v.Facing, v.Spent = dir, v.Spent+cost
				g.EmitOf(core.EventFormation, "H-I.E.1", v, v.Name+" turns with its stack to face "+tactics.CompassPoint(dir)+".")
			}
		}},
	}
}

// mustTurn returns the units that must turn when u ends a move in a hex, and the direction. If u has just joined the stack,
// it turns to match. If it was already there, the others turn to match it.
func mustTurn(g *turn.Game, u *army.Unit, at field.Cell, stayed bool) ([]*army.Unit, uint8) {
	exempt := func(v *army.Unit) bool { return v.Kind > army.Artillery || v.Is(army.Routed) } // H-I.E.2
	mates := slices.DeleteFunc(g.Stackmates(u, at), exempt)
	switch {
	case len(mates) == 0 || exempt(u):
		return nil, 0
	case stayed:
		return slices.DeleteFunc(mates, func(v *army.Unit) bool { return v.Facing == u.Facing }), u.Facing
	case mates[0].Facing != u.Facing:
		return []*army.Unit{u}, mates[0].Facing
	}
	return nil, 0
}
