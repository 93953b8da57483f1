package turn

import (
	"maps"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// Tried is the result of a quick dry run.
type Tried struct {
	Game     *Game                 // as the run left it
	Refusals map[int]*core.Refusal // by the Line of the refused step
	Paths    []PlannedPath
}

// Watcher is shown each "move" step of a dry run, before the piece goes anywhere. It must change nothing.
type Watcher func(g *Game, m *Move, s order.Step)

// Probe says what more is wanted of a quick dry run. Its zero value asks for nothing.
type Probe struct {
	Watch Watcher
	// StopFrom, if positive, ends the run once a step with this Line or a higher one is refused.
	StopFrom int
}

// Try makes a quick dry run of a turn's orders, with no events. The staff takes part only where a side acts one part at
// a time, since its moves then come between the player's. The game must hold only what the side knows, and is not changed.
func Try(known *Game, side core.Side, orders []order.Order, probe Probe) Tried {
	g, p := known.Clone(), &parsedSheet{side: side, answers: true, orders: make([]order.Order, 0, len(orders))}
	reader := sheetReader{g, g.PendingFor(side), p, &facts{game: g, side: side, copy: g}}
	unread := map[int]*core.Refusal{}
	for _, o := range orders {
		if why := reader.add(o); why != nil {
			unread[o.Steps[0].Line] = why
		}
	}
	accept(g, p)
	r := &dryRun{side: side, probe: probe}
	if g.Acts != nil && needsStaff(g, side) {
		r.adviser = g.NewStaff(side)
	}
	r.run(g)
	maps.Copy(r.refusals, unread)
	return Tried{g, r.refusals, r.paths}
}

// ShowMove shows a "move" step to the watcher of a dry run, if there is one.
func ShowMove(g *Game, m *Move, s order.Step) {
	if g.dryRun != nil && g.dryRun.probe.Watch != nil {
		g.dryRun.probe.Watch(g, m, s)
	}
}

// WithKept returns all that a piece would do under a line, which may have no steps: that line, and
// what it leaves in force of the player's orders from before a pause.
func WithKept(g *Game, side core.Side, line order.Order) (steps []order.Step) {
	var sent []order.Order
	if line.Steps != nil {
		sent = append(sent, line)
	}
	if prompt := g.PendingFor(side); prompt == nil || prompt.Undo != nil { // a sealed sheet is replaced whole
		return line.Steps
	}
	for _, o := range joinSheets(g, g.Sheet(side).Orders, sent) {
		if o.Unit == line.Unit {
			steps = append(steps, o.Steps...)
		}
	}
	return steps
}
