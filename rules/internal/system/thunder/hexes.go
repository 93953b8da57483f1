package thunder

import (
	"iter"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// topUnit returns the topmost unit in a hex, or nil (C-12.4).
func topUnit(g *turn.Game, c field.Cell) *army.Unit {
	for u := range g.In(c) {
		if isUnit(u) {
			return u
		}
	}
	return nil
}

// stackIn returns the units in a hex, from the top down.
func stackIn(g *turn.Game, c field.Cell) []*army.Unit {
	var units []*army.Unit
	for u := range g.In(c) {
		if isUnit(u) {
			units = append(units, u)
		}
	}
	return units
}

// party is the pieces in one hex that take fire, check morale and retreat together: a whole stack, or the part of it that charges.
type party struct {
	units   []*army.Unit // from the top down
	leaders []*army.Unit
}

// partyIn returns all the units and leaders in a hex as a party.
func partyIn(g *turn.Game, c field.Cell) party { return newParty(slices.Collect(g.In(c))) }

// partyOf returns a party of those of some pieces that are still in a hex.
func partyOf(g *turn.Game, ids []army.ID, c field.Cell) party { return newParty(stillIn(g, ids, c)) }

func stillIn(g *turn.Game, ids []army.ID, c field.Cell) []*army.Unit {
	return slices.DeleteFunc(slices.Collect(g.In(c)), func(u *army.Unit) bool { return !slices.Contains(ids, u.ID) })
}

func newParty(pieces []*army.Unit) party {
	var p party
	for _, u := range pieces {
		if isUnit(u) {
			p.units = append(p.units, u)
		} else if u.Kind == army.Leader {
			p.leaders = append(p.leaders, u)
		}
	}
	return p
}

func (p party) ids() []army.ID { return army.IDs(slices.Concat(p.units, p.leaders)) }

func (p party) hasUnlimberedGuns() bool { return slices.ContainsFunc(p.units, unlimbered) }

func unlimbered(u *army.Unit) bool { return u.Formation == army.Unlimbered }

func isBattery(u *army.Unit) bool { return u.Kind == army.Artillery }

// filter returns those of some pieces that pass a test.
func filter(pieces []*army.Unit, keep func(*army.Unit) bool) []*army.Unit {
	return slices.DeleteFunc(slices.Clone(pieces), func(u *army.Unit) bool { return !keep(u) })
}

func names(pieces []*army.Unit) string { return core.List(army.Names(pieces), "and") }

// enemyCells returns the hexes of a side's enemy's units.
func enemyCells(g *turn.Game, side core.Side) []field.Cell {
	var cells []field.Cell
	for u := range g.CombatUnits(side.Enemy()) {
		if isUnit(u) {
			cells = append(cells, u.At)
		}
	}
	return cells
}

// distanceTo is the distance from a hex to the nearest of some others, or field.Far if there are none.
func distanceTo(g *turn.Game, c field.Cell, others []field.Cell) int {
	if len(others) == 0 {
		return field.Far
	}
	return g.Field.Nearest(c, others)
}

// stackHexes returns the hexes in which a side has units.
func stackHexes(g *turn.Game, side core.Side) []field.Cell {
	return army.Cells(collect(g.CombatUnits(side), func(u *army.Unit) bool { return topUnit(g, u.At) == u }))
}

// heldBy reports whether a side has a unit in a hex.
func heldBy(g *turn.Game, side core.Side, c field.Cell) bool {
	top := topUnit(g, c)
	return top != nil && top.Side == side
}

// nearest returns the cell of a list that is nearest to another cell. Of equals it returns the first.
func nearest(f *field.Field, to field.Cell, cells []field.Cell) field.Cell {
	return slices.MinFunc(cells, func(a, b field.Cell) int { return f.Distance(a, to) - f.Distance(b, to) })
}

// collect returns the pieces of a sequence that pass a test, or nil if none does.
func collect(pieces iter.Seq[*army.Unit], keep func(*army.Unit) bool) []*army.Unit {
	var kept []*army.Unit
	for u := range pieces {
		if keep(u) {
			kept = append(kept, u)
		}
	}
	return kept
}

// firstOf returns the first of some pieces that passes a test, or nil.
func firstOf(g *turn.Game, ids []army.ID, test func(*army.Unit) bool) *army.Unit {
	for _, id := range ids {
		if u := g.Unit(id); test(u) {
			return u
		}
	}
	return nil
}

// enemyIn reports whether a side's enemy has any piece in a hex.
func enemyIn(g *turn.Game, side core.Side, c field.Cell) bool {
	for u := range g.In(c) {
		if u.Side != side {
			return true
		}
	}
	return false
}

// inEnemyZone is 1 for a hex in the zone of control of a side's enemy, and otherwise 0.
func inEnemyZone(g *turn.Game, side core.Side, c field.Cell) int {
	if tactics.Zone(g, side.Enemy(), c) != nil {
		return 1
	}
	return 0
}

// cutByEnemy reports whether an enemy unit, or an enemy zone with no friend in it, blocks supply and radius in a hex (C-14.1b).
func cutByEnemy(g *turn.Game, side core.Side, c field.Cell) bool {
	return heldBy(g, side.Enemy(), c) || tactics.Zone(g, side.Enemy(), c) != nil && !heldBy(g, side, c)
}

// nearEnemy reports whether an enemy unit is within closeRange of a hex.
func nearEnemy(g *turn.Game, side core.Side, c field.Cell) bool {
	enemy := side.Enemy()
	touches := func(at field.Cell) bool {
		return g.HasAdjacent(enemy, at) && slices.ContainsFunc(g.Field.Links(at), func(l field.Link) bool { return heldBy(g, enemy, l.To) })
	}
	return touches(c) || slices.ContainsFunc(g.Field.Links(c), func(l field.Link) bool { return touches(l.To) })
}

// Controls gives line and unlimbered units a zone in their three front hexes (C-14.0).
func (*system) Controls(g *turn.Game, u *army.Unit, c field.Cell) bool {
	return u.Formation.Deployed() && !u.Is(army.Routed) && tactics.Ahead(g, u, c)
}

// pointers yields a pointer to each element of a list, so that a loop can change it in place.
func pointers[T any](list []T) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := range list {
			if !yield(&list[i]) {
				return
			}
		}
	}
}
