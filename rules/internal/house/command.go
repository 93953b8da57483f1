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

var barOutOfCommand = turn.Prohibition{Rule: "H-II.A.1b", Why: "is out of command, and can move only one hex", Hint: "Bring its leader within range for the next turn."}

// commandChain holds the charts and the assigned commands of one scenario, for the option command.
type commandChain struct {
	*Charts
	assignments map[army.ID]assignment
}

// Command returns the option command. A unit out of its leader's range can do little but defend itself.
// Faults in the leaders' traits are recorded on their rows of the army file.
func Command(c *Charts, s *setup.Scenario) *turn.Option {
	ch := commandChain{c, loadAssignments(s)}
	return &turn.Option{
		Name: "command", Rulebook: rulebook,
		Help: `A unit out of its brigadier's range ("help command") moves one hex, keeps its formation and does not attack.`,
		Verbs: []order.Verb{{
			Word: "attach", Subject: order.ByLeader, Takes: order.Units, Form: "LEADER attach LEADER",
			Help: "Put a brigade under another division, or a division under another corps, within whose range its leader is.",
		}},
		Qualifiers:         []string{"attach"},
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
		TurnEnd:  clearMarks(army.OutOfCommand),
		Describe: ch.describe,
		UnitHooks: turn.UnitHooks{
			Marks: army.OutOfCommand | army.Stray, TurnStart: ch.markCommand, AdjustMobility: ch.limitToOneHex,
			Manoeuvres: map[string]manoeuvre{"attach": ch.attach},
		},
	}
}

// markCommand marks those of a side's pieces that are out of command for the turn.
func (c commandChain) markCommand(g *turn.Game, side core.Side) {
	c.attachArrived(g, side)
	var inColumn []*army.Unit
	for u := range g.Of(side) {
		if !u.Orderable() {
			continue
		}
		u.Marks.Set(army.OutOfCommand, !c.inCommand(g, u))
		u.Marks.Set(army.Stray, u.Is(army.OutOfCommand) && u.IsTroops() && (u.Is(army.Stray) || u.Status == army.Arriving))
		if u.Formation.Marching() && u.IsTroops() && u.Active() {
			inColumn = append(inColumn, u)
		}
	}
	relayCommand(inColumn, func(u, v *army.Unit) bool { // H-II.A.3a
		return g.Field.Distance(u.At, v.At) <= 1 && (u.Under == v.Under || c.marchTogether(g, g.Unit(u.Under), g.Unit(v.Under)))
	})
}

// relayCommand puts in command every unit that is linked, directly or through others, to a unit in command.
func relayCommand(units []*army.Unit, linked func(u, v *army.Unit) bool) {
	for passed := true; passed; {
		passed = false
		for _, v := range units {
			if v.Is(army.OutOfCommand) && slices.ContainsFunc(units, func(u *army.Unit) bool { return !u.Is(army.OutOfCommand) && linked(u, v) }) {
				v.Marks, passed = v.Marks&^(army.OutOfCommand|army.Stray), true
			}
		}
	}
}

// marchTogether reports whether the columns of two brigades can pass command on to each other (H-II.A.3b).
func (c commandChain) marchTogether(g *turn.Game, one, other *army.Unit) bool {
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

func (c commandChain) inCommand(g *turn.Game, u *army.Unit) bool {
	if u.Has("sharpshooters") || u.Has("independent") || !u.IsTroops() && (u.Rank != army.Division || u.Side != core.Union) { // H-II.A.1e, H-II.C.2
		return true
	}
	if a, unattached := c.assignmentOf(g, u); unattached && a.hold && u.IsTroops() { // H-II.E.2c
		return false
	}
	for leader := range g.Active(u.Side) {
		near := g.ServesUnder(u, leader.ID) && leader.Rank > army.Brigade && g.Field.Distance(leader.At, u.Where()) <= 1 // H-II.A.1d, H-II.C.0
		if near || leader.Rank == army.Commander && c.reaches(g, leader, u.Where()) {
			return true
		}
	}
	leader := g.Unit(u.Under)
	if u.Rank == army.Division && !leader.Active() { // with no corps commander on the map, he needs none
		return true
	}
	return leader.ID != army.Nobody && c.reaches(g, leader, u.Where())
}

// movesFreely reports whether a piece is in command, or is exempt from the limits on moving and changing formation
// out of command.
func (c commandChain) movesFreely(g *turn.Game, u *army.Unit) bool {
	_, unattached := c.assignmentOf(g, u)
	return !u.Is(army.OutOfCommand) || u.Is(army.Stray|army.Routed) || unattached
}

// limitToOneHex stops a piece that is out of command after one hex (H-II.A.1b, H-II.C.1c).
func (c commandChain) limitToOneHex(g *turn.Game, u *army.Unit, m *turn.Mobility) {
	bar := barOutOfCommand
	if c.movesFreely(g, u) || u.Formation == army.Mounted { // H-II.A.1c
		return
	} else if u.Kind == army.Leader {
		bar.Rule = "H-II.C.1c"
	}
	start := u.Began
	if start == field.Nowhere {
		start = u.Entry
	}
	m.Add(func(from field.Cell, _ field.Link) (int, *turn.Prohibition) {
		if from != start {
			return 0, &bar
		}
		return 0, nil
	})
}

// mayChange keeps a unit that is out of command in its formation. The option dismount decides for cavalry.
func (c commandChain) mayChange(g *turn.Game, u *army.Unit, _ army.Formation) *core.Refusal {
	if c.movesFreely(g, u) || u.Kind == army.Cavalry {
		return nil
	}
	return core.Refuse("H-II.A.1b", "%s is out of command, and must keep its formation", u.Name).Try("%s", barOutOfCommand.Hint)
}

func (c commandChain) mayAttack(u *army.Unit) *core.Refusal {
	switch {
	case u.Is(army.Stray):
		return core.Refuse("H-II.E.1c", "%s has yet to join its leader, and only defends itself", u.Name).Try("March it to him.")
	case u.Is(army.OutOfCommand):
		return core.Refuse("H-II.A.1b", "%s is out of command, and only defends itself", u.Name).Try("%s", barOutOfCommand.Hint)
	}
	return nil
}

// mayEnd makes a unit that arrived without its leader move toward him, if it can reach him in two turns (H-II.E.1a, H-II.E.1b).
func (c commandChain) mayEnd(g *turn.Game, u *army.Unit, at field.Cell) *core.Refusal {
	leader, from := g.Unit(u.Under), g.Unit(u.ID).Where()
	if u.Kind == army.Leader {
		return c.mayLeaderEnd(g, u, from, at)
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

// Radius returns a leader's command range (H-II.A.0, H-II.A.2, H-II.C.3, H-II.C.4).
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

// reaches reports whether a hex is within a leader's range, along a path that infantry could take.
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

// describe adds the command ranges of the viewer's leaders to a view.
func (c commandChain) describe(g *turn.Game, v *core.View) {
	var ranges []string
	for leader := range g.All() {
		commands := leader.Kind == army.Leader && leader.Rank != army.Division // a division commander's range puts no regiment in command
		if leader.Orderable() && commands && (v.Viewer == core.Viewer(leader.Side) || v.Viewer == core.Referee) {
			ranges = append(ranges, fmt.Sprintf("%s %d", leader.Name, c.Radius(leader)))
		}
	}
	if ranges != nil {
		v.Sections = append(v.Sections, core.Section{Title: "Command ranges", Lines: []string{strings.Join(ranges, ", ") + "."}})
	}
}
