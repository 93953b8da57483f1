package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// hqSafeDistance is how far from the enemy the staff keeps a headquarters.
const hqSafeDistance = 7

// threatened reports whether a hex is too near the enemy for a headquarters.
func threatened(g *turn.Game, side core.Side, c field.Cell) bool {
	for u := range g.Fighting(side.Enemy()) {
		if g.Field.Distance(u.At, c) < hqSafeDistance {
			return true
		}
	}
	return false
}

// moveHighCommand writes the moves of the headquarters that the player has left alone, and then of their leaders.
func (cs *chiefOfStaff) moveHighCommand(side core.Side, give func(order.Order)) {
	for _, u := range cs.game.Each(slices.Concat(cs.scenario.Headquarters, cs.scenario.Leaders)) {
		if u.Side != side || !u.Orderable() || !cs.chain.movesFirst(u) || slices.Contains(cs.game.Sheet(side).Ordered, u.ID) || u.Spent > 0 && u.Active() {
			continue
		}
		var to field.Cell
		switch holder := cs.orders.holder(u); {
		case cs.command.has(holder, retreating) && cs.chain.commandPost(holder) == u && u.Active():
			to = cs.retreatHex(u)
		case u.Kind == army.HQ:
			to = cs.hqDestination(u)
		default:
			to = cs.leaderDestination(u)
		}
		if to != u.At {
			give(order.Order{Unit: u.ID, Steps: moveOrder(cs.game, u, to)})
		}
	}
}

func moveOrder(g *turn.Game, u *army.Unit, to field.Cell) []order.Step {
	if u.Status == army.Arriving && tactics.EntryCell(g, u, field.Nowhere) != u.Entry {
		return moveStep(tactics.EntryCell(g, u, field.Nowhere), to)
	}
	return moveStep(to)
}

// bestHex returns the hex in a piece's reach that costs least by some measure, where it is if that is as good.
func (cs *chiefOfStaff) bestHex(u *army.Unit, measure func(field.Stop) int) field.Cell {
	mounted := *u
	if u.Status == army.Arriving {
		if mounted.At = tactics.EntryCell(cs.game, u, field.Nowhere); cs.mobility.queue(&mounted, mounted.At) != nil {
			return u.At
		}
	}
	cs.command.cachedLimit = nil
	best, least := mounted.At, field.Far
	for _, stop := range tactics.Reach(cs.game, &mounted, 0) {
		if cost := measure(stop); cost < least && (stop.Cell == u.At || tactics.MayEnd(cs.game, u, stop.Cell)) {
			best, least = stop.Cell, cost
		}
	}
	return best
}

// dangerNear prices each hex by how near the enemy it is.
func dangerNear(g *turn.Game, u *army.Unit) func(field.Cell) int {
	const farthestRide = 30
	enemies := slices.DeleteFunc(enemyCells(g, u.Side), func(c field.Cell) bool { return g.Field.Distance(c, u.Where()) > farthestRide })
	return func(c field.Cell) int {
		if len(enemies) == 0 {
			return 0
		}
		return 200 * max(0, hqSafeDistance-g.Field.Nearest(c, enemies))
	}
}

// retreatHex chooses where a headquarters flees: clear of the enemy, toward ground that scores, and no farther than it must.
func (cs *chiefOfStaff) retreatHex(post *army.Unit) field.Cell {
	var held []field.Cell
	for _, o := range cs.game.Objectives {
		if tactics.HolderOf(cs.game, o) == post.Side && !threatened(cs.game, post.Side, o.Cells[0]) {
			held = append(held, o.Cells[0])
		}
	}
	danger, home := dangerNear(cs.game, post), cs.game.Home(post.Side).Steps
	return cs.bestHex(post, func(stop field.Stop) int {
		if stop.Cell == post.At {
			return field.Far
		}
		rear := int(home[stop.Cell])
		if held != nil {
			rear = cs.game.Field.Nearest(stop.Cell, held)
		}
		return danger(stop.Cell) + 10*rear + 5*stop.Cost/mp
	})
}

// hqDestination chooses where a headquarters goes under its order: among its divisions, on the side toward their goal.
func (cs *chiefOfStaff) hqDestination(hq *army.Unit) field.Cell {
	const (
		inTouch = 16 // a division farther off than this is left to catch up
		inSight = 10 // from its post, a headquarters goes straight there
	)
	holder := cs.orders.holder(hq)
	var goal, posts []field.Cell
	d := cs.orders.current(holder)
	if d != nil {
		m := cs.missions.missionOf(holder, d)
		if goal = m.Cells; len(m.Via) > 0 {
			goal = m.Via[:1]
		} else if cs.game.Unit(m.Target).Orderable() {
			goal = []field.Cell{cs.game.Unit(m.Target).Where()}
		}
	}
	for _, u := range cs.chain.divisions(holder) {
		if u.Orderable() && cs.orders.holder(u) == holder && !u.Is(army.OutOfCommand) && cs.game.Field.Distance(u.Where(), hq.Where()) <= inTouch {
			posts = append(posts, u.Where())
		}
	}
	if d != nil && d.Post != field.Nowhere && cs.game.Field.Distance(hq.Where(), d.Post) <= inSight {
		goal, posts = []field.Cell{d.Post}, nil
	}
	danger := dangerNear(cs.game, hq)
	return cs.bestHex(hq, func(stop field.Stop) int {
		c := stop.Cell
		cost := danger(c) + 50*cs.limits.beyondBounds(hq, c)
		for _, post := range posts {
			cost += 30 * max(1, cs.game.Field.Distance(c, post)) / len(posts)
		}
		if len(goal) > 0 {
			cost += 20 * cs.game.Field.Nearest(c, goal)
		}
		if posts != nil && !cs.game.Field.Carries(c, field.AnyRoad) {
			cost += 15
		}
		return cost
	})
}

// leaderDestination chooses where a corps or army leader goes: to his headquarters if he was with it, is needed there, or is left to the staff.
func (cs *chiefOfStaff) leaderDestination(leader *army.Unit) field.Cell {
	hq := cs.chain.hqOf(leader)
	if commander := cs.chain.commander(leader.Side); commander == leader && cs.chain.armyHQ(leader.Side) != nil {
		hq = cs.chain.armyHQ(leader.Side)
	}
	needed := leader.Status == army.Arriving || cs.game.Sheet(leader.Side).Auto || cs.orders.find(leader, accepted.is) != nil
	if hq == nil && needed {
		hq = cs.nearestHQ(leader)
	}
	if hq == nil || !needed && leader.At != hq.Began {
		return cs.bestHex(leader, func(stop field.Stop) int { return stop.Cost })
	}
	return cs.bestHex(leader, func(stop field.Stop) int { return cs.game.Field.Distance(stop.Cell, hq.Where()) })
}

func (cs *chiefOfStaff) nearestHQ(leader *army.Unit) *army.Unit {
	var nearest *army.Unit
	for _, hq := range cs.game.Each(cs.scenario.Headquarters) {
		if hq.Side == leader.Side && hq.Active() && (nearest == nil || cs.game.Field.Distance(hq.At, leader.Where()) < cs.game.Field.Distance(nearest.At, leader.Where())) {
			nearest = hq
		}
	}
	return nearest
}
