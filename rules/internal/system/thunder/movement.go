package thunder

import (
	"adjutant/rules/internal/turn"
)

// movement moves a side's pieces one at a time (C-16.1).
type movement phase

func (m movement) Run(g *turn.Game) {
	g.House.MoveStart(g, m.Side)
	for u, steps := range g.Orders(m.Side, turn.Moving, turn.Verbs("move", "hold")) {
		for _, c := range g.Move(u, steps, g.Walk) {
			g.Claim(u, c)
		}
	}
	g.BringOn(m.Side)
}
