package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
)

// hqSafeDistance is how far from the enemy the staff keeps a headquarters.
const hqSafeDistance = 7

// threatened reports whether a hex is too near the enemy for a headquarters.
func (b battle) threatened(side core.Side, c field.Cell) bool {
	for u := range b.game.Fighting(side.Enemy()) {
		if b.game.Field.Distance(u.At, c) < hqSafeDistance {
			return true
		}
	}
	return false
}

// moveHighCommand writes the moves of the headquarters that the player has left alone, and then of their leaders.
func (b battle) moveHighCommand(side core.Side, give func(order.Order)) {
	for _, u := range b.game.Each(slices.Concat(b.scenario.Headquarters, b.scenario.Leaders)) {
		if u.Side != side || !u.Orderable() || !b.movesFirst(u) || slices.Contains(b.game.Sheet(side).Ordered, u.ID) || u.Spent > 0 && u.Active() {
			continue
		}
		var to field.Cell
		switch holder := b.holder(u); {
		case b.command.has(holder, retreating) && b.commandPost(holder) == u && u.Active():
			to = b.retreatHex(u)
		case u.Kind == army.HQ:
			to = b.hqDestination(u)
		default:
			to = b.leaderDestination(u)
		}
		if to != u.At {
			give(order.Order{Unit: u.ID, Steps: b.moveOrder(u, to)})
		}
	}
}

func (b battle) moveOrder(u *army.Unit, to field.Cell) []order.Step {
	if u.Status == army.Arriving && tactics.EntryCell(b.game, u, field.Nowhere) != u.Entry {
		return moveStep(tactics.EntryCell(b.game, u, field.Nowhere), to)
	}
	return moveStep(to)
}

// bestHex returns the hex in a piece's reach that costs least by some measure, where it is if that is as good.
func (b battle) bestHex(u *army.Unit, measure func(field.Stop) int) field.Cell {
	mounted := *u
	if u.Status == army.Arriving {
		if mounted.At = tactics.EntryCell(b.game, u, field.Nowhere); b.queue(&mounted, mounted.At) != nil {
			return u.At
		}
	}
	b.command.cachedLimit = nil
	best, least := mounted.At, field.Far
	for _, stop := range tactics.Reach(b.game, &mounted, 0) {
		if cost := measure(stop); cost < least && (stop.Cell == u.At || tactics.MayEnd(b.game, u, stop.Cell)) {
			best, least = stop.Cell, cost
		}
	}
	return best
}

// dangerNear prices each hex by how near the enemy it is.
func (b battle) dangerNear(u *army.Unit) func(field.Cell) int {
	const farthestRide = 30
	enemies := slices.DeleteFunc(b.enemyCells(u.Side), func(c field.Cell) bool { return b.game.Field.Distance(c, u.Where()) > farthestRide })
	return func(c field.Cell) int {
		if len(enemies) == 0 {
			return 0
		}
		return 200 * max(0, hqSafeDistance-b.game.Field.Nearest(c, enemies))
	}
}

// retreatHex chooses where a headquarters flees: clear of the enemy, toward ground that scores, and no farther than it must.
func (b battle) retreatHex(post *army.Unit) field.Cell {
	var held []field.Cell
	for _, o := range b.game.Objectives {
		if tactics.HolderOf(b.game, o) == post.Side && !b.threatened(post.Side, o.Cells[0]) {
			held = append(held, o.Cells[0])
		}
	}
	danger, home := b.dangerNear(post), b.game.Home(post.Side).Steps
	return b.bestHex(post, func(stop field.Stop) int {
		if stop.Cell == post.At {
			return field.Far
		}
		rear := int(home[stop.Cell])
		if held != nil {
			rear = b.game.Field.Nearest(stop.Cell, held)
		}
		return danger(stop.Cell) + 10*rear + 5*stop.Cost/mp
	})
}

// hqDestination chooses where a headquarters goes under its order: among its divisions, on the side toward their goal.
func (b battle) hqDestination(hq *army.Unit) field.Cell {
	const (
		inTouch = 16 // a division farther off than this is left to catch up
		inSight = 10 // from its post, a headquarters goes straight there
	)
	holder := b.holder(hq)
	var goal, posts []field.Cell
	d := b.current(holder)
	if d != nil {
		m := b.missionOf(holder, d)
		if goal = m.Cells; len(m.Via) > 0 {
			goal = m.Via[:1]
		} else if b.game.Unit(m.Target).Orderable() {
			goal = []field.Cell{b.game.Unit(m.Target).Where()}
		}
	}
	for _, u := range b.divisions(holder) {
		if u.Orderable() && b.holder(u) == holder && !u.Is(army.OutOfCommand) && b.game.Field.Distance(u.Where(), hq.Where()) <= inTouch {
			posts = append(posts, u.Where())
		}
	}
	if d != nil && d.Post != field.Nowhere && b.game.Field.Distance(hq.Where(), d.Post) <= inSight {
		goal, posts = []field.Cell{d.Post}, nil
	}
	danger := b.dangerNear(hq)
	return b.bestHex(hq, func(stop field.Stop) int {
		c := stop.Cell
		cost := danger(c) + 50*b.beyondBounds(hq, c)
		for _, post := range posts {
			cost += 30 * max(1, b.game.Field.Distance(c, post)) / len(posts)
		}
		if len(goal) > 0 {
			cost += 20 * b.game.Field.Nearest(c, goal)
		}
		if posts != nil && !b.game.Field.Carries(c, field.AnyRoad) {
			cost += 15
		}
		return cost
	})
}

// leaderDestination chooses where a corps or army leader goes: to his headquarters if he was with it, is needed there, or is left to the staff.
func (b battle) leaderDestination(leader *army.Unit) field.Cell {
	hq := b.hqOf(leader)
	if commander := b.commander(leader.Side); commander == leader && b.armyHQ(leader.Side) != nil {
		hq = b.armyHQ(leader.Side)
	}
	needed := leader.Status == army.Arriving || b.game.Sheet(leader.Side).Auto || b.find(leader, accepted.is) != nil
	if hq == nil && needed {
		hq = b.nearestHQ(leader)
	}
	if hq == nil || !needed && leader.At != hq.Began {
		return b.bestHex(leader, func(stop field.Stop) int { return stop.Cost })
	}
	return b.bestHex(leader, func(stop field.Stop) int { return b.game.Field.Distance(stop.Cell, hq.Where()) })
}

func (b battle) nearestHQ(leader *army.Unit) *army.Unit {
	var nearest *army.Unit
	for _, hq := range b.game.Each(b.scenario.Headquarters) {
		if hq.Side == leader.Side && hq.Active() && (nearest == nil || b.game.Field.Distance(hq.At, leader.Where()) < b.game.Field.Distance(nearest.At, leader.Where())) {
			nearest = hq
		}
	}
	return nearest
}
