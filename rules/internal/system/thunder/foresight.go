package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/turn"
)

// Poised implements staff.Foreseer. A headquarters in flight goes before the troops, and takes their radius with it.
func (doctrine) Poised(g *turn.Game, u *army.Unit) *turn.Game {
	b := on(g)
	if b.highCommand(u) || b.book.Settled || !slices.ContainsFunc(slices.Collect(g.Active(u.Side)), b.mustFlee) {
		return g
	}
	g = g.Clone()
	posting{u.Side}.Run(g)
	return g
}

// Foresee implements staff.Foreseer. A move draws extensions after it, shares out disorder and uncovers
// zones of control, and strays march before anyone fires; so it is made on a copy of the game.
func (d doctrine) Foresee(g *turn.Game, move order.Order) []staff.Action {
	b := on(g.Clone())
	u := b.game.Unit(move.Unit)
	b.stride(u, move.Steps, true)
	melees := d.Actions(b.game, u, turn.Meleeing)
	if !b.book.Settled {
		b.dress(u.Side)
		if b.straysNear(u) {
			lineUp{u.Side}.Run(b.game)
			regroup{u.Side}.Run(b.game)
			b.dress(u.Side)
		}
	}
	return slices.Concat(d.Actions(b.game, u, turn.Firing), melees)
}

// straysNear reports whether the rules will move a unit, or a friend who could come into its line of fire, unbidden.
func (b battle) straysNear(u *army.Unit) bool {
	for other := range b.game.Of(u.Side) {
		if isUnit(other) && other.Orderable() && b.game.Field.Distance(other.Where(), u.Where()) <= b.reach(u)+farthestMove &&
			(other.Status == army.Arriving || other.Is(army.OutOfCommand) || b.beyondBounds(other, other.At) > 0) {
			return true
		}
	}
	return false
}
