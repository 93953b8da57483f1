package thunder

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// leastHQRetreat is the least that a headquarters moves in an emergency retreat (C-10.4.1).
const leastHQRetreat = 6

// emergencyRetreat declares an emergency retreat (C-10.4).
func (r *stoppageRules) emergencyRetreat(holder *army.Unit) *core.Refusal {
	switch {
	case !holder.Active() && !r.chain.commandPost(holder).Active():
		return core.Refuse("C-10.4", "%s is not on the field", holder.Name).Try("Leave this out.")
	case r.command.has(holder, retreating):
		return nil
	case r.orders.holder(holder) != holder:
		return core.Refuse("C-10.4", "%s has no goal of its own, and retreats only with %s", holder.Name, r.orders.holder(holder).Name).
			Try(`Write "%s emergency retreat".`, r.orders.holder(holder).Name)
	case r.chain.rank(holder) == army.Commander || holder.Kind == army.HQ || holder.Kind == army.Wagon:
		return core.Refuse("C-10.4", "an emergency retreat is for a corps, or for troops with a goal of their own").Try("Name their leader.")
	}
	r.command.set(holder, retreating)
	r.orders.cancel(holder, nil, received, void)
	emitSecret(r.game, core.EventOrder, "C-10.4", holder, holder.Name+" makes an emergency retreat, and has no orders now.")
	for _, u := range r.orders.followers(holder) {
		if u.Active() && r.units.isBrigade(u) && !r.game.InDryRun() {
			r.losses.checkStragglers([]*army.Unit{u}, false, false)
		}
	}
	return nil
}

// overrunHQ sees to what follows when the enemy has entered a headquarters' hex (C-10.0c.2, C-10.0c.3).
func (r *leaderRules) overrunHQ(hq *army.Unit) {
	switch leader := r.game.Unit(hq.Under); {
	case r.charts.Orders == nil:
	case r.chain.rank(leader) != army.Commander:
		r.command.set(leader, hqOverrun)
	case r.game.Mover == r.game.First: // its own half of this turn is still to come
		r.command.of(hq.Side).HQMovingUntil = r.game.Turn
	default:
		r.command.of(hq.Side).HQMovingUntil = r.game.Turn + 1
	}
}

// forcedRetreats makes the emergency retreats of the corps whose headquarters were overrun.
func (r *stoppageRules) forcedRetreats(side core.Side) {
	for _, leader := range r.game.Each(r.scenario.Leaders) {
		if leader.Side == side && r.command.has(leader, hqOverrun) {
			r.command.of(side).Flags[leader.ID] &^= hqOverrun
			_ = r.emergencyRetreat(leader) // a corps that has left the field has nowhere to retreat to
		}
	}
}

// rearward reports whether a hex is a far enough flight for a headquarters:
// farther from the enemy, or else nearer its own edge.
func (r *radiusRules) rearward(post *army.Unit, c field.Cell) bool {
	if _, near := r.leaderCost(post.Side, post.Began, c, leastHQRetreat*mp-1); near {
		return false
	}
	home, enemies := r.game.Home(post.Side).Steps, enemyCells(r.game, post.Side)
	return home[c] < home[post.Began] || enemies != nil && r.game.Field.Nearest(c, enemies) > r.game.Field.Nearest(post.Began, enemies)
}
