package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
)

// attach puts a piece under another leader. For a division of a corps that takes an order to its corps leader (C-10.5c.1).
func (b battle) attach(d directive) *core.Refusal {
	u, leader := b.game.Unit(d.subject), b.game.Unit(d.goal.Units[0])
	if why := b.mayAttach(u, leader); why != nil {
		return why
	}
	if corps := b.corpsOf(u); u.Kind == army.Leader && !b.unassigned(u) && !b.independent(u) && corps != nil {
		out := dispatch{To: corps.ID, Text: "attach " + u.Name + " to " + leader.Name, Mission: army.Mission{Target: u.ID}, Under: leader.ID, Sent: b.game.Turn}
		if why := b.mayReceive(u.Side, corps); why != nil {
			return why
		}
		return b.send(u.Side, []dispatch{out}, d)
	}
	if own := b.current(u); own != nil && u.Kind == army.Leader && own.Mission.Verb == report {
		b.setStage(own, replaced) // it marches to its new headquarters instead (T-4.2c)
	}
	u.Under = leader.ID
	b.emitSecret(core.EventOrder, "C-10.5c.1", u, u.Name+" now serves under "+leader.Name+".")
	return nil
}

// firstHolder returns the division leader who began with the post that another has now.
func (b battle) firstHolder(u *army.Unit) army.ID {
	for _, id := range b.scenario.Leaders {
		if b.command.Holders[id] == u.ID && b.game.Unit(id).Rank == army.Division && !b.isSpare(b.game.Unit(id)) {
			return id
		}
	}
	return u.ID
}

// printedSuperior returns the leader who now has the post that a piece was printed under.
func (b battle) printedSuperior(u *army.Unit) *army.Unit {
	return b.incumbent(b.game.Unit(b.firstHolder(u)).Superior)
}

// unassigned reports whether a division belongs to no corps of its own (T-2.6b, T-4.3g).
func (b battle) unassigned(u *army.Unit) bool { return b.rank(b.printedSuperior(u)) != army.Corps }

func (b battle) leadsCavalry(leader *army.Unit) bool {
	return slices.ContainsFunc(b.game.Units[1:], func(u army.Unit) bool { return u.Kind == army.Cavalry && b.game.Serves(&u, leader.ID) }) &&
		!slices.ContainsFunc(b.game.Units[1:], func(u army.Unit) bool { return u.Kind == army.Infantry && b.game.Serves(&u, leader.ID) })
}

func (b battle) mayAttach(u, leader *army.Unit) *core.Refusal {
	switch {
	case leader.Side != u.Side || leader.Kind != army.Leader || !leader.Orderable():
		return core.Refuse("C-10.5c.1", "%s is not one of your leaders on the field", leader.Name).Try("Name one who is.")
	case u.Kind == army.Artillery && !b.markedIndependent(u) && b.rank(leader) < army.Commander && b.corpsOf(u) == b.corpsOf(leader):
		return nil
	case u.Kind == army.Cavalry && b.isBrigade(u) && b.rank(leader) == army.Division && b.leadsCavalry(leader):
		return nil
	case b.rank(u) != army.Division || b.rank(leader) < army.Corps:
		return core.Refuse("C-10.5c.1", "%s cannot be attached to %s", u.Name, leader.Name).
			Try("A battery can join a division of its corps, a cavalry brigade a cavalry division, and a division a corps.")
	}
	return b.mayTransfer(u, leader)
}

// mayTransfer says why a division cannot join a corps (T-2.6, T-3.3, T-3.7).
func (b battle) mayTransfer(u, corps *army.Unit) *core.Refusal {
	rule := "T-3.3"
	if u.Side == core.Union {
		rule = "T-2.6b"
	}
	switch {
	case b.printedSuperior(u) == corps:
		return nil
	case u.Side == core.Union && !b.unassigned(u):
		return core.Refuse("T-2.6a", "a Union division cannot leave its corps").Try("Give %s a goal instead.", u.Name)
	case b.leadsCavalry(u):
		return core.Refuse("T-3.7", "%s's cavalry belongs to no corps", u.Name).Try("Send him an order instead.")
	case b.rank(corps) != army.Corps || b.leadsCavalry(corps):
		return core.Refuse(rule, "%s leads no infantry corps", corps.Name).Try("Name a leader who does.")
	}
	for _, other := range b.divisions(corps) {
		if other != u && other.Kind == army.Leader && b.printedSuperior(other) != corps {
			return core.Refuse(rule, "%s's corps already has a division attached: %s", corps.Name, other.Name).Try("Choose another corps, or send that one back first.")
		}
	}
	return nil
}

// transfer carries out an accepted order to attach a division, if it still may be.
func (b battle) transfer(d *dispatch) {
	u, corps := b.incumbent(d.Mission.Target), b.incumbent(d.Under)
	if why := b.mayTransfer(u, corps); why != nil {
		b.setStage(d, void)
		b.emitSecret(core.EventSkipped, why.Rule, u, u.Name+" is not attached: "+why.Reason())
		return
	}
	b.setStage(d, done)
	if old := b.current(b.holder(u)); b.current(u) == nil && old != nil {
		b.keepOrder(u, old).Interim = true // C-10.5a.4
	}
	u.Under = corps.ID
	b.emitSecret(core.EventOrder, "C-10.5c.1", u, u.Name+" now serves under "+corps.Name+".")
}
