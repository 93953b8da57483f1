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

func (b battle) roll2d6() roll2 {
	one, other := b.game.Roll(6), b.game.Roll(6)
	return roll2{[]int{one, other}, one + other}
}

// emitSecretRoll records a secret roll of the command phase.
func (b battle) emitSecretRoll(rule string, u *army.Unit, text string, roll roll2, working string) {
	b.game.EmitSecret(core.Event{
		Kind: core.EventOrder, Rule: rule, Side: u.Side, Units: []string{u.Name}, Text: text,
		Dice: roll.dice, Working: fmt.Sprintf("%s; roll %d", working, roll.sum),
	})
}

// expect notes in a dry run that the dice may bring an order into force, so that the player's own lines may count on it.
func (b battle) expect(d *dispatch) {
	if u := b.game.Unit(d.To); d.Under == army.Nobody && d.Start <= b.game.Turn {
		if b.command.set(u, mayGetOrder); d.Complex {
			b.command.set(u, mayGetComplexOrder)
		}
	}
}

// rollDelays rolls for each order that has been in delay since an earlier turn (C-10.1f.2).
func (b battle) rollDelays(side core.Side) {
	log := b.command.of(side).Log
	for i := range log {
		d := &log[i]
		if !d.Stage.delayed() {
			continue
		}
		if b.game.InDryRun() {
			b.expect(d)
			continue
		}
		u, roll, most := b.game.Unit(d.To), b.game.Roll(6), 1
		if d.Stage == delayed1 {
			most = 2
		}
		text, working := fmt.Sprintf("%s still delays over order %d.", u.Name, d.Number), fmt.Sprintf("%s needs %d or less", d.Stage, most)
		if roll <= most {
			text = fmt.Sprintf("%s accepts order %d at last: %s.", u.Name, d.Number, d.Text)
			b.accept(d)
		}
		b.emitSecretRoll("C-10.1f.2", u, text, roll2{[]int{roll}, roll}, working)
	}
}

// deliver rolls for each order that arrives now (C-10.1f.1).
func (b battle) deliver(side core.Side) {
	log := b.command.of(side).Log
	for i := range log {
		d := &log[i]
		if d.Stage != inTransit || d.Due > b.game.Turn || d.Parent != 0 {
			continue
		}
		if u := b.game.Unit(d.To); !u.Orderable() {
			b.setStage(d, void)
		} else if b.game.InDryRun() {
			b.expect(d)
		} else {
			b.receive(u, d)
		}
	}
}

func (b battle) receive(u *army.Unit, d *dispatch) {
	table, from := b.charts.Orders, b.game.Unit(d.From)
	var mods core.Mods
	mods.Add(d.Sender, from.Name)
	mods.Add(b.rating(u), u.Name)
	mods.Add(table.Values[d.Method], d.Method)
	mods.Add(table.Values[d.kind()], d.kind())
	busy, roll := b.find(u, received) != nil, b.roll2d6()
	working := fmt.Sprintf("value %d:%v", mods.Sum(), mods)
	if busy {
		working += ", a row worse for his other order"
	}
	result := [...]stage{accepted, delayed1, delayed2, distorted}[table.Acceptance(mods.Sum(), busy, roll.sum)]
	text := fmt.Sprintf("Order %d reaches %s, who delays (%s): %s.", d.Number, u.Name, result, d.Text)
	if b.setStage(d, result); result != distorted && d.Under == army.Nobody {
		b.cancel(u, d, stage.delayed, replaced) // C-10.1f.3
	}
	switch result {
	case accepted:
		text = fmt.Sprintf("Order %d reaches %s, who accepts it: %s.", d.Number, u.Name, d.Text)
		b.accept(d)
	case distorted:
		text = fmt.Sprintf("Order %d reaches %s so distorted that it is lost.", d.Number, u.Name)
	}
	b.emitSecretRoll("C-10.1f.1", u, text, roll, working)
	if sender, wayward := b.scenario.LooseCannons[u.ID]; wayward && sender == d.From && !from.Is(army.Repl) && !u.Is(army.Repl) && roll.sum == looseCannonRoll {
		b.game.Push(looseCannon{u.ID, "T-2.9"})
	}
}

// accept makes an order binding. It replaces any that was accepted and has yet to start.
func (b battle) accept(d *dispatch) {
	if b.setStage(d, accepted); d.Under == army.Nobody {
		b.cancel(b.game.Unit(d.To), d, accepted.is, replaced)
	}
}

// waitsFor says what an accepted order still waits for, or returns "" (C-10.0a, C-10.1c).
func (b battle) waitsFor(d *dispatch) string {
	u := b.game.Unit(d.To)
	switch hq := b.hqOf(u); {
	case hq != nil && d.From != army.Nobody && !d.Read:
		return u.Name + " to reach " + hq.Name
	case d.Start > b.game.Turn:
		return b.timeText(d.Start)
	case d.Signal != army.Nobody && !b.signalled(d):
		return b.game.Unit(d.Signal).Name + " to be fired on"
	}
	return ""
}

// signalled reports whether small arms have fired on an order's signal since it was sent, and before this turn (T-6.4b).
func (b battle) signalled(d *dispatch) bool { return d.Heard != 0 && d.Heard < b.game.Turn }

// noteSignal notes the turn in which each waiting order's signal is first given.
func (b battle) noteSignal(u *army.Unit) {
	log := b.command.of(u.Side).Log
	for i := range log {
		if d := &log[i]; d.Signal != army.Nobody && d.Heard == 0 && (d.Signal == u.ID || b.game.Serves(u, b.incumbent(d.Signal).ID)) {
			d.Heard = b.game.Turn
		}
	}
}

// implement brings into force each accepted order that waits for nothing, and reports whether there was one.
func (b battle) implement(side core.Side) bool {
	changed := false
	for i := 0; i < len(b.command.of(side).Log); i++ {
		d := &b.command.of(side).Log[i]
		if d.Stage != accepted {
			continue
		}
		u := b.game.Unit(d.To)
		if hq := b.hqOf(u); hq == nil || hq.Where() == u.Where() {
			d.Read = true
		}
		if b.waitsFor(d) != "" {
			continue
		}
		if changed = true; d.Under != army.Nobody {
			b.transfer(d)
		} else {
			b.putInForce(u, d)
			b.emitSecretOrder("C-10.0a", u, fmt.Sprintf("%s acts on order %d", u.Name, d.Number), d.Text)
		}
	}
	return changed
}

// putInForce puts an order in force in the place of the last, and with it those of its clauses that can be (C-10.5b.1).
func (b battle) putInForce(u *army.Unit, d *dispatch) {
	b.cancel(u, d, inForce.is, replaced)
	b.setStage(d, inForce)
	if d.Mission.Verb == turn.Halt && b.independent(u) {
		b.setStage(d, done)
	}
	if d.Mission.Goal == inPlace || d.Mission.Verb == turn.Halt {
		d.Mission, d.Settled = *b.standFast(u), true
	}
	log := b.command.of(u.Side).Log
	for i := range log {
		clause := &log[i]
		if clause.Parent != d.Number || clause.Stage != inTransit {
			continue
		}
		if to := b.game.Unit(clause.To); to.Active() && b.current(to) == nil && b.inCommand(to) {
			clause.Read = true
			b.accept(clause)
		} else {
			b.setStage(clause, void)
		}
	}
}

// composeClauses writes out the goals that a corps order gives to its divisions.
func (b battle) composeClauses(d directive, corps *army.Unit) ([]dispatch, *core.Refusal) {
	var clauses []dispatch
	for _, c := range d.clauses {
		to := b.game.Unit(c.subject)
		if b.rank(corps) != army.Corps || !b.game.Serves(to, corps.ID) {
			return nil, core.Refuse("C-10.5b.1", "a clause gives a goal to a part of the corps that gets the order").Try("Send %s an order of its own.", to.Name)
		}
		why := b.mayReceive(corps.Side, to)
		if why != nil {
			return nil, why
		}
		clause, why := b.compose(c, to)
		if why != nil {
			return nil, why
		}
		clause.Stage, clause.From = inTransit, corps.ID
		clauses = append(clauses, clause)
	}
	return clauses, nil
}

func (b battle) addClauses(clauses []dispatch, parent int) {
	for _, clause := range clauses {
		clause.Parent = parent
		b.add(clause)
	}
}

// giveFree gives an order that is free and already accepted: before play, or to a piece that needs none (C-10.1i, C-10.5c).
func (b battle) giveFree(d directive) *core.Refusal {
	to := b.game.Unit(d.subject)
	if d.kind == attaching {
		to.Under = b.incumbent(d.goal.Units[0]).ID
		return nil
	}
	out, why := b.compose(d, to)
	if why == nil && !b.independent(to) {
		why = b.mayHold(to)
	}
	if why != nil {
		return why
	}
	b.cancel(to, nil, stage.pending, replaced)
	filed := b.add(out)
	if filed.Stage = accepted; b.waitsFor(filed) == "" {
		b.putInForce(to, filed)
	}
	if b.game.Asked > 0 { // those of the scenario are in the log, and are no news
		b.emitSecretOrder("C-10.1i", to, "Formation order "+b.dispatchTitle(filed), b.logLine(filed))
	}
	return nil
}

// addIf adds a modifier if its condition holds.
func addIf(mods *core.Mods, when bool, by int, why string) {
	if when {
		mods.Add(by, why)
	}
}
