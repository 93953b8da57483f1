package turn

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/setup"
)

// System is one set of rules, with the charts of one scenario. Whatever state it needs goes in Game.SystemStates.
type System interface {
	Catalogue() Catalogue
	// Begin pushes a game's first steps.
	Begin(g *Game)
	// Controls reports whether a unit's zone of control covers a neighbouring cell.
	Controls(g *Game, u *army.Unit, c field.Cell) bool
	// Mobility says how a piece moves in its present formation, before house options.
	Mobility(g *Game, u *army.Unit) Mobility
	// Fits reports whether a piece may stand in a cell with those already there.
	Fits(g *Game, u *army.Unit, c field.Cell) bool
	// Broken reports whether losses have shattered or wrecked a unit.
	Broken(g *Game, u *army.Unit) bool
	// SetState carries out a referee's "set UNIT STATE [off]" if the system has its own handling
	// for that state, and reports whether it has.
	SetState(g *Game, u *army.Unit, state string, on bool) (bool, error)
	// Score lists a side's victory points, without the referee's awards.
	Score(g *Game, s core.Side) core.Mods
	// RollKinds lists the rolls that count towards a side's luck.
	RollKinds() []RollKind
}

// Catalogue lists what a rule system is made of.
type Catalogue struct {
	// Own holds the system's own verbs, steps and standing orders, and the hooks that it always needs,
	// such as those that keep its secrets. It works as an option that is always on, and has no Name.
	Own      Option
	Allowed  []*Option // the house options that it allows
	Defaults []string  // those that are on unless a scenario or a game says otherwise
	Pauses   []string  // the phases that may follow "pause after"
	Contact  int       // the distance at which "auto until contact" ends
	Facing   bool      // whether units face a side of their cell
	// SecretRecords is true if a piece's strength and state are its side's secret. The
	// enemy then learns of a referee's change to a piece only what shows on the map.
	SecretRecords bool
	// States are the formations and states that its rosters can show, beyond those of every
	// system. A condition may test them. One that ends in a hyphen has a value after it.
	States []string
	Cite   Citations
	Charts []core.Section // the charts that "help" shows

	// EntryCells, if set, lists the cells by which an arriving piece may enter, the best first. The list is never empty.
	EntryCells func(g *Game, u *army.Unit) []field.Cell
	// SetCount, if set, carries out a referee's "set UNIT WHAT N", and says what it did, without a full stop.
	SetCount func(g *Game, u *army.Unit, what string, n int) (string, error)
	// Edited, if set, updates the system's own state after the referee has changed a piece.
	Edited func(g *Game, u *army.Unit)
	// Acts, in a system where a side acts one part at a time, reports whether a piece may act in
	// the running step. It is nil if all of a side's pieces act together.
	Acts func(g *Game, u *army.Unit) bool
}

// Citations are the system's own ids for the rules that the shared code applies on its behalf.
type Citations struct {
	Movement, Formation, Allowance, Prohibited, Zone, Stacking, Arrival string
	LoneLeader, Objective, Victory                                      string
}

// Rules is a scenario joined to its rule system and its staff. It does not
// change, and may be shared between games.
type Rules struct {
	*setup.Scenario
	Catalogue
	System   System
	Grammar  *order.Grammar
	Rulebook Rulebook
	// NewStaff returns an adviser for one sheet of a side.
	NewStaff func(core.Side) Adviser

	decisions    []Decision
	states       []string // all that a condition may test
	systemStates map[string]SystemState
	stepTypes    map[string]reflect.Type
	stepNames    map[reflect.Type]string
}

// NewRules joins a scenario to its system.
func NewRules(s *setup.Scenario, system System, newStaff func(core.Side) Adviser) *Rules {
	r := &Rules{
		Scenario: s, Catalogue: system.Catalogue(), System: system, NewStaff: newStaff,
		systemStates: map[string]SystemState{}, stepTypes: map[string]reflect.Type{}, stepNames: map[reflect.Type]string{},
	}
	shared := &Option{
		Verbs: slices.Concat([]order.Verb{holdFireVerb()}, MissionVerbs(), sheetVerbs()),
		Steps: map[string]Step{"close-sheet": CloseSheet{}, "pause": Pause{}},
	}
	r.states = append(strings.Fields("out-of-command paroled arriving eliminated departed last-seen"), r.States...)
	var verbs []order.Verb
	var rulebooks []string
	for _, o := range append([]*Option{&r.Own, shared}, r.Allowed...) {
		verbs = append(verbs, o.Verbs...)
		r.decisions = append(r.decisions, o.Decisions...)
		if !slices.Contains(rulebooks, o.Rulebook) { // the house options share one
			rulebooks = append(rulebooks, o.Rulebook)
			r.Rulebook.add(o.Rulebook)
		}
		for name, step := range o.Steps {
			r.stepTypes[name], r.stepNames[reflect.TypeOf(step)] = reflect.TypeOf(step), name
		}
		maps.Copy(r.systemStates, o.SystemStates)
	}
	for i := range verbs {
		verbs[i].Form = strings.ReplaceAll(verbs[i].Form, "HEX", strings.ToUpper(s.Field.Noun()))
	}
	r.Grammar = order.NewGrammar(s.Field, s.Roster, verbs)
	return r
}
