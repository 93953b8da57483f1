package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// Move is one piece's whole move, worked out on a copy of it.
type Move struct {
	army.Unit
	From  field.Cell
	Path  []field.Cell  // the cells entered
	Words []string      // what it does, each a phrase to follow its name
	Ended *core.Refusal // why it can do no more, once a step has ended its move

	Leg     army.Unit // the copy as its latest "move" began
	Last    bool      // no later step is a "move"
	Blocked bool      // it has met what its owner could not see
}

// MoveAll is a movement phase. It gives each piece's steps with some verbs, and
// the options' manoeuvres, to Move; brings on the reinforcements that are left;
// and displaces the leaders who were overrun. Claims reports whether a unit
// takes the objectives that it enters.
func (g *Game) MoveAll(side core.Side, verbs []string, take func(*Move, order.Step) *core.Refusal, claims func(*army.Unit) bool) {
	g.House.MoveStart(g, side)
	moves := func(_ *army.Unit, s order.Step) bool {
		return slices.Contains(verbs, s.Verb) || g.House.Manoeuvre(s.Verb) != nil
	}
	for u, steps := range g.Orders(side, Moving, moves) {
		path := g.Move(u, steps, take)
		g.Enter(u, path, claims(u))
	}
	for _, u := range g.BringOn(side) {
		g.House.Moved(g, u, field.Nowhere)
		g.Enter(u, []field.Cell{u.At}, claims(u))
	}
	g.Push(Displace{side.Enemy()})
}

// Move carries out all of a piece's steps of movement, or none of them. It
// knows "hold" and the options' manoeuvres; take does each other step to the copy, passing a "move" on to
// Walk. Move returns the cells that the piece entered.
func (g *Game) Move(u *army.Unit, steps []order.Step, take func(*Move, order.Step) *core.Refusal) []field.Cell {
	last := steps[len(steps)-1]
	if order.Says(steps, "hold") {
		if u.Marks |= army.Halted; len(steps) > 1 {
			g.Skip(u, last, core.Refuse("", "%s cannot both hold and move", u.Name).Try("Choose one."))
		}
		return nil
	}
	m := Move{Unit: *u, From: u.At, Leg: *u}
	for i, s := range steps {
		why := m.Ended
		m.Last = !order.Says(steps[i+1:], "move")
		if manoeuvre := g.House.Manoeuvre(s.Verb); why == nil && manoeuvre != nil {
			why = manoeuvre(g, &m, s)
		} else if why == nil && (!m.Blocked || s.Verb != "move") {
			why = take(&m, s)
		}
		if why != nil && !m.Blocked {
			g.Skip(u, s, why)
			return nil
		}
	}
	if m.At == field.Nowhere { // it chose a formation, and will be brought on in it
		*u = m.Unit
		return nil
	}
	if m.At != u.At || m.Fights() && g.Mates(u, u.At) != nil { // a stack may not suit its new state
		if why := g.checkEnd(&m.Leg, &m.Unit); why != nil {
			g.Skip(u, last, why)
			return nil
		}
	}
	return g.finish(u, &m)
}

// Walk does a "move" step to a piece's copy. An arriving piece first enters by its gate.
func (g *Game) Walk(m *Move, s order.Step) *core.Refusal {
	u := &m.Unit
	waypoints, why := g.Waypoints(u, s)
	if why != nil {
		return why
	}
	if u.At == field.Nowhere {
		u.At = g.EntryCell(u, waypoints[0])
		m.From, m.Words = u.At, []string{"arrives at " + g.Field.Name(u.At) + u.Formation.Phrase()}
	}
	m.Leg = *u
	path, why := g.steer(m, waypoints)
	if len(path) > 0 {
		m.Path, m.Words = append(m.Path, path...), append(m.Words, "moves to "+g.Field.Name(u.At))
		g.House.Marched(g, u, m.Leg.At, path)
	}
	return why
}

// finish makes a move real.
func (g *Game) finish(u *army.Unit, m *Move) []field.Cell {
	to, entered, arrives := m.At, m.Path, u.Status == army.Arriving
	if arrives {
		entered = append([]field.Cell{m.From}, m.Path...)
	}
	m.At, m.Tier, m.Status = u.At, u.Tier, u.Status
	if *u = m.Unit; to != u.At {
		g.Place(u, to)
	}
	if m.Words != nil && !g.EventsDiscarded() {
		g.tellMove(u, m, arrives)
	}
	g.House.Moved(g, u, m.From)
	if m.Blocked {
		g.EmitSecret(core.Event{
			Kind: core.EventSkipped, Rule: "H-FOG.3", Side: u.Side, Units: []string{u.Name},
			Text: u.Name + " meets what it could not see, and its move ends in " + g.Field.Name(u.At) + ".",
		})
	}
	return entered
}

func (g *Game) tellMove(u *army.Unit, m *Move, arrives bool) {
	event := g.EventOf(core.EventFormation, g.Cite.Formation, u, u.Name+" "+core.List(m.Words, "and")+".")
	if arrives {
		event.Kind, event.Rule, event.Path = core.EventArrival, g.Cite.Arrival, g.PathNames(m.From, m.Path)
	} else if len(m.Path) > 0 {
		event.Kind, event.Rule, event.Path = core.EventMove, g.Cite.Movement, g.PathNames(m.From, m.Path)
	}
	g.Emit(event)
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
		if first := g.waitsFor(orders[i], sorted); first != army.Nobody && !orders[i].Staff {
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

// waitsFor returns the piece that must move before an order, given those that move earlier anyway.
func (g *Game) waitsFor(o order.Order, earlier []order.Order) army.ID {
	for _, s := range slices.Backward(o.Steps) {
		if len(s.Units) > 0 {
			return s.Units[0]
		}
		if len(s.Cells) == 0 {
			continue
		}
		if u, end := g.Unit(o.Unit), s.Cells[len(s.Cells)-1]; g.Holds(u.Side, end) && !g.System.Fits(g, u, end) {
			return g.inTheWay(u, end, earlier)
		}
		break
	}
	return army.Nobody
}

// inTheWay returns the top unit of a full cell, unless earlier moves out of it leave room for another.
func (g *Game) inTheWay(u *army.Unit, c field.Cell, earlier []order.Order) army.ID {
	trial := g
	for _, o := range earlier {
		if g.Unit(o.Unit).At == c && order.Says(o.Steps, "move") {
			if trial == g {
				trial = g.Clone()
			}
			trial.Remove(trial.Unit(o.Unit), army.Absent)
		}
	}
	if trial != g && (!trial.Holds(u.Side, c) || trial.System.Fits(trial, trial.Unit(u.ID), c)) {
		return army.Nobody
	}
	return trial.Holder(c).ID
}
