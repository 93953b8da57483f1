package thunder

import (
	"math/rand/v2"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// highCommandMoves tests radius, and moves the headquarters and the high command, so
// that the troops then know where their radius runs from (C-8.1c).
type highCommandMoves turn.Phase

func (p highCommandMoves) Run(g *turn.Game) {
	b := on(g)
	b.radius.markOutOfRadius(p.Side)
	b.limits.noteSheet(p.Side)
	early := func(u *army.Unit, s order.Step) bool {
		return s.Verb == "move" && len(s.Units) == 0 && b.chain.movesFirst(u)
	}
	ride := func(u *army.Unit, steps []order.Step) { b.orders.markRead(u, b.movement.moveLeader(u, steps)) }
	for u, steps := range g.Orders(p.Side, turn.NoStaff, early) {
		ride(u, steps)
	}
	if b.charts.Orders != nil {
		g.Advise(p.Side, func(_ *rand.Rand, give func(order.Order)) { b.chiefOfStaff.moveHighCommand(p.Side, give) }, ride)
	}
	for u := range g.Active(p.Side) {
		if b.stoppage.mustRetreat(u) {
			b.movement.moveLeaderTo(u, b.chiefOfStaff.retreatHex(u))
		}
		if b.chain.movesFirst(u) && !slices.Contains(g.Sheet(p.Side).Ordered, u.ID) {
			u.Marks |= army.Halted
		}
	}
	retreats := slices.ContainsFunc(g.Each(b.scenario.Leaders), func(u *army.Unit) bool { return u.Side == p.Side && b.command.has(u, retreating) })
	if b.missions.implement(p.Side) || retreats {
		b.radius.markOutOfRadius(p.Side)
	}
	b.missions.briefStaff(p.Side)
}

// mustRetreat reports whether a piece is the seat of a force in an emergency retreat, and has yet to go (C-10.4.1).
func (r *stoppageRules) mustRetreat(u *army.Unit) bool {
	return !u.Fights() && u.At == u.Began && r.command.has(r.orders.holder(u), retreating) && r.chain.commandPost(r.orders.holder(u)) == u
}

// movesFirst reports whether a piece moves before the troops.
func (r *chainRules) movesFirst(u *army.Unit) bool {
	return !r.independent(u) && (u.Kind == army.HQ || r.rank(u) > army.Division || u.Kind == army.Leader && r.command.has(u, retreating))
}

// noteSheet marks the pieces that the sheet will move, and lets no sheet hold a whole attack back (C-10.1g):
// one that says so is refused, and the staff leads on the brigades that an unaided one leaves out.
func (r *limitRules) noteSheet(side core.Side) {
	held, named, sheet := map[army.ID]order.Step{}, map[army.ID]bool{}, r.game.Sheet(side)
	for _, o := range sheet.Orders {
		named[o.Unit] = true
		for _, s := range o.Steps {
			switch s.Verb {
			case "move", "melee":
				r.command.set(r.game.Unit(o.Unit), toldToMove)
			case "hold":
				held[o.Unit] = s
				r.command.set(r.game.Unit(o.Unit), toldToHold)
			}
		}
	}
	for _, d := range r.command.of(side).Log {
		holder := r.game.Unit(d.To)
		if d.Stage != inForce || d.Mission.Verb != turn.Attack || r.chain.independent(holder) || r.command.has(holder, mayGetOrder) {
			continue
		}
		troops := slices.DeleteFunc(r.orders.followers(holder), func(u *army.Unit) bool { return !r.units.isBrigade(u) || r.units.wrecked(u) })
		goes := func(u *army.Unit) bool {
			return held[u.ID].Verb == "" && (named[u.ID] || !slices.Contains(sheet.Ordered, u.ID)) || nearEnemy(r.game, side, u.Where())
		}
		if len(troops) == 0 || slices.ContainsFunc(troops, goes) {
			continue
		}
		if left := army.IDs(filter(troops, func(u *army.Unit) bool { return !named[u.ID] })); len(left) > 0 {
			sheet.Ordered = slices.DeleteFunc(slices.Clone(sheet.Ordered), func(id army.ID) bool { return slices.Contains(left, id) })
		} else if r.game.InDryRun() {
			r.game.Skip(troops[0], held[troops[0].ID], core.Refuse("C-10.1g", "%s's order to %q binds, and this holds back all his troops", holder.Name, d.Text).
				Try("Let one brigade go on. %s", r.orders.waysToOrder(holder, "defend")))
		}
	}
}

// moveLeader moves a leader or a headquarters, and returns the hexes that it entered.
func (r *movementRules) moveLeader(u *army.Unit, steps []order.Step) []field.Cell {
	r.command.cachedLimit = nil
	m := marcher{rules: r, steps: steps}
	return tactics.MovePiece(r.game, u, steps, m.take)
}

func moveStep(to ...field.Cell) []order.Step { return []order.Step{{Verb: "move", Cells: to}} }

// moveLeaderTo moves a leader or a headquarters to a hex in its reach, on no line of the sheet.
func (r *movementRules) moveLeaderTo(u *army.Unit, c field.Cell) {
	if c != u.At {
		r.moveLeader(u, moveStep(c))
	}
}

// markRead lets a corps leader who has passed through his headquarters act on what he has accepted (C-10.0a).
func (r *orderRules) markRead(leader *army.Unit, path []field.Cell) {
	hq, log := r.chain.hqOf(leader), r.command.of(leader.Side).Log
	for i := range log {
		if d := &log[i]; hq != nil && d.To == leader.ID && d.Stage == accepted && (slices.Contains(path, hq.At) || slices.Contains(path, hq.Began)) {
			d.Read = true
		}
	}
}

// commandAfterMoves ends a side's movement: leaders rejoin their divisions, strays use
// what movement they have left, and headquarters come to rest.
type commandAfterMoves turn.Phase

func (r commandAfterMoves) Run(g *turn.Game) {
	b := on(g)
	for id := range b.command.of(r.Side).Flags { // what follows goes by how things stand, whatever the sheet meant or hoped
		b.command.of(r.Side).Flags[id] &^= toldToMove | mayGetOrder | mayGetComplexOrder
	}
	b.command.cachedLimit = nil
	b.victory.takeExits(r.Side)
	for _, leader := range g.Each(b.scenario.Leaders) {
		if leader.Side == r.Side && leader.Active() && b.chain.rank(leader) == army.Division {
			b.movement.rejoinDivision(leader)
		}
	}
	for u := range g.Active(r.Side) {
		b.movement.returnToCommand(u)
	}
	b.missions.settleHeadquarters(r.Side)
	if b.charts.Orders != nil {
		g.Push(stoppageWithdrawal{Side: r.Side})
	}
}

// rejoinDivision takes a leader who has not moved to the brigades that have moved out of his radius.
func (r *movementRules) rejoinDivision(leader *army.Unit) {
	if leader.Spent > 0 || leader.Is(army.Halted) || r.radius.fixed(leader) {
		return
	}
	division := r.limits.divisionOf(leader, leader)
	if r.limits.leftBehind(division, leader.At) == nil && !slices.ContainsFunc(division.kept, func(u *army.Unit) bool { return !r.radius.inCommand(u) }) {
		return
	}
	posts := r.limits.commandHexes(division)
	for _, u := range r.radius.bestPosts(leader, field.Nowhere) {
		if slices.Contains(posts, u.At) && tactics.MayEnd(r.game, leader, u.At) {
			r.moveLeaderTo(leader, u.At)
			return
		}
	}
}

// returnToCommand spends the rest of a stray's movement on getting back (C-10.5a.3, T-2.4, T-6.6c).
func (r *movementRules) returnToCommand(u *army.Unit) {
	if r.units.isExtension(u) || u.Is(army.Routed) || u.Kind == army.Leader && r.chain.brigades(u) != nil {
		return
	}
	gap := func(c field.Cell) int { return r.limits.beyondBounds(u, c) }
	if to := r.radius.nearestSuperior(u); u.Is(army.OutOfCommand) && to != nil && !r.radius.tracesTo(u, u.At, r.radius.requiredSuperiors(u)) {
		gap = func(c field.Cell) int { return r.game.Field.Distance(c, to.Where()) }
	}
	if gap(u.At) == 0 || r.units.extensions(u) != nil {
		return
	}
	r.command.cachedLimit = nil
	best := u.At
	for _, stop := range tactics.Reach(r.game, u, 0) {
		if c := stop.Cell; gap(c) < gap(best) && tactics.MayEnd(r.game, u, c) && r.mobility.checkRoadStacking(u, c) == nil && !nearEnemy(r.game, u.Side, c) {
			if best = c; u.Is(army.OutOfCommand) && r.radius.tracesTo(u, c, r.radius.requiredSuperiors(u)) {
				break
			}
		}
	}
	if best != u.At {
		emitSecret(r.game, core.EventNote, "C-10.5a.3", u, u.Name+" is not where it must be, and spends its movement on getting there.")
		r.move(u, moveStep(best), false)
	}
}

// settleHeadquarters fixes each headquarters that has stood for a turn by its goal (C-10.0c.1, C-10.6a.1), and ends a loose cannon's turn.
func (r *missionRules) settleHeadquarters(side core.Side) {
	own := r.command.of(side)
	if hq, commander := r.chain.armyHQ(side), r.chain.commander(side); hq != nil && commander != nil && !r.orders.hqMoving(hq) && commander.At == hq.At && commander.Began == hq.At {
		own.UsedInPerson = false // C-10.6b
	}
	for i := range own.Log {
		d := &own.Log[i]
		u := r.game.Unit(d.To)
		post, m := r.chain.commandPost(u), d.Mission
		switch {
		case d.Stage != inForce:
		case r.command.has(u, isLooseCannon):
			r.orders.setStage(d, done)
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
