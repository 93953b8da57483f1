package view

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// examplePieces is how many pieces the staff tries to move, to find examples.
const examplePieces = 10

// examples returns a few lines that together are a valid answer to a prompt.
func examples(g *turn.Game, s *staff.Staff, p core.Prompt) []string {
	if p.Kind == core.PromptQuestion {
		return g.Answers(p.Side, func(_ []string, best int) int { return best })
	}
	suggested := g.Suggest(p.Side, s.Sampler(p.Side, examplePieces))
	if len(suggested) == 0 {
		suggested = []order.Order{{Steps: []order.Step{{Verb: "pass"}}}}
	}
	attacks := slices.DeleteFunc(slices.Clone(suggested), func(o order.Order) bool { return !order.Says(o.Steps, "fire") })
	var lines []string
	for _, o := range slices.Concat(attacks[:min(len(attacks), 1)], suggested[:min(len(suggested), 4)]) {
		if line := g.Grammar.Format(o); len(lines) < 2 && !slices.Contains(lines, line) && g.Check(p.Side, append(slices.Clone(lines), line)).Err() == nil {
			lines = append(lines, line)
		}
	}
	if line := formationExample(g, p.Side); line != "" && g.Check(p.Side, append(slices.Clone(lines), line)).Err() == nil {
		lines = append(slices.DeleteFunc(lines, func(l string) bool { return l == "pass" }), line)
	}
	return lines
}

// formationExample returns an order that sends a leader to the nearest objective, or "". It picks the first
// leader who has no formation order, and who leads a brigade or a division or has troops directly under him.
func formationExample(g *turn.Game, side core.Side) string {
	for leader := range g.Active(side) {
		leads := slices.ContainsFunc(g.Units[1:], func(u army.Unit) bool { return u.Under == leader.ID && u.IsTroops() && u.Orderable() })
		if m, _ := g.MissionOf(leader); m != nil || leader.Kind != army.Leader || leader.Rank > army.Division && !leads {
			continue
		}
		line, least := "", 0
		for _, o := range g.Objectives {
			verb, d := turn.Attack, g.Field.Nearest(leader.At, o.Cells)
			if tactics.HolderOf(g, o) == side {
				verb = turn.Defend
			}
			if g.Field.Place(o.Name) != nil && (line == "" || d < least) {
				line, least = leader.Name+" "+verb+" "+o.Name, d
			}
		}
		return line
	}
	return ""
}
