package states

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// Sight answers a player's question about a line of sight, which here matters only to guns (S-41).
func (*system) Sight(g *turn.Game, _ *army.Unit, from, to field.Cell) turn.Sight {
	b := battleOf(g)
	at := b.obstacle(from, to)
	if at == field.Nowhere {
		return turn.Sight{Rule: "S-41"}
	}
	what := "higher than both ends"
	if !b.isOpen(at) {
		what = fmt.Sprint(g.Field.At(at).Cover)
	}
	return turn.Sight{Rule: "S-41", Blocked: true, Why: "the line is blocked by area " + g.Field.Name(at) + ", which is " + what}
}
