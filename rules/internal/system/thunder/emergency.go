package thunder

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// leastHQRetreat is the least that a headquarters moves in an emergency retreat (C-10.4.1).
const leastHQRetreat = 6

// emergencyRetreat declares an emergency retreat (C-10.4).
func (b battle) emergencyRetreat(holder *army.Unit) *core.Refusal {
	switch {
	case !holder.Active() && !b.commandPost(holder).Active():
		return core.Refuse("C-10.4", "%s is not on the field", holder.Name).Try("Leave this out.")
	case b.command.has(holder, retreating):
		return nil
	case b.holder(holder) != holder:
		return core.Refuse("C-10.4", "%s has no goal of its own, and retreats only with %s", holder.Name, b.holder(holder).Name).
			Try(`Write "%s emergency retreat".`, b.holder(holder).Name)
	case b.rank(holder) == army.Commander || holder.Kind == army.HQ || holder.Kind == army.Wagon:
		return core.Refuse("C-10.4", "an emergency retreat is for a corps, or for troops with a goal of their own").Try("Name their leader.")
	}
	b.command.set(holder, retreating)
	b.cancel(holder, nil, received, void)
	b.emitSecret(core.EventOrder, "C-10.4", holder, holder.Name+" makes an emergency retreat, and has no orders now.")
	for _, u := range b.followers(holder) {
		if u.Active() && b.isBrigade(u) && !b.game.InDryRun() {
			b.checkStragglers([]*army.Unit{u}, false, false)
		}
	}
	return nil
}

// overrunHQ sees to what follows when the enemy has entered a headquarters' hex (C-10.0c.2, C-10.0c.3).
func (b battle) overrunHQ(hq *army.Unit) {
	switch leader := b.game.Unit(hq.Under); {
	case b.charts.Orders == nil:
	case b.rank(leader) != army.Commander:
		b.command.set(leader, hqOverrun)
	case b.game.Mover == b.game.First: // its own half of this turn is still to come
		b.command.of(hq.Side).HQMovingUntil = b.game.Turn
	default:
		b.command.of(hq.Side).HQMovingUntil = b.game.Turn + 1
	}
}

// forcedRetreats makes the emergency retreats of the corps whose headquarters were overrun.
func (b battle) forcedRetreats(side core.Side) {
	for _, leader := range b.game.Each(b.scenario.Leaders) {
		if leader.Side == side && b.command.has(leader, hqOverrun) {
			b.command.of(side).Flags[leader.ID] &^= hqOverrun
			_ = b.emergencyRetreat(leader) // a corps that has left the field has nowhere to retreat to
		}
	}
}

// rearward reports whether a hex is a far enough flight for a headquarters:
// farther from the enemy, or else nearer its own edge.
func (b battle) rearward(post *army.Unit, c field.Cell) bool {
	if _, near := b.leaderCost(post.Side, post.Began, c, leastHQRetreat*mp-1); near {
		return false
	}
	home, enemies := b.game.Home(post.Side).Steps, b.enemyCells(post.Side)
	return home[c] < home[post.Began] || enemies != nil && b.game.Field.Nearest(c, enemies) > b.game.Field.Nearest(post.Began, enemies)
}
