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

// leaderToll prices a step for a leader who shuns the enemy's units, and his zones where no friend stands (C-10.5a).
func (b battle) leaderToll(side core.Side) field.Toll {
	return func(from field.Cell, l field.Link) (int, bool) {
		return b.charts.Cost(b.game.Field, charts.Leader, from, l, 0), b.cutByEnemy(side, l.To)
	}
}

// leaderCost returns a leader's cost from one hex to another, if it is within a limit.
func (b battle) leaderCost(side core.Side, from, to field.Cell, limit int) (int, bool) {
	const cheapest = mp / 2
	if b.game.Field.Distance(from, to)*cheapest > limit {
		return 0, false
	}
	_, end, found := b.game.Field.Seek(from, limit, b.leaderToll(side), func(c field.Cell) int { return cheapest * b.game.Field.Distance(c, to) })
	return end.Cost, found
}

func (b battle) covers(side core.Side, from, to field.Cell, radius int) bool {
	if from == to {
		return true
	}
	_, found := b.leaderCost(side, from, to, radius*mp)
	return found
}

// superior is a piece to which another may trace, and how far.
type superior struct {
	piece  *army.Unit
	radius int
}

// superiors returns those in play to which a piece traces, whatever its orders. One of them is enough.
func (b battle) superiors(u *army.Unit) []superior {
	u = b.brigadeOf(u)
	if u.Kind == army.Wagon || u.Kind == army.HQ || b.rank(u) > army.Division {
		return nil
	}
	if b.markedIndependent(u) {
		return b.reserveSuperiors(u)
	}
	var superiors []superior
	corps := b.corpsOf(u)
	if chief := b.game.Unit(u.Under); b.rank(chief) == army.Division && chief.Orderable() {
		superiors = append(superiors, superior{chief, divisionRadius})
	}
	if hq := b.hqOf(corps); hq != nil && (superiors == nil || u.Kind == army.Artillery) {
		superiors = append(superiors, superior{hq, corpsRadius})
	}
	if superiors == nil && corps != nil && u.Kind == army.Artillery { // C-10.5d
		for _, leader := range b.divisions(corps) {
			if leader.Kind == army.Leader && leader.Orderable() {
				superiors = append(superiors, superior{leader, divisionRadius})
			}
		}
	}
	return superiors
}

// reserveSuperiors lets the army's own guns trace to any corps headquarters (T-2.4).
func (b battle) reserveSuperiors(u *army.Unit) []superior {
	var superiors []superior
	for _, hq := range b.game.Each(b.scenario.Headquarters) {
		if u.Kind == army.Artillery && u.Under != army.Nobody && hq.Side == u.Side && hq.Orderable() && b.rank(b.game.Unit(hq.Under)) == army.Corps {
			superiors = append(superiors, superior{hq, corpsRadius})
		}
	}
	return superiors
}

// requiredSuperiors returns the ties that bind a piece. It has none while it has a goal of its own (C-10.5b).
func (b battle) requiredSuperiors(u *army.Unit) []superior {
	u = b.brigadeOf(u)
	if b.independent(u) {
		return b.superiors(u)
	}
	holder := b.holder(u)
	if holder == u {
		return nil
	}
	return slices.DeleteFunc(b.superiors(u), func(t superior) bool {
		return t.piece.Kind == army.HQ && b.rank(holder) < army.Corps && t.piece.Under != holder.ID
	})
}

// tracesTo reports whether a piece, in a cell or in any other hex of its own, is within one of some ties.
func (b battle) tracesTo(u *army.Unit, c field.Cell, superiors []superior) bool {
	cells := append(army.Cells(b.extensions(b.brigadeOf(u))), c)
	return slices.ContainsFunc(superiors, func(t superior) bool {
		return slices.ContainsFunc(cells, func(at field.Cell) bool { return b.covers(u.Side, t.piece.Where(), at, t.radius) })
	})
}

// inCommand reports whether a piece is in its superior's radius, goal or no goal.
func (b battle) inCommand(u *army.Unit) bool {
	return u.Active() && b.tracesTo(u, u.At, b.superiors(u))
}

// wholeChainInRadius reports whether a brigade, in a cell, is within as much of its command radius as is on the map (C-21.2a).
func (b battle) wholeChainInRadius(u *army.Unit, c field.Cell) bool {
	superiors := b.superiors(u)
	if superiors != nil && !b.tracesTo(u, c, superiors) {
		return false
	}
	return superiors == nil || superiors[0].piece.Kind != army.Leader || b.wholeChainInRadius(superiors[0].piece, superiors[0].piece.Where())
}

// markOutOfRadius marks the pieces that are out of radius (C-10.5a.2), and ends the orders that were kept only until they were in it.
func (b battle) markOutOfRadius(side core.Side) {
	b.command.cachedLimit = nil
	log := b.command.of(side).Log
	for i := range log {
		if d := &log[i]; d.Interim && d.Stage == inForce && b.inCommand(b.game.Unit(d.To)) && !b.command.has(b.game.Unit(d.To), stopped) {
			b.setStage(d, replaced)
		}
	}
	for u := range b.game.Of(side) {
		if !u.Orderable() || b.isExtension(u) {
			continue
		}
		superiors := b.requiredSuperiors(u)
		outOfRadius := len(superiors) > 0 && !b.tracesTo(u, u.Where(), superiors)
		for _, part := range append(b.extensions(u), u) {
			part.Marks.Set(army.OutOfCommand, outOfRadius)
		}
	}
}

// nearestSuperior returns the nearest of the pieces to which one must trace, or nil.
func (b battle) nearestSuperior(u *army.Unit) *army.Unit {
	superiors := b.requiredSuperiors(u)
	if len(superiors) == 0 {
		return nil
	}
	gap := func(t superior) int { return b.game.Field.Distance(u.Where(), t.piece.Where()) - t.radius }
	return slices.MinFunc(superiors, func(t, other superior) int { return gap(t) - gap(other) }).piece
}

// servesAsHQ reports whether a division leader stands for a headquarters (C-10.5d).
func (b battle) servesAsHQ(u *army.Unit) bool {
	return b.rank(u) == army.Division && !b.independent(u) && len(b.requiredSuperiors(u)) == 0
}
