package thunder

import (
	_ "embed" // for the rulebook

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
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

// TurnTags are the tags that this system's turns may carry. Each limits visibility (C-X.7, T-4.1).
func TurnTags() []string { return charts.TurnTags() }

// system is the rules, with one scenario's charts and tables. Many games may share it.
type system struct {
	charts   *charts.Charts
	scenario *scenario.Tables
	given    []given
	designs  []design
	radii    radii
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
	c := turn.Catalogue{
		Own: turn.Option{
			Verbs: verbs(), Decisions: decisions(), Steps: steps(), Rulebook: rulebook,
			SystemStates: map[string]turn.SystemState{"thunder": newBook(s.scenario.Stragglers)},
			Redact:       redact, Describe: describe,
		},
		Allowed: []*turn.Option{
			house.RBM(house.Skirmishing{
				Is:        skirmishes,
				Disrupted: func(g *turn.Game, u *army.Unit) bool { return u.Is(army.Disorganized) || on(g).wrecked(u) },
				FromRear:  func(g *turn.Game, u, attacker *army.Unit) bool { return !tactics.Ahead(g, u, attacker.At) },
			}),
			house.Surrender(),
			house.Fog(house.Sight{Sees: sees, Hide: hideCrowds}),
		},
		Defaults: []string{"surrender"},
		Pauses:   []string{"melee", "movement"},
		Contact:  4,
		Cite: turn.Citations{
			Movement: "C-16.1", Formation: "C-11.0", LoneLeader: "C-25.4d", Allowance: "C-16.1", Prohibited: "C-16.2", Zone: "C-14.1",
			Stacking: "C-12.1", Arrival: "C-16.6a",
		},
		Charts: s.charts.Printed, Facing: true,
		EntryCells: gates, SetCount: recountByHand, Edited: edited, SecretRecords: true,
	}
	s.commandCatalogue(&c)
	return c
}

// skirmishes reports whether the option rbm covers a unit: dismounted cavalry that has one hex, and has it to itself.
func skirmishes(g *turn.Game, u *army.Unit) bool {
	b := on(g)
	return u.Formation == army.Dismounted && len(b.stack(u.At)) == 1 && len(b.extensions(b.whole(u))) == 0
}

// battle is a game under these rules.
type battle struct {
	game     *turn.Game
	sys      *system
	charts   *charts.Charts
	scenario *scenario.Tables
	book     *book
}

func on(g *turn.Game) battle {
	s := g.System.(*system)
	return battle{g, s, s.charts, s.scenario, g.SystemStates["thunder"].(*book)}
}

// mp is one movement point and fp one fire point, in the fractions by which the charts count them.
const mp, fp = charts.MP, charts.FP

func (b battle) night() bool { return b.game.Now().Is("night") }

// confide records an event of one piece that is its side's secret (C-9.0a).
func (b battle) confide(kind core.EventKind, rule string, u *army.Unit, text string) {
	b.game.EmitSecret(b.game.EventOf(kind, rule, u, text))
}

// confideOrder records a secret event of the command phase, whose text follows a label.
func (b battle) confideOrder(rule string, u *army.Unit, label, text string) {
	b.game.EmitSecret(core.Labelled(label, b.game.EventOf(core.EventOrder, rule, u, text+".")))
}
