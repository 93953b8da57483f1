package thunder

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// Sight answers a player's question about a line of sight.
func (*system) Sight(g *turn.Game, u *army.Unit, from, to field.Cell) turn.Sight {
	sight := on(g).sight
	if limit := sight.visibility(); g.Field.Distance(from, to) > limit {
		return turn.Sight{Rule: "C-19.4", Blocked: true, Why: fmt.Sprint("visibility is ", limit)}
	}
	block := sight.blocked(u, from, to)
	if block.rule == "" {
		return turn.Sight{Rule: "C-19.1"}
	}
	what := "the ground"
	switch cover := g.Field.At(block.at).Cover; {
	case u != nil && sight.blocked(nil, from, to) != block:
		what = "troops"
	case cover == field.Woods || cover == field.Orchard || cover == field.Town:
		what = fmt.Sprint("the ", cover)
	}
	return turn.Sight{Rule: block.rule, Blocked: true, Why: "the line is blocked by " + what + " at " + g.Field.Name(block.at)}
}
