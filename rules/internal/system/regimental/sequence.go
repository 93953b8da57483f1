package regimental

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// steps lists every step under the name by which it is stored.
func steps() map[string]turn.Step {
	return map[string]turn.Step{
		"half": half{}, "orders": orders{}, "scouting": scouting{}, "movement": movement{},
		"defensive-fire": defensiveFire{}, "offensive-fire": offensiveFire{}, "volley": volley{}, "morale": morale{}, "retreat": retreat{},
		"melees": melees{}, "handshake": handshake{}, "stand": stand{}, "fight": fight{}, "advance": advance{},
		"rally": rally{}, "half-end": halfEnd{}, "displace": tactics.Displace{},
	}
}

// Begin implements turn.System.
func (s *system) Begin(g *turn.Game) { g.Push(half{Side: g.First}) }

// half is one side's half of a game turn.
type half turn.Phase

func (h half) Run(g *turn.Game) {
	g.BeginTurn(h.Side)
	g.Push(orders(h))
}

// orders asks for the side's sheet, and schedules the phases that carry it out.
type orders turn.Phase

func (o orders) Run(g *turn.Game) {
	if g.House.TurnStart(g, o.Side); !g.AskOrders("Your orders", nil, o.Side) {
		return
	}
	shaken := slices.DeleteFunc(slices.Collect(g.CombatUnits(o.Side)), func(u *army.Unit) bool { return !u.Is(army.Disrupted | army.Routed) })
	g.Push(
		scouting(o),
		turn.Pause{Side: o.Side, After: "scouting", Kind: "moves"},
		movement(o),
		defensiveFire(o),
		turn.Pause{Side: o.Side, After: "movement", Kind: "targets"},
		offensiveFire(o),
		turn.Pause{Side: o.Side, After: "fire", Kind: "melees"},
		melees(o),
		turn.CloseSheet{Side: o.Side},
		rally{army.IDs(shaken)},
		halfEnd(o),
	)
	g.House.SheetStart(g, o.Side)
}

// scouting is the phase before movement. Only house options act in it.
type scouting turn.Phase

func (s scouting) Run(g *turn.Game) {
	g.House.BeforeMove(g, s.Side)
	g.Push(tactics.Displace{Side: s.Side.Enemy()})
}

// halfEnd hands over to the second player, advances the clock, or ends the game.
type halfEnd turn.Phase

func (h halfEnd) Run(g *turn.Game) {
	for u := range g.CombatUnits(h.Side) {
		u.Marks.Set(army.CutOff, tactics.Isolated(g, u))
	}
	tactics.EndTurn(g, h.Side, half{Side: h.Side.Enemy()})
}
