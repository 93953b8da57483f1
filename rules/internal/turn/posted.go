package turn

import (
	"math/rand/v2"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// This file serves a system with Option.Posted, whose formation orders are sent and rolled for in a phase of their own.

const unaided = "unaided"

// UnaidedVerb is the order that keeps the staff out of a turn. In such a system the staff
// otherwise works on every sheet.
func UnaidedVerb() order.Verb {
	return order.Verb{Word: unaided, Role: order.Sheet, Form: unaided, Help: "The staff adds nothing to this sheet: pieces with no line do only what the rules make them."}
}

func isUnaided(o order.Order) bool { return o.Steps[0].Verb == unaided }

// WholeTurn formats the orders from Suggest as a complete sheet. Where the staff would
// otherwise add to that sheet, it ends with "unaided".
func (g *Game) WholeTurn(orders []order.Order) []string {
	switch {
	case len(orders) == 0:
		return []string{"pass"}
	case g.Sides[g.Unit(orders[0].Unit).Side.Index()].Later != nil: // a line of the staff's must not replace an order for later
		return []string{"auto"}
	case g.Own.Posted:
		return append(formatOrders(g, orders), unaided)
	}
	return formatOrders(g, orders)
}

// orderedByPlayer returns the pieces that the staff must leave alone, because the player has ordered
// them himself. A posted formation order or a line of qualifiers does not count, and "unaided" counts for every piece.
func orderedByPlayer(g *Game, side core.Side, orders []order.Order) []army.ID {
	if slices.ContainsFunc(orders, isUnaided) {
		return army.IDs(slices.Collect(g.Of(side)))
	}
	var pieces []army.ID
	for _, o := range orders {
		if !o.Posted && !OnlyQualifies(g, o.Steps) {
			pieces = append(pieces, o.Unit)
		}
	}
	return pieces
}

// RandomAdviser is an Adviser that plays at random.
type RandomAdviser interface {
	Adviser
	Rand() *rand.Rand
}

// Advise lets a system add staff orders of its own during a side's dry run. It calls write, and each order that
// write passes to give goes to do before give returns. The generator is nil unless the side is played at random.
func (g *Game) Advise(side core.Side, write func(rng *rand.Rand, give func(order.Order)), do func(*army.Unit, []order.Step)) {
	r := g.dryRun
	if r == nil || r.side != side || r.adviser == nil {
		return
	}
	var rng *rand.Rand
	if random, is := r.adviser.(RandomAdviser); is {
		rng = random.Rand()
	}
	write(rng, func(o order.Order) {
		o.Posted = g.Grammar.Verb(o.Steps[0].Verb).Role == order.Mission
		do(g.Unit(o.Unit), r.addStaffOrder(o))
	})
}

// allowStaffConflicts lifts the refusal from each line that fails only because of the staff's moves, since the player
// could not foresee those. His check warns that the line will be skipped. The game before its dry run is beforeRun.
func allowStaffConflicts(g *Game, r *dryRun, p *parsedSheet, beforeRun *Game) {
	var without *dryRun
	for _, l := range p.verdict.Lines {
		why := r.refusals[l.Number]
		if why == nil || len(r.staffOrders) == 0 {
			continue
		}
		if without == nil {
			without = runDry(beforeRun.Clone(), p.side, nil, false)
		}
		if without.refusals[l.Number] == nil {
			delete(r.refusals, l.Number)
			g.Emit(skipWarning(p.side, "Once the staff has moved the rest", l, why))
		}
	}
}

// Trial returns a copy of the game on which orders can be tried, as in a dry run. They are the mover's, unless another side's sheet is being checked.
func (g *Game) Trial() *Game {
	trial, side := g.Clone(), g.Mover
	if g.InDryRun() {
		side = g.dryRun.side
	}
	trial.dryRun = &dryRun{side: side, refusals: map[int]*core.Refusal{}}
	return trial
}

// CancelOrders takes a player's own orders for some pieces off his sheet, and leaves those pieces to the staff.
func (g *Game) CancelOrders(side core.Side, pieces []army.ID) {
	sheet := g.Sheet(side)
	sheet.Orders = slices.DeleteFunc(slices.Clone(sheet.Orders), func(o order.Order) bool { return !o.Staff && slices.Contains(pieces, o.Unit) })
	sheet.Ordered = slices.DeleteFunc(slices.Clone(sheet.Ordered), func(id army.ID) bool { return slices.Contains(pieces, id) })
}

// Reconsider has the staff write the rest of a side's turn again, from what the side now knows.
func (g *Game) Reconsider(side core.Side) {
	if g.InDryRun() {
		return
	}
	sheet := g.Sheet(side)
	written := formatOrders(g, slices.DeleteFunc(slices.Clone(sheet.Orders), func(o order.Order) bool { return !o.Staff }))
	sheet.Orders = slices.DeleteFunc(slices.Clone(sheet.Orders), func(o order.Order) bool { return o.Staff })
	r := runDry(g.Known(core.Viewer(side)), side, g.NewStaff(side), false)
	var legal []order.Order
	for i, o := range r.staffOrders {
		if r.refusals[-1-i] == nil {
			legal = append(legal, o)
		}
	}
	sheet.Orders = slices.Concat(sheet.Orders, legal)
	rewritten := formatOrders(g, legal)
	emit := func(label string, lines, except []string) {
		for _, line := range lines {
			if !slices.Contains(except, line) {
				g.EmitSecret(core.Labelled(label, core.Event{Kind: core.EventOrder, Side: side, Text: line + "."}))
			}
		}
	}
	emit("Struck out after the dice", written, rewritten)
	emit("Staff, thinking again", rewritten, written)
}
