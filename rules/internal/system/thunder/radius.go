package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
)

// The command radii, in a leader's movement points (C-10.5a.1).
const (
	corpsRadius    = 8
	divisionRadius = 4
)

// aideToll prices a step for a leader who shuns the enemy's units, and his zones where no friend stands (C-10.5a).
func (b battle) aideToll(side core.Side) field.Toll {
	return func(from field.Cell, l field.Link) (int, bool) {
		return b.charts.Cost(b.game.Field, charts.Leader, from, l, 0), b.cut(side, l.To)
	}
}

// ride returns a leader's cost from one hex to another, if it is within a limit.
func (b battle) ride(side core.Side, from, to field.Cell, limit int) (int, bool) {
	const cheapest = mp / 2
	if b.game.Field.Distance(from, to)*cheapest > limit {
		return 0, false
	}
	_, end, found := b.game.Field.Seek(from, limit, b.aideToll(side), func(c field.Cell) int { return cheapest * b.game.Field.Distance(c, to) })
	return end.Cost, found
}

func (b battle) covers(side core.Side, from, to field.Cell, radius int) bool {
	if from == to {
		return true
	}
	_, found := b.ride(side, from, to, radius*mp)
	return found
}

// tie is a piece to which another may trace, and how far.
type tie struct {
	to     *army.Unit
	radius int
}

// ties returns those in play to which a piece traces, whatever its orders. One of them is enough.
func (b battle) ties(u *army.Unit) []tie {
	u = b.whole(u)
	if u.Kind == army.Wagon || u.Kind == army.HQ || b.rank(u) > army.Division {
		return nil
	}
	if b.reserve(u) {
		return b.reserveTies(u)
	}
	var ties []tie
	corps := b.corpsOf(u)
	if chief := b.game.Unit(u.Under); b.rank(chief) == army.Division && chief.Orderable() {
		ties = append(ties, tie{chief, divisionRadius})
	}
	if hq := b.hqOf(corps); hq != nil && (ties == nil || u.Kind == army.Artillery) {
		ties = append(ties, tie{hq, corpsRadius})
	}
	if ties == nil && corps != nil && u.Kind == army.Artillery { // C-10.5d
		for _, leader := range b.divisions(corps) {
			if leader.Kind == army.Leader && leader.Orderable() {
				ties = append(ties, tie{leader, divisionRadius})
			}
		}
	}
	return ties
}

// reserveTies lets the army's own guns trace to any corps headquarters (T-2.4).
func (b battle) reserveTies(u *army.Unit) []tie {
	var ties []tie
	for _, hq := range b.game.Each(b.scenario.Headquarters) {
		if u.Kind == army.Artillery && u.Under != army.Nobody && hq.Side == u.Side && hq.Orderable() && b.rank(b.game.Unit(hq.Under)) == army.Corps {
			ties = append(ties, tie{hq, corpsRadius})
		}
	}
	return ties
}

// binding returns the ties that bind a piece. It has none while it has a goal of its own (C-10.5b).
func (b battle) binding(u *army.Unit) []tie {
	u = b.whole(u)
	if b.independent(u) {
		return b.ties(u)
	}
	head := b.head(u)
	if head == u {
		return nil
	}
	return slices.DeleteFunc(b.ties(u), func(t tie) bool { return t.to.Kind == army.HQ && b.rank(head) < army.Corps && t.to.Under != head.ID })
}

// tied reports whether a piece, in a cell or in any other hex of its own, is within one of some ties.
func (b battle) tied(u *army.Unit, c field.Cell, ties []tie) bool {
	cells := append(army.Cells(b.extensions(b.whole(u))), c)
	return slices.ContainsFunc(ties, func(t tie) bool {
		return slices.ContainsFunc(cells, func(at field.Cell) bool { return b.covers(u.Side, t.to.Where(), at, t.radius) })
	})
}

// traces reports whether a piece is in its superior's radius, goal or no goal.
func (b battle) traces(u *army.Unit) bool { return u.Active() && b.tied(u, u.At, b.ties(u)) }

// withinRadius reports whether a brigade, in a cell, is within as much of its command radius as is on the map (C-21.2a).
func (b battle) withinRadius(u *army.Unit, c field.Cell) bool {
	ties := b.ties(u)
	if ties != nil && !b.tied(u, c, ties) {
		return false
	}
	return ties == nil || ties[0].to.Kind != army.Leader || b.withinRadius(ties[0].to, ties[0].to.Where())
}

// testRadius marks the pieces that are out of radius (C-10.5a.2), and ends the orders that were kept only until they were in it.
func (b battle) testRadius(side core.Side) {
	b.chain().leash = nil
	log := b.papers(side).Log
	for i := range log {
		if d := &log[i]; d.Interim && d.Stage == inForce && b.traces(b.game.Unit(d.To)) && !b.has(b.game.Unit(d.To), stopped) {
			b.advance(d, replaced)
		}
	}
	for u := range b.game.Of(side) {
		if !u.Orderable() || b.isExtension(u) {
			continue
		}
		ties := b.binding(u)
		astray := len(ties) > 0 && !b.tied(u, u.Where(), ties)
		for _, part := range append(b.extensions(u), u) {
			part.Marks.Set(army.OutOfCommand, astray)
		}
	}
}

// nearestTie returns the nearest of the pieces to which one must trace, or nil.
func (b battle) nearestTie(u *army.Unit) *army.Unit {
	ties := b.binding(u)
	if len(ties) == 0 {
		return nil
	}
	gap := func(t tie) int { return b.game.Field.Distance(u.Where(), t.to.Where()) - t.radius }
	return slices.MinFunc(ties, func(t, other tie) int { return gap(t) - gap(other) }).to
}

// servesAsHQ reports whether a division leader stands for a headquarters (C-10.5d).
func (b battle) servesAsHQ(u *army.Unit) bool {
	return b.rank(u) == army.Division && !b.independent(u) && len(b.binding(u)) == 0
}
