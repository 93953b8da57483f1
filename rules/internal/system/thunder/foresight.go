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
	if b.chain.movesFirst(u) || b.state.MovementOver || !slices.ContainsFunc(slices.Collect(g.Active(u.Side)), b.stoppage.mustRetreat) {
		return g
	}
	g = g.Clone()
	highCommandMoves{u.Side}.Run(g)
	return g
}

// Foresee implements staff.Foreseer. A move draws extensions after it, shares out disorder and uncovers
// zones of control, and strays march before anyone fires; so it is made on a copy of the game.
func (d doctrine) Foresee(g *turn.Game, move order.Order) []staff.Action {
	b := on(g.Clone())
	u := b.game.Unit(move.Unit)
	b.movement.move(u, move.Steps, true)
	melees := d.Actions(b.game, u, turn.Meleeing)
	if !b.state.MovementOver {
		b.movement.followParents(u.Side)
		if b.tactician.forcedMovesNear(u) {
			automaticMoves{u.Side}.Run(b.game)
			commandAfterMoves{u.Side}.Run(b.game)
			b.movement.followParents(u.Side)
		}
	}
	return slices.Concat(d.Actions(b.game, u, turn.Firing), melees)
}

// forcedMovesNear reports whether the rules will move a unit, or a friend who could come into its line of fire, unbidden.
func (tc *tactician) forcedMovesNear(u *army.Unit) bool {
	return collect(tc.game.Of(u.Side), func(other *army.Unit) bool {
		return isUnit(other) && other.Orderable() && tc.game.Field.Distance(other.Where(), u.Where()) <= tc.targets.reach(u)+farthestMove &&
			(other.Status == army.Arriving || other.Is(army.OutOfCommand) || tc.limits.beyondBounds(other, other.At) > 0)
	}) != nil
}
