// Package turn drives a game. A turn is a stored stack of small steps, so that a question can arise anywhere in it and
// wait days for its answer. The package holds a game's state and saves it, reads and checks sheets, asks questions and
// applies standing orders, and cuts secrets from what a side knows. It also defines how a rule system (System) and a
// house option (Option) plug in. The rules that systems share, such as moves and retreats, are in package tactics.
package turn

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
)

// Game is a game in progress: its rules and its state.
type Game struct {
	*Rules
	State
	*army.Army
	House House // the options that are on

	dice    core.Dice
	events  []core.Event
	effects int     // how often the running step has rolled, emitted or pushed
	running Step    // the step that is running
	dryRun  *dryRun // nil in play
}

// State is everything that changes in a game, apart from the pieces. Copies of a game share its maps and slices,
// so code must replace those and not change them in place. The exceptions are the ones that Clone copies.
type State struct {
	Turn         int                      `json:"turn"`
	Mover        core.Side                `json:"mover,omitempty"` // the side whose turn began last
	Options      []string                 `json:"options"`
	Stack        []Step                   `json:"-"` // the next step is the last
	Pending      []Pending                `json:"pending,omitempty"`
	Asked        int                      `json:"asked"`           // the ID of the latest prompt
	Given        []Answer                 `json:"given,omitempty"` // the players' answers to the waiting step
	Sides        [2]SideState             `json:"papers"`
	Holders      map[field.Cell]core.Side `json:"holders,omitempty"` // who controls each cell of an objective
	Awards       [2]int                   `json:"awards"`            // victory points awarded by the referee
	SystemStates map[string]SystemState   `json:"-"`
	Outcome      *core.Outcome            `json:"outcome,omitempty"`
}

// SideState is the part of the state that belongs to one side, and is secret from the other.
type SideState struct {
	Sheet    Sheet             `json:"sheet,omitzero"`
	Standing map[string]string `json:"standing,omitempty"` // standing orders, under keys such as "rbm" and "Gamble rbm"
	Until    delegation        `json:"until,omitzero"`
	Later    []laterOrder      `json:"later,omitempty"`
}

// SystemState is state that a rule system or an option keeps for itself. It is a
// pointer to something that encoding/json can store.
type SystemState interface {
	// Copy returns a state that shares nothing changeable with this one.
	Copy() SystemState
}

// Start begins a game, and plays it up to its first prompt.
func (r *Rules) Start(options []string, d core.Dice) (*Game, []core.Event, error) {
	on, err := r.Switch(r.Defaults, options)
	if err != nil {
		return nil, nil, err
	}
	g := r.Blank()
	g.SetOptions(on)
	g.dice = d
	g.System.Begin(g)
	return g, g.Play(d), nil
}

// Blank returns a game whose pieces are set up, but which has no steps and no options.
func (r *Rules) Blank() *Game {
	g := &Game{Rules: r, Army: army.New(r.Field, slices.Clone(r.SetUp))}
	g.Turn, g.SystemStates, g.Holders = 1, copyStates(r.systemStates), map[field.Cell]core.Side{}
	for _, o := range r.Objectives {
		for _, c := range o.Cells {
			g.Holders[c] = o.Holder
		}
	}
	g.House = houseOf(r, nil)
	return g
}

// Clone returns a game that can be changed without changing this one.
func (g *Game) Clone() *Game {
	c := &Game{Rules: g.Rules, State: g.State, Army: g.Army.Clone(), House: g.House}
	c.Stack, c.Pending = slices.Clone(g.Stack), slices.Clone(g.Pending)
	c.SystemStates = copyStates(g.SystemStates)
	return c
}

func copyStates(states map[string]SystemState) map[string]SystemState {
	copies := make(map[string]SystemState, len(states))
	for name, state := range states {
		copies[name] = state.Copy()
	}
	return copies
}

// Known returns a copy of the game with only what a viewer knows. This is the one place where
// secrets are removed: checks, odds, reach, views and the staff all work on such a copy.
func (g *Game) Known(v core.Viewer) *Game {
	k := g.Clone()
	for _, side := range core.Sides() {
		if v == core.Referee || v == core.Viewer(side) {
			continue
		}
		k.Sides[side.Index()] = SideState{}
		k.Given = slices.DeleteFunc(slices.Clone(k.Given), func(a Answer) bool { return k.Unit(a.For).Side == side })
		for i, p := range k.Pending {
			if p.Side == side {
				k.Pending[i] = Pending{Prompt: core.Prompt{ID: p.ID, Side: side, Kind: p.Kind}, Answered: p.Answered}
			}
		}
		for u := range k.Of(side) {
			u.Mission = nil
			u.Marks &^= army.Advancing
		}
		k.House.redact(k, side, v)
	}
	return k
}

// Now returns the present turn.
func (g *Game) Now() setup.Turn { return g.Track[g.Turn-1] }

// NextTurn advances the clock, and reports whether the scenario had a turn left.
func (g *Game) NextTurn() bool {
	if g.Turn == len(g.Track) {
		return false
	}
	g.Turn++
	return true
}

// BeginTurn readies a side's pieces for its turn, and calls up its reinforcements.
func (g *Game) BeginTurn(side core.Side) {
	g.Mover = side
	g.Emit(core.Event{Kind: core.EventTurn, Side: side, Text: side.Title() + " turn, " + g.Now().Clock() + "."})
	readyPieces(g, side)
}

// BeginJointTurn is BeginTurn for a game turn that both sides play at once.
func (g *Game) BeginJointTurn() {
	g.Emit(core.Event{Kind: core.EventTurn, Text: fmt.Sprintf("Turn %d, %s.", g.Turn, g.Now().Clock())})
	for _, side := range core.Sides() {
		readyPieces(g, side)
	}
}

// Acting reports whether a piece may act in the step that is running. See Catalogue.Acts.
func (g *Game) Acting(u *army.Unit) bool { return g.Acts == nil || g.Acts(g, u) }

func readyPieces(g *Game, side core.Side) {
	for u := range g.Of(side) {
		if u.Status == army.Due && u.Due <= g.Turn {
			u.Status = army.Arriving
		}
		u.Began, u.Spent = u.At, 0
		u.Marks &^= army.Halted | army.Advancing
	}
	passWaypoints(g, side)
}

// Losses is the strength that a side's infantry and cavalry have lost.
func (g *Game) Losses(side core.Side) int {
	return g.Casualties(side, func(u *army.Unit) bool { return u.IsTroops() })
}

// Casualties is the strength lost by those of a side's units for which counts is true.
func (g *Game) Casualties(side core.Side, counts func(*army.Unit) bool) int {
	lost := 0
	for u := range g.Of(side) {
		if counts(u) {
			lost += u.Casualties()
		}
	}
	return lost
}
