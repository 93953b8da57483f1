package staff

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
)

// post weighs where a leader should be once his troops have moved: within
// reach of as many as he can, and with one of them, best one that needs steadying.
func (c *planner) post(leader *army.Unit) func(way) int {
	charges, weights := c.charges(leader)
	near, radius := c.enemiesWithin(leader.Where(), 2*lookAround), c.doctrine.Radius(c.g, leader)
	toward := func(field.Cell) int { return 0 }
	if t := c.taskOf(leader); len(charges) == 0 {
		toward = c.distances(leader, t, true)
	} else if c.g.Field.Nearest(leader.Where(), army.Cells(charges)) > lookAround {
		toward = c.distances(leader, t, true) // the roads to their goal are the roads to them
	}
	return func(w way) int {
		at := w.stop.Cell
		worth := -toward(at) / 4
		for i, u := range charges {
			d := c.g.Field.Distance(at, u.At)
			if worth -= d * weights[i] / 20; d <= radius {
				worth += weights[i]
			}
			if d == 0 {
				worth += c.steadying(u)
			}
		}
		if !c.g.Holds(c.side, at) {
			_, gap := c.nearestEnemy(at, near)
			worth -= 40 * max(0, 4-gap)
		}
		return worth
	}
}

// charges returns the units on the map that a leader looks after, and how much
// each needs him: little, if a lower leader has it in hand or it is out of the fight.
func (c *planner) charges(leader *army.Unit) (units []*army.Unit, weights []int) {
	for u := range c.g.Fighting(c.side) {
		if !c.g.Serves(u, leader.ID) {
			continue
		}
		weight, own := 100, c.g.Unit(u.Under)
		covered := own != leader && own.Active() && c.g.Field.Distance(own.At, u.At) <= c.doctrine.Radius(c.g, own)
		if covered || !u.Troops() || c.g.System.Broken(c.g, u) || leader.Rank == army.Commander {
			weight = 20
		}
		units, weights = append(units, u), append(weights, weight)
	}
	return units, weights
}

// steadying is the worth of a leader's standing with a unit.
func (c *planner) steadying(u *army.Unit) int {
	switch {
	case slices.ContainsFunc(slices.Collect(c.g.In(u.At)), func(other *army.Unit) bool { return !other.Fights() && other.Spent > 0 }):
		return 10 // another has just come to it
	case c.g.Beside(c.side.Enemy(), u.At):
		return 60
	case u.Is(army.Routed):
		return 50
	}
	return 30
}
