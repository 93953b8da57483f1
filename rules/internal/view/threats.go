package view

import (
	"slices"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/turn"
)

// addThreats names, for a side that owes a turn, the enemy units in its sight that threaten each of its units and objectives.
func addThreats(g *turn.Game, s *staff.Staff, v *core.View) {
	if len(v.Prompts) == 0 || v.Prompts[0].Kind != core.PromptTurn || v.Viewer != core.Viewer(v.Prompts[0].Side) {
		return
	}
	side, by := v.Prompts[0].Side, map[string][]string{}
	for enemy := range g.Active(side.Enemy()) {
		targets, cells := s.Threat(g, enemy)
		for _, target := range targets {
			by[target.Name] = append(by[target.Name], enemy.Name)
		}
		names := g.Field.Names(cells)
		for i, o := range v.Objectives {
			if o.Holder == side && slices.ContainsFunc(o.Cells, func(cell string) bool { return slices.Contains(names, cell) }) {
				v.Objectives[i].Threats = append(v.Objectives[i].Threats, enemy.Name)
			}
		}
	}
	for i, c := range v.Counters {
		v.Counters[i].Threats = by[c.Name]
	}
}
