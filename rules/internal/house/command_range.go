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
	return hexesOnFoot(g, side, from, to, radius) <= radius
}

// hexesOnFoot returns the length of the shortest such path, or field.Far if there is none within a limit.
func hexesOnFoot(g *turn.Game, side core.Side, from, to field.Cell, limit int) int {
	_, end, found := g.Field.Seek(from, limit, stepsOnFoot(g, side), func(cell field.Cell) int { return g.Field.Distance(cell, to) })
	if !found {
		return field.Far
	}
	return end.Cost
}

// stepsOnFoot counts 1 for each step that the terrain allows to a side's infantry.
func stepsOnFoot(g *turn.Game, side core.Side) field.StepCost {
	terrain := g.System.Mobility(g, &army.Unit{Piece: &army.Piece{Side: side}, Formation: army.Line}).Terrain
	return func(cell field.Cell, l field.Link) (int, bool) { return min(1, terrain(cell, l)), false }
}

// anchors returns those of some pieces that are in their own superior's range.
func (c *Charts) anchors(g *turn.Game, pieces []*army.Unit) []*army.Unit {
	return slices.DeleteFunc(slices.Clone(pieces), func(u *army.Unit) bool { return !c.reaches(g, g.Unit(u.Under), u.Where()) })
}

// extend adds to a chain those of some pieces that are linked to it, directly or through others. The function linked
// reports whether u passes command on to v.
func extend(chain, pieces []*army.Unit, linked func(u, v *army.Unit) bool) []*army.Unit {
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
	for _, u := range extend(c.anchors(g, units), units, linked) {
		relayTo(g, u)
	}
}

// relayTo marks a unit that its leader's command reaches through others.
func relayTo(g *turn.Game, u *army.Unit) {
	if u.Marks &^= army.Stray; u.Is(army.OutOfCommand) {
		putInCommand(g, u)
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
		case marching(u) && !u.Is(army.Routed):
			columns = append(columns, u)
		}
	}
	brigadiers = extend(c.anchors(g, brigadiers), brigadiers, func(u, v *army.Unit) bool { return u.Under == v.Under && c.reaches(g, u, v.Where()) })
	linked := func(u, v *army.Unit) bool {
		return g.Field.Distance(u.Where(), v.Where()) <= 1 && divisionOf(g, u) == divisionOf(g, v)
	}
	for _, anchor := range c.anchors(g, columns) {
		for _, u := range extend([]*army.Unit{anchor}, columns, linked) {
			one, other := g.Unit(anchor.Under), g.Unit(u.Under)
			if one == other || slices.Contains(brigadiers, one) && slices.Contains(brigadiers, other) {
				relayTo(g, u)
			}
		}
	}
}

// divisionOf returns the leader over a unit's brigadier or, if there is none, the unit's own leader.
func divisionOf(g *turn.Game, u *army.Unit) army.ID {
	if leader := g.Unit(u.Under); leader.Rank == army.Brigade && leader.Under != army.Nobody {
		return leader.Under
	}
	return u.Under
}
