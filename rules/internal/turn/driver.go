package turn

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/core"
)

// Step is a small part of a turn. It is a struct that encoding/json can store, is listed in some Option's
// Steps, and is never changed once pushed. A step that needs another one that may ask must push it, and
// never call it. A step must expect that the referee has moved or removed any piece since it was pushed.
//
// If Ask or AskOrders returns false, the step must return at once. It stays on the stack,
// and runs again from its start when the answers are in, or when an edit has changed the
// position. So it must not roll, emit or push before it asks; the driver panics if it does.
type Step interface {
	Run(g *Game)
}

// Phase is the underlying type for steps that need to know only whose turn it is.
type Phase struct {
	Side core.Side `json:"side"`
}

// Push schedules steps to run next, in the order given.
func (g *Game) Push(steps ...Step) {
	g.effects++
	for _, s := range slices.Backward(steps) {
		g.Stack = append(g.Stack, s)
	}
}

// replayDice are dice with which a stored entry is played again, to see a position within it.
type replayDice interface {
	// LastTurn is the last turn in which the staff answers for a side under "auto until".
	LastTurn() int
}

// Play runs the game until it needs a player or is over, and returns what happened.
func (g *Game) Play(d core.Dice) []core.Event {
	g.dice = d
	replay, partly := d.(replayDice)
	for runSteps(g); (!partly || g.Turn <= replay.LastTurn()) && letStaffPlay(g); {
		runSteps(g)
	}
	events := g.events
	if g.dice, g.events = nil, nil; len(events) == 0 {
		return nil
	}
	return events
}

// runSteps runs steps from the stack until one waits for a player, or the game or the dry run ends.
func runSteps(g *Game) {
	for g.Outcome == nil && len(g.Stack) > 0 && !g.Waits() && !g.dryRun.finished() {
		last := len(g.Stack) - 1
		step := g.Stack[last]
		g.Stack, g.effects, g.running = g.Stack[:last], 0, step
		step.Run(g)
		if !g.Waits() {
			g.Pending, g.Given = nil, nil
			continue
		}
		if g.effects > 0 {
			panic(fmt.Sprintf("step %T acted before it asked", step))
		}
		g.Stack = append(g.Stack, step)
	}
}

// Roll rolls one die.
func (g *Game) Roll(sides int) int {
	g.effects++
	return g.dice.Roll(sides)
}

// End ends the game.
func (g *Game) End(o core.Outcome) {
	g.Outcome, g.Stack, g.Pending, g.Given = &o, nil, nil, nil
	g.Emit(core.Event{Kind: core.EventEnd, Side: o.Winner, Rule: g.Cite.Victory, Text: o.Text})
}
