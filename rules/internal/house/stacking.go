package house

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// Stacking returns the option stacking, under which the terrain limits the men in a hex.
func Stacking(s Scale, c *Charts) *turn.Option {
	mayStand := func(g *turn.Game, u *army.Unit, at field.Cell) *core.Refusal {
		mates := g.Stackmates(u, at)
		if mates == nil || !u.IsCombatUnit() { // H-I.A.3
			return nil
		}
		inReserve, men := u.Is(army.Reserve), s.Men(g, u)
		for _, mate := range mates {
			men += s.Men(g, mate)
			if inReserve = inReserve && mate.Is(army.Reserve); mate.Is(army.Routed) != u.Is(army.Routed) {
				return core.Refuse("H-I.A.2", "%s cannot stack with %s, since only one of them is routed", u.Name, mate.Name)
			}
		}
		if most := c.limitsAt(g, at).stack; men > most && !inReserve {
			return core.Refuse("H-I.A.1", "%s would make %d men in %s, and %s holds %d", u.Name, men, g.Field.Name(at), g.Field.At(at).Cover, most)
		}
		return nil
	}
	return &turn.Option{
		Name: "stacking", Rulebook: rulebook,
		Help: `The ground limits the men in a stack ("help limits"), and routed units stack only with each other.`,
		UnitHooks: turn.UnitHooks{
			MayStand: mayStand,
			MovesAfter: func(g *turn.Game, o, other order.Order) bool { // those who are there may make room, by leaving or going into reserve
				return !g.System.Fits(g, g.Unit(o.Unit), g.Unit(other.Unit).At)
			},
		},
	}
}
