package turn

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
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

// Push schedules steps to run next, in the order given.
func (g *Game) Push(steps ...Step) {
	g.acts++
	for _, s := range slices.Backward(steps) {
		g.Stack = append(g.Stack, s)
	}
}

// play runs the game until it needs a player or is over, and returns what happened.
func (g *Game) play(d core.Dice) []core.Event {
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
	for g.Outcome == nil && len(g.Stack) > 0 && !g.Waits() && !g.rehearsal.over() {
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

// Tell records an event.
func (g *Game) Tell(e core.Event) {
	if g.acts++; g.Unheard() {
		return
	}
	if e.Turn = g.Turn; len(g.events) == cap(g.events) {
		g.events = slices.Grow(g.events, max(16, len(g.events))) // events are large, and copied by each growth
	}
	g.events = g.House.censor(g, append(g.events, e), len(g.events))
}

// Confide records an event that is a secret of the side that acts in it.
func (g *Game) Confide(e core.Event) {
	e.Hidden = core.AllBut(e.Side)
	g.Tell(e)
}

// End ends the game.
func (g *Game) End(o core.Outcome) {
	g.Outcome, g.Stack, g.Pending, g.Given = &o, nil, nil, nil
	g.Tell(core.Event{Kind: core.EventEnd, Side: o.Winner, Rule: g.Cite.Victory, Text: o.Text})
}

// EventOf makes an event of one piece, where it stands.
func (g *Game) EventOf(kind core.EventKind, rule string, u *army.Unit, text string) core.Event {
	return core.Event{Kind: kind, Rule: rule, Side: u.Side, Units: []string{u.Name}, To: g.Field.Name(u.At), Text: text}
}

// TellOf records such an event.
func (g *Game) TellOf(kind core.EventKind, rule string, u *army.Unit, text string) {
	g.Tell(g.EventOf(kind, rule, u, text))
}
