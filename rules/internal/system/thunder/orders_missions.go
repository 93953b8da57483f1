package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// missionRules puts accepted orders in force, turns them into missions for the staff, and notes their progress.
type missionRules struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	command  *commandState
	units    *unitRules
	chain    *chainRules
	orders   *orderRules
	radius   *radiusRules
}

// implement brings into force each accepted order that has nothing left to wait for.
func (r *missionRules) implement(side core.Side) {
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
			r.endOldOrder(u, d)
			continue
		}
		if d.AttachTo != army.Nobody {
			r.transfer(d)
		} else {
			r.putInForce(u, d)
			emitSecretOrder(r.game, "C-10.0a", u, fmt.Sprintf("%s acts on order %d", u.Name, d.Number), d.Text)
		}
	}
}

// endOldOrder ends the order in force when another has been accepted and must wait (C-10.1f.3, C-10.2).
// A force whose goal must wait stays where it is meanwhile, free of its superior's order, unless the goal is a clause of that order.
func (r *missionRules) endOldOrder(u *army.Unit, next *dispatch) {
	old := r.orders.current(r.orders.holder(u))
	if old == nil || old.Blank || next.From == army.Nobody || next.AttachTo != army.Nobody || next.Parent != 0 && old.To != u.ID {
		return
	}
	if r.orders.cancel(u, nil, inForce.is, replaced); r.chain.rank(u) != army.Corps && u.Kind != army.HQ {
		r.orders.keepOrder(u, nil)
	}
}

// putInForce makes an order replace the one in force. Its clauses are accepted where C-10.5b.1 allows, and otherwise become void.
func (r *missionRules) putInForce(u *army.Unit, d *dispatch) {
	r.orders.cancel(u, d, inForce.is, replaced)
	r.orders.setStage(d, inForce)
	if d.Mission.Verb == turn.Halt && r.chain.independent(u) {
		r.orders.setStage(d, done)
	}
	if d.Mission.Goal == army.InPlace || d.Mission.Verb == turn.Halt {
		d.Mission, d.Settled = *standFast(r.game, u), true
	}
	for clause := range pointers(r.command.of(u.Side).Log) {
		if clause.Parent != d.Number || clause.Stage != inTransit {
			continue
		}
		if to := r.game.Unit(clause.To); to.Active() && r.orders.holder(to) == u && r.radius.inCommand(to) && r.radius.wholeChainInRadius(to, to.At) {
			clause.Read = true
			r.orders.accept(clause)
		} else {
			r.orders.setStage(clause, void)
		}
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
	if r.game.Asked > 0 { // the scenario's own orders go in the log with no event
		emitSecretOrder(r.game, "C-10.1i", to, "Formation order "+r.orders.dispatchTitle(filed), r.orders.logLine(filed))
	}
	return nil
}

// transfer carries out an accepted order to attach a division, if that is still allowed.
func (r *missionRules) transfer(d *dispatch) {
	u, corps := r.chain.named(d.Mission.Target), r.chain.named(d.AttachTo)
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
	case isBattery(u) && r.orders.holder(u).ID == r.scenario.Counters[u.ID].Parent:
		return r.missionFor(r.orders.holder(u))
	}
	return nil
}

// missionOf turns an order into a mission for the staff, which knows neither "camp" nor "report".
func (r *missionRules) missionOf(u *army.Unit, d *dispatch) *army.Mission {
	m := d.Mission
	if m.Target != army.Nobody && r.game.Unit(m.Target).Side == u.Side {
		m.Target = r.chain.named(m.Target).ID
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
	for d := range pointers(r.command.of(side).Log) {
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
		troops := army.Cells(slices.DeleteFunc(r.orders.followers(u), func(f *army.Unit) bool { return !f.Active() || !f.IsCombatUnit() }))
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
		if reached && (slices.Contains(d.Taken, c) || r.game.Field.Nearest(c, troops) <= nearGoal) && !r.game.Holds(side.Enemy(), c) && !r.game.HasAdjacent(side.Enemy(), c) {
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
	d.Mission.Verb, d.Mission.Via, d.Complex, d.Taken = turn.Defend, nil, false, nil
	d.CarriedOut, d.Text = true, d.Text+" (carried out)"
}

// settleHeadquarters fixes each headquarters that has stood for a turn at its goal (C-10.0c.1, C-10.6a.1).
func (r *missionRules) settleHeadquarters(side core.Side) {
	own := r.command.of(side)
	if hq, commander := r.chain.armyHQ(side), r.chain.commander(side); hq != nil && commander != nil && !r.orders.hqMoving(hq) && commander.At == hq.At && commander.Began == hq.At {
		own.UsedInPerson = false // C-10.6b
	}
	for d := range pointers(own.Log) {
		u := r.game.Unit(d.To)
		post, m := r.chain.commandPost(u), d.Mission
		switch {
		case d.Stage != inForce:
		case r.chain.rank(u) == army.Corps && post == u:
			r.settleDivisions(u, d)
		case m.Verb == report && r.scenario.Bounds[post.ID] == nil: // it is freed again if the friend moves off
			d.Settled = post.Active() && post.At == post.Began && r.hasReported(post, m.Target)
		case !post.Active() || post.At != post.Began || m.Cells == nil || m.Verb == turn.Attack:
		case u.Kind == army.HQ:
			if post.At == m.Cells[0] || threatened(r.game, side, m.Cells[0]) {
				r.orders.setStage(d, done)
			}
		case d.Post != field.Nowhere && !threatened(r.game, side, d.Post):
			d.Settled = d.Settled || post.At == d.Post
		case r.game.Field.Nearest(post.At, m.Cells) <= nearGoal:
			d.Settled = true
		}
	}
}

// settleDivisions fixes each division leader who has stood for a turn at the goal of a corps with no headquarters on the map (C-10.5d).
func (r *missionRules) settleDivisions(corps *army.Unit, d *dispatch) {
	m := d.Mission
	d.Arrived = army.IDs(filter(r.chain.divisions(corps), func(leader *army.Unit) bool {
		stood := leader.Active() && leader.At == leader.Began
		if m.Verb == report {
			return stood && r.hasReported(leader, m.Target)
		}
		return slices.Contains(d.Arrived, leader.ID) || stood && m.Verb != turn.Attack && distanceTo(r.game, leader.At, m.Cells) <= nearGoal
	}))
}

// hasReported reports whether a command post stands by the friend to whom it was to report.
func (r *missionRules) hasReported(post *army.Unit, to army.ID) bool {
	friend := r.chain.named(to)
	return friend.Active() && r.game.Field.Distance(post.At, friend.At) <= nearGoal
}
