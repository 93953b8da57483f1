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
	deployWithin = 6  // of the enemy, a unit ends its move ready to fight
	marchBeyond  = 7  // from its goal, it would rather be in its marching formation
	lookAround   = 14 // enemies farther than this from a unit do not weigh on its move
)

// move orders the troops nearest their goals first, so that they make room;
// then the guns, which go where the troops leave them a view; then the leaders.
func (c *planner) move(units []*army.Unit) {
	rank := func(u *army.Unit) int {
		switch t := c.taskOf(u); {
		case !u.Fights():
			return 3000 + int(u.Rank)
		case t.verb == turn.Follow:
			return 2000
		case c.shaken(u) || t.goal == nil:
			return 0
		default:
			return 1000*int(u.Kind/army.Artillery) + c.g.Field.Nearest(u.Where(), t.goal)
		}
	}
	ranks := map[army.ID]int{}
	for _, u := range units {
		ranks[u.ID] = rank(u)
	}
	slices.SortStableFunc(units, func(a, b *army.Unit) int { return cmp.Compare(ranks[a.ID], ranks[b.ID]) })
	if c.sample > 0 {
		units = units[:min(len(units), c.sample)]
	}
	for _, u := range units {
		if !u.Orderable() { // an earlier move has drawn it in
			continue
		}
		if u.Fights() {
			m := c.survey(u)
			c.takeBest(u, m.wants, m.weigher())
			m.setAnchor()
		} else {
			c.takeBest(u, func(*MovePlan) bool { return true }, c.post(u))
		}
	}
}

// takeBest gives the order for the way that weighs most. Among equals it takes the least trouble.
func (c *planner) takeBest(u *army.Unit, wants func(*MovePlan) bool, weigh func(way) int) {
	var best way
	most := 0
	eachStop(c.g, c.doctrine, u, wants, func(w way) {
		worth := weigh(w) - 2*len(w.plan.Before)
		if w.stop.Cell == u.At && w.plan.Ends == u.Formation {
			worth += 8
		}
		if (best.plan == nil || worth > most) && w.legal(c.g, u) { // which can be dear to find out
			best, most = w, worth
		}
	})
	if best.plan == nil {
		return
	}
	if o := best.order(u); len(o.Steps) > 0 {
		c.give(o)
	}
}

// mover is one combat unit choosing its move.
type mover struct {
	*planner
	u       *army.Unit
	task    *task
	near    []*army.Unit
	engaged []int        // by near: how many friends already stand next to it
	screen  []field.Cell // for a battery: where friendly troops stand ready
	toward  func(field.Cell) int
	far     bool // from its goal and from the enemy
	as      army.Unit
}

func (c *planner) survey(u *army.Unit) *mover {
	t, at := c.taskOf(u), u.Where()
	if t.verb == turn.Follow { // the one it follows has moved by now
		m, holder := c.g.MissionOf(u)
		if m != nil && m.Verb == turn.Follow {
			t.goal = c.ready(m, holder).goal
		}
	}
	m := &mover{planner: c, u: u, task: t, near: c.enemiesWithin(at, lookAround), as: *u}
	for _, e := range m.near {
		engaged := 0
		for friend := range c.g.Around(c.side, e.At) {
			if friend != u && !friend.Is(army.Routed) {
				engaged++
			}
		}
		m.engaged = append(m.engaged, engaged)
	}
	if u.Kind == army.Artillery {
		for friend := range c.g.Fighting(c.side) {
			if friend.Troops() && !c.shaken(friend) && c.g.Field.Distance(at, friend.At) <= 2*lookAround {
				m.screen = append(m.screen, friend.At)
			}
		}
	}
	_, gap := c.nearestEnemy(at, m.near)
	m.far = gap > deployWithin && (t.goal == nil || c.g.Field.Nearest(at, t.goal) > marchBeyond)
	if m.far { // a column on a road outruns what is near it now
		m.near, m.engaged = c.enemies, make([]int, len(c.enemies))
	}
	m.toward = c.distances(u, t, m.far)
	return m
}

// distances returns how far each cell is from a task's goal, in hundredths of a movement point.
func (c *planner) distances(u *army.Unit, t *task, marching bool) func(field.Cell) int {
	switch {
	case t.goal == nil:
		return func(at field.Cell) int { return 100 * int(c.g.Home(c.side).Steps[at]) }
	case t.moving:
		return func(at field.Cell) int { return 100 * c.g.Field.Nearest(at, t.goal) }
	}
	formation, march := u.Kind.Formations()
	if marching {
		formation = march
	}
	sheet := c.atlas.toward(c.g, u, formation, t.goal)
	if marching { // road rates make a cell's cost small
		return func(at field.Cell) int { return 2 * int(sheet[at]) }
	}
	// Half by the ground and half as the crow flies, so that cover on the way does not look like distance.
	return func(at field.Cell) int { return int(sheet[at])/2 + 50*c.g.Field.Nearest(at, t.goal) }
}

// weigher adds the doctrine's views, if it has any, to the staff's own.
func (m *mover) weigher() func(way) int {
	placer, has := m.doctrine.(Placer)
	if !has {
		return m.weigh
	}
	place := placer.Place(m.g, m.u)
	return func(w way) int { return m.weigh(w) + place(w.stop.Cell, w.plan.Ends) }
}

// wants spares the search of gaits that cannot be best.
func (m *mover) wants(gait *MovePlan) bool {
	roundTrip := len(gait.Before) > 0 && gait.Ends == m.u.Formation && m.u.Status != army.Arriving
	return !roundTrip || m.u.Kind == army.Artillery
}

// setAnchor makes the first unit of a division to move the one that the rest keep near.
func (m *mover) setAnchor() {
	if _, set := m.task.anchor[m.u.Under]; !set && m.u.Troops() && m.u.Active() && !m.shaken(m.u) {
		m.task.anchor[m.u.Under] = m.u.At
	}
}
