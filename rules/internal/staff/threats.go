package staff

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// Threat returns what a unit could do to its enemy with a fresh turn, if nothing else moved: the units that it
// could hit from where it stands or come up against, ready to fight, and the objective cells that it could take.
func (s *Staff) Threat(g *turn.Game, unit *army.Unit) (targets []*army.Unit, cells []field.Cell) {
	if !unit.IsCombatUnit() || unit.Is(army.Routed) {
		return nil, nil
	}
	u := *unit
	u.Began, u.Spent = u.At, 0
	u.Marks &^= army.Halted | army.Fired | army.OffRoad | army.RoadRate | army.Pinned
	fronts, cells := s.fronts(g, &u)
	reach := s.doctrine.Range(g, &u)
	for target := range g.CombatUnits(u.Side.Enemy()) {
		if fronts[target.At] || g.Field.Distance(u.At, target.At) <= reach && s.doctrine.Shot(g, &u, u.At, target, target.At) > 0 {
			targets = append(targets, target)
		}
	}
	return targets, cells
}

// fronts returns the cells beside which foot or horse could end a move ready to fight, and the enemy's objective cells that they could enter.
func (s *Staff) fronts(g *turn.Game, u *army.Unit) (fronts map[field.Cell]bool, objectives []field.Cell) {
	if !u.IsTroops() {
		return nil, nil
	}
	fronts = map[field.Cell]bool{}
	enemies, claims := g.Positions(u.Side.Enemy()), s.doctrine.Claims(g, u)
	for _, plan := range s.doctrine.MovePlans(g, u) {
		for _, stop := range tactics.Reach(g, &plan.Unit, plan.Keep) {
			if claims && g.Holders[stop.Cell] == u.Side.Enemy() && !slices.Contains(objectives, stop.Cell) {
				objectives = append(objectives, stop.Cell)
			}
			if plan.Ends.Marching() || plan.Keep > 0 && stop.Halted {
				continue
			}
			for _, link := range g.Field.At(stop.Cell).Links {
				if slices.Contains(enemies, link.To) {
					fronts[link.To] = true
				}
			}
		}
	}
	return fronts, objectives
}
