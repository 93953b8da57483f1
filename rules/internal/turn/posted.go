package turn

import (
	"math/rand/v2"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// This file serves a system whose formation orders are Posted: sent, and rolled for, in a phase of its own.

const unaided = "unaided"

// UnaidedVerb keeps the staff out of a turn. Where orders bind, it is always at work otherwise.
func UnaidedVerb() order.Verb {
	return order.Verb{Word: unaided, Role: order.Sheet, Form: unaided, Help: "The staff adds nothing to this sheet: pieces with no line do only what the rules make them."}
}

func isUnaided(o order.Order) bool { return o.Steps[0].Verb == unaided }

// WholeTurn writes the orders of Suggest as the lines of a sheet. Where the staff
// would go over that sheet again, it ends with the word that keeps the staff out.
func (g *Game) WholeTurn(orders []order.Order) []string {
	switch {
	case len(orders) == 0:
		return []string{"pass"}
	case g.Own.Posted:
		return append(g.format(orders), unaided)
	}
	return g.format(orders)
}

// inHand returns the pieces that some orders take out of the staff's hands. A posted formation order does not.
func (g *Game) inHand(side core.Side, orders []order.Order) []army.ID {
	if slices.ContainsFunc(orders, isUnaided) {
		return army.IDs(slices.Collect(g.Of(side)))
	}
	var pieces []army.ID
	for _, o := range orders {
		if !o.Posted {
			pieces = append(pieces, o.Unit)
		}
	}
	return pieces
}

// Advise lets a system write some of the staff's orders itself, in a side's
// dry run. Each is passed to do before give returns. Lot is nil unless the side is played by lot.
func (g *Game) Advise(side core.Side, write func(lot *rand.Rand, give func(order.Order)), do func(*army.Unit, []order.Step)) {
	r := g.dryRun
	if r == nil || r.side != side || r.adviser == nil {
		return
	}
	var lot *rand.Rand
	if random, is := r.adviser.(interface{ Lot() *rand.Rand }); is {
		lot = random.Lot()
	}
	write(lot, func(o order.Order) {
		o.Posted = g.Grammar.Verb(o.Steps[0].Verb).Role == order.Mission
		do(g.Unit(o.Unit), r.advise(o))
	})
}

// excuse lets by the player's lines that only the staff's moves have spoiled, since he
// could not foresee those; his check says that they will be skipped. Alone is the game before its dry run.
func (g *Game) excuse(r *dryRun, p *parsedSheet, alone *Game) {
	var without *dryRun
	for _, l := range p.verdict.Lines {
		why := r.refusals[l.Number]
		if why == nil || len(r.advice) == 0 {
			continue
		}
		if without == nil {
			without = alone.runDry(p.side, nil, false)
		}
		if without.refusals[l.Number] == nil {
			delete(r.refusals, l.Number)
			g.EmitSecret(core.Event{
				Kind: core.EventSkipped, Side: p.side, Rule: why.Rule,
				Text: `Once the staff has moved the rest, part of "` + l.Text + `" will be skipped: ` + why.Reason(),
			})
		}
	}
}

// Trial returns a copy of a dry run, in which orders can be tried to no effect.
func (g *Game) Trial() *Game {
	trial := g.Clone()
	trial.dryRun = &dryRun{side: g.dryRun.side, refusals: map[int]*core.Refusal{}}
	return trial
}

// CancelOrders takes a player's own orders for some pieces off his sheet, and leaves those pieces to the staff.
func (g *Game) CancelOrders(side core.Side, pieces []army.ID) {
	sheet := g.Sheet(side)
	g.Take(side, func(u *army.Unit, _ order.Step) bool { return slices.Contains(pieces, u.ID) })
	var ordered []army.ID
	for _, id := range sheet.Ordered {
		if !slices.Contains(pieces, id) {
			ordered = append(ordered, id)
		}
	}
	sheet.Ordered = ordered
}

// Reconsider has the staff write the rest of a side's turn again, from what the side now knows.
func (g *Game) Reconsider(side core.Side) {
	if g.InDryRun() {
		return
	}
	sheet := g.Sheet(side)
	written := g.format(slices.DeleteFunc(slices.Clone(sheet.Orders), func(o order.Order) bool { return !o.Staff }))
	sheet.Orders = slices.DeleteFunc(slices.Clone(sheet.Orders), func(o order.Order) bool { return o.Staff })
	r := g.Known(core.Viewer(side)).runDry(side, g.NewStaff(side), false)
	var advice []order.Order
	for i, o := range r.advice {
		if r.refusals[-1-i] == nil {
			advice = append(advice, o)
		}
	}
	sheet.Orders = slices.Concat(sheet.Orders, advice)
	rewritten := g.format(advice)
	tell := func(label string, lines, but []string) {
		for _, line := range lines {
			if !slices.Contains(but, line) {
				g.EmitSecret(core.Labelled(label, core.Event{Kind: core.EventOrder, Side: side, Text: line + "."}))
			}
		}
	}
	tell("Struck out after the dice", written, rewritten)
	tell("Staff, thinking again", rewritten, written)
}
