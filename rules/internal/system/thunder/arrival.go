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
func (b battle) entryOf(u *army.Unit) field.Cell {
	entry := u.Entry
	for _, stop := range slices.Backward(b.game.Field.Explore(u.Entry, entryInset, field.Steps)) {
		if c := stop.Cell; b.game.Field.At(c).Edge != 0 && (c == u.Entry || entry == u.Entry || b.game.Field.Carries(c, field.AnyRoad)) {
			entry = c
		}
	}
	return entry
}

// entryBlocked reports whether the enemy keeps a piece from entering at a hex.
func (b battle) entryBlocked(u *army.Unit, c field.Cell) bool {
	return b.enemyIn(u.Side, c) && (!isUnit(u) || b.topUnit(c) != nil) || b.inEnemyZone(u.Side, c) > 0
}

// entryCells lists the hexes by which a piece may come on, the nearest to its entry first.
// If there is none it gives the entry, which is shut (C-16.6b, C-16.6c).
func entryCells(g *turn.Game, u *army.Unit) []field.Cell {
	b := on(g)
	entry := b.entryOf(u)
	if !b.entryBlocked(u, entry) {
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
		case b.entryBlocked(u, c):
			reach++
		case tactics.Standable(g, u, c) && (!b.scenario.Counters[u.ID].Train || b.charts.OnHighway(b.game.Field, c)):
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
func (b battle) queue(u *army.Unit, gate field.Cell) *core.Refusal {
	if b.entryBlocked(u, gate) {
		return core.Refuse("C-16.6c", "the enemy has closed every way by which %s could come on", u.Name).Try("It waits until one is clear.")
	}
	place := 1
	if u.Fights() && gate == b.entryOf(u) {
		place += b.state.Queue[gate]
	}
	rate := b.charts.EntryRate(b.game.Field, charts.ModeOf(u), gate)
	if u.Spent += place * rate; place > 1 && u.Spent > b.allowance(u) {
		return core.Refuse("C-16.6a", "%s is too far back in the column to come on in this turn", u.Name).Try("Give its line before the others', or leave it out.")
	}
	return nil
}

// bringOn enters the reinforcements that were given no move, as near their entries as there is room (C-16.6a).
func (b battle) bringOn(side core.Side) {
	for u := range b.game.Of(side) {
		if u.Status != army.Arriving {
			continue
		}
		c := *u
		if c.At = tactics.EntryCell(b.game, u, field.Nowhere); b.queue(&c, c.At) != nil {
			continue
		}
		for _, stop := range tactics.Reach(b.game, &c, 0) {
			if tactics.MayEnd(b.game, &c, stop.Cell) && b.checkRoadStacking(&c, stop.Cell) == nil {
				b.march(u, moveStep(c.At, stop.Cell), false)
				break
			}
		}
	}
}
