package house

import (
	"cmp"
	"fmt"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/turn"
)

var barOutOfCommand = turn.Prohibition{Rule: "H-II.A.1b", Why: "is out of command, and can move only one hex", Hint: "Bring its leader within range for the next turn."}

// commandMarks are the marks that the option command sets on a piece for a turn.
const commandMarks = army.OutOfCommand | army.Stray | army.Holding

// commandChain holds the charts of one scenario and the objectives of its separated commands, for the option command.
type commandChain struct {
	*Charts
	objectives map[army.ID]field.Cell
}

// Command returns the option command. A unit out of its leader's range can do little but defend itself.
// Faults in the leaders' traits are recorded on their rows of the army file.
func Command(c *Charts, s *setup.Scenario) *turn.Option {
	ch := commandChain{c, loadObjectives(s)}
	return &turn.Option{
		Name: "command", Rulebook: rulebook,
		Help: `A unit out of its brigadier's range ("help command") moves one hex, keeps its formation and does not attack.`,
		Verbs: []order.Verb{{
			Word: "attach", Subject: order.ByLeader, Takes: order.Units, Form: "LEADER attach LEADER",
			Help: "Put a brigade under another division, or a division under another corps, within whose range its leader is.",
		}},
		Qualifiers:         []string{"attach"},
		MayChangeFormation: mayChangeOutOfCommand,
		MayEndMove: func(g *turn.Game, u *army.Unit, at field.Cell) *core.Refusal {
			if separated(u) {
				return cmp.Or(ch.mayLeaderEnd(g, u, at), ch.mayLeaderLag(g, u, at))
			}
			return ch.mayStrayEnd(g, u, at)
		},
		MayFire: func(g *turn.Game, u, _ *army.Unit) *core.Refusal {
			if g.Mover != u.Side {
				return nil
			}
			return mayAttackOutOfCommand(u)
		},
		MayMelee: func(g *turn.Game, u, target *army.Unit) *core.Refusal {
			if u.Formation == army.Mounted && !ordersToHold(g, u) && (u.Side == core.Confederate || !u.Is(army.Stray) && openToColumn(g, target, u)) { // H-II.E.1c, H-III.B.4a
				return nil
			}
			return mayAttackOutOfCommand(u)
		},
		TurnEnd:  clearMarks(army.OutOfCommand),
		Describe: ch.describe,
		UnitHooks: turn.UnitHooks{
			Marks: commandMarks, TurnStart: ch.markCommand,
			MayRemain: func(g *turn.Game, u *army.Unit) *core.Refusal {
				if separated(u) {
					return ch.mayLeaderRemain(g, u)
				}
				return ch.mayStrayRemain(g, u)
			},
			AdjustMobility: func(g *turn.Game, u *army.Unit, m *turn.Mobility) {
				if !separated(g.Unit(u.ID)) { // as he was when his ride began
					limitToOneHex(u, m)
				}
				ch.limitRide(g, u, m)
			},
			Manoeuvres: map[string]manoeuvre{"attach": ch.attach},
			Marched:    ch.attachOnTheWay,
			Moved: func(g *turn.Game, u *army.Unit, _ field.Cell) {
				noteStrayEntry(g, u)
				ch.attachArrived(g, u.Side)
			},
		},
	}
}

// markCommand marks those of a side's pieces that are out of command for the turn.
func (c commandChain) markCommand(g *turn.Game, side core.Side) {
	c.attachArrived(g, side)
	for u := range g.Of(side) {
		toJoin := !u.Is(army.Attached) && (u.Is(army.Stray) || u.Status == army.Arriving)
		stray := u.IsTroops() && (toJoin || !g.Unit(u.Under).Orderable()) // H-II.E.1b
		u.Marks &^= commandMarks
		switch {
		case !u.Orderable():
		case c.alwaysInCommand(g, u): // a stray has still to join its own leader (H-II.E.1b)
			u.Marks.Set(army.Stray, stray && !c.reaches(g, g.Unit(u.Under), u.Where()))
		case c.reaches(g, g.Unit(u.Under), u.Where()):
			putInCommand(g, u)
		default:
			u.Marks |= army.OutOfCommand
			u.Marks.Set(army.Stray, stray)
		}
	}
	c.relayAlongColumns(g, side)
}

// putInCommand marks a piece that its own leader's command reaches. If he has orders to hold, it still cannot attack (H-II.E.2c).
func putInCommand(g *turn.Game, u *army.Unit) {
	u.Marks &^= commandMarks
	u.Marks.Set(army.OutOfCommand|army.Holding, ordersToHold(g, u))
}

// alwaysInCommand reports whether a piece is in command whatever its own superior's range and orders.
func (c commandChain) alwaysInCommand(g *turn.Game, u *army.Unit) bool {
	superior := g.Unit(u.Under)
	needsCorps := u.Rank == army.Division && u.Side == core.Union && (superior.Orderable() || superior.Status == army.Due) // H-II.C.2
	if u.Has("sharpshooters") || u.Has("independent") || !u.IsTroops() && !needsCorps {                                    // H-II.A.1e
		return true
	}
	for leader := range g.Of(u.Side) {
		if leader.Rank < army.Division || !leader.Orderable() {
			continue
		}
		gap := g.Field.Distance(leader.Where(), u.Where())
		if gap <= 1 && g.ServesUnder(u, leader.ID) || leader.Rank == army.Commander && gap <= c.commander { // H-II.A.1d, H-II.C.0, H-II.C.4
			return true
		}
	}
	return false
}

// movesFreely reports whether a piece is in command, or is exempt from the limits on moving and changing formation
// out of command.
func movesFreely(u *army.Unit) bool {
	return !u.Is(army.OutOfCommand) || u.Is(army.Stray|army.Holding)
}

// limitToOneHex stops a piece that is out of command after one hex (H-II.A.1b, H-II.C.1c).
func limitToOneHex(u *army.Unit, m *turn.Mobility) {
	bar := barOutOfCommand
	if movesFreely(u) || u.Formation == army.Mounted { // H-II.A.1c
		return
	} else if u.Kind == army.Leader {
		bar.Rule = "H-II.C.1c"
	}
	start := u.Began
	if start == field.Nowhere && u.Spent == 0 { // the enemy may have moved its entry
		start = u.Where()
	}
	m.Add(func(from field.Cell, _ field.Link) (int, *turn.Prohibition) {
		if from != start {
			return 0, &bar
		}
		return 0, nil
	})
}

// mayChangeOutOfCommand keeps a unit that is out of command in its formation. Any cavalry may mount, and Union cavalry
// dismount (H-II.A.1b). Any unit of a separated command may change (H-II.E.2c), and a stray may unless that is to dismount.
func mayChangeOutOfCommand(g *turn.Game, u *army.Unit, to army.Formation) *core.Refusal {
	free := movesFreely(u) || to == army.Mounted
	if to == army.Dismounted {
		free = u.Side == core.Union || !u.Is(army.OutOfCommand)
	}
	if free || separatedLeader(g, u) != nil {
		return nil
	}
	return core.Refuse("H-II.A.1b", "%s is out of command, and must keep its formation", u.Name).Try("%s", barOutOfCommand.Hint)
}

func mayAttackOutOfCommand(u *army.Unit) *core.Refusal {
	switch {
	case !u.Is(army.OutOfCommand):
		return nil
	case u.Is(army.Stray):
		return core.Refuse("H-II.E.1c", "%s has yet to join its leader, and only defends itself", u.Name).Try("March it to him.")
	case u.Is(army.Holding):
		return core.Refuse("H-II.A.1b", "%s has orders to hold, and only defends itself", u.Name).Try("Bring the leader who has them within his superior's range (H-II.E.2f).")
	}
	return core.Refuse("H-II.A.1b", "%s is out of command, and only defends itself", u.Name).Try("%s", barOutOfCommand.Hint)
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
