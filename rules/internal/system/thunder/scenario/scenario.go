package scenario

import (
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/system/thunder/charts"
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
