package tactics

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// MoveAll runs a movement phase. It passes each piece's steps with the given verbs, and the options'
// manoeuvres, to MovePiece. Then it brings on the remaining reinforcements, moves the pieces that may not remain
// where they are, and displaces the leaders who were overrun. The function claims reports
// whether a unit takes the objectives that it enters.
func MoveAll(g *turn.Game, side core.Side, verbs []string, take func(*turn.Move, order.Step) *core.Refusal, claims func(*army.Unit) bool) {
	record := recordPhase(g, side)
	g.House.MoveStart(g, side)
	moves := func(_ *army.Unit, s order.Step) bool {
		return slices.Contains(verbs, s.Verb) || g.House.Manoeuvre(s.Verb) != nil
	}
	arrived := func(pieces []*army.Unit) {
		for _, u := range pieces {
			g.House.Moved(g, u, field.Nowhere)
			Enter(g, u, []field.Cell{u.At}, claims(u))
		}
	}
	for u, steps := range g.Orders(side, turn.Moving, moves) {
		arrived(BringOnFriend(g, u, steps))
		moveAndClaim(g, u, steps, take, claims)
		record.orders = append(record.orders, order.Order{Unit: u.ID, Steps: steps})
	}
	if g.House.MoveEnd(g, side); g.InDryRun() {
		record.refuseMisplaced(g, side)
	}
	arrived(BringOn(g, side))
	moveMisplaced(g, side, func(u *army.Unit, steps []order.Step) { moveAndClaim(g, u, steps, take, claims) })
	g.Push(Displace{side.Enemy()})
}

// moveAndClaim is MovePiece and Enter. The piece takes the objectives on those legs of its move on which claims was true of
// it, since it may change formation between them.
func moveAndClaim(g *turn.Game, u *army.Unit, steps []order.Step, take func(*turn.Move, order.Step) *core.Refusal, claims func(*army.Unit) bool) {
	var claimed []field.Cell
	path := MovePiece(g, u, steps, func(m *turn.Move, s order.Step) *core.Refusal {
		before := len(m.Path)
		why := take(m, s)
		if s.Verb == "move" && claims(&m.Unit) {
			claimed = slices.Concat(claimed, []field.Cell{m.Leg.At}, m.Path[before:])
		}
		return why
	})
	for _, c := range path {
		if slices.Contains(claimed, c) {
			Claim(g, u, c)
		}
	}
	Overrun(g, u, path)
}

// MovePiece carries out all of a piece's movement steps or none of them (but see mayGoOn), and returns the cells
// that it entered. It handles "hold" and the options' manoeuvres itself. The system's function
// take applies any other step to the piece's copy, and should pass a "move" on to Walk.
func MovePiece(g *turn.Game, u *army.Unit, steps []order.Step, take func(*turn.Move, order.Step) *core.Refusal) []field.Cell {
	last := steps[len(steps)-1]
	if order.Says(steps, "hold") {
		if u.Marks |= army.Halted; len(steps) > 1 {
			g.Skip(u, last, core.Refuse("", "%s cannot both hold and move", u.Name).Try("Choose one."))
		}
		return nil
	}
	m := turn.Move{Unit: *u, From: u.At, Leg: *u}
	for i, s := range steps {
		why := m.Ended
		m.Last = !order.Says(steps[i+1:], "move")
		m.Changes = slices.ContainsFunc(steps[i+1:], func(later order.Step) bool { return later.Verb != FaceVerb().Word })
		if manoeuvre := g.House.Manoeuvre(s.Verb); why == nil && manoeuvre != nil {
			why = manoeuvre(g, &m, s)
		} else if why == nil && (!m.Blocked || s.Verb != "move") {
			why = take(&m, s)
		}
		if why != nil && !mayGoOn(g, &m) {
			g.Skip(u, s, why)
			return nil
		}
		m.Blocked = m.Blocked || why != nil
	}
	if m.At == field.Nowhere { // an arriving piece has only chosen a formation, and BringOn will place it
		*u = m.Unit
		return nil
	}
	if m.At != u.At || m.IsCombatUnit() && g.Stackmates(u, u.At) != nil { // a new formation can make a stack illegal
		if why := checkEnd(g, &m.Leg, &m.Unit); why != nil {
			g.Skip(u, last, why)
			return nil
		}
	}
	return commitMove(g, u, &m)
}

// mayGoOn reports whether a move stands though one of its steps is refused. It does if the piece may have met what
// its side could not see when the order was checked (H-FOG.3).
func mayGoOn(g *turn.Game, m *turn.Move) bool {
	return m.Blocked || len(m.Path) > 0 && !g.InDryRun() && hidesEnemies(g)
}

// Walk applies a "move" step to a piece's copy. An arriving piece is first put in its entry cell.
func Walk(g *turn.Game, m *turn.Move, s order.Step) *core.Refusal {
	u := &m.Unit
	waypoints, why := Waypoints(g, u, s)
	if why != nil {
		return why
	}
	if u.At == field.Nowhere {
		u.At = EntryCell(g, u, waypoints[0])
		m.From, m.Words = u.At, []string{"arrives at " + g.Field.Name(u.At) + u.Formation.Phrase()}
	}
	m.Leg = *u
	turn.ShowMove(g, m, s)
	path, why := followPlannedPath(g, m, waypoints)
	if len(path) > 0 {
		m.Path, m.Words = append(m.Path, path...), append(m.Words, "moves to "+g.Field.Name(u.At))
		g.House.Marched(g, u, m.Leg.At, path)
	}
	return why
}

// commitMove copies a finished move to the real piece, emits its events, and returns the cells that it entered.
func commitMove(g *turn.Game, u *army.Unit, m *turn.Move) []field.Cell {
	to, entered, arrives := m.At, m.Path, u.Status == army.Arriving
	if arrives {
		entered = append([]field.Cell{m.From}, m.Path...)
	}
	m.At, m.Tier, m.Status = u.At, u.Tier, u.Status
	if *u = m.Unit; to != u.At {
		g.Place(u, to)
	}
	if m.Words != nil && !g.EventsDiscarded() {
		emitMove(g, u, m, arrives)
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

func emitMove(g *turn.Game, u *army.Unit, m *turn.Move, arrives bool) {
	event := g.EventOf(core.EventFormation, g.Cite.Formation, u, u.Name+" "+core.List(m.Words, "and")+".")
	if arrives {
		event.Kind, event.Rule, event.Path = core.EventArrival, g.Cite.Arrival, g.PathNames(m.From, m.Path)
	} else if len(m.Path) > 0 {
		event.Kind, event.Rule, event.Path = core.EventMove, g.Cite.Movement, g.PathNames(m.From, m.Path)
		event.Routine = true
	}
	g.Emit(event)
}
