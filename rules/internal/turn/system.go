package turn

import (
	"reflect"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/setup"
)

// System is one set of rules, with the charts of one scenario. It keeps no
// state of its own outside a Game's Books.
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
	// SetState carries out a referee's "set UNIT STATE [off]" for a state that
	// needs the system's hand, and reports whether it was one.
	SetState(g *Game, u *army.Unit, state string, on bool) (bool, error)
	// Score lists a side's victory points, the referee's awards left out.
	Score(g *Game, s core.Side) core.Mods
}

// Catalogue lists what a rule system is made of.
type Catalogue struct {
	// Own holds the system's verbs, steps and the rest, and any hooks that it
	// always needs, such as those that keep its secrets. It has no Name.
	Own      Option
	Allowed  []*Option // the house options that it allows
	Defaults []string  // those that are on unless a scenario or a game says otherwise
	Pauses   []string  // what may follow "pause after"
	Contact  int       // the distance at which "auto until contact" ends
	Facing   bool      // whether units face a side of their cell
	// SecretRecords is true if a piece's strength and state are its side's secret. The
	// enemy then learns of a referee's change to a piece only what shows on the map.
	SecretRecords bool
	Cite          Citations
	Charts        []core.Section // for "help"

	// EntryCells, if set, lists the cells by which an arriving piece may come on, the
	// best first. It is never empty.
	EntryCells func(g *Game, u *army.Unit) []field.Cell
	// SetCount, if set, carries out a referee's "set UNIT WHAT N", and says what it did, without a full stop.
	SetCount func(g *Game, u *army.Unit, what string, n int) (string, error)
	// Edited, if set, puts the rest of a game in step with a referee's change to a piece.
	Edited func(g *Game, u *army.Unit)
	// Acts reports whether the step now running is a piece's to act in, where a
	// side acts part by part. It is nil if all of a side's pieces act together.
	Acts func(g *Game, u *army.Unit) bool
}

// Citations are the ids under which a system states the rules that the toolkit applies for it.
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
		Verbs: slices.Concat(MissionVerbs(), sheetVerbs()),
		Steps: map[string]Step{"close-sheet": CloseSheet{}, "pause": Pause{}},
	}
	var verbs []order.Verb
	for _, o := range append([]*Option{&r.Own, shared}, r.Allowed...) {
		verbs = append(verbs, o.Verbs...)
		r.decisions = append(r.decisions, o.Decisions...)
		r.Rulebook.add(o.Rulebook)
		for name, step := range o.Steps {
			r.stepTypes[name], r.stepNames[reflect.TypeOf(step)] = reflect.TypeOf(step), name
		}
		for name, book := range o.SystemStates {
			r.systemStates[name] = book
		}
	}
	for i := range verbs {
		verbs[i].Form = strings.ReplaceAll(verbs[i].Form, "HEX", strings.ToUpper(s.Field.Noun()))
	}
	r.Grammar = order.NewGrammar(s.Field, s.Roster, verbs)
	return r
}
