package rules

import (
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/prose"
	"adjutant/rules/internal/turn"
	"adjutant/rules/internal/view"
)

// What a page works from while a sheet is being made.
type (
	// Plan is what a sheet will do, and what may be tapped next.
	Plan = core.Plan
	// Planned is a piece as a sheet will leave it.
	Planned = core.Planned
	// Choice is one way of changing a sheet.
	Choice = core.Choice
)

// Plan checks a side's sheet as Check does, and adds where it leaves the pieces and the next steps of the named piece, if any.
// It changes nothing, and uses only what that side knows.
func (g *Game) Plan(s Side, lines []string, piece string) Plan {
	sheet := prose.Read(g.state, g.scenario.names, s, lines)
	verdict, after := turn.Preview(g.state, s, sheet.Strict())
	return view.Plan(g.state.Known(Viewer(s)), after, g.scenario.staff, s, sheet.Verdict(verdict), piece)
}
