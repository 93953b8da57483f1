package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// Radius returns a leader's command range (H-II.A.0, H-II.A.2, H-II.C.3, H-II.C.4).
func (c *Charts) Radius(leader *army.Unit) int {
	switch leader.Rank {
	case army.Brigade:
		return max(1, c.brigade[leader.Side.Index()]+c.brigadeGrade[Grade(leader)])
	case army.Division:
		return c.division
	case army.Corps:
		if leader.Has("district") {
			return c.corps
		}
		return c.corps + c.corpsGrade[Grade(leader)]
	}
	return c.commander
}

// reaches reports whether a hex is within a leader's range.
func (c *Charts) reaches(g *turn.Game, leader *army.Unit, at field.Cell) bool {
	return leader.Orderable() && within(g, leader.Side, leader.Where(), at, c.Radius(leader))
}

// within reports whether one hex is at most radius hexes from another, along a path that a side's infantry could take (H-II.A.0).
func within(g *turn.Game, side core.Side, from, to field.Cell, radius int) bool {
	terrain := g.System.Mobility(g, &army.Unit{Piece: &army.Piece{Side: side}, Formation: army.Line}).Terrain
	_, _, found := g.Field.Seek(from, radius, func(cell field.Cell, l field.Link) (int, bool) {
		return min(1, terrain(cell, l)), false
	}, func(cell field.Cell) int { return g.Field.Distance(cell, to) })
	return found
}

// chained returns those of some pieces that are in their own superior's range, and those linked to them directly or
// through others. The function linked reports whether u passes command on to v.
func (c *Charts) chained(g *turn.Game, pieces []*army.Unit, linked func(u, v *army.Unit) bool) []*army.Unit {
	chain := slices.DeleteFunc(slices.Clone(pieces), func(u *army.Unit) bool { return !c.reaches(g, g.Unit(u.Under), u.Where()) })
	for i := 0; i < len(chain); i++ {
		for _, v := range pieces {
			if !slices.Contains(chain, v) && linked(chain[i], v) {
				chain = append(chain, v)
			}
		}
	}
	return chain
}

// relayCommand puts in command those of some units that are chained to one in its leader's range.
func (c *Charts) relayCommand(g *turn.Game, units []*army.Unit, linked func(u, v *army.Unit) bool) {
	for _, u := range c.chained(g, units, linked) {
		if u.Marks &^= army.Stray; u.Is(army.OutOfCommand) {
			putInCommand(g, u)
		}
	}
}

// relayAlongColumns applies H-II.A.3a and H-II.A.3b.
func (c *Charts) relayAlongColumns(g *turn.Game, side core.Side) {
	var columns, brigadiers []*army.Unit
	for u := range g.Of(side) {
		switch {
		case !u.Orderable():
		case u.Rank == army.Brigade:
			brigadiers = append(brigadiers, u)
		case u.IsTroops() && u.Formation.Marching() && !u.Is(army.Routed):
			columns = append(columns, u)
		}
	}
	brigadiers = c.chained(g, brigadiers, func(u, v *army.Unit) bool { return u.Under == v.Under && c.reaches(g, u, v.Where()) })
	c.relayCommand(g, columns, func(u, v *army.Unit) bool {
		one, other := g.Unit(u.Under), g.Unit(v.Under)
		together := one == other || one.Under == other.Under && slices.Contains(brigadiers, one) && slices.Contains(brigadiers, other)
		return together && g.Field.Distance(u.Where(), v.Where()) <= 1
	})
}
