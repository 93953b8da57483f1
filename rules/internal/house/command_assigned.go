package house

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/turn"
)

// holdRadius is the distance from its objective within which a command with orders to hold moves freely (H-II.E.2d).
const holdRadius = 8

// assignment holds the orders of a command that arrives without its own superior. They apply until its leader reaches
// the superior to whom he is assigned (H-II.E.2a, H-II.E.2e).
type assignment struct {
	hold      bool // true if it is to hold the objective, and false if it is to take it
	objective field.Cell
}

// loadAssignments reads the traits "hold=HEX" and "take=HEX" of assigned leaders.
func loadAssignments(s *setup.Scenario) map[army.ID]assignment {
	assignments, assigned, brigades := map[army.ID]assignment{}, map[army.ID]int{}, map[army.ID]int{}
	for _, p := range s.Roster.Pieces[1:] {
		name, hold := p.Trait("hold")
		other, take := p.Trait("take")
		superior := &s.Roster.Pieces[p.Superior]
		if p.Rank == army.Brigade {
			brigades[superior.ID]++
		}
		if !hold && !take {
			continue
		}
		objective, _ := s.Field.Parse(name + other)
		if objective == field.Nowhere || p.Kind != army.Leader || superior.ID == army.Nobody {
			p.Row.Fault("hold= or take= gives one hex of the map to a leader who has a superior (H-II.E.2e)")
		}
		assignments[p.ID] = assignment{hold, objective}
		assigned[superior.ID]++
	}
	for _, p := range s.Roster.Pieces[1:] {
		if n := assigned[p.ID]; p.Rank == army.Division && n > 0 && (n > 3 || brigades[p.ID] > 6) || p.Rank == army.Corps && n > 1 {
			p.Row.Fault("a division may be assigned 3 brigades, to make at most 6, and a corps 1; give the rest to the army (H-II.E.2a)")
		}
	}
	return assignments
}

// assignmentOf returns the assignment of a leader, or of a unit's leader, and whether it still applies.
func (c commandChain) assignmentOf(g *turn.Game, u *army.Unit) (assignment, bool) {
	if u.Kind != army.Leader {
		u = g.Unit(u.Under)
	}
	if u.ID == army.Nobody {
		return assignment{}, false
	}
	a, has := c.assignments[u.ID]
	return a, has && !u.Is(army.Attached)
}

// attachArrived ends the assignments of those leaders who have come within their new superior's range (H-II.E.2f).
func (c commandChain) attachArrived(g *turn.Game, side core.Side) {
	for leader := range g.Active(side) {
		if _, unattached := c.assignmentOf(g, leader); unattached && leader.Kind == army.Leader && c.reaches(g, g.Unit(leader.Under), leader.At) {
			leader.Marks |= army.Attached
		}
	}
}

// mayLeaderEnd lets an assigned leader move more than one hex only toward his superior, toward an objective that he is
// to take, or within holdRadius of one that he is to hold (H-II.E.2b, H-II.E.2d).
func (c commandChain) mayLeaderEnd(g *turn.Game, leader *army.Unit, from, to field.Cell) *core.Refusal {
	a, unattached := c.assignmentOf(g, leader)
	superior := g.Unit(leader.Under)
	nearer := func(goal field.Cell) bool { return g.Field.Distance(to, goal) < g.Field.Distance(from, goal) }
	switch {
	case !unattached || !superior.Active() || g.Field.Distance(from, to) <= 1 || nearer(superior.At):
		return nil
	case a.hold && g.Field.Distance(to, a.objective) <= holdRadius, !a.hold && nearer(a.objective):
		return nil
	}
	return core.Refuse("H-II.E.2d", "%s must make for %s, or keep to his objective in %s", leader.Name, superior.Name, g.Field.Name(a.objective))
}

// attach puts a command under another leader. A leader may have only one command lent or borrowed (H-II.E.2g).
func (c commandChain) attach(g *turn.Game, m *turn.Move, s order.Step) *core.Refusal {
	superior := g.Unit(s.Units[0])
	switch {
	case m.Rank != army.Brigade && m.Rank != army.Division || superior.Side != m.Side || superior.Rank != m.Rank+1:
		return core.Refuse("H-II.E.2g", "a brigadier attaches to a division commander, and he to a corps commander").Try("Name two such leaders of your own.")
	case m.At == field.Nowhere || !superior.Active() || !c.reaches(g, superior, m.At):
		return core.Refuse("H-II.E.2g", "%s is not within %s's range", m.Name, superior.Name).Try("Move him there first.")
	}
	for other := range g.Of(m.Side) {
		lent := other.ID != m.ID && other.Rank == m.Rank && other.Under != other.Superior
		if lent && superior.ID != m.Superior && (other.Under == superior.ID || other.Superior == m.Superior) {
			return core.Refuse("H-II.E.2g", "%s is already attached to %s, and a command lends or borrows only one", other.Name, g.Unit(other.Under).Name).
				Try("Send that one back first.")
		}
	}
	m.Under = superior.ID
	m.Words = append(m.Words, "is attached to "+superior.Name)
	return nil
}
