package turn

import (
	"iter"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// Sheet is what is left of a side's orders for its turn. Each phase takes its own steps from it.
type Sheet struct {
	Orders  []order.Order `json:"orders,omitempty"`
	Ordered []army.ID     `json:"ordered,omitempty"` // pieces that the player himself has ordered
	Paths   []PlannedPath `json:"courses,omitempty"`
	Pauses  []string      `json:"pauses,omitempty"`
	Auto    bool          `json:"auto,omitempty"` // the staff orders all the other pieces
}

// IsZero lets an empty sheet be stored the same way however it came to be empty.
func (s Sheet) IsZero() bool {
	return len(s.Orders)+len(s.Ordered)+len(s.Paths)+len(s.Pauses) == 0 && !s.Auto
}

// LeftToStaff reports whether the staff decides what a piece does in this turn.
func LeftToStaff(g *Game, u *army.Unit) bool {
	sheet := g.Sheet(u.Side)
	m, _ := g.MissionOf(u)
	return u.Orderable() && (sheet.Auto || m != nil && m.Verb != Halt) && !slices.Contains(sheet.Ordered, u.ID)
}

// Stage is a moment in a turn at which the staff has orders to add.
type Stage string

// The stages. A system uses those that it has, in its own order.
const (
	NoStaff    Stage = "" // a phase in which the staff gives no orders
	Organizing Stage = "organizing"
	Bombarding Stage = "bombarding"
	Moving     Stage = "moving"
	Firing     Stage = "firing"
	Meleeing   Stage = "meleeing"
)

// Adviser writes orders for the pieces that a player has left to his staff.
type Adviser interface {
	// Advise is called in the dry run of a sheet, after the player's own orders
	// for a stage. Each order it gives is checked and carried out before give returns.
	Advise(g *Game, stage Stage, give func(order.Order))
}

func sheetVerbs() []order.Verb {
	return []order.Verb{
		{Word: "pass", Role: order.Sheet, Form: "pass", Help: "End the turn with nothing new. Formation orders go on."},
		{
			Word: "auto", Role: order.Sheet, Takes: order.Words | order.Many | order.Maybe, Form: "auto [until contact|TIME]",
			Help: "The staff orders every unit, or answers every question, that this sheet does not; with until, in the following turns too, unless you send \"auto off\".",
		},
		{
			Word: "pause", Role: order.Sheet, Takes: order.Words | order.Many, Form: "pause after PHASE",
			Help: "See the dice of a phase, and then send the rest of the turn.",
		},
		{
			Word: "standing", Role: order.Sheet, Takes: order.Words | order.Units | order.Many, Form: "standing [UNIT] NAME VALUE",
			Help: "Settle a kind of question in advance, for your side, a command or a unit. It can be sent at any time.",
		},
		{
			Word: "cancel", Role: order.Sheet, Takes: order.Words | order.Units | order.Many, Form: "cancel UNIT|all",
			Help: "Drop a unit's orders for later, or all of yours. It can be sent at any time.",
		},
	}
}

// Sheet returns a side's sheet.
func (g *Game) Sheet(s core.Side) *Sheet { return &g.Sides[s.Index()].Sheet }

// AskOrders asks some sides for their sheets, and reports whether all have come. If not, the step must return.
func (g *Game) AskOrders(title string, notes []string, sides ...core.Side) bool {
	if g.InDryRun() {
		return true
	}
	for _, side := range sides {
		if g.PendingFor(side) == nil {
			addPending(g, Pending{Prompt: core.Prompt{Side: side, Kind: core.PromptTurn, Title: title, Notes: notes}})
		}
	}
	return !g.Waits()
}

// Take removes from a side's sheet the steps that a phase wants, and returns them by piece. It first
// settles their conditions and alternatives, so the steps that it returns have none.
func (g *Game) Take(side core.Side, want func(u *army.Unit, s order.Step) bool) []order.Order {
	if state := &g.Sides[side.Index()]; state.Later != nil || hasOpenSteps(state.Sheet.Orders) {
		f, due := &facts{game: g, side: side}, withHoldFire(g, want)
		wake(f, due)
		settle(f, due)
	}
	sheet := g.Sheet(side)
	var taken, left []order.Order
	for i, o := range sheet.Orders {
		now, later := o.Split(func(s *order.Step) bool { return want(g.Unit(o.Unit), *s) })
		if now.Steps != nil && taken == nil {
			taken = make([]order.Order, 0, len(sheet.Orders)-i)
			left = append(make([]order.Order, 0, len(sheet.Orders)), sheet.Orders[:i]...)
		}
		if now.Steps != nil {
			taken = append(taken, now)
		}
		if later.Steps != nil && taken != nil {
			left = append(left, later)
		}
	}
	if taken != nil {
		sheet.Orders = left
	}
	return taken
}

// Verbs returns a filter for Take and Orders that wants the steps with any of some verbs.
func Verbs(verbs ...string) func(*army.Unit, order.Step) bool {
	return func(_ *army.Unit, s order.Step) bool { return slices.Contains(verbs, s.Verb) }
}

// Orders takes a phase's steps from the sheet and yields them piece by piece. In a dry run it then yields the staff's
// orders for the stage. A move to a friend comes after that friend's move, even if the staff gives it. It skips pieces
// that the dice have put out of play. The caller must not break out of the loop.
func (g *Game) Orders(side core.Side, stage Stage, want func(*army.Unit, order.Step) bool) iter.Seq2[*army.Unit, []order.Step] {
	return func(yield func(*army.Unit, []order.Step) bool) {
		orders := g.Take(side, want)
		if stage == Moving {
			orders = sortMoves(g, orders)
		}
		orders, held := holdBack(g, orders, stage == Moving)
		carryOut := func(o order.Order) {
			u := g.Unit(o.Unit)
			if why := g.Unavailable(u); why != nil {
				g.Skip(u, o.Steps[0], why)
			} else {
				yield(u, o.Steps)
			}
		}
		for _, o := range orders {
			carryOut(o)
			held.release(o, carryOut)
		}
		if r := g.dryRun; r != nil && r.side == side && r.adviser != nil && stage != NoStaff {
			r.adviser.Advise(g, stage, func(o order.Order) {
				yield(g.Unit(o.Unit), r.addStaffOrder(o))
				held.release(order.Order{Unit: o.Unit, Staff: true}, carryOut)
			})
		}
		held.releaseAll(carryOut)
	}
}

// Skip passes over a step that cannot be carried out. In a dry run, this refuses the step's
// line. In play, it means that the dice have made the step impossible, and the side is told why.
// So it is for an order from an earlier turn, even in a dry run.
func (g *Game) Skip(u *army.Unit, s order.Step, why *core.Refusal) {
	if g.InDryRun() && (s.Line != 0 || !s.Unchecked) {
		g.dryRun.refuse(s.Line, why)
		return
	}
	g.Emit(skipped(g, u, s, why))
}

func skipped(g *Game, u *army.Unit, s order.Step, why *core.Refusal) core.Event {
	return core.Event{
		Kind: core.EventSkipped, Side: u.Side, Hidden: core.AllBut(u.Side), Rule: why.Rule, Units: []string{u.Name},
		Text: `"` + g.Grammar.Format(order.Order{Unit: u.ID, Steps: []order.Step{s}}) + `" is skipped: ` + why.Reason(),
	}
}

// CloseSheet is the step after the last phase that takes orders. It skips any that are left, and ends a dry run.
type CloseSheet struct {
	Side core.Side `json:"side"`
}

// Run implements Step.
func (c CloseSheet) Run(g *Game) {
	g.Take(c.Side, Verbs(HoldFire, "hold")) // after a pause, "hold" is the way to drop all that is left of a line
	for _, o := range g.Sheet(c.Side).Orders {
		for _, s := range o.Steps {
			g.Skip(g.Unit(o.Unit), s, core.Refuse("", "the phase for %s to %s is over", g.Unit(o.Unit).Name, s.Verb).Try("Leave it for your next turn."))
		}
	}
	*g.Sheet(c.Side) = Sheet{}
	if g.InDryRun() && g.dryRun.side == c.Side {
		g.dryRun.done = true
	}
}
