package thunder

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// pair is a roll of two dice.
type pair struct {
	dice []int
	sum  int
}

func (b battle) rollTwo() pair {
	one, other := b.game.Roll(6), b.game.Roll(6)
	return pair{[]int{one, other}, one + other}
}

// confideRoll records a secret roll of the command phase.
func (b battle) confideRoll(rule string, u *army.Unit, text string, roll pair, working string) {
	b.game.EmitSecret(core.Event{
		Kind: core.EventOrder, Rule: rule, Side: u.Side, Units: []string{u.Name}, Text: text,
		Dice: roll.dice, Working: fmt.Sprintf("%s; roll %d", working, roll.sum),
	})
}

// hope notes in a dry run that the dice may bring an order into force, so that the player's own lines may count on it.
func (b battle) hope(d *dispatch) {
	if u := b.game.Unit(d.To); d.Under == army.Nobody && d.Start <= b.game.Turn {
		if b.charge(u, hopeful); d.Complex {
			b.charge(u, eager)
		}
	}
}

// rollDelays rolls for each order that has been in delay since an earlier turn (C-10.1f.2).
func (b battle) rollDelays(side core.Side) {
	log := b.papers(side).Log
	for i := range log {
		d := &log[i]
		if !d.Stage.delayed() {
			continue
		}
		if b.game.InDryRun() {
			b.hope(d)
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
		b.confideRoll("C-10.1f.2", u, text, pair{[]int{roll}, roll}, working)
	}
}

// deliver rolls for each order that arrives now (C-10.1f.1).
func (b battle) deliver(side core.Side) {
	log := b.papers(side).Log
	for i := range log {
		d := &log[i]
		if d.Stage != riding || d.Due > b.game.Turn || d.Parent != 0 {
			continue
		}
		if u := b.game.Unit(d.To); !u.Orderable() {
			b.advance(d, void)
		} else if b.game.InDryRun() {
			b.hope(d)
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
	busy, roll := b.find(u, received) != nil, b.rollTwo()
	working := fmt.Sprintf("value %d:%v", mods.Sum(), mods)
	if busy {
		working += ", a row worse for his other order"
	}
	result := [...]stage{accepted, delayed1, delayed2, distorted}[table.Acceptance(mods.Sum(), busy, roll.sum)]
	text := fmt.Sprintf("Order %d reaches %s, who delays (%s): %s.", d.Number, u.Name, result, d.Text)
	if b.advance(d, result); result != distorted && d.Under == army.Nobody {
		b.cancel(u, d, stage.delayed, replaced) // C-10.1f.3
	}
	switch result {
	case accepted:
		text = fmt.Sprintf("Order %d reaches %s, who accepts it: %s.", d.Number, u.Name, d.Text)
		b.accept(d)
	case distorted:
		text = fmt.Sprintf("Order %d reaches %s so distorted that it is lost.", d.Number, u.Name)
	}
	b.confideRoll("C-10.1f.1", u, text, roll, working)
	if sender, wayward := b.scenario.LooseCannons[u.ID]; wayward && sender == d.From && !from.Is(army.Repl) && !u.Is(army.Repl) && roll.sum == cannonRoll {
		b.game.Push(looseCannon{u.ID, "T-2.9"})
	}
}

// accept makes an order binding. It replaces any that was accepted and has yet to start.
func (b battle) accept(d *dispatch) {
	if b.advance(d, accepted); d.Under == army.Nobody {
		b.cancel(b.game.Unit(d.To), d, func(s stage) bool { return s == accepted }, replaced)
	}
}

// awaits says what an accepted order still waits for, or returns "" (C-10.0a, C-10.1c).
func (b battle) awaits(d *dispatch) string {
	u := b.game.Unit(d.To)
	switch hq := b.hqOf(u); {
	case hq != nil && d.From != army.Nobody && !d.Read:
		return u.Name + " to reach " + hq.Name
	case d.Start > b.game.Turn:
		return b.hour(d.Start)
	case d.Signal != army.Nobody && !b.signalled(d):
		return b.game.Unit(d.Signal).Name + " to be fired on"
	}
	return ""
}

// signalled reports whether small arms have fired on an order's signal since it was sent, and before this turn (T-6.4b).
func (b battle) signalled(d *dispatch) bool { return d.Heard != 0 && d.Heard < b.game.Turn }

// listen notes the turn in which each waiting order's signal is first given.
func (b battle) listen(u *army.Unit) {
	log := b.papers(u.Side).Log
	for i := range log {
		if d := &log[i]; d.Signal != army.Nobody && d.Heard == 0 && (d.Signal == u.ID || b.game.Serves(u, b.holder(d.Signal).ID)) {
			d.Heard = b.game.Turn
		}
	}
}

// implement brings into force each accepted order that waits for nothing, and reports whether there was one.
func (b battle) implement(side core.Side) bool {
	changed := false
	for i := 0; i < len(b.papers(side).Log); i++ {
		d := &b.papers(side).Log[i]
		if d.Stage != accepted {
			continue
		}
		u := b.game.Unit(d.To)
		if hq := b.hqOf(u); hq == nil || hq.Where() == u.Where() {
			d.Read = true
		}
		if b.awaits(d) != "" {
			continue
		}
		if changed = true; d.Under != army.Nobody {
			b.transfer(d)
		} else {
			b.enforce(u, d)
			b.confideOrder("C-10.0a", u, fmt.Sprintf("%s acts on order %d", u.Name, d.Number), d.Text)
		}
	}
	return changed
}

// enforce puts an order in force in the place of the last, and with it those of its clauses that can be (C-10.5b.1).
func (b battle) enforce(u *army.Unit, d *dispatch) {
	b.cancel(u, d, func(s stage) bool { return s == inForce }, replaced)
	b.advance(d, inForce)
	if d.Mission.Verb == turn.Halt && b.independent(u) {
		b.advance(d, done)
	}
	if d.Mission.Goal == inPlace || d.Mission.Verb == turn.Halt {
		d.Mission, d.Settled = *b.standFast(u), true
	}
	log := b.papers(u.Side).Log
	for i := range log {
		clause := &log[i]
		if clause.Parent != d.Number || clause.Stage != riding {
			continue
		}
		if to := b.game.Unit(clause.To); to.Active() && b.own(to) == nil && b.traces(to) {
			clause.Read = true
			b.accept(clause)
		} else {
			b.advance(clause, void)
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
		clause.Stage, clause.From = riding, corps.ID
		clauses = append(clauses, clause)
	}
	return clauses, nil
}

func (b battle) fileClauses(clauses []dispatch, parent int) {
	for _, clause := range clauses {
		clause.Parent = parent
		b.file(clause)
	}
}

// prepare gives an order that is free and already accepted: before play, or to a piece that needs none (C-10.1i, C-10.5c).
func (b battle) prepare(d directive) *core.Refusal {
	to := b.game.Unit(d.subject)
	if d.kind == attaching {
		to.Under = b.holder(d.goal.Units[0]).ID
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
	filed := b.file(out)
	if filed.Stage = accepted; b.awaits(filed) == "" {
		b.enforce(to, filed)
	}
	if b.game.Asked > 0 { // those of the scenario are in the log, and are no news
		b.confideOrder("C-10.1i", to, "Formation order "+b.dispatchTitle(filed), b.wordDispatch(filed))
	}
	return nil
}
