package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// dryRun is the state of a sheet's dry run. A dry run executes the real steps on what the side knows, so a check and
// the play that follows it cannot disagree about a rule. It rolls no dice: a step that would roll reports the odds.
type dryRun struct {
	side        core.Side
	adviser     Adviser
	staffOrders []order.Order         // these are numbered as lines -1, -2 and so on
	refusals    map[int]*core.Refusal // by line number
	paths       []PlannedPath
	preview     bool // somebody will read the events
	done        bool
	probe       Probe

	trial       bool     // it only tries out the first choice of each step, for a phase that must choose
	reversed    []string // the keys of the conditions that are supposed to come out the other way
	conditional []int    // the lines of which it has carried out a step that had a condition
}

// InDryRun reports whether this is a dry run, in which no die may be rolled.
func (g *Game) InDryRun() bool { return g.dryRun != nil }

// EventsDiscarded reports whether this is a dry run whose events nobody will read. Emit then
// drops them, so a step can skip working out odds that it would only report.
func (g *Game) EventsDiscarded() bool { return g.dryRun != nil && !g.dryRun.preview }

// DryRunSide returns the side whose sheet is being checked. It may be called only in a dry run.
func (g *Game) DryRunSide() core.Side { return g.dryRun.side }

func (r *dryRun) finished() bool { return r != nil && r.done }

// refuse records the first refusal of each line. A step with line 0 is left from an earlier sheet, and is not refused.
func (r *dryRun) refuse(line int, why *core.Refusal) {
	if line != 0 && r.refusals[line] == nil {
		r.refusals[line] = why
	}
	r.done = r.done || r.probe.StopFrom > 0 && line >= r.probe.StopFrom
}

// addStaffOrder records an order of the staff's, and returns its steps with their line number set.
func (r *dryRun) addStaffOrder(o order.Order) []order.Step {
	o.Staff = true
	r.staffOrders = append(r.staffOrders, o)
	for i := range o.Steps {
		o.Steps[i].Line = -len(r.staffOrders)
	}
	return o.Steps
}

// runDry makes the dry run of a side's sheet, which g must already hold. The adviser may be nil.
func runDry(g *Game, side core.Side, adviser Adviser, preview bool) *dryRun {
	return (&dryRun{side: side, adviser: adviser, preview: preview}).run(g)
}

func (r *dryRun) run(g *Game) *dryRun {
	g.dryRun, r.refusals = r, map[int]*core.Refusal{}
	for i := range g.Pending {
		g.Pending[i].Answered = true
	}
	g.events = nil
	runSteps(g)
	return g.dryRun
}

// byPiece merges all the orders for a piece into the first of them.
func byPiece(orders []order.Order) []order.Order {
	joined := make([]order.Order, 0, len(orders))
	for _, o := range orders {
		i := 0
		for i < len(joined) && (joined[i].Unit != o.Unit || joined[i].Posted != o.Posted) { // IndexFunc would copy each order
			i++
		}
		if i < len(joined) && o.Unit != army.Nobody {
			joined[i].Steps = slices.Concat(joined[i].Steps, o.Steps)
		} else {
			joined = append(joined, o)
		}
	}
	return joined
}

func formatOrders(g *Game, orders []order.Order) []string {
	var lines []string
	for _, o := range byPiece(orders) {
		lines = append(lines, g.Grammar.Format(o))
	}
	return lines
}

// Suggest returns the orders that an adviser would give for a side's turn, one for each
// piece. Those that fail the check are included, so that a caller can count them.
func (g *Game) Suggest(side core.Side, adviser Adviser) []order.Order {
	known := g.Known(core.Viewer(side))
	accept(known, &parsedSheet{side: side, auto: true, answers: true})
	return byPiece(runDry(known, side, adviser, false).staffOrders)
}

// PlannedPath is the path that the dry run found for one "move" step. Play follows it if it can, so a piece
// goes the way that its check showed, and no path is chosen with knowledge that the player lacked.
type PlannedPath struct {
	Unit   army.ID      `json:"unit"`
	From   field.Cell   `json:"from"`
	Path   []field.Cell `json:"path"`
	Halted bool         `json:"halted,omitempty"` // the path ends in an enemy zone of control
}

// KeepPath notes the path that a dry run has found, so that play can follow it.
func (g *Game) KeepPath(c PlannedPath) { g.dryRun.paths = append(g.dryRun.paths, c) }
