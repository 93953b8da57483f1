package thunder

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/turn"
)

// missionRules puts accepted orders in force, turns them into missions for the staff, and notes their progress.
type missionRules struct {
	game    *turn.Game
	charts  *charts.Charts
	command *commandState
	units   *unitRules
	chain   *chainRules
	orders  *orderRules
	radius  *radiusRules
}

// inPlace is the goal of an order to defend that names no ground.
const inPlace = "in place"

// standFast is the mission of staying where a command is.
func standFast(g *turn.Game, u *army.Unit) *army.Mission {
	m := g.NewMission(u, order.Step{Verb: turn.Defend})
	if m.Cells == nil && u.Where() != field.Nowhere {
		m.Cells = []field.Cell{u.Where()}
	}
	return m
}

func marchTo(verb string, c field.Cell) *army.Mission {
	return &army.Mission{Verb: verb, Cells: []field.Cell{c}}
}

// briefStaff tells the staff what each force is to do in this turn, by the orders in force (C-10.1g, C-10.1h.1).
func (r *missionRules) briefStaff(side core.Side) {
	r.command.cachedLimit = nil
	for u := range r.game.Of(side) {
		u.Mission = r.missionFor(u)
	}
	for u := range r.game.Of(side) {
		if !u.Orderable() || r.charts.Orders == nil || r.units.isExtension(u) {
			continue
		}
		if m, _ := r.game.MissionOf(u); m == nil && r.game.Sheet(side).Auto && r.chain.rank(u) != army.Commander {
			holder := r.orders.holder(u)
			holder.Mission = standFast(r.game, holder)
		}
	}
}

// missionFor returns the mission that a piece holds itself, or nil if it follows its superior's.
func (r *missionRules) missionFor(u *army.Unit) *army.Mission {
	d := r.orders.current(u)
	switch {
	case u.Kind == army.HQ || r.units.isExtension(u):
		return nil
	case u.Is(army.OutOfCommand) && u.Orderable() && r.radius.nearestSuperior(u) != nil:
		return marchTo(turn.March, r.radius.nearestSuperior(u).Where())
	case r.command.has(u, stopped|retreating) && r.chain.commandPost(u) != u:
		return marchTo(turn.Withdraw, r.chain.commandPost(u).Where())
	case r.command.has(u, stopped|retreating):
		return &army.Mission{Verb: turn.Withdraw}
	case d != nil:
		return r.missionOf(u, d)
	case r.orders.holder(u) == u && r.orders.find(u, accepted.is) != nil:
		return standFast(r.game, u)
	}
	return nil
}

// missionOf puts an order in the terms that the staff knows.
func (r *missionRules) missionOf(u *army.Unit, d *dispatch) *army.Mission {
	m := d.Mission
	if m.Target != army.Nobody && r.game.Unit(m.Target).Side == u.Side {
		m.Target = r.chain.incumbent(m.Target).ID
	}
	switch m.Verb {
	case camp:
		m.Verb = turn.Defend
	case turn.Attack:
		m.Cells = slices.DeleteFunc(slices.Clone(m.Cells), func(c field.Cell) bool { return slices.Contains(d.Taken, c) })
	case report:
		to := r.game.Unit(m.Target)
		if commander := r.chain.commander(u.Side); !to.Orderable() && commander != nil && commander != u {
			to = commander
		}
		if !to.Orderable() {
			return standFast(r.game, u)
		}
		return marchTo(turn.March, to.Where())
	}
	return &m
}

// review notes how far each of a side's orders has been carried out.
func (r *missionRules) review(side core.Side) {
	log := r.command.of(side).Log
	for i := range log {
		d := &log[i]
		if d.Stage != inForce {
			continue
		}
		u := r.game.Unit(d.To)
		if u.Kind != army.Leader && (u.Status == army.Eliminated || u.Status == army.Departed) {
			r.orders.setStage(d, void)
			continue
		}
		if len(d.Mission.Via) == 0 && d.Mission.Verb != turn.Attack {
			continue
		}
		troops := army.Cells(slices.DeleteFunc(r.orders.followers(u), func(f *army.Unit) bool { return !f.Active() || !f.Fights() }))
		for len(troops) > 0 && len(d.Mission.Via) > 0 && r.game.Field.Nearest(d.Mission.Via[0], troops) <= closeRange {
			d.Mission.Via = d.Mission.Via[1:]
		}
		if d.Mission.Verb == turn.Attack && len(troops) > 0 && r.goalTaken(d, troops) {
			r.consolidate(u, d)
		}
	}
}

// goalTaken notes which of an attack's ground has been taken, and reports whether all has.
func (r *missionRules) goalTaken(d *dispatch, troops []field.Cell) bool {
	side := r.game.Unit(d.To).Side
	if target := r.game.Unit(d.Mission.Target); target.ID != army.Nobody {
		return !target.Orderable()
	}
	var taken []field.Cell
	for _, c := range d.Mission.Cells {
		holder, scores := r.game.Holders[c]
		reached := holder == side || !scores && (slices.Contains(d.Taken, c) || r.game.Field.Nearest(c, troops) <= 1)
		if reached && (slices.Contains(d.Taken, c) || r.game.Field.Nearest(c, troops) <= nearGoal) && !r.game.Holds(side.Enemy(), c) && !r.game.Beside(side.Enemy(), c) {
			taken = append(taken, c)
		}
	}
	d.Taken = taken
	return len(taken) == len(d.Mission.Cells)
}

// consolidate turns an attack that has taken its goal into a defence of it.
func (r *missionRules) consolidate(u *army.Unit, d *dispatch) {
	emitSecret(r.game, core.EventOrder, "C-10.1g", u, fmt.Sprintf("%s has carried out order %d, and holds the ground.", u.Name, d.Number))
	if d.Mission.Target != army.Nobody {
		d.Mission, d.Settled = *standFast(r.game, u), true
	}
	d.Mission.Verb, d.Mission.Via, d.Complex, d.Taken, d.Text = turn.Defend, nil, false, nil, d.Text+carriedOutText
}

// carriedOutText is added to the text of an attack that has taken its goal.
const carriedOutText = " (carried out)"

// carriedOut reports whether an order was an attack, and has taken its goal. Only its stored text records that.
func (d *dispatch) carriedOut() bool { return strings.HasSuffix(d.Text, carriedOutText) }

// keepOldOrders lets the divisions already on the map go on as before when their headquarters enters (C-10.5a.4).
func (r *orderRules) keepOldOrders(side core.Side) {
	for _, hq := range r.game.Each(r.scenario.Headquarters) {
		corps := r.game.Unit(hq.Under)
		if hq.Side != side || hq.Status != army.Arriving || r.chain.rank(corps) != army.Corps || r.chain.independent(corps) {
			continue
		}
		for _, u := range r.chain.divisions(corps) {
			if u.Active() && r.current(u) == nil {
				r.keepOrder(u, r.current(corps)).Interim = true
			}
		}
	}
}
