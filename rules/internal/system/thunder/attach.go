package thunder

import (
	"cmp"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
)

// attach puts a piece under another leader. For a division of a corps that takes an order to its corps leader (C-10.5c.1).
func (r *courierRules) attach(d directive) *core.Refusal {
	u, leader := r.game.Unit(d.subject), r.game.Unit(d.goal.Units[0])
	if why := r.chain.mayAttach(u, leader); why != nil {
		return why
	}
	if corps := r.chain.corpsOf(u); u.Kind == army.Leader && !r.chain.unassigned(u) && !r.chain.independent(u) && corps != nil {
		out := dispatch{To: corps.ID, Text: "attach " + u.Name + " to " + leader.Name, Mission: army.Mission{Target: u.ID}, Under: leader.ID, Sent: r.game.Turn}
		if why := r.orders.mayReceive(u.Side, corps); why != nil {
			return why
		}
		return r.send(u.Side, []dispatch{out}, d)
	}
	if own := r.orders.current(u); own != nil && u.Kind == army.Leader && own.Mission.Verb == report {
		r.orders.setStage(own, replaced) // it marches to its new headquarters instead (T-4.2c)
	}
	u.Under = leader.ID
	emitSecret(r.game, core.EventOrder, "C-10.5c.1", u, u.Name+" now serves under "+leader.Name+".")
	return nil
}

// firstHolder returns the division leader who began with the post that another has now.
func (r *chainRules) firstHolder(u *army.Unit) army.ID {
	began := func(old *army.Unit) bool {
		return r.command.Holders[old.ID] == u.ID && old.Rank == army.Division && !r.isSpare(old)
	}
	return cmp.Or(firstOf(r.game, r.scenario.Leaders, began), u).ID
}

// printedSuperior returns the leader who now has the post that a piece was printed under.
func (r *chainRules) printedSuperior(u *army.Unit) *army.Unit {
	return r.incumbent(r.game.Unit(r.firstHolder(u)).Superior)
}

// unassigned reports whether a division belongs to no corps of its own (T-2.6b, T-4.3g).
func (r *chainRules) unassigned(u *army.Unit) bool { return r.rank(r.printedSuperior(u)) != army.Corps }

func (r *chainRules) leadsCavalry(leader *army.Unit) bool {
	return slices.ContainsFunc(r.game.Units[1:], func(u army.Unit) bool { return u.Kind == army.Cavalry && r.game.Serves(&u, leader.ID) }) &&
		!slices.ContainsFunc(r.game.Units[1:], func(u army.Unit) bool { return u.Kind == army.Infantry && r.game.Serves(&u, leader.ID) })
}

func (r *chainRules) mayAttach(u, leader *army.Unit) *core.Refusal {
	switch {
	case leader.Side != u.Side || leader.Kind != army.Leader || !leader.Orderable():
		return core.Refuse("C-10.5c.1", "%s is not one of your leaders on the field", leader.Name).Try("Name one who is.")
	case u.Kind == army.Artillery && !r.markedIndependent(u) && r.rank(leader) < army.Commander && r.corpsOf(u) == r.corpsOf(leader):
		return nil
	case u.Kind == army.Cavalry && r.units.isBrigade(u) && r.rank(leader) == army.Division && r.leadsCavalry(leader):
		return nil
	case r.rank(u) != army.Division || r.rank(leader) < army.Corps:
		return core.Refuse("C-10.5c.1", "%s cannot be attached to %s", u.Name, leader.Name).
			Try("A battery can join a division of its corps, a cavalry brigade a cavalry division, and a division a corps.")
	}
	return r.mayTransfer(u, leader)
}

// mayTransfer says why a division cannot join a corps (T-2.6, T-3.3, T-3.7).
func (r *chainRules) mayTransfer(u, corps *army.Unit) *core.Refusal {
	rule := "T-3.3"
	if u.Side == core.Union {
		rule = "T-2.6b"
	}
	switch {
	case r.printedSuperior(u) == corps:
		return nil
	case u.Side == core.Union && !r.unassigned(u):
		return core.Refuse("T-2.6a", "a Union division cannot leave its corps").Try("Give %s a goal instead.", u.Name)
	case r.leadsCavalry(u):
		return core.Refuse("T-3.7", "%s's cavalry belongs to no corps", u.Name).Try("Send him an order instead.")
	case r.rank(corps) != army.Corps || r.leadsCavalry(corps):
		return core.Refuse(rule, "%s leads no infantry corps", corps.Name).Try("Name a leader who does.")
	}
	for _, other := range r.divisions(corps) {
		if other != u && other.Kind == army.Leader && r.printedSuperior(other) != corps {
			return core.Refuse(rule, "%s's corps already has a division attached: %s", corps.Name, other.Name).Try("Choose another corps, or send that one back first.")
		}
	}
	return nil
}

// transfer carries out an accepted order to attach a division, if it still may be.
func (r *missionRules) transfer(d *dispatch) {
	u, corps := r.chain.incumbent(d.Mission.Target), r.chain.incumbent(d.Under)
	if why := r.chain.mayTransfer(u, corps); why != nil {
		r.orders.setStage(d, void)
		emitSecret(r.game, core.EventSkipped, why.Rule, u, u.Name+" is not attached: "+why.Reason())
		return
	}
	r.orders.setStage(d, done)
	if old := r.orders.current(r.orders.holder(u)); r.orders.current(u) == nil && old != nil {
		r.orders.keepOrder(u, old).Interim = true // C-10.5a.4
	}
	u.Under = corps.ID
	emitSecret(r.game, core.EventOrder, "C-10.5c.1", u, u.Name+" now serves under "+corps.Name+".")
}
