package brigade

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// Sight answers a player's question about a line of sight.
func (*system) Sight(g *turn.Game, u *army.Unit, from, to field.Cell) turn.Sight {
	switch block := battleOf(g).findObstruction(u, from, to); {
	case block.rule != "":
		return turn.Sight{Rule: block.rule, Blocked: true, Why: "the line is blocked by " + block.what + " in " + g.Field.Name(block.at)}
	case g.Field.Distance(from, to) <= 1:
		return turn.Sight{Rule: "B-8.0a"}
	case g.Now().Light() == "night":
		return turn.Sight{Rule: "B-16.0c", Why: "at night every range is 1"}
	case g.Now().Light() == "twilight":
		return turn.Sight{Rule: "B-16.0a", Why: "at twilight guns have a range of 1"}
	}
	return turn.Sight{Rule: "B-8.0b"}
}
