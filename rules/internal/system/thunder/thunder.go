package thunder

import (
	_ "embed" // for the rulebook
	"slices"
	"sync"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/house"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

//go:embed RULES.md
var rulebook string

// system is the rules, with one scenario's charts and tables. Many games may share it.
type system struct {
	charts   *charts.Charts
	scenario *scenario.Tables
	given    []givenOrder
	plans    []staffPlan
	radii    sync.Map // a cache of hexSets by radiusKey
}

// New reads a scenario's charts and tables. Faults are noted in the set.
func New(s *setup.Scenario, set *data.Set) (turn.System, staff.Doctrine) {
	sys := &system{charts: charts.Load(set), scenario: scenario.Load(s, set)}
	sys.loadGivenOrders(s, set)
	sys.scenario.LoadPieces(s, set, sys.charts, decisions())
	return sys, doctrine{}
}

// Catalogue implements turn.System.
func (s *system) Catalogue() turn.Catalogue {
	return turn.Catalogue{
		Own: turn.Option{
			Verbs: slices.Concat(verbs(), orderVerbs(), commandVerbs()), Decisions: slices.Concat(decisions(), commandDecisions()),
			Steps: steps(), Rulebook: rulebook, MayEndMove: mayEndMove, MayMelee: mayMelee, MayChangeFormation: mayChangeFormation,
			Posted: true, Qualifiers: []string{"hasten"},
			SystemStates: map[string]turn.SystemState{"thunder": newBattleState(s.scenario.Stragglers), "thunder.orders": newCommandState()},
			Redact:       redact, Describe: describe,
		},
		Allowed: append([]*turn.Option{
			house.RBM(house.Skirmishing{
				Is:        skirmishes,
				Disrupted: func(g *turn.Game, u *army.Unit) bool { return u.Is(army.Disorganized) || on(g).units.wrecked(u) },
			}),
			house.Surrender(),
			house.Fog(house.Sight{Sees: sees, Hide: hideOverstacks}),
		}, s.scenario.Options()...),
		Defaults: []string{"surrender"},
		States:   tactics.States("blood-lust", "shaken", "disorganized", "low-ammo", "out-of-supply", "wrecked", "division-wrecked", "stragglers-", "level-", "load-"),
		Pauses:   []string{"command", "melee", "movement"},
		Contact:  4,
		Cite: turn.Citations{
			Movement: "C-16.1", Formation: "C-11.0", LoneLeader: "C-25.4d", Allowance: "C-16.1", Prohibited: "C-16.2", Zone: "C-14.1",
			Stacking: "C-12.1", Arrival: "C-16.6a", Objective: "T-5.1a", Victory: "T-5.4",
		},
		Charts: s.charts.Printed, Facing: true,
		EntryCells: entryCells, SetCount: setCount, Edited: edited, SecretRecords: true,
	}
}

// TurnTags are the tags that this system's turns may carry. Each limits visibility (C-X.7, T-4.1).
func TurnTags() []string { return charts.TurnTags() }

// Traits are those that this system's pieces may have.
func Traits() []army.Trait {
	troops := []army.Kind{army.Infantry, army.Cavalry}
	return []army.Trait{
		{Name: "independent"}, {Name: "optional"}, {Name: "alone"}, {Name: "plus"}, {Name: "wreck", Value: "N"},
		{Name: "poor", For: troops}, {Name: "brittle", For: troops}, {Name: "morale", Value: "LETTER", For: troops},
		{Name: "train", For: []army.Kind{army.Wagon}},
		{Name: "rating", Value: "N", For: []army.Kind{army.Leader}},
	}
}

// skirmishes reports whether the option rbm covers a unit: dismounted cavalry that is alone in its hex and has no extension.
func skirmishes(g *turn.Game, u *army.Unit) bool {
	units := &on(g).units
	return u.Formation == army.Dismounted && len(stackIn(g, u.At)) == 1 && len(units.extensions(units.brigadeOf(u))) == 0
}
