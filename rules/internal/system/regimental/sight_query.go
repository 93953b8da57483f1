package regimental

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// Sight answers a player's question about a line of sight.
func (s *system) Sight(g *turn.Game, u *army.Unit, from, to field.Cell) turn.Sight {
	if s.sees(g, from, to) {
		if u != nil {
			if friend := maskingFriend(g, u, from, to); friend != nil {
				return turn.Sight{Rule: "R-4.2", Why: "muskets cannot fire through " + friend.Name + " in " + g.Field.Name(friend.At)}
			}
		}
		return turn.Sight{Rule: "R-4.1"}
	}
	at := s.obstacle(from, to)
	if at == field.Nowhere {
		return turn.Sight{Rule: "R-4.3", Blocked: true, Why: "it is too far off in this light"}
	}
	what := "the ground"
	if cover := g.Field.At(at).Cover; cover == field.Woods || cover == field.Town {
		what = fmt.Sprint("the ", cover)
	}
	return turn.Sight{Rule: "R-4.1", Blocked: true, Why: "the line is blocked by " + what + " in " + g.Field.Name(at)}
}
