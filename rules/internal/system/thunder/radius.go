package thunder

import (
	"math/big"
	"slices"
	"sync"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// radiusRules traces command radius (C-10.5a).
type radiusRules struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	command  *commandState
	radii    *sync.Map
	units    *unitRules
	chain    *chainRules
	orders   *orderRules
}

// The command radii, in a leader's movement points (C-10.5a.1).
const (
	corpsRadius    = 8
	divisionRadius = 4
)

// leaderStepCost prices a step in a leader's MP. A path ends at an enemy unit, or in an enemy zone where no friend stands (C-10.5a).
func (r *radiusRules) leaderStepCost(side core.Side) field.StepCost {
	return func(from field.Cell, l field.Link) (int, bool) {
		return r.charts.Cost(r.game.Field, charts.Leader, from, l, 0), cutByEnemy(r.game, side, l.To)
	}
}

// leaderCost returns the MP that a leader needs from one hex to another, and false if that is over a limit.
func (r *radiusRules) leaderCost(side core.Side, from, to field.Cell, limit int) (int, bool) {
	const cheapest = mp / 2
	if r.game.Field.Distance(from, to)*cheapest > limit {
		return 0, false
	}
	_, end, found := r.game.Field.Seek(from, limit, r.leaderStepCost(side), func(c field.Cell) int { return cheapest * r.game.Field.Distance(c, to) })
	return end.Cost, found
}

func (r *radiusRules) covers(side core.Side, from, to field.Cell, radius int) bool {
	if from == to {
		return true
	}
	_, found := r.leaderCost(side, from, to, radius*mp)
	return found
}

// superior is a leader or a headquarters to which a piece may trace command, with the radius that applies.
type superior struct {
	piece  *army.Unit
	radius int
}

// superiors returns those in play to which a piece may trace command, whatever its orders. It need reach only one.
func (r *radiusRules) superiors(u *army.Unit) []superior {
	u = r.units.brigadeOf(u)
	if u.Kind == army.Wagon || u.Kind == army.HQ || r.chain.rank(u) > army.Division {
		return nil
	}
	if r.chain.markedIndependent(u) {
		return r.reserveSuperiors(u)
	}
	var superiors []superior
	corps := r.chain.corpsOf(u)
	if chief := r.game.Unit(u.Under); r.chain.rank(chief) == army.Division && chief.Orderable() {
		superiors = append(superiors, superior{chief, divisionRadius})
	}
	if hq := r.chain.hqOf(corps); hq != nil && (superiors == nil || r.chain.corpsArtillery(u)) {
		superiors = append(superiors, superior{hq, corpsRadius})
	}
	if superiors == nil && corps != nil && u.Kind == army.Artillery { // guns whose corps has no headquarters on the map (C-10.5d)
		for _, leader := range r.chain.divisions(corps) {
			if leader.Kind == army.Leader && leader.Orderable() {
				superiors = append(superiors, superior{leader, divisionRadius})
			}
		}
	}
	return superiors
}

// reserveSuperiors lets the army's own guns trace to any corps headquarters (T-2.4).
func (r *radiusRules) reserveSuperiors(u *army.Unit) []superior {
	var superiors []superior
	for _, hq := range r.game.ByIDs(r.scenario.Headquarters) {
		if u.Kind == army.Artillery && u.Under != army.Nobody && hq.Side == u.Side && hq.Orderable() && r.chain.rank(r.game.Unit(hq.Under)) == army.Corps {
			superiors = append(superiors, superior{hq, corpsRadius})
		}
	}
	return superiors
}

// requiredSuperiors returns the superiors of which a piece must reach one. There are none while it has a goal of its own (C-10.5b).
func (r *radiusRules) requiredSuperiors(u *army.Unit) []superior {
	u = r.units.brigadeOf(u)
	if r.chain.independent(u) {
		return r.superiors(u)
	}
	holder := r.orders.holder(u)
	if holder == u || isBattery(holder) {
		return nil
	}
	return slices.DeleteFunc(r.superiors(u), func(t superior) bool {
		return t.piece.Kind == army.HQ && r.chain.rank(holder) < army.Corps && t.piece.Under != holder.ID
	})
}

// tracesTo reports whether a piece, if it stood in a hex, would be in the radius of one of some superiors. Its extensions' hexes count too.
func (r *radiusRules) tracesTo(u *army.Unit, c field.Cell, superiors []superior) bool {
	cells := append(army.Cells(r.units.extensions(r.units.brigadeOf(u))), c)
	return slices.ContainsFunc(superiors, func(t superior) bool {
		return slices.ContainsFunc(cells, func(at field.Cell) bool { return r.covers(u.Side, t.piece.Where(), at, t.radius) })
	})
}

// inCommand reports whether a piece is in a superior's radius, even if a goal frees it from having to be.
func (r *radiusRules) inCommand(u *army.Unit) bool {
	return u.Active() && r.tracesTo(u, u.At, r.superiors(u))
}

// wholeChainInRadius reports whether a brigade in a hex is in its leader's radius, and he in his, as far as they are on the map (C-21.2a).
func (r *radiusRules) wholeChainInRadius(u *army.Unit, c field.Cell) bool {
	superiors := r.superiors(u)
	if superiors != nil && !r.tracesTo(u, c, superiors) {
		return false
	}
	return superiors == nil || superiors[0].piece.Kind != army.Leader || r.wholeChainInRadius(superiors[0].piece, superiors[0].piece.Where())
}

// markOutOfRadius marks the pieces that are out of radius (C-10.5a.2). It also ends the interim orders of divisions that are now in it.
func (r *radiusRules) markOutOfRadius(side core.Side) {
	r.command.cachedLimit = nil
	for d := range pointers(r.command.of(side).Log) {
		if d.Interim && d.Stage == inForce && r.inCommand(r.game.Unit(d.To)) && !r.command.has(r.game.Unit(d.To), stopped) {
			r.orders.setStage(d, replaced)
		}
	}
	for u := range r.game.Of(side) {
		r.mark(u)
	}
}

// mark notes on a piece and its extensions whether it is out of radius now.
func (r *radiusRules) mark(u *army.Unit) {
	if !u.Orderable() || r.units.isExtension(u) {
		return
	}
	superiors := r.requiredSuperiors(u)
	outOfRadius := len(superiors) > 0 && !r.tracesTo(u, u.Where(), superiors)
	for _, part := range r.units.parts(u) {
		part.Marks.Set(army.OutOfCommand, outOfRadius)
	}
}

// nearestSuperior returns the required superior whose radius is nearest to a piece, or nil.
func (r *radiusRules) nearestSuperior(u *army.Unit) *army.Unit {
	superiors := r.requiredSuperiors(u)
	if len(superiors) == 0 {
		return nil
	}
	gap := func(t superior) int { return r.game.Field.Distance(u.Where(), t.piece.Where()) - t.radius }
	return slices.MinFunc(superiors, func(t, other superior) int { return gap(t) - gap(other) }).piece
}

// servesAsHQ reports whether a division leader takes the place of a headquarters (C-10.5d).
func (r *radiusRules) servesAsHQ(u *army.Unit) bool {
	return r.chain.rank(u) == army.Division && !r.chain.independent(u) && len(r.requiredSuperiors(u)) == 0
}

type radiusKey struct {
	from   field.Cell
	points int
}

// hexSet has a bit for each field.Cell.
type hexSet struct{ bits *big.Int }

func (s hexSet) has(c field.Cell) bool { return s.bits.Bit(int(c)) == 1 }

// hexesWithin returns the hexes within so many leader's MP, by terrain alone, and caches them for the scenario.
// Moves are judged by these, since the fighting in a phase may shift the enemy.
func (r *radiusRules) hexesWithin(from field.Cell, points int) hexSet {
	key := radiusKey{from, points}
	if set, known := r.radii.Load(key); known {
		return set.(hexSet)
	}
	set := hexSet{new(big.Int)}
	for _, stop := range r.game.Field.Explore(from, points*mp, func(at field.Cell, l field.Link) (int, bool) {
		return r.charts.Cost(r.game.Field, charts.Leader, at, l, 0), false
	}) {
		set.bits.SetBit(set.bits, int(stop.Cell), 1)
	}
	r.radii.Store(key, set)
	return set
}

// reaches reports whether a superior's radius extends to the hex that a unit attacks. It may be traced from where he is or where
// he began, since the attack could have come before his move. An enemy zone in the unit's own hex does not cut it (C-23.1b).
func (r *radiusRules) reaches(t superior, u *army.Unit, target field.Cell) bool {
	stepCost := r.leaderStepCost(u.Side)
	return slices.ContainsFunc([]field.Cell{t.piece.Where(), t.piece.Began}, func(post field.Cell) bool {
		if post == field.Nowhere {
			return false
		}
		_, _, found := r.game.Field.Seek(post, t.radius*mp, func(from field.Cell, l field.Link) (int, bool) {
			cost, stop := stepCost(from, l)
			return cost, stop && l.To != u.At
		}, func(c field.Cell) int { return mp / 2 * r.game.Field.Distance(c, target) })
		return found
	})
}

// fixed reports whether a headquarters, or a leader who serves as one, has no order that lets it move (C-10.0c.1, C-10.5d, C-10.6a).
func (r *radiusRules) fixed(u *army.Unit) bool {
	if !u.Active() || u.Began == field.Nowhere || r.chain.independent(u) || u.Kind != army.HQ && !r.servesAsHQ(u) {
		return false
	}
	holder := r.orders.holder(u)
	d := r.orders.current(holder)
	return (d == nil || d.fixes(u)) && !r.command.has(holder, stopped|retreating) && !r.orders.expected(u, mayGetOrder)
}

// rearward reports whether a headquarters in an emergency retreat may stop in a hex: leastHQRetreat MP or more to the rear (C-10.4.1).
func (r *radiusRules) rearward(post *army.Unit, c field.Cell) bool {
	if _, near := r.leaderCost(post.Side, post.Began, c, leastHQRetreat*mp-1); near {
		return false
	}
	return r.toTheRear(post, c)
}

// toTheRear reports whether a hex is farther from the enemy, or nearer its own map edge, than where a piece began.
func (r *radiusRules) toTheRear(post *army.Unit, c field.Cell) bool {
	home, enemies := r.game.Home(post.Side).Steps, enemyCells(r.game, post.Side)
	return home[c] < home[post.Began] || enemies != nil && r.game.Field.Nearest(c, enemies) > r.game.Field.Nearest(post.Began, enemies)
}
