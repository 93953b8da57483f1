package staff

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
)

// leaderWeigher returns a function that scores a leader's moves once his troops have moved. He should have as many of
// them as possible within his radius, and stand with one, preferably one that needs steadying.
func (p *planner) leaderWeigher(leader *army.Unit) func(moveChoice) int {
	troops, weights := p.troopsOf(leader)
	near, radius := p.enemiesWithin(leader.Where(), 2*awareWithin), p.doctrine.Radius(p.g, leader)
	toward := func(field.Cell) int { return 0 }
	if t := p.taskOf(leader); len(troops) == 0 {
		toward = p.distances(leader, t, true)
	} else if p.g.Field.Nearest(leader.Where(), army.Cells(troops)) > awareWithin {
		toward = p.distances(leader, t, true) // his troops are far off, and the roads to their goal lead to them
	}
	return func(mv moveChoice) int {
		at := mv.stop.Cell
		worth := -toward(at) / 4
		for i, u := range troops {
			d := p.g.Field.Distance(at, u.At)
			if worth -= d * weights[i] / 20; d <= radius {
				worth += weights[i]
			}
			if d == 0 {
				worth += p.stackingWorth(u)
			}
		}
		if !p.g.Holds(p.side, at) {
			_, gap := p.nearestEnemy(at, near)
			worth -= 40 * max(0, 4-gap)
		}
		return worth
	}
}

// troopsOf returns the combat units on the map that serve under a leader, and how much each needs him. A unit needs him
// little if a lower leader has it in range, if it is broken or is not infantry or cavalry, or if he leads the army.
func (p *planner) troopsOf(leader *army.Unit) (units []*army.Unit, weights []int) {
	for u := range p.g.CombatUnits(p.side) {
		if !p.g.ServesUnder(u, leader.ID) {
			continue
		}
		weight, own := 100, p.g.Unit(u.Under)
		covered := own != leader && own.Active() && p.g.Field.Distance(own.At, u.At) <= p.doctrine.Radius(p.g, own)
		if covered || !u.IsTroops() || p.g.System.Broken(p.g, u) || leader.Rank == army.Commander {
			weight = 20
		}
		units, weights = append(units, u), append(weights, weight)
	}
	return units, weights
}

// stackingWorth is the worth of having a leader stand with a unit.
func (p *planner) stackingWorth(u *army.Unit) int {
	switch {
	case slices.ContainsFunc(slices.Collect(p.g.In(u.At)), func(other *army.Unit) bool { return !other.IsCombatUnit() && other.Spent > 0 }):
		return 10 // another leader has just joined it
	case p.g.HasAdjacent(p.side.Enemy(), u.At):
		return 60
	case u.Is(army.Routed):
		return 50
	}
	return 30
}
