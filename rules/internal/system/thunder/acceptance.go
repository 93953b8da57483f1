package thunder

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// roll2 is a roll of two dice.
type roll2 struct {
	dice []int
	sum  int
}

func roll2d6(g *turn.Game) roll2 {
	one, other := g.Roll(6), g.Roll(6)
	return roll2{[]int{one, other}, one + other}
}

// emitSecretRoll records a secret roll of the command phase.
func emitSecretRoll(g *turn.Game, rule string, u *army.Unit, text string, roll roll2, working string) {
	g.EmitSecret(core.Event{
		Kind: core.EventOrder, Rule: rule, Side: u.Side, Units: []string{u.Name}, Text: text,
		Dice: roll.dice, Working: fmt.Sprintf("%s; roll %d", working, roll.sum),
	})
}

// expect notes in a dry run that the dice may bring an order into force, so that the player's own lines may count on it.
func (r *orderRules) expect(d *dispatch) {
	if u := r.game.Unit(d.To); d.Under == army.Nobody && d.Start <= r.game.Turn {
		if r.command.set(u, mayGetOrder); d.Complex {
			r.command.set(u, mayGetComplexOrder)
		}
	}
}

// rollDelays rolls for each order that has been in delay since an earlier turn (C-10.1f.2).
func (r *courierRules) rollDelays(side core.Side) {
	log := r.command.of(side).Log
	for i := range log {
		d := &log[i]
		if !d.Stage.delayed() {
			continue
		}
		if r.game.InDryRun() {
			r.orders.expect(d)
			continue
		}
		u, roll, most := r.game.Unit(d.To), r.game.Roll(6), 1
		if d.Stage == delayed1 {
			most = 2
		}
		text, working := fmt.Sprintf("%s still delays over order %d.", u.Name, d.Number), fmt.Sprintf("%s needs %d or less", d.Stage, most)
		if roll <= most {
			text = fmt.Sprintf("%s accepts order %d at last: %s.", u.Name, d.Number, d.Text)
			r.orders.accept(d)
		}
		emitSecretRoll(r.game, "C-10.1f.2", u, text, roll2{[]int{roll}, roll}, working)
	}
}

// deliver rolls for each order that arrives now (C-10.1f.1).
func (r *courierRules) deliver(side core.Side) {
	log := r.command.of(side).Log
	for i := range log {
		d := &log[i]
		if d.Stage != inTransit || d.Due > r.game.Turn || d.Parent != 0 {
			continue
		}
		if u := r.game.Unit(d.To); !u.Orderable() {
			r.orders.setStage(d, void)
		} else if r.game.InDryRun() {
			r.orders.expect(d)
		} else {
			r.receive(u, d)
		}
	}
}

func (r *courierRules) receive(u *army.Unit, d *dispatch) {
	table, from := r.charts.Orders, r.game.Unit(d.From)
	var mods core.Mods
	mods.Add(d.Sender, from.Name)
	mods.Add(r.chain.rating(u), u.Name)
	mods.Add(table.Values[d.Method], d.Method)
	mods.Add(table.Values[d.kind()], d.kind())
	busy, roll := r.orders.find(u, received) != nil, roll2d6(r.game)
	working := fmt.Sprintf("value %d:%v", mods.Sum(), mods)
	if busy {
		working += ", a row worse for his other order"
	}
	result := [...]stage{accepted, delayed1, delayed2, distorted}[table.Acceptance(mods.Sum(), busy, roll.sum)]
	text := fmt.Sprintf("Order %d reaches %s, who delays (%s): %s.", d.Number, u.Name, result, d.Text)
	if r.orders.setStage(d, result); result != distorted && d.Under == army.Nobody {
		r.orders.cancel(u, d, stage.delayed, replaced) // C-10.1f.3
	}
	switch result {
	case accepted:
		text = fmt.Sprintf("Order %d reaches %s, who accepts it: %s.", d.Number, u.Name, d.Text)
		r.orders.accept(d)
	case distorted:
		text = fmt.Sprintf("Order %d reaches %s so distorted that it is lost.", d.Number, u.Name)
	}
	emitSecretRoll(r.game, "C-10.1f.1", u, text, roll, working)
	if sender, wayward := r.scenario.LooseCannons[u.ID]; wayward && sender == d.From && !from.Is(army.Repl) && !u.Is(army.Repl) && roll.sum == looseCannonRoll {
		r.game.Push(looseCannon{u.ID, "T-2.9"})
	}
}

// accept makes an order binding. It replaces any that was accepted and has yet to start.
func (r *orderRules) accept(d *dispatch) {
	if r.setStage(d, accepted); d.Under == army.Nobody {
		r.cancel(r.game.Unit(d.To), d, accepted.is, replaced)
	}
}

// waitsFor says what an accepted order still waits for, or returns "" (C-10.0a, C-10.1c).
func (r *orderRules) waitsFor(d *dispatch) string {
	u := r.game.Unit(d.To)
	switch hq := r.chain.hqOf(u); {
	case hq != nil && d.From != army.Nobody && !d.Read:
		return u.Name + " to reach " + hq.Name
	case d.Start > r.game.Turn:
		return timeText(r.game, d.Start)
	case d.Signal != army.Nobody && !r.signalled(d):
		return r.game.Unit(d.Signal).Name + " to be fired on"
	}
	return ""
}

// signalled reports whether small arms have fired on an order's signal since it was sent, and before this turn (T-6.4b).
func (r *orderRules) signalled(d *dispatch) bool { return d.Heard != 0 && d.Heard < r.game.Turn }

// noteSignal notes the turn in which each waiting order's signal is first given.
func (r *orderRules) noteSignal(u *army.Unit) {
	log := r.command.of(u.Side).Log
	for i := range log {
		if d := &log[i]; d.Signal != army.Nobody && d.Heard == 0 && (d.Signal == u.ID || r.game.Serves(u, r.chain.incumbent(d.Signal).ID)) {
			d.Heard = r.game.Turn
		}
	}
}

// implement brings into force each accepted order that waits for nothing, and reports whether there was one.
func (r *missionRules) implement(side core.Side) bool {
	changed := false
	for i := 0; i < len(r.command.of(side).Log); i++ {
		d := &r.command.of(side).Log[i]
		if d.Stage != accepted {
			continue
		}
		u := r.game.Unit(d.To)
		if hq := r.chain.hqOf(u); hq == nil || hq.Where() == u.Where() {
			d.Read = true
		}
		if r.orders.waitsFor(d) != "" {
			continue
		}
		if changed = true; d.Under != army.Nobody {
			r.transfer(d)
		} else {
			r.putInForce(u, d)
			emitSecretOrder(r.game, "C-10.0a", u, fmt.Sprintf("%s acts on order %d", u.Name, d.Number), d.Text)
		}
	}
	return changed
}

// putInForce puts an order in force in the place of the last, and with it those of its clauses that can be (C-10.5b.1).
func (r *missionRules) putInForce(u *army.Unit, d *dispatch) {
	r.orders.cancel(u, d, inForce.is, replaced)
	r.orders.setStage(d, inForce)
	if d.Mission.Verb == turn.Halt && r.chain.independent(u) {
		r.orders.setStage(d, done)
	}
	if d.Mission.Goal == inPlace || d.Mission.Verb == turn.Halt {
		d.Mission, d.Settled = *standFast(r.game, u), true
	}
	log := r.command.of(u.Side).Log
	for i := range log {
		clause := &log[i]
		if clause.Parent != d.Number || clause.Stage != inTransit {
			continue
		}
		if to := r.game.Unit(clause.To); to.Active() && r.orders.current(to) == nil && r.radius.inCommand(to) {
			clause.Read = true
			r.orders.accept(clause)
		} else {
			r.orders.setStage(clause, void)
		}
	}
}

// composeClauses writes out the goals that a corps order gives to its divisions.
func (r *orderRules) composeClauses(d directive, corps *army.Unit) ([]dispatch, *core.Refusal) {
	var clauses []dispatch
	for _, c := range d.clauses {
		to := r.game.Unit(c.subject)
		if r.chain.rank(corps) != army.Corps || !r.game.Serves(to, corps.ID) {
			return nil, core.Refuse("C-10.5b.1", "a clause gives a goal to a part of the corps that gets the order").Try("Send %s an order of its own.", to.Name)
		}
		why := r.mayReceive(corps.Side, to)
		if why != nil {
			return nil, why
		}
		clause, why := compose(r.game, c, to)
		if why != nil {
			return nil, why
		}
		clause.Stage, clause.From = inTransit, corps.ID
		clauses = append(clauses, clause)
	}
	return clauses, nil
}

func (r *orderRules) addClauses(clauses []dispatch, parent int) {
	for _, clause := range clauses {
		clause.Parent = parent
		r.add(clause)
	}
}

// giveFree gives an order that is free and already accepted: before play, or to a piece that needs none (C-10.1i, C-10.5c).
func (r *missionRules) giveFree(d directive) *core.Refusal {
	to := r.game.Unit(d.subject)
	if d.kind == attaching {
		to.Under = r.chain.incumbent(d.goal.Units[0]).ID
		return nil
	}
	out, why := compose(r.game, d, to)
	if why == nil && !r.chain.independent(to) {
		why = r.orders.mayHold(to)
	}
	if why != nil {
		return why
	}
	r.orders.cancel(to, nil, stage.pending, replaced)
	filed := r.orders.add(out)
	if filed.Stage = accepted; r.orders.waitsFor(filed) == "" {
		r.putInForce(to, filed)
	}
	if r.game.Asked > 0 { // those of the scenario are in the log, and are no news
		emitSecretOrder(r.game, "C-10.1i", to, "Formation order "+r.orders.dispatchTitle(filed), r.orders.logLine(filed))
	}
	return nil
}

// addIf adds a modifier if its condition holds.
func addIf(mods *core.Mods, when bool, by int, why string) {
	if when {
		mods.Add(by, why)
	}
}
