package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// inPlace is the goal of an order to defend that names no ground.
const inPlace = "in place"

// standFast is the mission of staying where a command is.
func (b battle) standFast(u *army.Unit) *army.Mission {
	m := b.game.NewMission(u, order.Step{Verb: turn.Defend})
	if m.Cells == nil && u.Where() != field.Nowhere {
		m.Cells = []field.Cell{u.Where()}
	}
	return m
}

func marchTo(verb string, c field.Cell) *army.Mission {
	return &army.Mission{Verb: verb, Cells: []field.Cell{c}}
}

// briefStaff tells the staff what each force is to do in this turn, by the orders in force (C-10.1g, C-10.1h.1).
func (b battle) briefStaff(side core.Side) {
	b.command.cachedLimit = nil
	for u := range b.game.Of(side) {
		u.Mission = b.missionFor(u)
	}
	for u := range b.game.Of(side) {
		if !u.Orderable() || b.charts.Orders == nil || b.isExtension(u) {
			continue
		}
		if m, _ := b.game.MissionOf(u); m == nil && b.game.Sheet(side).Auto && b.rank(u) != army.Commander {
			holder := b.holder(u)
			holder.Mission = b.standFast(holder)
		}
	}
}

// missionFor returns the mission that a piece holds itself, or nil if it follows its superior's.
func (b battle) missionFor(u *army.Unit) *army.Mission {
	d := b.current(u)
	switch {
	case u.Kind == army.HQ || b.isExtension(u):
		return nil
	case u.Is(army.OutOfCommand) && u.Orderable() && b.nearestSuperior(u) != nil:
		return marchTo(turn.March, b.nearestSuperior(u).Where())
	case b.command.has(u, stopped|retreating) && b.commandPost(u) != u:
		return marchTo(turn.Withdraw, b.commandPost(u).Where())
	case b.command.has(u, stopped|retreating):
		return &army.Mission{Verb: turn.Withdraw}
	case d != nil:
		return b.missionOf(u, d)
	case b.holder(u) == u && b.find(u, accepted.is) != nil:
		return b.standFast(u)
	}
	return nil
}

// missionOf puts an order in the terms that the staff knows.
func (b battle) missionOf(u *army.Unit, d *dispatch) *army.Mission {
	m := d.Mission
	if m.Target != army.Nobody && b.game.Unit(m.Target).Side == u.Side {
		m.Target = b.incumbent(m.Target).ID
	}
	switch m.Verb {
	case camp:
		m.Verb = turn.Defend
	case turn.Attack:
		m.Cells = slices.DeleteFunc(slices.Clone(m.Cells), func(c field.Cell) bool { return slices.Contains(d.Taken, c) })
	case report:
		to := b.game.Unit(m.Target)
		if commander := b.commander(u.Side); !to.Orderable() && commander != nil && commander != u {
			to = commander
		}
		if !to.Orderable() {
			return b.standFast(u)
		}
		return marchTo(turn.March, to.Where())
	}
	return &m
}

// review notes how far each of a side's orders has been carried out.
func (b battle) review(side core.Side) {
	log := b.command.of(side).Log
	for i := range log {
		d := &log[i]
		if d.Stage != inForce {
			continue
		}
		u := b.game.Unit(d.To)
		if u.Kind != army.Leader && (u.Status == army.Eliminated || u.Status == army.Departed) {
			b.setStage(d, void)
			continue
		}
		if len(d.Mission.Via) == 0 && d.Mission.Verb != turn.Attack {
			continue
		}
		troops := army.Cells(slices.DeleteFunc(b.followers(u), func(f *army.Unit) bool { return !f.Active() || !f.Fights() }))
		for len(troops) > 0 && len(d.Mission.Via) > 0 && b.game.Field.Nearest(d.Mission.Via[0], troops) <= closeRange {
			d.Mission.Via = d.Mission.Via[1:]
		}
		if d.Mission.Verb == turn.Attack && len(troops) > 0 && b.goalTaken(d, troops) {
			b.consolidate(u, d)
		}
	}
}

// goalTaken notes which of an attack's ground has been taken, and reports whether all has.
func (b battle) goalTaken(d *dispatch, troops []field.Cell) bool {
	side := b.game.Unit(d.To).Side
	if target := b.game.Unit(d.Mission.Target); target.ID != army.Nobody {
		return !target.Orderable()
	}
	var taken []field.Cell
	for _, c := range d.Mission.Cells {
		holder, scores := b.game.Holders[c]
		reached := holder == side || !scores && (slices.Contains(d.Taken, c) || b.game.Field.Nearest(c, troops) <= 1)
		if reached && (slices.Contains(d.Taken, c) || b.game.Field.Nearest(c, troops) <= nearGoal) && !b.game.Holds(side.Enemy(), c) && !b.game.Beside(side.Enemy(), c) {
			taken = append(taken, c)
		}
	}
	d.Taken = taken
	return len(taken) == len(d.Mission.Cells)
}

// consolidate turns an attack that has taken its goal into a defence of it.
func (b battle) consolidate(u *army.Unit, d *dispatch) {
	b.emitSecret(core.EventOrder, "C-10.1g", u, fmt.Sprintf("%s has carried out order %d, and holds the ground.", u.Name, d.Number))
	if d.Mission.Target != army.Nobody {
		d.Mission, d.Settled = *b.standFast(u), true
	}
	d.Mission.Verb, d.Mission.Via, d.Complex, d.Taken, d.Text = turn.Defend, nil, false, nil, d.Text+carriedOut
}

// carriedOut ends the text of an attack that has taken its goal.
const carriedOut = " (carried out)"

// keepOldOrders lets the divisions already on the map go on as before when their headquarters enters (C-10.5a.4).
func (b battle) keepOldOrders(side core.Side) {
	for _, hq := range b.game.Each(b.scenario.Headquarters) {
		corps := b.game.Unit(hq.Under)
		if hq.Side != side || hq.Status != army.Arriving || b.rank(corps) != army.Corps || b.independent(corps) {
			continue
		}
		for _, u := range b.divisions(corps) {
			if u.Active() && b.current(u) == nil {
				b.keepOrder(u, b.current(corps)).Interim = true
			}
		}
	}
}
