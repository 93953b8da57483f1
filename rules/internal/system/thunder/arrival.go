package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

const (
	// entrySearch is how far along the edge a blocked reinforcement may look for a way on (C-16.6b).
	entrySearch = 10
	// entryInset is how far from the edge an entry's symbol may be printed (T-1.0d).
	entryInset = 2
)

// entryOf returns the hex where a piece's road comes onto the map (T-1.0d). One that is far inland stands.
func entryOf(g *turn.Game, u *army.Unit) field.Cell {
	entry := u.Entry
	for _, stop := range slices.Backward(g.Field.Explore(u.Entry, entryInset, field.Steps)) {
		if c := stop.Cell; g.Field.At(c).Edge != 0 && (c == u.Entry || entry == u.Entry || g.Field.Carries(c, field.AnyRoad)) {
			entry = c
		}
	}
	return entry
}

// entryBlocked reports whether the enemy keeps a piece from entering at a hex.
func entryBlocked(g *turn.Game, u *army.Unit, c field.Cell) bool {
	return enemyIn(g, u.Side, c) && (!isUnit(u) || topUnit(g, c) != nil) || inEnemyZone(g, u.Side, c) > 0
}

// entryCells lists the hexes by which a piece may come on, the nearest to its entry first.
// If there is none it gives the entry, which is shut (C-16.6b, C-16.6c).
func entryCells(g *turn.Game, u *army.Unit) []field.Cell {
	b := on(g)
	entry := entryOf(g, u)
	if !entryBlocked(g, u, entry) {
		return []field.Cell{entry}
	}
	inland := g.Field.At(entry).Edge == 0
	var free []field.Cell
	reach := entrySearch
	for _, stop := range g.Field.Explore(entry, field.Far, func(_ field.Cell, l field.Link) (int, bool) {
		if inland || g.Field.At(l.To).Edge != 0 {
			return 1, false
		}
		return field.Barred, false
	})[1:] {
		switch c := stop.Cell; {
		case stop.Cost > reach:
		case entryBlocked(g, u, c):
			reach++
		case tactics.Standable(g, u, c) && (!b.scenario.Counters[u.ID].Train || b.charts.OnHighway(g.Field, c)):
			if free = append(free, c); inland { // there is no edge to move along, so it comes on as near as it can
				reach = stop.Cost
			}
		}
	}
	if free == nil {
		return []field.Cell{entry}
	}
	return free
}

// queue pays for a piece's place in the column behind its gate, or says why it must wait (C-16.6a).
func (r *mobilityRules) queue(u *army.Unit, gate field.Cell) *core.Refusal {
	if entryBlocked(r.game, u, gate) {
		return core.Refuse("C-16.6c", "the enemy has closed every way by which %s could come on", u.Name).Try("It waits until one is clear.")
	}
	place := 1
	if u.Fights() && gate == entryOf(r.game, u) {
		place += r.state.Queue[gate]
	}
	rate := r.charts.EntryRate(r.game.Field, charts.ModeOf(u), gate)
	if u.Spent += place * rate; place > 1 && u.Spent > r.allowance(u) {
		return core.Refuse("C-16.6a", "%s is too far back in the column to come on in this turn", u.Name).Try("Give its line before the others', or leave it out.")
	}
	return nil
}

// bringOn enters the reinforcements that were given no move, as near their entries as there is room (C-16.6a).
func (r *movementRules) bringOn(side core.Side) {
	for u := range r.game.Of(side) {
		if u.Status != army.Arriving {
			continue
		}
		c := *u
		if c.At = tactics.EntryCell(r.game, u, field.Nowhere); r.mobility.queue(&c, c.At) != nil {
			continue
		}
		for _, stop := range tactics.Reach(r.game, &c, 0) {
			if tactics.MayEnd(r.game, &c, stop.Cell) && r.mobility.checkRoadStacking(&c, stop.Cell) == nil {
				r.march(u, moveStep(c.At, stop.Cell), false)
				break
			}
		}
	}
}
