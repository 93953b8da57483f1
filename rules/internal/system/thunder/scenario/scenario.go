// Package scenario reads what a scenario of the thunder system says besides its charts and orders: leaders,
// arrivals, variants, set-up and victory conditions. It needs no game. docs/thunder-orders.md explains the tables.
package scenario

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// Tables is what a scenario says under these rules, besides its charts and its orders.
type Tables struct {
	leadership
	schedule
	limits
	start
	Counters   []counter // by army.ID
	Deployment deployment
	variants   []*Variant
	Victory    victoryConditions
	Opener     core.Side // who has the first half-turn
}

// Load reads the tables that may still change the set-up. LoadPieces reads the rest. Faults are noted in the set.
func Load(s *setup.Scenario, set *data.Set) *Tables {
	t := &Tables{schedule: loadSchedule(s, set), Opener: s.First}
	t.variants, t.Victory, t.leadership = loadVariants(s, set), loadVictory(s, set), loadLeadership(s, set)
	t.Deployment = loadDeployment(s, set)
	refuseDeployed(s, set)
	t.limits = loadLimits(s, set)
	return t
}

// LoadPieces rates the pieces, adds the spare ones to the roster, and reads the state in which they begin.
// Decisions are those for which the scenario may give a standing order.
func (t *Tables) LoadPieces(s *setup.Scenario, set *data.Set, c *charts.Charts, decisions []turn.Decision) {
	if row := set.Setting("opens"); row != nil {
		t.Opener = row.Side(0)
	}
	t.loadCounters(s, c)
	t.loadStart(s, set, c)
	for _, row := range set.Table("standing") {
		t.loadStanding(row, decisions)
	}
}

// start is what a scenario sets up besides its pieces.
type start struct {
	Stragglers map[army.ID]int
	Ammunition [2]int        // each army's points for its guns, or Unlimited
	Depots     [2]field.Cell // where guns trace to while the game has no train
	Facing     map[army.ID]uint8
	Standing   [2]map[string]string
}

// Unlimited is the ammunition of an army whose guns never run short.
const Unlimited = -1

// loadStart reads [ammunition], [stragglers], [extensions] and [facing].
func (t *Tables) loadStart(s *setup.Scenario, set *data.Set, chart *charts.Charts) {
	t.start = start{Stragglers: map[army.ID]int{}, Ammunition: [2]int{Unlimited, Unlimited}, Facing: map[army.ID]uint8{}}
	for _, row := range set.Table("ammunition") {
		side := row.Side(0).Index()
		if t.Ammunition[side] = Unlimited; row.Word(1) != "unlimited" {
			t.Ammunition[side] = row.Int(1, 0, 99999)
		}
		if row.End(3); row.Len() > 2 {
			t.Depots[side] = s.Field.Cell(row, 2)
		}
	}
	each := func(table string, load func(*army.Unit, *data.Row)) {
		for _, row := range set.Table(table) {
			if p := s.Roster.Named(row, 0); p != nil {
				load(&s.SetUp[p.ID], row)
			}
		}
	}
	each("stragglers", func(u *army.Unit, row *data.Row) {
		if t.Stragglers[u.ID] = row.Int(1, 0, u.Strength-1); !u.IsTroops() {
			row.Fault("only infantry and cavalry straggle (C-26.4)")
		}
	})
	each("extensions", func(u *army.Unit, row *data.Row) { t.loadExtensions(s, chart, u, row) })
	each("facing", func(u *army.Unit, row *data.Row) {
		dir, named := tactics.ParseCompassPoint(row.Word(1))
		if t.Facing[u.ID] = dir; !named {
			row.Fault("%q should be N, NE, SE, S, SW or NW", row.Word(1))
		}
	})
}

func (t *Tables) loadExtensions(s *setup.Scenario, chart *charts.Charts, u *army.Unit, row *data.Row) {
	cells := s.Field.Cells(row, 1)
	present := u.Strength - t.Stragglers[u.ID]
	if !u.IsTroops() || u.Status != army.Present || !u.Formation.Deployed() || len(cells) > chart.Level(present).MostExtensions() {
		row.Fault("one extension needs foot on the map of level B, and two need level A (C-17.0)")
		return
	}
	for i, c := range cells {
		if s.Field.Distance(c, u.At) != 1 {
			row.FaultAt(i+1, "%s is not next to %s (C-17.0)", s.Field.Name(c), u.Name)
		}
		part := &s.SetUp[t.Counters[u.ID].Spares[i]]
		part.Status, part.At, part.Under, part.Formation, s.Rows[part.ID] = army.Present, c, u.Under, u.Formation, row
	}
}

// loadStanding reads a side, a standing order and the value with which it begins.
func (t *Tables) loadStanding(row *data.Row, decisions []turn.Decision) {
	var names []string
	for _, d := range decisions {
		names = append(names, d.Name)
	}
	side, d := row.Side(0).Index(), decisions[max(0, row.OneOf(1, names...))]
	if t.Standing[side] == nil {
		t.Standing[side] = map[string]string{}
	}
	t.Standing[side][d.Name] = d.Values[max(0, row.OneOf(2, d.Values...))]
}
