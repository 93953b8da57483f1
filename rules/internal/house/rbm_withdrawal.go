package house

import (
	"cmp"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// oweWithdrawal records that a skirmisher is to withdraw. The last cell of its Route is where its owner wants it to end.
func oweWithdrawal(u *army.Unit, end field.Cell) {
	u.Marks, u.Route = u.Marks|army.Withdrawing, []field.Cell{end}
}

func settleWithdrawal(u *army.Unit) { u.Marks, u.Route = u.Marks&^army.Withdrawing, nil }

// withdrawalPaths returns a skirmisher's withdrawals, one for each hex that it could end in (H-IV.C.R4, H-IV.C.R6).
// Those that pass no friend come first, and then those that end nearest to its own edge.
func withdrawalPaths(g *turn.Game, u *army.Unit) []turn.RetreatPath {
	var all []turn.RetreatPath
	allowance := g.Mobility(u).Allowance
	for _, first := range stepsBack(g, u, u.At) {
		for _, end := range stepsBack(g, u, first) {
			if path := []field.Cell{first, end}; mayEndWithdrawal(g, u, end) && withdrawalCost(g, u, path) <= allowance {
				all = append(all, turn.RetreatPath{Path: path, Friends: len(g.Stackmates(u, first))})
			}
		}
	}
	home := g.Home(u.Side).Steps
	slices.SortStableFunc(all, func(a, b turn.RetreatPath) int {
		return cmp.Or(a.Friends-b.Friends, cmp.Compare(home[a.End()], home[b.End()]))
	})
	var paths []turn.RetreatPath
	for _, p := range all {
		if !slices.ContainsFunc(paths, func(better turn.RetreatPath) bool { return better.End() == p.End() }) {
			paths = append(paths, p)
		}
	}
	return paths
}

// withdrawalCost returns what the ground costs a skirmisher along a path from its hex.
func withdrawalCost(g *turn.Game, u *army.Unit, path []field.Cell) (cost int) {
	from, terrain := u.At, g.Mobility(u).Terrain
	for _, c := range path {
		l, _ := g.Field.Link(from, c)
		from, cost = c, cost+terrain(from, l)
	}
	return cost
}

// stepsBack returns the hexes that a withdrawing skirmisher may enter from a hex. Where units have facing, they lie behind it.
func stepsBack(g *turn.Game, u *army.Unit, from field.Cell) []field.Cell {
	enemy, terrain := u.Side.Enemy(), g.Mobility(u).Terrain
	var cells []field.Cell
	for _, l := range g.Field.Links(from) {
		switch {
		case g.Facing && tactics.Turns(u.Facing, l.Dir) <= 1, terrain(from, l) == field.Barred:
		case g.Holds(enemy, l.To), tactics.Zone(g, enemy, l.To) != nil:
		case tactics.HoldsReserve(g, l.To): // H-I.F.6
		default:
			cells = append(cells, l.To)
		}
	}
	return cells
}

// mayEndWithdrawal reports whether a hex is far enough from a skirmisher, has room for it, and is nearer than its own to
// its side's edge or to its commander.
func mayEndWithdrawal(g *turn.Game, u *army.Unit, end field.Cell) bool {
	if g.Field.Distance(u.At, end) < withdrawalHexes || !g.System.Fits(g, u, end) {
		return false
	}
	home, commander := g.Home(u.Side).Steps, g.Unit(u.Under)
	return home[end] < home[u.At] || commander.Active() && g.Field.Distance(end, commander.At) < g.Field.Distance(u.At, commander.At)
}

// roomToWithdraw reports whether a skirmisher could withdraw toward a hex and leave a way for each friend that already
// owes a withdrawal and has one (H-IV.C.R6).
func roomToWithdraw(g *turn.Game, u *army.Unit, end field.Cell) bool {
	without := g.Clone()
	*vacated(without) = nil // those are the enemy's
	with := without.Clone()
	oweWithdrawal(with.Unit(u.ID), end)
	return withdraw(with, u.Side) <= withdraw(without, u.Side)
}

// withdraw moves those of a side's skirmishers that have declined a melee (H-IV.C.R4), and returns how many found no way.
// The one with the fewest ways goes first, so that another does not needlessly take its last.
func withdraw(g *turn.Game, side core.Side) (stuck int) {
	ways := func(u *army.Unit) []turn.RetreatPath { // H-IV.C.R5
		return slices.DeleteFunc(withdrawalPaths(g, u), func(p turn.RetreatPath) bool { return slices.Contains(*vacated(g), p.End()) })
	}
	for {
		owing := slices.DeleteFunc(slices.Collect(g.CombatUnits(side)), func(u *army.Unit) bool { return !u.Is(army.Withdrawing) })
		if len(owing) == 0 {
			return stuck
		}
		u := slices.MinFunc(owing, func(a, b *army.Unit) int { return len(ways(a)) - len(ways(b)) })
		paths, end := ways(u), u.Route[len(u.Route)-1]
		if settleWithdrawal(u); len(paths) == 0 {
			g.EmitOf(core.EventRetreat, "H-IV.C.R4", u, u.Name+" finds the way back closed, and stays.")
			stuck++
			continue
		}
		withdrawAlong(g, u, tactics.PathEndingAt(paths, end).Path)
	}
}

// withdrawAlong moves one skirmisher, with its own leaders and any whom it would leave alone.
func withdrawAlong(g *turn.Game, u *army.Unit, path []field.Cell) {
	start := u.At
	u.Spent += withdrawalCost(g, u, path)
	for _, c := range path {
		*vacated(g) = append(*vacated(g), u.At)
		g.Place(u, c)
	}
	for _, leader := range tactics.LeadersIn(g, u.Side, start) {
		if g.ServesUnder(u, leader.ID) || !g.Holds(u.Side, start) {
			g.Place(leader, u.At)
		}
	}
	g.Emit(g.MoveEvent(core.EventRetreat, "H-IV.C.R4", u, start, path, u.Name+" withdraws to "+g.Field.Name(u.At)+", as it undertook to."))
	g.House.Moved(g, u, start)
	tactics.Overrun(g, u, path)
}

// vacated returns the cells that withdrawing skirmishers have left in this turn.
func vacated(g *turn.Game) *list[field.Cell] { return g.SystemStates["rbm"].(*list[field.Cell]) }

// keepVacatedClear forbids a combat unit to end its move in a hex that a friendly skirmisher has just given up (H-IV.C.R5).
func keepVacatedClear(g *turn.Game, u *army.Unit, c field.Cell) *core.Refusal {
	if u.IsCombatUnit() && slices.Contains(*vacated(g), c) && g.Unit(u.ID).At != c {
		return core.Refuse("H-IV.C.R5", "a skirmisher has given up %s, and no friend may take it this turn", g.Field.Name(c))
	}
	return nil
}

// shortOfVacated returns a scout's step, changed if need be to stop as near as it may to a hex given up (H-IV.C.R5).
func shortOfVacated(g *turn.Game, u *army.Unit, s order.Step) order.Step {
	if last := len(s.Cells) - 1; keepVacatedClear(g, u, s.Cells[last]) != nil {
		s.Cells = append(slices.Clone(s.Cells[:last]), tactics.NearestEnd(g, u, s.Cells[last]))
	}
	return s
}

// cancelWithdrawals cancels the withdrawals that have yet to be made.
func cancelWithdrawals(g *turn.Game) error {
	for u := range g.All() {
		if u.Is(army.Withdrawing) {
			settleWithdrawal(u)
		}
	}
	*vacated(g) = nil
	return nil
}
