package thunder

import (
	"slices"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// updateOrders brings a side's orders up to date before it is asked for its sheet.
type updateOrders turn.Phase

func (m updateOrders) Run(g *turn.Game) {
	b := on(g)
	for u := range g.Of(m.Side) {
		b.arrivals.payOffMap(u)
	}
	b.orders.prune(m.Side)
	b.orders.keepOldOrders(m.Side)
	b.missions.review(m.Side)
	b.stoppage.forcedRetreats(m.Side)
	b.missions.implement(m.Side)
	b.radius.markOutOfRadius(m.Side)
	b.missions.briefStaff(m.Side)
}

// ordersSheet asks for the mover's sheet, and makes the changes to the set-up that it holds.
type ordersSheet turn.Phase

func (s ordersSheet) Run(g *turn.Game) {
	b := on(g)
	if g.AskOrders("Your orders", b.setUp.notes(s.Side), s.Side) {
		b.setUp.arrange(s.Side)
		g.House.SheetStart(g, s.Side)
	}
}

// commandPhase is the command phase (C-8.1b).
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

// direct carries out one directive.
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

// inHand lists the numbers of a side's accepted orders, and the negatives of those in force.
func (r *orderRules) inHand(side core.Side) []int {
	var numbers []int
	for _, d := range r.command.of(side).Log {
		switch d.Stage {
		case accepted:
			numbers = append(numbers, d.Number)
		case inForce:
			numbers = append(numbers, -d.Number)
		}
	}
	return numbers
}

// replanMoves has the staff write its moves again, once the dice have changed the orders that it worked from.
type replanMoves turn.Phase

func (r replanMoves) Run(g *turn.Game) {
	on(g).radius.markOutOfRadius(r.Side)
	on(g).missions.briefStaff(r.Side)
	g.Reconsider(r.Side)
}
