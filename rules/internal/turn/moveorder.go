package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// sortMoves puts moves in the order in which they are made. That is the order of the sheet, except that a
// unit moves after the one whose cell it is to take, and a piece moves after the one that it is to join. An option
// may add more such cases.
func sortMoves(g *Game, orders []order.Order) []order.Order {
	sorted, placed := make([]order.Order, 0, len(orders)), make([]bool, len(orders))
	var place func(i int)
	place = func(i int) {
		if i < 0 || placed[i] {
			return
		}
		placed[i] = true
		if first := waitsFor(g, orders[i], sorted); first != army.Nobody {
			place(slices.IndexFunc(orders, func(o order.Order) bool { return o.Unit == first && !o.Staff }))
		}
		end := EndOf(g, orders[i])
		for j, other := range orders {
			if !placed[j] && g.Unit(other.Unit).At == end && end != field.Nowhere && movesAfter(g, orders[i], other, sorted) {
				place(j)
			}
		}
		sorted = append(sorted, orders[i])
	}
	for i := range orders {
		place(i)
	}
	if slices.ContainsFunc(g.House, func(o *Option) bool { return o.LeadersLast }) {
		own := slices.IndexFunc(append(sorted, order.Order{Staff: true}), func(o order.Order) bool { return o.Staff }) // the staff's orders keep their places
		slices.SortStableFunc(sorted[:own], func(a, b order.Order) int { return int(g.Unit(a.Unit).Rank) - int(g.Unit(b.Unit).Rank) })
	}
	return sorted
}

// movesAfter reports whether an option makes one of the player's orders wait for another, to a unit in the cell where it ends.
// No order waits for a leader's, since he may be following a unit that has yet to move.
func movesAfter(g *Game, o, other order.Order, earlier []order.Order) bool {
	there := g.Unit(other.Unit)
	return !o.Staff && !other.Staff && there.Kind != army.Leader && g.House.MovesAfter(afterMoves(g, there.At, earlier), o, other)
}

// EndOf returns the cell in which an order ends, or Nowhere if it names no cell to move to.
func EndOf(g *Game, o order.Order) field.Cell {
	for _, s := range slices.Backward(o.Steps) {
		if s.Verb == "move" && len(s.Cells) == 0 {
			return field.Nowhere
		} else if s.Verb == "move" {
			return s.Cells[len(s.Cells)-1]
		}
	}
	return g.Unit(o.Unit).At
}

// waitsFor returns the piece that must move before an order can be carried out, given the orders that come earlier.
// The staff's orders wait for nobody.
func waitsFor(g *Game, o order.Order, earlier []order.Order) army.ID {
	if o.Staff {
		return army.Nobody
	}
	if friend := Joins(o.Steps); friend != army.Nobody {
		return friend
	}
	for _, s := range slices.Backward(o.Steps) {
		if len(s.Units) > 0 {
			return s.Units[0]
		}
		if len(s.Cells) == 0 {
			continue
		}
		if u, end := g.Unit(o.Unit), s.Cells[len(s.Cells)-1]; g.Holds(u.Side, end) {
			return blocker(g, u, end, earlier)
		}
		break
	}
	return army.Nobody
}

// blocker returns the top unit of a cell that has no room for u after the earlier moves, or Nobody.
func blocker(g *Game, u *army.Unit, c field.Cell, earlier []order.Order) army.ID {
	trial := afterMoves(g, c, earlier)
	if !trial.Holds(u.Side, c) || trial.System.Fits(trial, trial.Unit(u.ID), c) {
		return army.Nobody
	}
	return trial.TopUnit(c).ID
}

// afterMoves returns a copy of the game in which a cell has lost the pieces that some orders move out of it, and gained those
// that they move in. It returns the game itself if there are none.
func afterMoves(g *Game, c field.Cell, orders []order.Order) *Game {
	trial := g
	for _, o := range orders {
		leaves := g.Unit(o.Unit).At == c
		if !order.Says(o.Steps, "move") || !leaves && EndOf(g, o) != c {
			continue
		}
		if trial == g {
			trial = g.Clone()
		}
		if leaves {
			trial.Remove(trial.Unit(o.Unit), army.Absent)
		} else {
			trial.Place(trial.Unit(o.Unit), c)
		}
	}
	return trial
}
