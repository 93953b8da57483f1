package house

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/turn"
)

// OpenOrder returns the variant open-order. All dismounted cavalry, and sharpshooters in line, are skirmishers (H-XII.A.2).
func OpenOrder(s Scale) *turn.Option {
	return &turn.Option{
		Name: "open-order", Rulebook: rulebook, Needs: []string{"skirmishers"},
		Help:      "Dismounted cavalry and sharpshooters in line are always skirmishers, without an order.",
		UnitHooks: turn.UnitHooks{Skirmisher: func(g *turn.Game, u *army.Unit) bool { return s.inOpenOrder(g, u, LightTroops(u)) }},
	}
}
