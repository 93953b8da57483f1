package rules

import (
	"cmp"
	"math/rand/v2"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/edit"
	"adjutant/rules/internal/prose"
	"adjutant/rules/internal/turn"
	"adjutant/rules/internal/view"
)

// Game is a game in progress, or one that is over.
type Game struct {
	scenario *Scenario
	state    *turn.Game
}

// Waiting returns the prompts that have yet to be answered. It is empty once
// the game is over, and may hold one for each side.
func (g *Game) Waiting() []Prompt { return g.state.Waiting() }

// Outcome returns how the game ended, or nil while it goes on.
func (g *Game) Outcome() *Outcome { return g.state.Outcome }

// Delegated reports whether a side has left its turns to the staff with "auto until", and has yet to get them back.
// This must be kept secret from the enemy.
func (g *Game) Delegated(s Side) bool { return g.state.Delegation(s) != "" }

// Check reads a side's sheet, as people write one, and makes a dry run of it. It rolls no dice, changes
// nothing, and uses only what that side knows. The Readings of a sound verdict are the same sheet in the strict form.
func (g *Game) Check(s Side, lines []string) Verdict {
	return g.check(s, prose.Read(g.state, g.scenario.names, s, lines))
}

func (g *Game) check(s Side, sheet prose.Sheet) Verdict {
	return sheet.Verdict(g.state.Check(s, sheet.Strict()))
}

// Apply carries out a side's sheet and plays on to the next prompt. If the
// sheet fails its check, nothing changes and no die is rolled.
func (g *Game) Apply(s Side, lines []string, d Dice) ([]Event, error) {
	sheet := prose.Read(g.state, g.scenario.names, s, lines)
	if !sheet.Sure() {
		return nil, g.check(s, sheet).Err()
	}
	events, err := g.change(func(next *turn.Game) ([]Event, error) { return next.Apply(s, sheet.Strict(), d) })
	if err != nil { // the error should give the lines and their numbers as they were written
		return nil, cmp.Or(g.check(s, sheet).Err(), err)
	}
	return events, nil
}

// Edit carries out one of the referee's changes: set, remove, restore, vp, option or end. A change to the position
// withdraws the open prompts and asks them again. If that leaves nothing to ask, the game plays on, and so needs dice.
func (g *Game) Edit(line string, d Dice) ([]Event, error) {
	return g.change(func(next *turn.Game) ([]Event, error) { return edit.Apply(next, line, d) })
}

// change works on a copy, so that neither an error nor a panic leaves half a change behind.
func (g *Game) change(do func(*turn.Game) ([]Event, error)) ([]Event, error) {
	next := g.state.Clone()
	events, err := do(next)
	if err == nil {
		g.state = next
	}
	return events, err
}

// Suggest returns the lines with which a policy would answer a side's prompt, or nil if there is no prompt. The policy
// "idle" passes, and leaves questions to the staff. "random" makes random legal choices from the seed. Any other name
// means the staff.
func (g *Game) Suggest(s Side, policy string, seed uint64) []string {
	pending := g.state.PendingFor(s)
	if pending == nil || pending.Answered {
		return nil
	}
	rng := rand.New(rand.NewPCG(seed, uint64(pending.ID)))
	switch {
	case pending.Kind == core.PromptQuestion && policy == "random":
		return g.state.Answers(s, func(answers []string, _ int) int { return rng.IntN(len(answers)) })
	case pending.Kind == core.PromptQuestion:
		return g.state.Answers(s, func(_ []string, best int) int { return best })
	case policy == "idle":
		return []string{"pass"}
	case policy == "random":
		return g.state.WholeTurn(g.state.Suggest(s, g.scenario.staff.Random(s, rng)))
	case g.state.Own.Posted: // "auto" lets the staff plan again after the dice have changed its formation orders
		return []string{"auto"}
	}
	return g.state.WholeTurn(g.state.Suggest(s, g.scenario.staff.Adviser(s)))
}

// known returns the game as a viewer knows it. When it is over, all is known.
func (g *Game) known(v Viewer) *turn.Game {
	if g.state.Outcome != nil {
		return g.state.Known(Referee)
	}
	return g.state.Known(v)
}

// Known returns a copy of the game with only what a viewer knows. He can try an edit on it without learning any secret.
func (g *Game) Known(v Viewer) *Game { return &Game{g.scenario, g.known(v)} }

// View returns all that a viewer may know, with those of the events that he may learn of.
func (g *Game) View(v Viewer, events []Event) View {
	shown := view.Build(g.known(v), g.scenario.staff, v, events)
	for i := range shown.Events {
		shown.Events[i].Hidden = 0 // Whether the enemy saw a move would tell where he can look.
	}
	shown.Scenario = g.scenario.summary
	shown.Scenario.Options = g.scenario.options(g.state.Options)
	return shown
}

// AddChoices fills in the Choices of a view of this position, and those of its counters. They take longer than all the rest of the view.
func (g *Game) AddChoices(v *View) { view.AddChoices(g.known(v.Viewer), g.scenario.staff, v) }

// Locate returns the part of the map around a place, a cell or a piece that a viewer knows of.
func (g *Game) Locate(v Viewer, name string) (Rect, error) { return view.Around(g.known(v), v, name) }

// Help explains a topic, in paragraphs; the empty topic gives an overview. A
// paragraph of several lines is a chart, and must not be wrapped.
func (g *Game) Help(topic string) ([]string, error) { return view.Help(g.state, topic) }

// MarshalBinary returns the game's state, secrets and all. Equal games give equal bytes.
func (g *Game) MarshalBinary() ([]byte, error) { return g.state.Save() }
