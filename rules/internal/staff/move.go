package staff

import (
	"cmp"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// The distances, in cells, by which the staff judges a move.
const (
	deployWithin = 6  // a unit this near the enemy ends its move ready to fight
	marchBeyond  = 7  // a unit farther than this from its goal prefers its marching formation
	awareWithin  = 14 // enemies farther than this from a unit do not affect its move
)

// move first orders the troops nearest their goals, so that they make room for the rest. The guns come next, and go
// where the troops leave them a line of sight. The leaders come last.
func (p *planner) move(units []*army.Unit) {
	rank := func(u *army.Unit) int {
		switch t := p.taskOf(u); {
		case !u.IsCombatUnit():
			return 3000 + int(u.Rank)
		case t.verb == turn.Follow:
			return 2000
		case p.unfit(u) || t.goal == nil:
			return 0
		default:
			return 1000*int(u.Kind/army.Artillery) + p.g.Field.Nearest(u.Where(), t.goal)
		}
	}
	ranks := map[army.ID]int{}
	for _, u := range units {
		ranks[u.ID] = rank(u)
	}
	slices.SortStableFunc(units, func(a, b *army.Unit) int { return cmp.Compare(ranks[a.ID], ranks[b.ID]) })
	if p.sample > 0 {
		units = units[:min(len(units), p.sample)]
	}
	for _, u := range units {
		if !u.Orderable() { // an earlier move has absorbed it into another piece
			continue
		}
		if u.IsCombatUnit() {
			m := p.newMover(u)
			p.orderBest(u, m.wants, m.weigher())
			m.setAnchor()
		} else {
			p.orderBest(u, func(*MovePlan) bool { return true }, p.leaderWeigher(u))
		}
	}
}

// orderBest orders the move with the highest score. Among equals it prefers fewer steps, or staying in place.
func (p *planner) orderBest(u *army.Unit, wants func(*MovePlan) bool, weigh func(moveChoice) int) {
	var best moveChoice
	most, shots := 0, p.orderedShots()
	eachMove(p.g, p.doctrine, u, wants, func(mv moveChoice) {
		worth := weigh(mv) - 2*len(mv.plan.Before)
		if mv.stop.Cell == u.At && mv.plan.Ends == u.Formation {
			worth += 8
		}
		if (best.plan == nil || worth > most) && mv.legal(p.g, u) && !p.masks(mv, u, shots) { // the slow tests come last
			best, most = mv, worth
		}
	})
	if best.plan == nil {
		return
	}
	if o := best.order(u); len(o.Steps) > 0 {
		p.give(o)
	}
}

// mover is one combat unit choosing its move.
type mover struct {
	*planner
	u         *army.Unit
	task      *task
	near      []*army.Unit
	engaged   []int        // for each enemy in near, how many friendly units already stand next to it
	screen    []field.Cell // for a battery, the cells of the friendly troops that could screen it
	toward    func(field.Cell) int
	far       bool      // the unit is far both from its goal and from the enemy
	candidate army.Unit // a copy of the unit, in the formation of the move being weighed
}

func (p *planner) newMover(u *army.Unit) *mover {
	t, at := p.taskOf(u), u.Where()
	if t.verb == turn.Follow { // the piece that it follows has moved by now, so find its goal again
		m, holder := p.g.MissionOf(u)
		if m != nil && m.Verb == turn.Follow {
			t.goal = p.newTask(m, holder).goal
		}
	}
	m := &mover{planner: p, u: u, task: t, near: p.enemiesWithin(at, awareWithin), candidate: *u}
	for _, e := range m.near {
		engaged := 0
		for friend := range p.g.Around(p.side, e.At) {
			if friend != u && !friend.Is(army.Routed) {
				engaged++
			}
		}
		m.engaged = append(m.engaged, engaged)
	}
	if u.Kind == army.Artillery {
		for friend := range p.g.CombatUnits(p.side) {
			if friend.IsTroops() && !p.unfit(friend) && p.g.Field.Distance(at, friend.At) <= 2*awareWithin {
				m.screen = append(m.screen, friend.At)
			}
		}
	}
	_, gap := p.nearestEnemy(at, m.near)
	m.far = gap > deployWithin && (t.goal == nil || p.g.Field.Nearest(at, t.goal) > marchBeyond)
	if m.far { // a column on a road can go beyond the enemies that are near it now
		m.near, m.engaged = p.enemies, make([]int, len(p.enemies))
	}
	m.toward = p.distances(u, t, m.far)
	return m
}

// distances returns how far each cell is from a task's goal, in hundredths of a movement point.
func (p *planner) distances(u *army.Unit, t *task, marching bool) func(field.Cell) int {
	switch {
	case t.goal == nil:
		return func(at field.Cell) int { return 100 * int(p.g.Home(p.side).Steps[at]) }
	case t.moving:
		return func(at field.Cell) int { return 100 * p.g.Field.Nearest(at, t.goal) }
	}
	formation, march := u.Kind.Formations()
	if marching {
		formation = march
	}
	table := p.cache.toward(p.g, u, formation, t.goal)
	if marching { // doubled, because road rates make each cell's cost small
		return func(at field.Cell) int { return 2 * int(table[at]) }
	}
	// This averages the movement cost and the straight distance, so that cover on the way does not look like distance.
	return func(at field.Cell) int { return int(table[at])/2 + 50*p.g.Field.Nearest(at, t.goal) }
}

// weigher returns the function that scores the unit's moves, with the doctrine's preferences added if it has any.
func (m *mover) weigher() func(moveChoice) int {
	placer, has := m.doctrine.(Placer)
	if !has {
		return m.weigh
	}
	place := placer.Place(m.g, m.u)
	return func(mv moveChoice) int { return m.weigh(mv) + place(mv.stop.Cell, mv.plan.Ends) }
}

// wants skips the plans that change formation and back again, since those can be best only for guns or on arrival.
func (m *mover) wants(plan *MovePlan) bool {
	roundTrip := len(plan.Before) > 0 && plan.Ends == m.u.Formation && m.u.Status != army.Arriving
	return !roundTrip || m.u.Kind == army.Artillery
}

// setAnchor records where the first unit of a division ends its move, so that the rest can keep near it.
func (m *mover) setAnchor() {
	if _, set := m.task.anchor[m.u.Under]; !set && m.u.IsTroops() && m.u.Active() && !m.unfit(m.u) {
		m.task.anchor[m.u.Under] = m.u.At
	}
}
