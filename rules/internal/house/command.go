package house

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/turn"
)

// holdRadius is how near to its objective a command with orders to hold moves freely (H-II.E.2d).
const holdRadius = 8

var barNoOrders = turn.Bar{Rule: "H-II.A.1b", Why: "is out of command, and can move only one hex", Hint: "Bring its leader within range for the next turn."}

// chain is the chain of command of one scenario.
type chain struct {
	*Charts
	errands map[army.ID]errand
}

// Command is the option command: a unit out of its leader's range does little
// but defend itself. Faults in the leaders' traits are noted on their rows.
func Command(c *Charts, s *setup.Scenario) *turn.Option {
	ch := chain{c, loadErrands(s)}
	return &turn.Option{
		Name: "command", Rulebook: rulebook,
		Help: `A unit out of its brigadier's range ("help command") moves one hex, keeps its formation and does not attack.`,
		Verbs: []order.Verb{{
			Word: "attach", Takes: order.Units, Form: "LEADER attach LEADER",
			Help: "Put a brigade under another division, or a division under another corps, within whose range its leader is.",
		}},
		MayChangeFormation: ch.mayChange,
		MayEndMove:         ch.mayEnd,
		MayFire: func(g *turn.Game, u, _ *army.Unit) *core.Refusal {
			if g.Mover != u.Side {
				return nil
			}
			return ch.mayAttack(u)
		},
		MayMelee: func(_ *turn.Game, u, _ *army.Unit) *core.Refusal {
			if u.Side == core.Confederate && u.Formation == army.Mounted { // H-II.E.1c
				return nil
			}
			return ch.mayAttack(u)
		},
		TurnEnd:  unmark(army.OutOfCommand),
		Describe: ch.describe,
		Drill: turn.Drill{
			Marks: army.OutOfCommand | army.Stray, TurnStart: ch.muster, Hinder: ch.hinder,
			Manoeuvres: map[string]manoeuvre{"attach": ch.attach},
		},
	}
}

// Radius is how far a leader commands (H-II.A.0, H-II.A.2, H-II.C.3, H-II.C.4).
func (c *Charts) Radius(leader *army.Unit) int {
	switch leader.Rank {
	case army.Brigade:
		return max(1, c.brigade[leader.Side.Index()]+c.brigadeGrade[Grade(leader)])
	case army.Division:
		return c.division
	case army.Corps:
		if leader.Has("district") {
			return c.corps
		}
		return c.corps + c.corpsGrade[Grade(leader)]
	}
	return c.commander
}

// reaches reports whether a leader's range covers a hex, by ground that infantry can cross.
func (c *Charts) reaches(g *turn.Game, leader *army.Unit, at field.Cell) bool {
	if !leader.Orderable() || g.Field.Distance(leader.Where(), at) > c.Radius(leader) {
		return false
	}
	terrain := g.System.Mobility(g, &army.Unit{Piece: &army.Piece{Side: leader.Side}, Formation: army.Line}).Terrain
	_, _, found := g.Field.Seek(leader.Where(), c.Radius(leader), func(from field.Cell, l field.Link) (int, bool) {
		return min(1, terrain(from, l)), false
	}, func(cell field.Cell) int { return g.Field.Distance(cell, at) })
	return found
}

// muster marks those of a side who are out of command for the turn.
func (c chain) muster(g *turn.Game, side core.Side) {
	c.reportIn(g, side)
	var strung []*army.Unit
	for u := range g.Of(side) {
		if !u.Orderable() {
			continue
		}
		u.Marks.Set(army.OutOfCommand, !c.inCommand(g, u))
		u.Marks.Set(army.Stray, u.Is(army.OutOfCommand) && u.Troops() && (u.Is(army.Stray) || u.Status == army.Arriving))
		if u.Formation.Marching() && u.Troops() && u.Active() {
			strung = append(strung, u)
		}
	}
	relay(strung, func(u, v *army.Unit) bool { // H-II.A.3a
		return g.Field.Distance(u.At, v.At) <= 1 && (u.Under == v.Under || c.marchTogether(g, g.Unit(u.Under), g.Unit(v.Under)))
	})
}

// relay passes command on from unit to unit, wherever two are linked.
func relay(units []*army.Unit, linked func(u, v *army.Unit) bool) {
	for passed := true; passed; {
		passed = false
		for _, v := range units {
			if v.Is(army.OutOfCommand) && slices.ContainsFunc(units, func(u *army.Unit) bool { return !u.Is(army.OutOfCommand) && linked(u, v) }) {
				v.Marks, passed = v.Marks&^(army.OutOfCommand|army.Stray), true
			}
		}
	}
}

// marchTogether reports whether two brigades can make one string (H-II.A.3b).
func (c chain) marchTogether(g *turn.Game, one, other *army.Unit) bool {
	if one.Rank != army.Brigade || one.Under != other.Under || one.Under == army.Nobody {
		return false
	}
	for leader := range g.Active(one.Side) {
		if leader.Rank == army.Brigade && leader.Under == one.Under && c.reaches(g, g.Unit(one.Under), leader.At) {
			return true
		}
	}
	return false
}

func (c chain) inCommand(g *turn.Game, u *army.Unit) bool {
	if u.Has("sharpshooters") || u.Has("independent") || !u.Troops() && (u.Rank != army.Division || u.Side != core.Union) { // H-II.A.1e, H-II.C.2
		return true
	}
	if e, waits := c.errandOf(g, u); waits && e.hold && u.Troops() { // H-II.E.2c
		return false
	}
	for leader := range g.Active(u.Side) {
		near := g.Serves(u, leader.ID) && leader.Rank > army.Brigade && g.Field.Distance(leader.At, u.Where()) <= 1 // H-II.A.1d, H-II.C.0
		if near || leader.Rank == army.Commander && c.reaches(g, leader, u.Where()) {
			return true
		}
	}
	leader := g.Unit(u.Under)
	if u.Rank == army.Division && !leader.Active() { // with no corps on the field, he is on his own
		return true
	}
	return leader.ID != army.Nobody && c.reaches(g, leader, u.Where())
}

// free reports whether a piece moves and changes formation freely though it is out of command.
func (c chain) free(g *turn.Game, u *army.Unit) bool {
	_, waits := c.errandOf(g, u)
	return !u.Is(army.OutOfCommand) || u.Is(army.Stray|army.Routed) || waits
}

func (c chain) hinder(g *turn.Game, u *army.Unit, m *turn.Mobility) {
	bar := barNoOrders
	if c.free(g, u) || u.Formation == army.Mounted { // H-II.A.1c
		return
	} else if u.Kind == army.Leader {
		bar.Rule = "H-II.C.1c"
	}
	start := u.Began
	if start == field.Nowhere {
		start = u.Entry
	}
	m.Add(func(from field.Cell, _ field.Link) (int, *turn.Bar) {
		if from != start {
			return 0, &bar
		}
		return 0, nil
	})
}

// mayChange leaves cavalry to the option dismount.
func (c chain) mayChange(g *turn.Game, u *army.Unit, _ army.Formation) *core.Refusal {
	if c.free(g, u) || u.Kind == army.Cavalry {
		return nil
	}
	return core.Refuse("H-II.A.1b", "%s is out of command, and must keep its formation", u.Name).Try("%s", barNoOrders.Hint)
}

func (c chain) mayAttack(u *army.Unit) *core.Refusal {
	switch {
	case u.Is(army.Stray):
		return core.Refuse("H-II.E.1c", "%s has yet to join its leader, and only defends itself", u.Name).Try("March it to him.")
	case u.Is(army.OutOfCommand):
		return core.Refuse("H-II.A.1b", "%s is out of command, and only defends itself", u.Name).Try("%s", barNoOrders.Hint)
	}
	return nil
}

// mayEnd makes a unit that came on alone close on its leader, if it can reach him in two turns (H-II.E.1a, H-II.E.1b).
func (c chain) mayEnd(g *turn.Game, u *army.Unit, at field.Cell) *core.Refusal {
	leader, from := g.Unit(u.Under), g.Unit(u.ID).Where()
	if u.Kind == army.Leader {
		return c.mayRide(g, u, from, at)
	}
	if !u.Is(army.Stray) || u.Is(army.Routed) || !leader.Active() || at == from {
		return nil
	}
	m, gap := g.System.Mobility(g, u), g.Field.Distance(from, leader.At)
	if twoTurns := m.Allowance / m.Per; gap-c.Radius(leader) <= twoTurns && g.Field.Distance(at, leader.At) >= gap { // at 2 MP a hex
		return core.Refuse("H-II.E.1a", "%s came on without %s, and must make for him", u.Name, leader.Name).Try("He is in %s.", g.Field.Name(leader.At))
	}
	return nil
}

// describe tells a side how far each of its leaders commands.
func (c chain) describe(g *turn.Game, v *core.View) {
	var ranges []string
	for leader := range g.All() {
		commands := leader.Kind == army.Leader && leader.Rank != army.Division // his range commands no regiment
		if leader.Orderable() && commands && (v.Viewer == core.Viewer(leader.Side) || v.Viewer == core.Referee) {
			ranges = append(ranges, fmt.Sprintf("%s %d", leader.Name, c.Radius(leader)))
		}
	}
	if ranges != nil {
		v.Sections = append(v.Sections, core.Section{Title: "Command ranges", Lines: []string{strings.Join(ranges, ", ") + "."}})
	}
}

// errand is what a command that comes without its own superior is to do until
// it reaches the one assigned to it (H-II.E.2a, H-II.E.2e).
type errand struct {
	hold      bool // else it has an offensive objective
	objective field.Cell
}

// loadErrands reads the traits "hold=HEX" and "take=HEX" of assigned leaders.
func loadErrands(s *setup.Scenario) map[army.ID]errand {
	errands, assigned, brigades := map[army.ID]errand{}, map[army.ID]int{}, map[army.ID]int{}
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
		errands[p.ID] = errand{hold, objective}
		assigned[over.ID]++
	}
	for _, p := range s.Roster.Pieces[1:] {
		if n := assigned[p.ID]; p.Rank == army.Division && n > 0 && (n > 3 || brigades[p.ID] > 6) || p.Rank == army.Corps && n > 1 {
			p.Row.Fault("a division may be assigned 3 brigades, to make at most 6, and a corps 1; give the rest to the army (H-II.E.2a)")
		}
	}
	return errands
}

// errandOf returns the errand of a leader, or of a unit's leader, and whether he is still on it.
func (c chain) errandOf(g *turn.Game, u *army.Unit) (errand, bool) {
	if u.Kind != army.Leader {
		u = g.Unit(u.Under)
	}
	if u.ID == army.Nobody {
		return errand{}, false
	}
	e, has := c.errands[u.ID]
	return e, has && !u.Is(army.Attached)
}

// reportIn ends the errands of those leaders who have come within their new superior's range (H-II.E.2f).
func (c chain) reportIn(g *turn.Game, side core.Side) {
	for leader := range g.Active(side) {
		if _, waits := c.errandOf(g, leader); waits && leader.Kind == army.Leader && c.reaches(g, g.Unit(leader.Under), leader.At) {
			leader.Marks |= army.Attached
		}
	}
}

// mayRide keeps a leader on an errand to it, but for one hex a turn (H-II.E.2b, H-II.E.2d).
func (c chain) mayRide(g *turn.Game, leader *army.Unit, from, to field.Cell) *core.Refusal {
	e, waits := c.errandOf(g, leader)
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
func (c chain) attach(g *turn.Game, m *turn.Move, s order.Step) *core.Refusal {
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
