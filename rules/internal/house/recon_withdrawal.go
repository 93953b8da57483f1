package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// leaveWayOut refuses a move that would close the last way back of an enemy scout (H-V.A.2).
func leaveWayOut(g *turn.Game, u *army.Unit, at field.Cell) *core.Refusal {
	was := g.Unit(u.ID)
	if !u.IsCombatUnit() || was.At == at {
		return nil
	}
	for scout := range g.CombatUnits(u.Side.Enemy()) {
		if scout.Is(army.Scouting) && closesWayOut(g, scout, was, at) {
			return core.Refuse("H-V.A.2", "in %s, %s would close the way back of the scouts of %s", g.Field.Name(at), u.Name, scout.Name)
		}
	}
	return nil
}

// closesWayOut reports whether an enemy who moves to a hex would be in or next to a scout's last way back. If the scout
// has a direct way that is nowhere next to the enemy, only such ways count. Otherwise any does that is clear of his zones.
func closesWayOut(g *turn.Game, scout, mover *army.Unit, at field.Cell) bool {
	home := g.Home(scout.Side).Steps
	direct := func(from, to field.Cell) bool { return home[to] < home[from] }
	blocks := func(enemy *army.Unit, c field.Cell) bool { return g.Field.Distance(enemy.At, c) <= 1 }
	enemies := slices.Collect(g.CombatUnits(mover.Side))
	open := func(from, to field.Cell) bool {
		return direct(from, to) && !slices.ContainsFunc(enemies, func(enemy *army.Unit) bool { return blocks(enemy, to) })
	}
	if !hasWayOut(g, scout, open) {
		direct = func(_, _ field.Cell) bool { return true }
		blocks = func(enemy *army.Unit, c field.Cell) bool {
			return enemy.At == c || g.Field.Distance(enemy.At, c) == 1 && g.System.Controls(g, enemy, c)
		}
		if !hasWayOut(g, scout, open) {
			return false
		}
	}
	enemies = slices.DeleteFunc(enemies, func(enemy *army.Unit) bool { return enemy == mover })
	return !hasWayOut(g, scout, func(from, to field.Cell) bool { return g.Field.Distance(at, to) > 1 && open(from, to) })
}

// hasWayOut reports whether a scout could ride back for half its movement, or to its edge, by steps that are open.
func hasWayOut(g *turn.Game, scout *army.Unit, open func(from, to field.Cell) bool) bool {
	m, home := g.System.Mobility(g, scout), g.Home(scout.Side).Steps
	reach := g.Field.Explore(scout.At, m.Allowance, func(from field.Cell, l field.Link) (int, bool) {
		if !open(from, l.To) {
			return field.Barred, false
		}
		return m.TerrainCost(from, l)
	})
	return slices.ContainsFunc(reach, func(stop field.Stop) bool {
		return 2*stop.Cost >= m.Allowance && home[stop.Cell] < home[scout.At] || home[stop.Cell] == 0
	})
}

// rideBack moves last turn's scouts toward their own edge, using half their movement (H-V.A.3).
func rideBack(g *turn.Game, side core.Side) {
	for u := range g.CombatUnits(side) {
		if !u.Is(army.Scouting) || u.Is(army.Halted) { // a unit that scouted in this turn is marked Halted
			continue
		}
		u.Marks &^= army.Scouting
		m, start := g.Mobility(u), u.At
		reach := g.Field.Explore(start, m.Allowance, m.Cost)
		best := endOfRide(g, u, reach, m.Allowance/2)
		if u.Spent = max(reach[best].Cost, m.Allowance/2); best == 0 {
			continue
		}
		path := reach.Path(best)
		u.Facing = g.Field.Bearing(slices.Concat([]field.Cell{start}, path)[len(path)-1], reach[best].Cell)
		u.Marks.Set(army.Halted, reach[best].Halted)
		g.House.Marched(g, u, start, path)
		g.Place(u, reach[best].Cell)
		g.Emit(g.MoveEvent(core.EventMove, "H-V.A.3", u, start, path, u.Name+" rides back to "+g.Field.Name(u.At)+" with its news."))
		tactics.Enter(g, u, path, true)
	}
}

// endOfRide returns the index of the stop where a ride back ends. The scout makes for the hex nearest to its edge that it
// can reach, which is in an enemy zone of control only if there is no other. It stops on the way once it has gained
// ground and used the movement due.
func endOfRide(g *turn.Game, u *army.Unit, reach field.Reach, due int) int {
	home := g.Home(u.Side).Steps
	mayStop := func(stop field.Stop) bool {
		return home[stop.Cell] < home[u.At] && g.TopUnit(stop.Cell) == nil && tactics.MayEnd(g, u, stop.Cell)
	}
	goal := 0
	for i, stop := range reach {
		better := home[stop.Cell] < home[reach[goal].Cell]
		if stop.Halted != reach[goal].Halted && goal != 0 {
			better = !stop.Halted
		}
		if better && mayStop(stop) {
			goal = i
		}
	}
	way := reach.Path(goal)
	for i, stop := range reach[:goal] {
		if stop.Cost >= due && slices.Contains(way, stop.Cell) && mayStop(stop) {
			return i
		}
	}
	return goal
}
