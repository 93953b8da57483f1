package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// noteSheet flags the pieces that the sheet moves or holds, and sees that it does not disobey an attack or a loose cannon's order.
func (r *limitRules) noteSheet(side core.Side) {
	r.overruleLooseCannons(side)
	held, busy := map[army.ID]order.Step{}, map[army.ID]bool{}
	for _, o := range r.game.Expected(side) {
		for _, s := range o.Steps {
			switch s.Verb {
			case "move", "melee":
				r.command.set(r.game.Unit(o.Unit), toldToMove)
			case "hold":
				held[o.Unit] = s
				r.command.set(r.game.Unit(o.Unit), toldToHold)
			}
			idle := slices.Contains([]string{"face", "top", "fire"}, s.Verb) || turn.OnlyQualifies(r.game, []order.Step{s})
			busy[o.Unit] = busy[o.Unit] || !idle
		}
	}
	for _, d := range r.command.of(side).Log {
		if holder := r.game.Unit(d.To); d.Stage == inForce && d.Mission.Verb == turn.Attack && !r.chain.independent(holder) && !r.command.has(holder, mayGetOrder) {
			r.enforceAttack(holder, d.Text, held, busy)
		}
	}
}

// overruleLooseCannons drops the lines that a sheet sent after the command dice has for a loose cannon's force (C-10.2g).
func (r *limitRules) overruleLooseCannons(side core.Side) {
	for _, leader := range r.game.ByIDs(r.scenario.Leaders) {
		if leader.Side != side || !r.command.has(leader, isLooseCannon) {
			continue
		}
		pieces := army.IDs(r.orders.followers(leader))
		if slices.ContainsFunc(r.game.Sheet(side).Ordered, func(id army.ID) bool { return slices.Contains(pieces, id) }) {
			r.game.CancelOrders(side, pieces)
			emitSecret(r.game, core.EventOrder, "C-10.2g", leader, leader.Name+" is a loose cannon, so the staff moves his force as the enemy has chosen.")
		}
	}
}

// enforceAttack refuses a sheet that holds every brigade of an attack. If the sheet only leaves brigades
// where they are, the staff moves them (C-10.1g). Busy are those with a line that does more than turn or fire.
func (r *limitRules) enforceAttack(holder *army.Unit, text string, held map[army.ID]order.Step, busy map[army.ID]bool) {
	side, sheet := holder.Side, r.game.Sheet(holder.Side)
	troops := filter(r.orders.followers(holder), func(u *army.Unit) bool { return r.units.isBrigade(u) && !r.units.wrecked(u) })
	goes := func(u *army.Unit) bool {
		return held[u.ID].Verb == "" && (busy[u.ID] || !slices.Contains(sheet.Ordered, u.ID)) || nearEnemy(r.game, side, u.Where())
	}
	if len(troops) == 0 || slices.ContainsFunc(troops, goes) {
		return
	}
	if left := army.IDs(filter(troops, func(u *army.Unit) bool { return !busy[u.ID] })); len(left) > 0 {
		sheet.Ordered = slices.DeleteFunc(slices.Clone(sheet.Ordered), func(id army.ID) bool { return slices.Contains(left, id) })
		return
	}
	why := core.Refuse("C-10.1g", "%s's order to %q binds, and this holds back all his troops", holder.Name, text).
		Try("Let one brigade go on. %s", r.orders.waysToOrder(holder, "defend"))
	if i := slices.IndexFunc(troops, func(u *army.Unit) bool { return held[u.ID].Unchecked }); i >= 0 { // there is no line to refuse
		r.game.Skip(troops[i], held[troops[i].ID], why)
		r.game.CancelOrders(side, []army.ID{troops[i].ID})
		r.command.of(side).Flags[troops[i].ID] &^= toldToHold
	} else if r.game.InDryRun() {
		r.game.Skip(troops[0], held[troops[0].ID], why)
	}
}
