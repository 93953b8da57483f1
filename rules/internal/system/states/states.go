// Package states is the rule system of "War of the States: Gettysburg, 1863": divisions on areas, in formations that the
// sides take turns to activate. RULES.md states each rule under its id, and the files follow its chapters:
//
//	Leaders and formations     units.go
//	Command                    command.go
//	Initiative and activation  sequence.go, activation.go
//	Movement and stacking      movement.go, stacking.go
//	Combat                     combat.go
//	Cavalry charge             charge.go
//	Artillery bombardment      artillery.go
//	Infantry assault           assault.go, retreat.go, facing.go
//	Where the book is silent   night.go, victory.go, sheet.go (one sheet for a whole turn)
//
// As in every system, charts.go loads the charts, verbs.go lists the order words and standing orders, edit.go carries out
// the referee's changes, staff.go advises the staff, and view.go adds to a view.
package states

import (
	_ "embed" // for RULES.md
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/house"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

//go:embed RULES.md
var rulebook string

// TurnTags lists the tags that a scenario may put on a turn (S-43, S-44).
func TurnTags() []string { return []string{"night", "rest"} }

// die is the number of sides on every die that this game rolls.
const die = 6

// system holds one scenario's charts and counter values. It implements turn.System.
type system struct {
	charts
	ratings    []rating // by army.ID
	ammunition [2]int
}

// New reads a scenario's charts, counters and facings. It records any faults in set.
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
		States:   []string{"shattered", "fired"},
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
		EntryCells: func(g *turn.Game, u *army.Unit) []field.Cell { return tactics.NearestRooms(g, u, u.Entry) }, // S-15, S-39
		Charts:     s.printed,
	}
}

// tracks is the state that this system stores besides the pieces.
type tracks struct {
	Ammunition [2]int    `json:"ammunition"`
	First      core.Side `json:"first"`            // the side that won this turn's initiative
	Active     army.ID   `json:"active,omitempty"` // the leader whose formation is acting
	Acted      []army.ID `json:"acted,omitempty"`  // the leaders activated in this turn, including Active
	Turned     []army.ID `json:"turned,omitempty"` // the units of the active formation that were ordered to face
	// HasNews is true for a side that has finished an activation since it last sent orders.
	HasNews  [2]bool   `json:"unseen"`
	Marching []army.ID `json:"marching,omitempty"` // the reinforcements that have yet to join their leaders (S-39)
}

// Copy implements turn.SystemState.
func (t *tracks) Copy() turn.SystemState {
	c := *t
	c.Acted, c.Turned, c.Marching = slices.Clone(t.Acted), slices.Clone(t.Turned), slices.Clone(t.Marching)
	return &c
}

// battle pairs a game with its scenario's charts, for the rules that need both.
type battle struct {
	game *turn.Game
	sys  *system
}

func battleOf(g *turn.Game) battle { return battle{g, g.System.(*system)} }

func tracksOf(g *turn.Game) *tracks { return g.SystemStates["states"].(*tracks) }

func (b battle) rating(u *army.Unit) *rating { return &b.sys.ratings[u.ID] }

func isNight(g *turn.Game) bool { return g.Now().Is("night") }
