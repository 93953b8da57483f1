package tactics

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// EntryCell returns the cell by which an arriving piece enters. That is its listed entry, unless the
// enemy blocks it. Then it is one of the nearest free cells: the one closest to toward, if that is given.
func EntryCell(g *turn.Game, u *army.Unit, toward field.Cell) field.Cell {
	var entries []field.Cell
	if g.EntryCells != nil {
		entries = g.EntryCells(g, u)
	} else {
		entries = nearestFree(g, u, u.Entry, func(field.Cell) bool { return true })
	}
	if toward == field.Nowhere {
		return entries[0]
	}
	return slices.MinFunc(entries, func(a, b field.Cell) int { return g.Field.Distance(a, toward) - g.Field.Distance(b, toward) })
}

// nearestFree returns the cells nearest to from that are clear of the enemy and his zones of
// control, and for which suits is true. If the whole map has none, it returns from itself.
func nearestFree(g *turn.Game, u *army.Unit, from field.Cell, suits func(field.Cell) bool) []field.Cell {
	for radius := 0; radius < g.Field.Size(); radius = 2*radius + 1 {
		var cells []field.Cell
		least := radius
		for _, stop := range g.Field.Explore(from, radius, field.CountSteps) {
			c := stop.Cell
			if stop.Cost <= least && clearOfEnemy(g, u, c) && Standable(g, u, c) && suits(c) {
				cells, least = append(cells, c), stop.Cost
			}
		}
		if cells != nil {
			return cells
		}
	}
	return []field.Cell{from}
}

// clearOfEnemy reports whether a cell is free of the enemy and his zones of control. A cell next to an enemy who has no zone
// there must also be one that the piece could move into.
func clearOfEnemy(g *turn.Game, u *army.Unit, c field.Cell) bool {
	enemy := u.Side.Enemy()
	if g.Holds(enemy, c) || Zone(g, enemy, c) != nil {
		return false
	}
	return !g.HasAdjacent(enemy, c) || enterable(g, c, g.System.Mobility(g, u).Cost)
}

// NearestRooms returns the cells nearest to near in which a piece can be placed, clear of the enemy. There is at least one.
func NearestRooms(g *turn.Game, u *army.Unit, near field.Cell) []field.Cell {
	return nearestFree(g, u, near, func(c field.Cell) bool { return MayEnd(g, u, c) })
}

// NearestRoom returns the first of NearestRooms.
func NearestRoom(g *turn.Game, u *army.Unit, near field.Cell) field.Cell {
	return NearestRooms(g, u, near)[0]
}

// Standable reports whether the terrain lets a piece enter a cell from at least one side.
func Standable(g *turn.Game, u *army.Unit, c field.Cell) bool {
	return enterable(g, c, g.System.Mobility(g, u).TerrainCost)
}

// enterable reports whether a step into a cell from at least one side is not barred.
func enterable(g *turn.Game, c field.Cell, step field.StepCost) bool {
	return slices.ContainsFunc(g.Field.Links(c), func(out field.Link) bool {
		in, _ := g.Field.Link(out.To, c)
		cost, _ := step(out.To, in)
		return cost != field.Barred
	})
}

// BringOn places those of a side's arriving pieces that were given no order to move or to
// hold, each as near its entry as there is room. It returns the pieces that it placed.
func BringOn(g *turn.Game, side core.Side) []*army.Unit {
	return bringOn(g, slices.Collect(g.Of(side)))
}

// BringOnFriend is BringOn for only the friend that a move is to join, who must be on the map before that move.
func BringOnFriend(g *turn.Game, u *army.Unit, steps []order.Step) []*army.Unit {
	if friend := g.Unit(turn.Joins(steps)); friend.ID != army.Nobody && friend.Side == u.Side && friend != u {
		return bringOn(g, []*army.Unit{friend})
	}
	return nil
}

func bringOn(g *turn.Game, pieces []*army.Unit) []*army.Unit {
	var entered []*army.Unit
	for _, u := range pieces {
		if u.Status != army.Arriving || u.Is(army.Halted) || !g.Acting(u) {
			continue
		}
		at := NearestRoom(g, u, EntryCell(g, u, field.Nowhere))
		g.Place(u, at)
		g.Emit(core.Event{
			Kind: core.EventArrival, Side: u.Side, Rule: g.Cite.Arrival, Units: []string{u.Name},
			Path: []string{g.Field.Name(at)}, Text: u.Name + " arrives at " + g.Field.Name(at) + ".",
		})
		entered = append(entered, u)
	}
	return entered
}
