package regimental

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/tactics"
)

// loadFacings reads [facing], each row of which is a compass point and the pieces that start facing it.
// All other pieces face the enemy's edge of the map.
func (s *system) loadFacings(set *data.Set) {
	for id := range s.scenario.SetUp {
		if u := &s.scenario.SetUp[id]; u.Where() != field.Nowhere {
			u.Facing = towardEnemyEdge(s.scenario, u)
		}
	}
	for _, row := range set.Table("facing") {
		dir, ok := tactics.ParseCompassPoint(row.Word(0))
		if !ok {
			row.Fault("%q should be N, NE, SE, S, SW or NW", row.Word(0))
		}
		for i := 1; i < max(2, row.Len()); i++ {
			if p := s.scenario.Roster.Named(row, i); p != nil {
				s.scenario.SetUp[p.ID].Facing = dir
			}
		}
	}
}

func towardEnemyEdge(s *setup.Scenario, u *army.Unit) uint8 {
	steps := s.Home(u.Side.Enemy()).Steps
	ahead := func(l field.Link) int { return 2*int(steps[l.To]) + min(1, int(l.Dir%3)) } // due north or south wins a tie
	return slices.MinFunc(s.Field.Links(u.Where()), func(a, b field.Link) int { return ahead(a) - ahead(b) }).Dir
}

// face turns a unit, which may be a copy, and charges the cost.
func (b battle) face(u *army.Unit, dir uint8) *core.Refusal {
	switch {
	case !u.IsCombatUnit():
		return core.Refuse("R-2.2", "%s has no facing", u.Name).Try(`Leave "face" out.`)
	case dir == u.Facing || u.At == field.Nowhere:
	case b.game.Mobility(u).Allowance-u.Spent < b.sys.turnCost:
		return core.Refuse("R-2.2", "turning takes %d MP, and %s has none to spare", b.sys.turnCost/mp, u.Name).Try("Move less far.")
	default:
		u.Spent += b.sys.turnCost
	}
	u.Facing = dir
	return nil
}

func refuseFacing(u, target *army.Unit, rule string) *core.Refusal {
	return core.Refuse(rule, "%s faces %s, and %s is not before it", u.Name, tactics.CompassPoint(u.Facing), target.Name).Try(`Add "face %s" to its move.`, target.Name)
}
