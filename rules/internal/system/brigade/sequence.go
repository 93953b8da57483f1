package brigade

import (
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// steps lists every step under the name by which it is stored.
func steps() map[string]turn.Step {
	return map[string]turn.Step{
		"half": half{}, "command": command{}, "organization": organization{}, "artillery": artillery{},
		"movement": movement{}, "defensive-fire": defensiveFire{}, "offensive-fire": offensiveFire{},
		"volley": volley{}, "morale": morale{}, "retreat": retreat{}, "melees": melees{}, "handshake": handshake{},
		"give-ground": retreatBeforeMelee{}, "take-ground": followRetreat{}, "pursuit": pursuit{}, "fight": fight{},
		"strike": attackerFire{}, "advance": advance{}, "leader-check": leaderCheck{}, "shot-over": shotOver{},
		"cornered": cornered{}, "rally": rally{}, "half-end": halfEnd{}, "displace": tactics.Displace{},
	}
}

// Begin implements turn.System (B-3.0).
func (s *system) Begin(g *turn.Game) { g.Push(half{Side: g.First}) }

// half is one side's half of a game turn. It schedules that side's phases (B-4.2a).
type half turn.Phase

func (h half) Run(g *turn.Game) {
	g.BeginTurn(h.Side)
	g.Push(
		command(h),
		organization(h),
		artillery(h),
		turn.Pause{Side: h.Side, After: "artillery", Kind: "moves"},
		movement(h),
		defensiveFire(h),
		turn.Pause{Side: h.Side, After: "movement", Kind: "targets"},
		offensiveFire(h),
		turn.Pause{Side: h.Side, After: "fire", Kind: "melees"},
		melees(h),
		turn.CloseSheet{Side: h.Side},
		rally(h),
		halfEnd(h),
	)
}

// halfEnd hands over to the second player, advances the clock, or ends the game (B-4.1, B-4.2b).
type halfEnd turn.Phase

func (h halfEnd) Run(g *turn.Game) { tactics.EndTurn(g, h.Side, half{Side: h.Side.Enemy()}) }
