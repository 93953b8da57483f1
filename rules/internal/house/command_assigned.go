package house

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/turn"
)

// holdRadius is how near to its objective a command with orders to hold moves freely (H-II.E.2d).
const holdRadius = 8

// assignment is what a command that comes without its own superior is to do until
// it reaches the one assigned to it (H-II.E.2a, H-II.E.2e).
type assignment struct {
	hold      bool // else it has an offensive objective
	objective field.Cell
}

// loadAssignments reads the traits "hold=HEX" and "take=HEX" of assigned leaders.
func loadAssignments(s *setup.Scenario) map[army.ID]assignment {
	errands, assigned, brigades := map[army.ID]assignment{}, map[army.ID]int{}, map[army.ID]int{}
	for _, p := range s.Roster.Pieces[1:] {
		name, hold := p.Trait("hold")
		other, take := p.Trait("take")
		over := &s.Roster.Pieces[p.Superior]
		if p.Rank == army.Brigade {
			brigades[over.ID]++
		}
		if !hold && !take {
			continue
		}
		objective, _ := s.Field.Parse(name + other)
		if objective == field.Nowhere || p.Kind != army.Leader || over.ID == army.Nobody {
			p.Row.Fault("hold= or take= gives one hex of the map to a leader who has a superior (H-II.E.2e)")
		}
		errands[p.ID] = assignment{hold, objective}
		assigned[over.ID]++
	}
	for _, p := range s.Roster.Pieces[1:] {
		if n := assigned[p.ID]; p.Rank == army.Division && n > 0 && (n > 3 || brigades[p.ID] > 6) || p.Rank == army.Corps && n > 1 {
			p.Row.Fault("a division may be assigned 3 brigades, to make at most 6, and a corps 1; give the rest to the army (H-II.E.2a)")
		}
	}
	return errands
}

// assignmentOf returns the errand of a leader, or of a unit's leader, and whether he is still on it.
func (c commandChain) assignmentOf(g *turn.Game, u *army.Unit) (assignment, bool) {
	if u.Kind != army.Leader {
		u = g.Unit(u.Under)
	}
	if u.ID == army.Nobody {
		return assignment{}, false
	}
	e, has := c.assignments[u.ID]
	return e, has && !u.Is(army.Attached)
}

// attachArrived ends the errands of those leaders who have come within their new superior's range (H-II.E.2f).
func (c commandChain) attachArrived(g *turn.Game, side core.Side) {
	for leader := range g.Active(side) {
		if _, waits := c.assignmentOf(g, leader); waits && leader.Kind == army.Leader && c.reaches(g, g.Unit(leader.Under), leader.At) {
			leader.Marks |= army.Attached
		}
	}
}

// mayLeaderEnd keeps a leader on an errand to it, but for one hex a turn (H-II.E.2b, H-II.E.2d).
func (c commandChain) mayLeaderEnd(g *turn.Game, leader *army.Unit, from, to field.Cell) *core.Refusal {
	e, waits := c.assignmentOf(g, leader)
	over := g.Unit(leader.Under)
	nearer := func(goal field.Cell) bool { return g.Field.Distance(to, goal) < g.Field.Distance(from, goal) }
	switch {
	case !waits || !over.Active() || g.Field.Distance(from, to) <= 1 || nearer(over.At):
		return nil
	case e.hold && g.Field.Distance(to, e.objective) <= holdRadius, !e.hold && nearer(e.objective):
		return nil
	}
	return core.Refuse("H-II.E.2d", "%s must make for %s, or keep to his objective in %s", leader.Name, over.Name, g.Field.Name(e.objective))
}

// attach moves a command under another leader. Each leader may have lent or borrowed one (H-II.E.2g).
func (c commandChain) attach(g *turn.Game, m *turn.Move, s order.Step) *core.Refusal {
	over := g.Unit(s.Units[0])
	switch {
	case m.Rank != army.Brigade && m.Rank != army.Division || over.Side != m.Side || over.Rank != m.Rank+1:
		return core.Refuse("H-II.E.2g", "a brigadier attaches to a division commander, and he to a corps commander").Try("Name two such leaders of your own.")
	case m.At == field.Nowhere || !over.Active() || !c.reaches(g, over, m.At):
		return core.Refuse("H-II.E.2g", "%s is not within %s's range", m.Name, over.Name).Try("Move him there first.")
	}
	for other := range g.Of(m.Side) {
		lent := other.ID != m.ID && other.Rank == m.Rank && other.Under != other.Superior
		if lent && over.ID != m.Superior && (other.Under == over.ID || other.Superior == m.Superior) {
			return core.Refuse("H-II.E.2g", "%s is already attached to %s, and a command lends or borrows only one", other.Name, g.Unit(other.Under).Name).
				Try("Send that one back first.")
		}
	}
	m.Under = over.ID
	m.Words = append(m.Words, "is attached to "+over.Name)
	return nil
}
