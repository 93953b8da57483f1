package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/turn"
)

// divisionBrigades is the most brigades that a division may have (H-II.E.2a).
const divisionBrigades = 6

// mostAssigned returns how many separated commands of one rank a division or corps commander may be given (H-II.E.2a).
func mostAssigned(superior army.Rank) int {
	if superior == army.Division {
		return 3
	}
	return 1
}

// comesSeparated reports whether a leader came without his own superior, with or without an objective (H-II.E.2e).
func comesSeparated(p *army.Piece) bool { return p.Has("separated") || hasObjective(p) }

// hasObjective reports whether a leader has an objective to hold or take.
func hasObjective(p *army.Piece) bool {
	_, hold := p.Trait("hold")
	_, take := p.Trait("take")
	return hold || take
}

// separated reports whether a piece came separated, and has yet to reach the superior to whom he is assigned (H-II.E.2f).
func separated(u *army.Unit) bool {
	return u.Kind == army.Leader && !u.Is(army.Attached) && comesSeparated(u.Piece)
}

// separatedLeader returns the lowest separated leader over a piece, or nil.
func separatedLeader(g *turn.Game, u *army.Unit) *army.Unit {
	for id := u.Under; id != army.Nobody; id = g.Unit(id).Under {
		if separated(g.Unit(id)) {
			return g.Unit(id)
		}
	}
	return nil
}

// ordersToHold reports whether a piece serves in a separated command that is to hold its objective (H-II.E.2c).
func ordersToHold(g *turn.Game, u *army.Unit) bool {
	leader := separatedLeader(g, u)
	if leader == nil {
		return false
	}
	_, holds := leader.Trait("hold")
	return holds
}

// loadObjectives reads the traits "hold=HEX" and "take=HEX" of separated leaders, and checks how they are assigned.
// One who has neither has the objective Nowhere.
func loadObjectives(s *setup.Scenario) map[army.ID]field.Cell {
	objectives := map[army.ID]field.Cell{}
	for _, p := range s.Roster.Pieces[1:] {
		if !comesSeparated(&p) {
			continue
		}
		hold, _ := p.Trait("hold")
		take, _ := p.Trait("take")
		objectives[p.ID], _ = s.Field.Parse(hold + take)
		if hasObjective(&p) && objectives[p.ID] == field.Nowhere || p.Kind != army.Leader || p.Superior == army.Nobody {
			p.Row.Fault("separated, hold= and take= are for a leader who has a superior, and the last two give him one hex of the map (H-II.E.2e)")
		}
		checkAssignment(s.Roster, &p)
	}
	return objectives
}

// checkAssignment records a fault if a separated leader's superior has too many commands.
func checkAssignment(roster *army.Roster, p *army.Piece) {
	superior, all, assigned := &roster.Pieces[p.Superior], 0, 0
	for _, other := range roster.Pieces {
		if other.Superior == p.Superior && other.Rank == p.Rank {
			if all++; comesSeparated(&other) {
				assigned++
			}
		}
	}
	if superior.Rank != army.Commander && assigned > mostAssigned(superior.Rank) || superior.Rank == army.Division && all > divisionBrigades {
		p.Row.Fault("a division may be assigned 3 brigades, to make at most 6, and a corps 1 brigade and 1 division; give the rest to the army (H-II.E.2a)")
	}
}

// attachArrived attaches the separated leaders who are within their new superior's range (H-II.E.2f).
func (c commandChain) attachArrived(g *turn.Game, side core.Side) {
	for id := range c.objectives { // each is judged by itself, so the order does not matter
		if leader := g.Unit(id); leader.Side == side && leader.Active() && c.reaches(g, g.Unit(leader.Under), leader.At) {
			leader.Marks |= army.Attached
		}
	}
}

// attachOnTheWay attaches a separated leader, or a regiment that came on without its own, if its path enters its superior's
// range (H-II.E.1b, H-II.E.2f).
func (c commandChain) attachOnTheWay(g *turn.Game, u *army.Unit, _ field.Cell, path []field.Cell) {
	inRange := func(at field.Cell) bool { return c.reaches(g, g.Unit(u.Under), at) }
	if (separated(u) || u.Is(army.Stray)) && slices.ContainsFunc(path, inRange) {
		u.Marks |= army.Attached
	}
}

// parentless reports whether a command came into the game without a superior of its own.
func parentless(u *army.Unit) bool { return u.Superior == army.Nobody || comesSeparated(u.Piece) }

// attach puts a command under another leader (H-II.E.2g).
func (c commandChain) attach(g *turn.Game, m *turn.Move, s order.Step) *core.Refusal {
	superior := g.Unit(s.Units[0])
	above := superior.Rank == m.Rank+1 || superior.Rank == army.Corps && parentless(&m.Unit)
	switch {
	case m.Rank != army.Brigade && m.Rank != army.Division || superior.Side != m.Side || !above:
		return core.Refuse("H-II.E.2g", "a brigadier attaches to a division commander, and he to a corps commander").Try("Name two such leaders of your own.")
	case m.At == field.Nowhere || !superior.Active() || !c.reaches(g, superior, m.At):
		return core.Refuse("H-II.E.2g", "%s is not within %s's range", m.Name, superior.Name).Try("Move him there first.")
	}
	for _, leader := range []*army.Unit{g.Unit(m.Under), superior} {
		if leader.Is(army.OutOfCommand) {
			return core.Refuse("H-II.C.1b", "%s is out of command, and can neither lend nor borrow a brigade", leader.Name).Try("Bring him within his corps commander's range first.")
		}
	}
	if why := mayTakeOn(g, superior, &m.Unit); why != nil {
		return why
	}
	m.Under = superior.ID
	m.Words = append(m.Words, "is attached to "+superior.Name)
	return nil
}

// mayTakeOn applies the limits on the commands that a superior may have, and that any leader may lend (H-II.E.2a, H-II.E.2g).
func mayTakeOn(g *turn.Game, superior, u *army.Unit) *core.Refusal {
	all, assigned := 1, 1
	var guest *army.Unit // one that the superior has, and that is not his own
	for other := range g.Of(u.Side) {
		if other.ID == u.ID || other.Rank != u.Rank {
			continue
		}
		if other.Under == superior.ID {
			if all++; parentless(other) {
				assigned++
			}
			if !nativeTo(other, superior) {
				guest = other
			}
		}
		lent := other.Under != other.Superior && !parentless(other)
		if lent && !parentless(u) && superior.ID != u.Superior && (other.Under == superior.ID || other.Superior == u.Superior) {
			return refuseSecond(g, other)
		}
	}
	switch {
	case superior.Rank == army.Division && all > divisionBrigades:
		return core.Refuse("H-II.E.2a", "%s has %d brigades already", superior.Name, all-1).Try("Name another commander.")
	case parentless(u) && assigned > mostAssigned(superior.Rank):
		return core.Refuse("H-II.E.2a", "%s has as many separated commands as he may have", superior.Name).Try("Name another commander.")
	case u.Rank == army.Division && guest != nil && !nativeTo(u, superior):
		return refuseSecond(g, guest)
	}
	return nil
}

// nativeTo reports whether a command is part of a leader's original one.
func nativeTo(u, leader *army.Unit) bool { return u.Superior == leader.ID && !parentless(u) }

func refuseSecond(g *turn.Game, first *army.Unit) *core.Refusal {
	return core.Refuse("H-II.E.2g", "%s is already attached to %s, and a command lends or borrows only one", first.Name, g.Unit(first.Under).Name).
		Try("Send that one back, or to another commander, first.")
}
