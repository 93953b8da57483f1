package turn

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/core"
)

// Step is a small piece of a turn: a struct that encoding/json can store, and
// that is never changed once pushed. A step pushes other steps; it never calls
// one that may ask. It must expect the referee to have moved or removed any
// piece since it was pushed.
//
// A step that asks (Ask, AskOrders) and is told to wait returns at once. It
// stays on the stack and runs again from the top when the answers are in, or
// when an edit has changed the position. So it must not roll, tell or push
// before it asks.
type Step interface {
	Run(g *Game)
}

// Phase is the shape of a step that needs to know only whose turn it is.
type Phase struct {
	Side core.Side `json:"side"`
}

// Push schedules steps to run next, in the order given.
func (g *Game) Push(steps ...Step) {
	g.acts++
	for _, s := range slices.Backward(steps) {
		g.Stack = append(g.Stack, s)
	}
}

// Play runs the game until it needs a player or is over, and returns what happened.
func (g *Game) Play(d core.Dice) []core.Event {
	g.dice = d
	for g.run(); g.letStaffPlay(); {
		g.run()
	}
	events := g.events
	if g.dice, g.events = nil, nil; len(events) == 0 {
		return nil
	}
	return events
}

func (g *Game) run() {
	for g.Outcome == nil && len(g.Stack) > 0 && !g.Waits() && !g.dryRun.over() {
		last := len(g.Stack) - 1
		step := g.Stack[last]
		g.Stack, g.acts = g.Stack[:last], 0
		step.Run(g)
		if !g.Waits() {
			g.Pending, g.Given = nil, nil
			continue
		}
		if g.acts > 0 {
			panic(fmt.Sprintf("step %T acted before it asked", step))
		}
		g.Stack = append(g.Stack, step)
	}
}

// Roll rolls one die.
func (g *Game) Roll(sides int) int {
	g.acts++
	return g.dice.Roll(sides)
}

// End ends the game.
func (g *Game) End(o core.Outcome) {
	g.Outcome, g.Stack, g.Pending, g.Given = &o, nil, nil, nil
	g.Emit(core.Event{Kind: core.EventEnd, Side: o.Winner, Rule: g.Cite.Victory, Text: o.Text})
}
