package thunder

import (
	"math/rand/v2"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// updateOrders brings a side's orders and radius up to date before the side is asked for its sheet.
type updateOrders turn.Phase

func (m updateOrders) Run(g *turn.Game) {
	b := on(g)
	b.leaders.deputyWithCorps(m.Side)
	for u := range g.Of(m.Side) {
		b.arrivals.payOffMap(u)
	}
	b.orders.prune(m.Side)
	b.leaders.fillVacancies(m.Side)
	b.orders.keepOldOrders(m.Side)
	b.missions.review(m.Side)
	b.stoppage.forcedRetreats(m.Side)
	b.missions.implement(m.Side)
	b.radius.markOutOfRadius(m.Side)
	b.missions.briefStaff(m.Side)
}

// ordersSheet asks for the mover's sheet. If the sheet changes the set-up, it makes those changes.
type ordersSheet turn.Phase

func (s ordersSheet) Run(g *turn.Game) {
	b := on(g)
	if g.AskOrders("Your orders", b.setUp.notes(s.Side), s.Side) {
		b.setUp.arrange(s.Side)
		g.House.SheetStart(g, s.Side)
	}
}

// commandPhase sends orders, and rolls for stoppage, initiative, delayed orders and arriving orders, in that order (C-8.1b).
type commandPhase turn.Phase

func (c commandPhase) Run(g *turn.Game) {
	b := on(g)
	all := slices.DeleteFunc(b.takeDirectives(c.Side), b.arrivals.plots)
	b.arrivals.closeSetUp(c.Side)
	carryOut := func(initiative bool) {
		for _, d := range all {
			if (d.kind == byInitiative) != initiative {
				continue
			}
			if why := b.direct(d); why != nil {
				g.Skip(g.Unit(d.subject), d.steps[0], why)
			}
		}
	}
	carryOut(false)
	b.missions.implement(c.Side)
	if b.charts.Orders == nil {
		carryOut(true)
		return
	}
	before := b.orders.inHand(c.Side)
	b.stoppage.checkAttacks(c.Side)
	carryOut(true)
	b.couriers.rollDelays(c.Side)
	b.couriers.deliver(c.Side)
	b.missions.implement(c.Side)
	if !slices.Equal(before, b.orders.inHand(c.Side)) || slices.ContainsFunc(all, func(d directive) bool { return d.kind == emergencyRetreat }) {
		g.Push(replanMoves(c))
	}
}

// direct carries out one directive, or says why it cannot.
func (b *battle) direct(d directive) *core.Refusal {
	switch d.kind {
	case byInitiative:
		return b.initiative.try(d)
	case emergencyRetreat:
		return b.stoppage.emergencyRetreat(b.game.Unit(d.subject))
	case attaching:
		return b.couriers.attach(d)
	}
	return b.couriers.sendDirective(d)
}

// replanMoves has the staff write its moves again, once the dice have changed the orders that it worked from.
type replanMoves turn.Phase

func (r replanMoves) Run(g *turn.Game) {
	on(g).radius.markOutOfRadius(r.Side)
	on(g).missions.briefStaff(r.Side)
	g.Reconsider(r.Side)
}

// takeDirectives takes a side's formation orders from its sheet, and skips the faulty ones. In a dry run it adds the staff's.
func (b *battle) takeDirectives(side core.Side) []directive {
	var all []directive
	formation := func(_ *army.Unit, s order.Step) bool { return b.game.Grammar.Verb(s.Verb).Role == order.Mission }
	for _, o := range b.game.Take(side, formation) {
		all = append(all, parseDirectives(o.Unit, o.Steps)...)
	}
	b.game.Advise(side, func(random *rand.Rand, give func(order.Order)) { b.staff.advise(side, all, random, give) },
		func(u *army.Unit, steps []order.Step) { all = append(all, parseDirectives(u.ID, steps)...) })
	b.arrivals.dropUnplotted(side, all)
	return slices.DeleteFunc(all, func(d directive) bool {
		u, why := b.game.Unit(d.subject), d.fault
		if u.Status == army.Absent {
			why = b.game.Unavailable(u)
		} else if d.goal.Verb == "" && d.kind != emergencyRetreat && d.entry == "" {
			why = core.Refuse("C-10.1c", "this does not say what is to be done").Try("Add attack, defend, march, withdraw, follow, report, camp or halt, and the place.")
		}
		if why != nil {
			b.game.Skip(u, d.steps[0], why)
		}
		return why != nil
	})
}

// highCommandMoves tests radius, and moves headquarters, corps leaders and the army commander.
// They go first so that the troops know where their radius runs from (C-8.1c).
type highCommandMoves turn.Phase

func (p highCommandMoves) Run(g *turn.Game) {
	b := on(g)
	b.rally.markRecovery(p.Side)
	b.radius.markOutOfRadius(p.Side)
	b.limits.noteSheet(p.Side)
	early := func(u *army.Unit, s order.Step) bool {
		return s.Verb == "move" && len(s.Units) == 0 && b.chain.movesFirst(u)
	}
	for u := range g.Leaders(p.Side) {
		b.orders.markRead(u, []field.Cell{u.At})
		if hq := b.orders.summons(u); hq != nil && g.Sheet(p.Side).Says(hq, "move") {
			b.fetchOrder(u, early)
		}
	}
	for u, steps := range g.Orders(p.Side, turn.NoStaff, early) {
		b.movement.ride(u, steps)
	}
	if b.charts.Orders != nil {
		g.Advise(p.Side, func(_ *rand.Rand, give func(order.Order)) { b.staff.moveHighCommand(p.Side, give) }, b.movement.ride)
	}
	for u := range g.Active(p.Side) {
		if b.stoppage.mustRetreat(u) {
			b.movement.moveLeaderTo(u, b.staff.retreatHex(u))
		}
	}
	for u := range g.Active(p.Side) {
		b.movement.answerSummons(u)
		if b.chain.movesFirst(u) && !slices.Contains(g.Sheet(p.Side).Ordered, u.ID) {
			u.Marks |= army.Halted
		}
	}
	b.missions.implement(p.Side)
	for u := range g.Of(p.Side) { // the first test holds (C-10.5a.2), but for a force that must keep up with its retreat, or has just got a goal
		if b.command.has(b.orders.holder(u), retreating) || len(b.radius.requiredSuperiors(u)) == 0 {
			b.radius.mark(u)
		}
	}
	b.missions.briefStaff(p.Side)
}

// fetchOrder sends a leader to his headquarters ahead of the sheet's other moves, and has him act on any order that waits there (C-10.0a).
func (b *battle) fetchOrder(leader *army.Unit, early func(*army.Unit, order.Step) bool) {
	for _, steps := range b.game.Orders(leader.Side, turn.NoStaff, func(u *army.Unit, s order.Step) bool { return u == leader && early(u, s) }) {
		b.movement.ride(leader, steps)
	}
	b.movement.answerSummons(leader)
	b.missions.implement(leader.Side)
}

// commandAfterMoves follows a side's moves. It makes those that the rules compel, and fixes the headquarters that have reached their goals.
type commandAfterMoves turn.Phase

func (r commandAfterMoves) Run(g *turn.Game) {
	b := on(g)
	for id := range b.command.of(r.Side).Flags { // from here on only the position counts, not the sheet or the orders that a dry run expected
		b.command.of(r.Side).Flags[id] &^= toldToMove | mayGetOrder | mayGetComplexOrder
	}
	b.command.cachedLimit = nil
	b.victory.takeExits(r.Side)
	b.movement.compel(r.Side)
	b.initiative.endLooseCannons(r.Side)
	b.missions.settleHeadquarters(r.Side)
	if b.charts.Orders != nil {
		g.Push(stoppageWithdrawal{Side: r.Side})
	}
}
