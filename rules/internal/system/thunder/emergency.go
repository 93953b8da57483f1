package thunder

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// flightLeast is the least that a headquarters moves in an emergency retreat (C-10.4.1).
const flightLeast = 6

// flee declares an emergency retreat (C-10.4).
func (b battle) flee(head *army.Unit) *core.Refusal {
	switch {
	case !head.Active() && !b.seat(head).Active():
		return core.Refuse("C-10.4", "%s is not on the field", head.Name).Try("Leave this out.")
	case b.has(head, retreating):
		return nil
	case b.head(head) != head:
		return core.Refuse("C-10.4", "%s has no goal of its own, and retreats only with %s", head.Name, b.head(head).Name).
			Try(`Write "%s emergency retreat".`, b.head(head).Name)
	case b.rank(head) == army.Commander || head.Kind == army.HQ || head.Kind == army.Wagon:
		return core.Refuse("C-10.4", "an emergency retreat is for a corps, or for troops with a goal of their own").Try("Name their leader.")
	}
	b.charge(head, retreating)
	b.cancel(head, nil, received, void)
	b.confide(core.EventOrder, "C-10.4", head, head.Name+" makes an emergency retreat, and has no orders now.")
	for _, u := range b.followers(head) {
		if u.Active() && b.isBrigade(u) && !b.game.InDryRun() {
			b.straggle([]*army.Unit{u}, false, false)
		}
	}
	return nil
}

// overrunHQ sees to what follows when the enemy has entered a headquarters' hex (C-10.0c.2, C-10.0c.3).
func (b battle) overrunHQ(hq *army.Unit) {
	switch leader := b.game.Unit(hq.Under); {
	case b.charts.Orders == nil:
	case b.rank(leader) != army.Commander:
		b.charge(leader, driven)
	case b.game.Mover == b.game.First: // its own half of this turn is still to come
		b.papers(hq.Side).Unsettled = b.game.Turn
	default:
		b.papers(hq.Side).Unsettled = b.game.Turn + 1
	}
}

// fleeAsDriven makes the emergency retreats of the corps whose headquarters were overrun.
func (b battle) fleeAsDriven(side core.Side) {
	for _, leader := range b.game.Each(b.scenario.Leaders) {
		if leader.Side == side && b.has(leader, driven) {
			b.papers(side).Duties[leader.ID] &^= driven
			_ = b.flee(leader) // a corps that has left the field has nowhere to retreat to
		}
	}
}

// rearward reports whether a hex is a far enough flight for a headquarters:
// farther from the enemy, or else nearer its own edge.
func (b battle) rearward(seat *army.Unit, c field.Cell) bool {
	if _, near := b.ride(seat.Side, seat.Began, c, flightLeast*mp-1); near {
		return false
	}
	home, enemies := b.game.Home(seat.Side).Steps, b.enemyCells(seat.Side)
	return home[c] < home[seat.Began] || enemies != nil && b.game.Field.Nearest(c, enemies) > b.game.Field.Nearest(seat.Began, enemies)
}
