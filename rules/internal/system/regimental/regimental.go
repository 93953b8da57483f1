// Package regimental is the rule system at the scale of the house rules: regiments on 125-yard hexes, in 20-minute turns.
// The house rules are the options of package house. The base game is our own; RULES.md states it,
// and the files follow its chapters:
//
//	1  Units and the turn  units.go, sequence.go
//	2  Facing              facing.go
//	3  Movement            movement.go
//	4  Sight               sight.go
//	5  Fire                fire.go
//	6  Morale              morale.go (checks, retreats and rally)
//	7  Melee               melee.go (orders and the handshake), melee_result.go
//	8  Leaders             leaders.go
//	9  Victory             victory.go
//
// As in every system, charts.go loads the charts, verbs.go lists the order words and standing orders, edit.go carries out
// the referee's changes, staff.go advises the staff, and view.go adds to a view.
package regimental

import (
	_ "embed" // for RULES.md
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/house"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

//go:embed RULES.md
var rulebook string

// TurnTags lists the tags that a scenario may put on a turn.
func TurnTags() []string { return []string{"twilight", "night"} }

// system holds one scenario's charts and house options. It implements turn.System.
type system struct {
	charts
	scenario   *setup.Scenario
	options    []*turn.Option
	sightTable []func() []bool // by Cell: which cells, numbered from its own up, the terrain lets it see
}

// New reads a scenario's charts and facings. It records any faults in set.
func New(s *setup.Scenario, set *data.Set) (turn.System, staff.Doctrine) {
	sys := &system{charts: loadCharts(set), scenario: s}
	if s.Roster.MenPerPoint != 1 {
		set.Need("men-per-point").Fault("strengths in this system are in men, so this must be 1 (R-1.2)")
	}
	for _, p := range s.Roster.Pieces[1:] {
		if p.Kind != army.HQ {
			p.CheckQuality(house.Grades()...)
		}
	}
	sys.loadFacings(set)
	sys.initSightTable()
	sys.options = sys.houseRules()
	return sys, doctrine{sys}
}

// houseRules lists the house options that this system allows. Their hooks run in this order.
func (s *system) houseRules() []*turn.Option {
	scale := house.Scale{
		MP: mp, Sees: s.sees, Range: s.maxRange,
		Men:       func(_ *turn.Game, u *army.Unit) int { return s.men(u) },
		Disrupted: func(_ *turn.Game, u *army.Unit) bool { return u.Is(army.Disrupted) },
		Allowance: func(_ *turn.Game, u *army.Unit) int { return s.fullAllowance(u) },
	}
	skirmishing := house.Skirmishing{Is: house.DismountedSkirmisher, Disrupted: scale.Disrupted}
	rbm, auto, limits := house.RBM(skirmishing), house.AutoRBM(skirmishing), house.MeleeLimits()
	rbm.Needs, auto.Needs = []string{"skirmishers"}, []string{"skirmishers"}
	limits.Replaces = []string{"R-7.4"} // H-IV.A.0
	return []*turn.Option{
		house.Stacking(scale, s.house), house.FireLimits(scale, s.house), house.StackingOrder(scale), house.RoadColumn(),
		house.LeaderStacking(), house.Facing(s.turnCost), house.Reserve(scale), house.Dismount(scale, s.house), house.Command(s.house, s.scenario),
		limits, house.Skirmishers(scale, s.house), house.OpenOrder(scale), rbm, auto,
		house.Recon(scale, func(g *turn.Game, m *turn.Move, step order.Step) *core.Refusal { return battleOf(g).moveStep(m, step) }),
		house.MountedLine(scale, s.house), house.Pin(scale), house.FieldOfFire(scale), house.ArtilleryCapture(), house.Surrender(),
		house.Fog(house.Sight{Sees: s.sees}),
	}
}

// Catalogue implements turn.System.
func (s *system) Catalogue() turn.Catalogue {
	var defaults []string
	for _, o := range s.options {
		if o.Name != "open-order" && o.Name != "rbm-auto" { // the variants are off by default
			defaults = append(defaults, o.Name)
		}
	}
	return turn.Catalogue{
		Own: turn.Option{
			Verbs: slices.Concat(verbs(), tactics.RetreatVerbs()), Decisions: decisions(), Steps: steps(),
			Rulebook: rulebook, Describe: s.describe,
		},
		Allowed: s.options, Defaults: slices.Sorted(slices.Values(defaults)),
		States: tactics.States("shattered", "disrupted", "isolated", "skirmishing", "reserve", "scouting", "mounted-line"),
		Pauses: []string{"scouting", "movement", "fire"}, Contact: 6, Facing: true,
		Cite: turn.Citations{
			Movement: "R-3.2", Formation: "R-3.5", Allowance: "R-3.1", Prohibited: "R-3.3", Zone: "R-3.4", Stacking: "R-1.4",
			Arrival: "R-3.8", LoneLeader: "R-8.2", Objective: "R-9.1", Victory: "R-9.2",
		},
		Charts: s.printed,
	}
}

// battle pairs a game with its scenario's charts, for the rules that need both.
type battle struct {
	game *turn.Game
	sys  *system
}

func battleOf(g *turn.Game) battle { return battle{g, g.System.(*system)} }
