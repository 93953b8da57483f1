package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/order"
)

// Joins returns the friend with whom some steps are to end a move, or Nobody.
func Joins(steps []order.Step) army.ID {
	for _, s := range slices.Backward(steps) {
		if s.Verb == "move" && len(s.Units) > 0 {
			return s.Units[0]
		} else if s.Verb == "move" {
			break
		}
	}
	return army.Nobody
}

// heldMove is a player's move that must come after another piece's.
type heldMove struct {
	order.Order
	after   army.ID
	byStaff bool // it waits for the staff's move of that piece, which may never come
}

// heldMoves are the moves of a phase that wait. A dry run and play release them at the same
// points, because play finds the staff's orders on the sheet in the order that they were given.
type heldMoves []heldMove

// holdBack takes from a phase's orders those that join a piece which moves later, and those
// that wait for these in turn. If the staff moves in this phase, any piece left to it may move later.
func holdBack(g *Game, orders []order.Order, staffMoves bool) (ready []order.Order, held heldMoves) {
	ready = orders[:0]
	for i, o := range orders {
		friend := g.Unit(Joins(o.Steps))
		switch joins := friend.ID != army.Nobody && friend.Side == g.Unit(o.Unit).Side; {
		case o.Staff:
		case joins && staffMoves && LeftToStaff(g, friend) && g.Acting(friend) && !friend.Is(army.Halted):
			held = append(held, heldMove{o, friend.ID, true})
			continue
		case joins && slices.ContainsFunc(orders[i+1:], func(later order.Order) bool { return later.Unit == friend.ID }):
			held = append(held, heldMove{o, friend.ID, false})
			continue
		case held != nil:
			if first := waitsFor(g, o, ready); slices.ContainsFunc(held, func(h heldMove) bool { return h.Unit == first }) {
				held = append(held, heldMove{o, first, false})
				continue
			}
		}
		ready = append(ready, o)
	}
	return ready, held
}

// release carries out the moves that waited for an order which has just been carried out.
func (held *heldMoves) release(done order.Order, carryOut func(order.Order)) {
	for {
		i := slices.IndexFunc(*held, func(h heldMove) bool { return h.after == done.Unit && (done.Staff || !h.byStaff) })
		if i < 0 {
			return
		}
		held.run(i, carryOut)
	}
}

// releaseAll carries out the moves that still wait at the end of the phase.
func (held *heldMoves) releaseAll(carryOut func(order.Order)) {
	for len(*held) > 0 {
		held.run(max(0, slices.IndexFunc(*held, func(h heldMove) bool { return h.byStaff })), carryOut)
	}
}

func (held *heldMoves) run(i int, carryOut func(order.Order)) {
	o := (*held)[i].Order
	*held = slices.Delete(*held, i, i+1)
	carryOut(o)
	held.release(o, carryOut)
}
