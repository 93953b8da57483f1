// Package brigade is the rule system of "Gettysburg: July 1-3, 1863": brigades on hexes, in one-hour turns.
// RULES.md states each rule under its id, and the files follow its chapters:
//
//	1, 2  Units, formations   units.go
//	3, 4  Sequence of play    sequence.go
//	5     Command             command.go
//	6     Breastworks         breastworks.go
//	7     Artillery           artillery.go
//	8     Line of sight       sight.go
//	9     Movement            movement.go
//	10    Fire and morale     fire.go (who may fire), volley.go (the shot), odds.go, morale.go, retreat.go
//	11    Melee               melee.go
//	12    Advance             advance.go
//	13    Leader casualties   leaders.go
//	14    Rally               rally.go
//	15    Tide of Battle      tide.go
//	16    Twilight and night  night.go
//	17    Victory             victory.go
//
// As in every system, charts.go loads the charts, verbs.go lists the order words and standing orders, edit.go carries out
// the referee's changes, staff.go advises the staff, and view.go adds to a view.
package brigade

import (
	_ "embed" // for RULES.md
	"slices"

	"adjutant/rules/internal/army"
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

// TurnTags lists the tags that a scenario may put on a turn (B-16).
func TurnTags() []string { return []string{"twilight", "night", "stragglers"} }

// system holds one scenario's charts and playbook settings. It implements turn.System.
type system struct {
	charts
	ratings     []rating // by army.ID
	breastworks int      // how many markers there are (B-6.13)
	tide        [2]bool  // who holds a Tide of Battle marker (B-15.0a)
}

// New reads a scenario's charts and playbook settings. It records any faults in set.
func New(s *setup.Scenario, set *data.Set) (turn.System, staff.Doctrine) {
	sys := &system{charts: loadCharts(set), ratings: make([]rating, len(s.Roster.Pieces))}
	if row := set.Setting("breastworks"); row != nil {
		sys.breastworks = row.Int(0, 0, 999)
	}
	if row := set.Setting("tide"); row != nil {
		for i := range row.Len() {
			sys.tide[row.Side(i).Index()] = true
		}
	}
	for _, p := range s.Roster.Pieces[1:] {
		sys.ratings[p.ID] = sys.readRating(&p)
		if u := &s.SetUp[p.ID]; u.Is(army.Routed) {
			if err := startRouted(u); err != nil {
				s.Rows[p.ID].Fault("%v", err)
			}
		}
	}
	return sys, doctrine{sys}
}

// Catalogue implements turn.System.
func (s *system) Catalogue() turn.Catalogue {
	skirmisher := func(_ *turn.Game, u *army.Unit) bool { return u.Formation == army.Dismounted }
	scale := house.Scale{
		MP: mp / 2, Disrupted: s.Broken,
		Men:       func(g *turn.Game, u *army.Unit) int { return u.Strength * g.Roster.MenPerPoint },
		Allowance: func(g *turn.Game, u *army.Unit) int { return allowance(g, u) * mp },
	}
	pin := house.Pin(scale)
	pin.Replaces = []string{"B-9.15"} // pin replaces the rule's cost, but not its ban on re-entering a zone
	return turn.Catalogue{
		Own: turn.Option{
			Verbs: slices.Concat(verbs(), tactics.RetreatVerbs()), Decisions: decisions(), Steps: steps(),
			SystemStates: map[string]turn.SystemState{"brigade": &markers{}}, Rulebook: rulebook, Describe: s.describe,
			UnitHooks: turn.UnitHooks{Skirmisher: skirmisher},
		},
		Allowed: []*turn.Option{
			house.RBM(house.Skirmishing{Is: skirmisher, Disrupted: s.Broken}),
			house.Surrender(),
			house.Fog(house.Sight{Sees: sees, Hide: hideMarkers}),
			pin, house.Dismount(scale, nil), house.LeaderStacking(), house.RoadColumn(), house.ArtilleryCapture(),
		},
		Defaults: []string{"rbm", "surrender"},
		States:   tactics.States("shattered", "building", "breastworks", "fired"),
		Pauses:   []string{"artillery", "movement", "fire"},
		Contact:  4,
		Cite: turn.Citations{
			Movement: "B-9.13", Formation: "B-9.4", Allowance: "B-9.14", Prohibited: "B-9.14", Zone: "B-1.12b", Stacking: "B-9.3",
			Arrival: "B-9.8a", LoneLeader: "B-13.2", Objective: "B-17.1", Victory: "B-17.6",
		},
		Charts: s.printed,
	}
}

// markers is the state that this system stores besides the pieces.
type markers struct {
	Panic       [2][]field.Cell `json:"panic"`
	Breastworks []field.Cell    `json:"breastworks,omitempty"`
	TideUsed    [2]int          `json:"tide_used"`         // the day of the year on which each side last rerolled
	LeadersLost [2]int          `json:"leaders_lost"`      // B-17.4
	Checked     army.ID         `json:"checked,omitempty"` // the unit whose leaders have rolled for the present shot
	// FiredOn lists the hexes that have been shot at in the present artillery phase or fire step (B-7.4, B-10.12).
	FiredOn []field.Cell `json:"fired_on,omitempty"`
	// Unbroken is the defender that is giving ground before a melee, unless it has failed its morale check (B-11.0d).
	Unbroken army.ID `json:"unbroken,omitempty"`
	// Engaged lists the units that began this half of a night turn in an enemy zone of control (B-16.0c). It is nil by day.
	Engaged []army.ID `json:"engaged,omitzero"`
}

// Copy implements turn.SystemState.
func (m *markers) Copy() turn.SystemState {
	c := *m
	c.Panic, c.Breastworks = [2][]field.Cell{slices.Clone(m.Panic[0]), slices.Clone(m.Panic[1])}, slices.Clone(m.Breastworks)
	c.FiredOn, c.Engaged = slices.Clone(m.FiredOn), slices.Clone(m.Engaged)
	return &c
}

// battle pairs a game with its scenario's charts, for the rules that need both.
type battle struct {
	game *turn.Game
	sys  *system
}

func battleOf(g *turn.Game) battle { return battle{g, g.System.(*system)} }

func markersOf(g *turn.Game) *markers { return g.SystemStates["brigade"].(*markers) }

func (b battle) shattered(u *army.Unit) bool { return b.sys.Broken(b.game, u) }
