// Package states is the rule system of "War of the States: Gettysburg, 1863":
// divisions on areas, in formations that the sides activate by turns. RULES.md
// states each rule under its id; the files follow the rulebook's order.
package states

import (
	_ "embed" // for RULES.md
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/house"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

//go:embed RULES.md
var rulebook string

// TurnTags are the tags that this system's turns may carry (S-43, S-44).
func TurnTags() []string { return []string{"night", "rest"} }

// die is the only kind that the game rolls.
const die = 6

// system is the rules with one scenario's charts and counters.
type system struct {
	charts
	ratings    []rating // by army.ID
	ammunition [2]int
}

// New reads a scenario's charts, counters and facings. Faults are noted in the set.
func New(s *setup.Scenario, set *data.Set) (turn.System, staff.Doctrine) {
	sys := &system{charts: loadCharts(set), ratings: make([]rating, len(s.Roster.Pieces))}
	for _, p := range s.Roster.Pieces[1:] {
		sys.ratings[p.ID] = sys.readRating(&p)
	}
	stocks := set.Chart("ammunition", string(core.Union), string(core.Confederate))
	for _, side := range core.Sides() {
		sys.ammunition[side.Index()] = stocks[string(side)].Int(1, 0, 9999)
	}
	for i := range s.SetUp {
		s.SetUp[i].Formation = "" // this game has no lines and columns
	}
	if rows := set.Table("facings"); s.Field.HasAreas() {
		setFacings(s, rows)
	} else {
		set.Fault("this rule system is played on areas, and the map has no [areas]")
	}
	return sys, doctrine{}
}

// Catalogue implements turn.System.
func (s *system) Catalogue() turn.Catalogue {
	return turn.Catalogue{
		Own: turn.Option{
			Verbs: slices.Concat(verbs(), tactics.RetreatVerbs()), Decisions: decisions(), Steps: steps(),
			SystemStates: map[string]turn.SystemState{"states": &tracks{Ammunition: s.ammunition}}, Rulebook: rulebook, Describe: describe,
		},
		Allowed:  []*turn.Option{house.Surrender()},
		Defaults: []string{"surrender"},
		Pauses:   []string{afterActivation, afterCharge, afterArtillery},
		Contact:  3,
		Acts: func(g *turn.Game, u *army.Unit) bool {
			b := battleOf(g)
			return formationOf(b.game, u).ID == tracksOf(b.game).Active
		},
		Cite: turn.Citations{
			Movement: "S-14", Formation: "S-36", Allowance: "S-14", Prohibited: "S-15", Zone: "S-14", Stacking: "S-16",
			Arrival: "S-39", LoneLeader: "S-42", Objective: "S-45", Victory: "S-46",
		},
		Charts: s.printed,
	}
}

// tracks is what is kept beside the map.
type tracks struct {
	Ammunition [2]int    `json:"ammunition"`
	First      core.Side `json:"first"`            // who won this turn's initiative
	Active     army.ID   `json:"active,omitempty"` // the leader whose formation is acting
	Acted      []army.ID `json:"acted,omitempty"`  // those activated in this turn, he among them
	Turned     []army.ID `json:"turned,omitempty"` // those of the active formation that were told how to face
	// HasNews is true of a side that has finished an activation since it last wrote.
	HasNews  [2]bool   `json:"unseen"`
	Marching []army.ID `json:"marching,omitempty"` // reinforcements that have yet to join up (S-39)
}

// Copy implements turn.Book.
func (t *tracks) Copy() turn.SystemState {
	c := *t
	c.Acted, c.Turned, c.Marching = slices.Clone(t.Acted), slices.Clone(t.Turned), slices.Clone(t.Marching)
	return &c
}

// battle is a game under these rules.
type battle struct {
	game *turn.Game
	sys  *system
}

func battleOf(g *turn.Game) battle { return battle{g, g.System.(*system)} }

func tracksOf(g *turn.Game) *tracks { return g.SystemStates["states"].(*tracks) }

func (b battle) rating(u *army.Unit) *rating { return &b.sys.ratings[u.ID] }

func isNight(g *turn.Game) bool { return g.Now().Is("night") }
