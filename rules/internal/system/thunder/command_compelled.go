package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
)

// This file makes the moves that radius, bounds and orders compel. Neither "hold" nor "unaided" keeps a piece from them.

// pull is a rule that draws a piece somewhere.
type pull struct {
	rule string
	gap  func(field.Cell) int // how far a hex is from there: 0 if it will do
}

// compel spends a side's remaining MP on what the rules demand. Troops go into their bounds, division
// leaders follow or get back into radius, and then the rest get back into theirs (C-10.5a.3, T-2.4, T-6.6c).
func (r *movementRules) compel(side core.Side) {
	r.command.radiusWaived = true // each of these moves may strain a radius that a later one mends
	defer func() { r.command.radiusWaived = false }()
	var drawn []army.ID
	for u := range r.game.Active(side) {
		if !u.Is(army.OutOfCommand) && r.drive(u, r.groundPull(u)) {
			drawn = append(drawn, u.Under)
		}
	}
	for _, leader := range r.game.ByIDs(r.scenario.Leaders) {
		switch {
		case leader.Side != side || !leader.Active() || r.chain.rank(leader) != army.Division:
		case r.strays(leader):
			r.returnDivision(leader)
		case slices.Contains(drawn, leader.ID):
			r.rideAfterTroops(leader)
		default:
			r.rejoinDivision(leader)
		}
	}
	for u := range r.game.Active(side) {
		switch {
		case r.strays(u) && (u.Kind != army.Leader || r.chain.brigades(u) == nil):
			r.drive(u, r.radiusPull(u))
		case u.Is(army.OutOfCommand) && !r.strays(u):
			r.drive(u, r.groundPull(u))
		}
	}
	r.makeCamp(side)
}

// mayBeCompelled reports whether the rules may move a piece in this turn, whatever the sheet says.
func (r *limitRules) mayBeCompelled(u *army.Unit) bool {
	return u.Is(army.OutOfCommand) || r.game.Unit(r.units.brigadeOf(u).Under).Is(army.OutOfCommand) || u.Active() && r.beyondBounds(u, u.At) > 0 ||
		isUnit(u) && r.command.has(r.units.brigadeOf(u), retreating) || r.mustCamp(u)
}

// strays reports whether a piece is out of radius now, and either was as movement began or has been left behind.
func (r *movementRules) strays(u *army.Unit) bool {
	if !u.Is(army.OutOfCommand) && !r.abandoned(u) {
		return false
	}
	superiors := r.radius.requiredSuperiors(u)
	return len(superiors) > 0 && !r.radius.tracesTo(u, u.At, superiors)
}

// abandoned reports whether a sound brigade's leader has gone off without it: it has stood still, or he is on his way back into radius.
func (r *movementRules) abandoned(u *army.Unit) bool {
	leader := r.game.Unit(u.Under)
	return r.units.isBrigade(u) && !r.units.wrecked(u) && leader.Active() && r.chain.rank(leader) == army.Division &&
		(u.At == u.Began || leader.Is(army.OutOfCommand)) && !r.radius.hexesWithin(leader.At, divisionRadius).has(u.At)
}

// radiusPull draws a piece into the radius of any of its superiors, or else toward the nearest.
func (r *movementRules) radiusPull(u *army.Unit) pull {
	superiors, inside := r.radius.requiredSuperiors(u), map[field.Cell]bool{}
	for _, t := range superiors {
		for _, stop := range r.game.Field.Explore(t.piece.Where(), t.radius*mp, r.radius.leaderStepCost(u.Side)) {
			inside[stop.Cell] = true
		}
	}
	nearest := r.radius.nearestSuperior(u)
	return pull{"C-10.5a.3", func(c field.Cell) int {
		if nearest == nil || inside[c] {
			return 0
		}
		return r.game.Field.Distance(c, nearest.Where())
	}}
}

// groundPull draws a piece into its bounds, or to the rear if it makes an emergency retreat by itself (C-10.4.1).
func (r *movementRules) groundPull(u *army.Unit) pull {
	if !isUnit(u) || !r.command.has(u, retreating) {
		return pull{"C-10.5a.3", func(c field.Cell) int { return r.limits.beyondBounds(u, c) }}
	}
	return pull{"C-10.4.1", func(c field.Cell) int {
		switch {
		case !r.radius.toTheRear(u, c):
			return leastHQRetreat
		case r.radius.rearward(u, c):
			return 0
		}
		return max(1, leastHQRetreat-r.game.Field.Distance(u.Began, c))
	}}
}

// liftHold frees a piece that was told to hold, or a headquarters that the staff has done with, so that the rules can move it.
func (r *movementRules) liftHold(u *army.Unit) {
	hq := u.Kind == army.HQ
	if (hq || r.state.did(u, held)) && u.At == u.Began || hq && inEnemyZone(r.game, u.Side, u.At) == 0 {
		u.Marks &^= army.Halted
	}
}

// readyToMove returns a copy of a piece as it would set off on a compelled move, and the steps that make it so.
func (r *movementRules) readyToMove(u *army.Unit) (*army.Unit, []order.Step) {
	piece := *u
	if r.liftHold(&piece); unlimbered(u) && r.mobility.changeFormation(&piece, army.Limbered) == nil {
		return &piece, []order.Step{{Verb: "limber"}}
	}
	return &piece, nil
}

// openStops lists the hexes where a compelled move could end, the cheapest first. The piece's own is one, and no other is in an enemy zone.
func (r *movementRules) openStops(u *army.Unit) []field.Cell {
	r.command.cachedLimit = nil
	piece, _ := r.readyToMove(u)
	var cells []field.Cell
	for _, stop := range tactics.Reach(r.game, piece, 0) {
		if c := stop.Cell; c == u.At || !stop.Halted && tactics.MayEnd(r.game, piece, c) && r.mobility.checkRoadStacking(piece, c) == nil {
			cells = append(cells, c)
		}
	}
	return cells
}

// ranked returns those of some hexes that are nearer to where a piece is drawn than it is now, the best first. One near the enemy counts as farther off.
func (r *movementRules) ranked(u *army.Unit, cells []field.Cell, p pull) []field.Cell {
	const nearEnemyCost = 3
	var nearer []field.Cell
	now, cost := p.gap(u.At), map[field.Cell]int{}
	for _, c := range cells {
		if gap := p.gap(c); gap < now {
			if nearer, cost[c] = append(nearer, c), 2*gap; nearEnemy(r.game, u.Side, c) {
				cost[c] += nearEnemyCost
			}
		}
	}
	slices.SortStableFunc(nearer, func(a, b field.Cell) int { return cost[a] - cost[b] })
	return nearer
}

// drive moves a piece as far as a pull takes it, and reports whether it moved.
func (r *movementRules) drive(u *army.Unit, p pull) bool {
	if r.units.isExtension(u) || u.Is(army.Routed) || p.gap(u.At) == 0 {
		return false
	}
	best := r.ranked(u, r.openStops(u), p)
	if best != nil {
		r.force(u, best[0], p.rule)
	}
	return best != nil
}

// force moves a piece to one of its openStops.
func (r *movementRules) force(u *army.Unit, to field.Cell, rule string) {
	if to == u.At {
		return
	}
	_, first := r.readyToMove(u)
	r.liftHold(u)
	r.command.cachedLimit = nil
	emitSecret(r.game, core.EventNote, rule, u, u.Name+" is not where it must be, and spends its movement on getting there.")
	r.move(u, append(first, moveStep(to)...), false)
}

// returnDivision takes a division leader toward his headquarters' radius. He must end with a brigade (C-25.5),
// so one goes with him, to the best hex from which all the rest can be brought back into his own radius.
func (r *movementRules) returnDivision(leader *army.Unit) {
	p, brigades := r.radiusPull(leader), r.chain.brigades(leader)
	stops := map[army.ID][]field.Cell{}
	for _, u := range brigades {
		stops[u.ID] = r.openStops(u)
	}
	kept := filter(brigades, func(u *army.Unit) bool { return !u.Is(army.Routed|army.OutOfCommand) && r.limits.orders.holder(u) != u })
	for _, c := range r.ranked(leader, r.openStops(leader), p) {
		escorts := filter(brigades, func(u *army.Unit) bool { return slices.Contains(stops[u.ID], c) })
		if len(escorts) == 0 || slices.ContainsFunc(kept, func(u *army.Unit) bool {
			return !slices.ContainsFunc(stops[u.ID], r.radius.hexesWithin(c, divisionRadius).has)
		}) {
			continue
		}
		gap := func(u *army.Unit) int { return r.game.Field.Distance(u.At, c) }
		r.force(slices.MinFunc(escorts, func(u, v *army.Unit) int { return gap(u) - gap(v) }), c, p.rule)
		r.force(leader, c, p.rule)
		return
	}
}

// rideAfterTroops moves a division leader whose brigades the rules have drawn out of his radius.
func (r *movementRules) rideAfterTroops(leader *army.Unit) {
	if !slices.ContainsFunc(r.chain.brigades(leader), func(u *army.Unit) bool { return !r.radius.inCommand(u) }) {
		return
	}
	p, stops := r.radiusPull(leader), r.openStops(leader)
	for _, u := range r.radius.bestPosts(leader) {
		if slices.Contains(stops, u.At) && p.gap(u.At) == 0 {
			r.force(leader, u.At, p.rule)
			return
		}
	}
}

// rejoinDivision moves a division leader who has not moved, if his brigades have moved out of his radius.
func (r *movementRules) rejoinDivision(leader *army.Unit) {
	if leader.Spent > 0 || leader.Is(army.Halted) || r.radius.fixed(leader) {
		return
	}
	division := r.limits.divisionOf(leader, leader)
	if r.limits.leftBehind(division, leader.At) == nil && !slices.ContainsFunc(division.kept, func(u *army.Unit) bool { return !r.radius.inCommand(u) }) {
		return
	}
	posts := r.limits.commandHexes(division)
	for _, u := range r.radius.bestPosts(leader) {
		if slices.Contains(posts, u.At) && tactics.MayEnd(r.game, leader, u.At) {
			r.moveLeaderTo(leader, u.At)
			return
		}
	}
}

// ride moves a headquarters, or a leader who moves before the troops. A leader whose way
// lies through his own headquarters has reported there, and may end where he likes (C-10.0a).
func (r *movementRules) ride(u *army.Unit, steps []order.Step) {
	hq := r.limits.orders.summons(u)
	r.command.radiusWaived = hq != nil && slices.ContainsFunc(steps, func(s order.Step) bool { return slices.Contains(s.Cells, hq.At) })
	path := r.moveLeader(u, steps)
	r.command.radiusWaived = false
	r.limits.orders.markRead(u, path)
}

// answerSummons spends a leader's remaining MP on riding to his headquarters, if he is due there (C-10.0a, C-25.4a).
func (r *movementRules) answerSummons(leader *army.Unit) {
	if hq := r.limits.orders.summons(leader); hq != nil {
		r.command.cachedLimit = nil
		if to := tactics.NearestEnd(r.game, leader, hq.Where()); to != leader.At {
			r.ride(leader, moveStep(to))
		}
	}
}
