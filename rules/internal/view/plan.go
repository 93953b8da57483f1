package view

import (
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/plan"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/turn"
)

// Plan makes the plan of a checked sheet. The two games are the side's copies, before the sheet and after its dry run.
func Plan(before, after *turn.Game, s *staff.Staff, side core.Side, verdict core.Verdict, piece string) core.Plan {
	p := plan.Make(position(before, side), position(after, side), s, side, verdict, piece)
	p.Arrows = append([]core.Arrow{}, arrows(before, verdict.Preview)...)
	return p
}

func position(g *turn.Game, side core.Side) plan.Position {
	v := core.View{Viewer: core.Viewer(side), Counters: counters(g)}
	g.House.Describe(g, &v)
	return plan.Position{Game: g, Counters: v.Counters}
}
