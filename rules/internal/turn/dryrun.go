package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// dryRun is the dry run of a sheet. It is the real steps, run on what the
// side knows, with no dice: so a check and the play that follows it cannot
// disagree about a rule. A step that would roll tells the odds instead.
type dryRun struct {
	side     core.Side
	adviser  Adviser
	advice   []order.Order         // the staff's orders; the first is on line -1
	refusals map[int]*core.Refusal // by line
	courses  []Course
	preview  bool // its events are wanted
	done     bool
}

// InDryRun reports whether this is a dry run, in which no die may be rolled.
func (g *Game) InDryRun() bool { return g.dryRun != nil }

// EventsDiscarded reports whether this is a dry run whose events nobody will read. Tell
// drops them, and a step that would only tell the odds need not work them out.
func (g *Game) EventsDiscarded() bool { return g.dryRun != nil && !g.dryRun.preview }

// DryRunSide returns the side whose sheet a dry run is of.
func (g *Game) DryRunSide() core.Side { return g.dryRun.side }

func (r *dryRun) over() bool { return r != nil && r.done }

// refuse keeps the first refusal of each line. Line 0 is of an earlier sheet.
func (r *dryRun) refuse(line int, why *core.Refusal) {
	if line != 0 && r.refusals[line] == nil {
		r.refusals[line] = why
	}
}

// advise notes an order of the staff's, and returns its steps ready to be checked.
func (r *dryRun) advise(o order.Order) []order.Step {
	o.Staff = true
	r.advice = append(r.advice, o)
	for i := range o.Steps {
		o.Steps[i].Line = -len(r.advice)
	}
	return o.Steps
}

// runDry runs a side's sheet, which this game must already hold.
func (g *Game) runDry(side core.Side, adviser Adviser, preview bool) *dryRun {
	g.dryRun = &dryRun{side: side, adviser: adviser, preview: preview, refusals: map[int]*core.Refusal{}}
	for i := range g.Pending {
		g.Pending[i].Answered = true
	}
	g.events = nil
	g.run()
	return g.dryRun
}

// byPiece joins the orders of each piece into one, in the place of its first.
func byPiece(orders []order.Order) []order.Order {
	joined := make([]order.Order, 0, len(orders))
	for _, o := range orders {
		i := slices.IndexFunc(joined, func(first order.Order) bool { return first.Unit == o.Unit && first.Posted == o.Posted })
		if i >= 0 && o.Unit != army.Nobody {
			joined[i].Steps = slices.Concat(joined[i].Steps, o.Steps)
		} else {
			joined = append(joined, o)
		}
	}
	return joined
}

func (g *Game) format(orders []order.Order) []string {
	var lines []string
	for _, o := range byPiece(orders) {
		lines = append(lines, g.Grammar.Format(o))
	}
	return lines
}

// Suggest returns the orders that an adviser would give for a side's turn, one to a piece.
// Those that fail the check are among them, so that a caller can count them.
func (g *Game) Suggest(side core.Side, adviser Adviser) []order.Order {
	known := g.Known(core.Viewer(side))
	known.accept(&parsedSheet{side: side, auto: true, answers: true})
	return byPiece(known.runDry(side, adviser, false).advice)
}

// Course is the path that the dry run found for one "move". Play keeps to it if
// it can, so a piece goes the way that its check showed, and a path is never
// chosen with knowledge that the player lacked.
type Course struct {
	Unit   army.ID      `json:"unit"`
	From   field.Cell   `json:"from"`
	Path   []field.Cell `json:"path"`
	Halted bool         `json:"halted,omitempty"` // it was to end in an enemy zone
}

// KeepCourse notes the path that a dry run has found, so that play can follow it.
func (g *Game) KeepCourse(c Course) { g.dryRun.courses = append(g.dryRun.courses, c) }
