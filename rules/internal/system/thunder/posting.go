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
	b.markOutOfRadius(p.Side)
	b.noteSheet(p.Side)
	early := func(u *army.Unit, s order.Step) bool {
		return s.Verb == "move" && len(s.Units) == 0 && b.movesFirst(u)
	}
	ride := func(u *army.Unit, steps []order.Step) { b.markRead(u, b.moveLeader(u, steps)) }
	for u, steps := range g.Orders(p.Side, turn.NoStaff, early) {
		ride(u, steps)
	}
	if b.charts.Orders != nil {
		g.Advise(p.Side, func(_ *rand.Rand, give func(order.Order)) { b.moveHighCommand(p.Side, give) }, ride)
	}
	for u := range b.game.Active(p.Side) {
		if b.mustRetreat(u) {
			b.moveLeaderTo(u, b.retreatHex(u))
		}
		if b.movesFirst(u) && !slices.Contains(g.Sheet(p.Side).Ordered, u.ID) {
			u.Marks |= army.Halted
		}
	}
	retreats := slices.ContainsFunc(b.game.Each(b.scenario.Leaders), func(u *army.Unit) bool { return u.Side == p.Side && b.command.has(u, retreating) })
	if b.implement(p.Side) || retreats {
		b.markOutOfRadius(p.Side)
	}
	b.briefStaff(p.Side)
}

// mustRetreat reports whether a piece is the seat of a force in an emergency retreat, and has yet to go (C-10.4.1).
func (b battle) mustRetreat(u *army.Unit) bool {
	return !u.Fights() && u.At == u.Began && b.command.has(b.holder(u), retreating) && b.commandPost(b.holder(u)) == u
}

// movesFirst reports whether a piece moves before the troops.
func (b battle) movesFirst(u *army.Unit) bool {
	return !b.independent(u) && (u.Kind == army.HQ || b.rank(u) > army.Division || u.Kind == army.Leader && b.command.has(u, retreating))
}

// noteSheet marks the pieces that the sheet will move, and lets no sheet hold a whole attack back (C-10.1g):
// one that says so is refused, and the staff leads on the brigades that an unaided one leaves out.
func (b battle) noteSheet(side core.Side) {
	held, named, sheet := map[army.ID]order.Step{}, map[army.ID]bool{}, b.game.Sheet(side)
	for _, o := range sheet.Orders {
		named[o.Unit] = true
		for _, s := range o.Steps {
			switch s.Verb {
			case "move", "melee":
				b.command.set(b.game.Unit(o.Unit), toldToMove)
			case "hold":
				held[o.Unit] = s
				b.command.set(b.game.Unit(o.Unit), toldToHold)
			}
		}
	}
	for _, d := range b.command.of(side).Log {
		holder := b.game.Unit(d.To)
		if d.Stage != inForce || d.Mission.Verb != turn.Attack || b.independent(holder) || b.command.has(holder, mayGetOrder) {
			continue
		}
		troops := slices.DeleteFunc(b.followers(holder), func(u *army.Unit) bool { return !b.isBrigade(u) || b.wrecked(u) })
		goes := func(u *army.Unit) bool {
			return held[u.ID].Verb == "" && (named[u.ID] || !slices.Contains(sheet.Ordered, u.ID)) || b.nearEnemy(side, u.Where())
		}
		if len(troops) == 0 || slices.ContainsFunc(troops, goes) {
			continue
		}
		if left := army.IDs(filter(troops, func(u *army.Unit) bool { return !named[u.ID] })); len(left) > 0 {
			sheet.Ordered = slices.DeleteFunc(slices.Clone(sheet.Ordered), func(id army.ID) bool { return slices.Contains(left, id) })
		} else if b.game.InDryRun() {
			b.game.Skip(troops[0], held[troops[0].ID], core.Refuse("C-10.1g", "%s's order to %q binds, and this holds back all his troops", holder.Name, d.Text).
				Try("Let one brigade go on. %s", b.waysToOrder(holder, "defend")))
		}
	}
}

// moveLeader moves a leader or a headquarters, and returns the hexes that it entered.
func (b battle) moveLeader(u *army.Unit, steps []order.Step) []field.Cell {
	b.command.cachedLimit = nil
	m := marcher{battle: b, steps: steps}
	return tactics.MovePiece(b.game, u, steps, m.take)
}

func moveStep(to ...field.Cell) []order.Step { return []order.Step{{Verb: "move", Cells: to}} }

// moveLeaderTo moves a leader or a headquarters to a hex in its reach, on no line of the sheet.
func (b battle) moveLeaderTo(u *army.Unit, c field.Cell) {
	if c != u.At {
		b.moveLeader(u, moveStep(c))
	}
}

// markRead lets a corps leader who has passed through his headquarters act on what he has accepted (C-10.0a).
func (b battle) markRead(leader *army.Unit, path []field.Cell) {
	hq, log := b.hqOf(leader), b.command.of(leader.Side).Log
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
	b.takeExits(r.Side)
	for _, leader := range b.game.Each(b.scenario.Leaders) {
		if leader.Side == r.Side && leader.Active() && b.rank(leader) == army.Division {
			b.rejoinDivision(leader)
		}
	}
	for u := range b.game.Active(r.Side) {
		b.returnToCommand(u)
	}
	b.settleHeadquarters(r.Side)
	if b.charts.Orders != nil {
		g.Push(stoppageWithdrawal{Side: r.Side})
	}
}

// rejoinDivision takes a leader who has not moved to the brigades that have moved out of his radius.
func (b battle) rejoinDivision(leader *army.Unit) {
	if leader.Spent > 0 || leader.Is(army.Halted) || b.fixed(leader) {
		return
	}
	division := b.divisionOf(leader, leader)
	if b.leftBehind(division, leader.At) == nil && !slices.ContainsFunc(division.kept, func(u *army.Unit) bool { return !b.inCommand(u) }) {
		return
	}
	posts := b.commandHexes(division)
	for _, u := range b.bestPosts(leader, field.Nowhere) {
		if slices.Contains(posts, u.At) && tactics.MayEnd(b.game, leader, u.At) {
			b.moveLeaderTo(leader, u.At)
			return
		}
	}
}

// returnToCommand spends the rest of a stray's movement on getting back (C-10.5a.3, T-2.4, T-6.6c).
func (b battle) returnToCommand(u *army.Unit) {
	if b.isExtension(u) || u.Is(army.Routed) || u.Kind == army.Leader && b.brigades(u) != nil {
		return
	}
	gap := func(c field.Cell) int { return b.beyondBounds(u, c) }
	if to := b.nearestSuperior(u); u.Is(army.OutOfCommand) && to != nil && !b.tracesTo(u, u.At, b.requiredSuperiors(u)) {
		gap = func(c field.Cell) int { return b.game.Field.Distance(c, to.Where()) }
	}
	if gap(u.At) == 0 || b.extensions(u) != nil {
		return
	}
	b.command.cachedLimit = nil
	best := u.At
	for _, stop := range tactics.Reach(b.game, u, 0) {
		if c := stop.Cell; gap(c) < gap(best) && tactics.MayEnd(b.game, u, c) && b.checkRoadStacking(u, c) == nil && !b.nearEnemy(u.Side, c) {
			if best = c; u.Is(army.OutOfCommand) && b.tracesTo(u, c, b.requiredSuperiors(u)) {
				break
			}
		}
	}
	if best != u.At {
		b.emitSecret(core.EventNote, "C-10.5a.3", u, u.Name+" is not where it must be, and spends its movement on getting there.")
		b.move(u, moveStep(best), false)
	}
}

// settleHeadquarters fixes each headquarters that has stood for a turn by its goal (C-10.0c.1, C-10.6a.1), and ends a loose cannon's turn.
func (b battle) settleHeadquarters(side core.Side) {
	own := b.command.of(side)
	if hq, commander := b.armyHQ(side), b.commander(side); hq != nil && commander != nil && !b.hqMoving(hq) && commander.At == hq.At && commander.Began == hq.At {
		own.UsedInPerson = false // C-10.6b
	}
	for i := range own.Log {
		d := &own.Log[i]
		u := b.game.Unit(d.To)
		post, m := b.commandPost(u), d.Mission
		switch {
		case d.Stage != inForce:
		case b.command.has(u, isLooseCannon):
			b.setStage(d, done)
		case !post.Active() || post.At != post.Began || m.Cells == nil || m.Verb == turn.Attack:
		case u.Kind == army.HQ:
			if post.At == m.Cells[0] || b.threatened(side, m.Cells[0]) {
				b.setStage(d, done)
			}
		case d.Post != field.Nowhere && !b.threatened(side, d.Post):
			d.Settled = d.Settled || post.At == d.Post
		case b.game.Field.Nearest(post.At, m.Cells) <= nearGoal:
			d.Settled = true
		}
	}
}
