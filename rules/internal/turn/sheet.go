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
	Courses []Course      `json:"courses,omitempty"`
	Pauses  []string      `json:"pauses,omitempty"`
	Auto    bool          `json:"auto,omitempty"` // the staff orders all the others
}

// IsZero lets an empty sheet be stored the same way however it came to be empty.
func (s Sheet) IsZero() bool {
	return len(s.Orders)+len(s.Ordered)+len(s.Courses)+len(s.Pauses) == 0 && !s.Auto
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
			Help: "The staff orders every unit, or answers every question, that this sheet does not; with until, in the following turns too.",
		},
		{
			Word: "pause", Role: order.Sheet, Takes: order.Words | order.Many, Form: "pause after PHASE",
			Help: "See the dice of a phase, and then send the rest of the turn.",
		},
		{
			Word: "standing", Role: order.Sheet, Takes: order.Words | order.Units | order.Many, Form: "standing [UNIT] NAME VALUE",
			Help: "Settle a kind of question in advance, for your side, a command or a unit. It can be sent at any time.",
		},
	}
}

// Sheet returns a side's sheet.
func (g *Game) Sheet(s core.Side) *Sheet { return &g.Papers[s.Index()].Sheet }

// AskOrders asks some sides for their sheets, and reports whether all are in.
func (g *Game) AskOrders(title string, notes []string, sides ...core.Side) bool {
	if g.Rehearsing() {
		return true
	}
	for _, side := range sides {
		if g.Put(side) == nil {
			g.put(Pending{Prompt: core.Prompt{Side: side, Kind: core.PromptTurn, Title: title, Notes: notes}})
		}
	}
	return !g.Waits()
}

// Take removes from a side's sheet the steps that a phase wants, and returns them by piece.
func (g *Game) Take(side core.Side, want func(u *army.Unit, s order.Step) bool) []order.Order {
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

// Verbs returns a test for Take that wants any of some verbs.
func Verbs(verbs ...string) func(*army.Unit, order.Step) bool {
	return func(_ *army.Unit, s order.Step) bool { return slices.Contains(verbs, s.Verb) }
}

// Orders takes a phase's steps and visits them piece by piece, followed in a
// dry run by the staff's for that stage. It skips the orders of pieces that
// the dice have put out of play. The caller must not break out of the loop.
func (g *Game) Orders(side core.Side, stage Stage, want func(*army.Unit, order.Step) bool) iter.Seq2[*army.Unit, []order.Step] {
	return func(yield func(*army.Unit, []order.Step) bool) {
		orders := g.Take(side, want)
		if stage == Moving {
			orders = g.clearTheWay(orders)
		}
		for _, o := range orders {
			u := g.Unit(o.Unit)
			if why := g.Unavailable(u); why != nil {
				g.Skip(u, o.Steps[0], why)
			} else {
				yield(u, o.Steps)
			}
		}
		if r := g.rehearsal; r != nil && r.side == side && r.adviser != nil && stage != NoStaff {
			r.adviser.Advise(g, stage, func(o order.Order) { yield(g.Unit(o.Unit), r.advise(o)) })
		}
	}
}

// clearTheWay keeps the sheet's order of moves, except that a unit waits for
// the one whose cell it is to take, and a piece for the one it is to join.
func (g *Game) clearTheWay(orders []order.Order) []order.Order {
	sorted, placed := make([]order.Order, 0, len(orders)), make([]bool, len(orders))
	var place func(i int)
	place = func(i int) {
		if i < 0 || placed[i] {
			return
		}
		placed[i] = true
		if first := g.waitsFor(orders[i]); first != army.Nobody && !orders[i].Staff {
			place(slices.IndexFunc(orders, func(o order.Order) bool { return o.Unit == first && !o.Staff }))
		}
		sorted = append(sorted, orders[i])
	}
	for i := range orders {
		place(i)
	}
	if slices.ContainsFunc(g.House, func(o *Option) bool { return o.LeadersLast }) {
		own := slices.IndexFunc(append(sorted, order.Order{Staff: true}), func(o order.Order) bool { return o.Staff }) // the staff's stay as checked
		slices.SortStableFunc(sorted[:own], func(a, b order.Order) int { return int(g.Unit(a.Unit).Rank) - int(g.Unit(b.Unit).Rank) })
	}
	return sorted
}

func (g *Game) waitsFor(o order.Order) army.ID {
	for _, s := range slices.Backward(o.Steps) {
		if len(s.Units) > 0 {
			return s.Units[0]
		}
		if len(s.Cells) == 0 {
			continue
		}
		if u, end := g.Unit(o.Unit), s.Cells[len(s.Cells)-1]; g.Holds(u.Side, end) && !g.System.Fits(g, u, end) {
			return g.Holder(end).ID
		}
		break
	}
	return army.Nobody
}

// Unavailable says why a piece can neither be given an order nor be its target, or returns nil.
func (g *Game) Unavailable(u *army.Unit) *core.Refusal {
	switch {
	case u.Orderable():
		return nil
	case u.Is(army.Paroled):
		return core.Refuse("H-XI.3e", "%s has surrendered, and takes no more part", u.Name).Try("It marches to the rear by itself.")
	case u.Status == army.Due:
		return core.Refuse(g.Cite.Arrival, "%s is not due until %s", u.Name, g.Track[min(u.Due, len(g.Track))-1].Clock()).
			Try("Leave it out until then.")
	case u.Status == army.Unseen:
		return unseen(u)
	case u.Status == army.Absent:
		return core.Refuse("", "%s is not in this game", u.Name).Try("The roster in your report names those who are.")
	}
	return core.Refuse("", "%s is no longer on the field", u.Name).Try("Leave it out.")
}

// Skip passes over a step that cannot be carried out. In a dry run that
// refuses its line; in play the dice have overtaken it, and its side is told.
func (g *Game) Skip(u *army.Unit, s order.Step, why *core.Refusal) {
	if g.Rehearsing() {
		g.rehearsal.refuse(s.Line, why)
		return
	}
	g.Confide(core.Event{
		Kind: core.EventSkipped, Side: u.Side, Rule: why.Rule, Units: []string{u.Name},
		Text: `"` + g.Grammar.Format(order.Order{Unit: u.ID, Steps: []order.Step{s}}) + `" is skipped: ` + why.Reason(),
	})
}

// Pause is the step at which a player who asked for it sees the dice so far and sends the rest of his turn.
type Pause struct {
	Side  core.Side `json:"side"`
	After string    `json:"after"`
	Kind  string    `json:"kind"` // the standing order that always pauses here
}

// PauseDecision is the standing order that a Pause names as its Kind. After says what it follows.
func PauseDecision(name, after string) Decision {
	return Decision{Name: name, Values: []string{"auto", "ask"}, Whole: true, Help: "With ask, every turn pauses after " + after + "."}
}

// Run implements Step.
func (p Pause) Run(g *Game) {
	sheet := g.Sheet(p.Side)
	asked := slices.Contains(sheet.Pauses, p.After) || g.Standing(p.Side, army.Nobody, p.Kind) == "ask"
	if !asked && g.Put(p.Side) == nil {
		return
	}
	g.AskRest(p.Side, "You paused after "+p.After+".")
}

// AskRest asks a side for the rest of its turn, and reports whether that is in.
// Why is a sentence. Once the sheet is in, this may push steps.
func (g *Game) AskRest(side core.Side, why string) bool {
	notes := []string{why + ` Send the rest of your turn, or "pass" to go on.`}
	for _, o := range g.Sheet(side).Orders {
		if !o.Staff {
			notes = append(notes, "Still to run, unless you replace it: "+g.Grammar.Format(o))
		}
	}
	in := g.AskOrders("The rest of your turn", notes, side)
	if in {
		g.House.SheetStart(g, side)
	}
	return in
}

// CloseSheet is the step after the last phase that takes orders. A dry run ends here.
type CloseSheet struct {
	Side core.Side `json:"side"`
}

// Run implements Step.
func (c CloseSheet) Run(g *Game) {
	for _, o := range g.Sheet(c.Side).Orders {
		for _, s := range o.Steps {
			g.Skip(g.Unit(o.Unit), s, core.Refuse("", "the phase for %s to %s is over", g.Unit(o.Unit).Name, s.Verb).Try("Leave it for your next turn."))
		}
	}
	*g.Sheet(c.Side) = Sheet{}
	if g.Rehearsing() && g.rehearsal.side == c.Side {
		g.rehearsal.done = true
	}
}
