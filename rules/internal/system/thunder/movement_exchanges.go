package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// noteExchanges returns the units that the sheet sends into each other's hexes, where neither has room until the other has gone.
// Stacking is tested only at the end of the phase, so it marks each as passing until its own move begins (C-12.1).
func (r *stackRules) noteExchanges(side core.Side) []*army.Unit {
	sheet, blocked := r.game.Sheet(side), map[army.ID]field.Cell{}
	for _, o := range sheet.Orders {
		u := r.game.Unit(o.Unit)
		if end := turn.EndOf(r.game, o); u.Active() && isUnit(u) && end != u.At && end != field.Nowhere && !sheet.Says(u, "melee") && !r.units.roomFor([]*army.Unit{u}, end) {
			blocked[u.ID] = end
		}
	}
	var exchanged []*army.Unit
	for id, end := range blocked {
		u := r.game.Unit(id)
		if slices.ContainsFunc(stackIn(r.game, end), func(other *army.Unit) bool { return blocked[other.ID] == u.At }) {
			r.state.note(u, passing)
			exchanged = append(exchanged, u)
		}
	}
	return exchanged
}
