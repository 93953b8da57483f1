package staff

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/setup"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// plan is a formation order that the scenario gives a staff left to itself.
type plan struct {
	turn  int
	order order.Order
}

// LoadPlans reads [plans], whose rows are a date and time and then a formation order.
func (s *Staff) LoadPlans(r *turn.Rules, set *data.Set) {
	for _, row := range set.Table("plans") {
		from := r.Track.From(setup.Time(row, 0))
		o, why := order.Reader{Grammar: r.Grammar, InPlay: func(army.ID) bool { return true }}.Parse(row.Text(3), 0)
		switch {
		case why != nil:
			row.Fault("%v", why)
		case o.Unit == army.Nobody || len(o.Steps) != 1 || r.Grammar.Verb(o.Steps[0].Verb).Role != order.Mission:
			row.Fault(`a plan is a date, a time and one formation order, such as "Heth attack Gettysburg"`)
		default:
			s.plans = append(s.plans, plan{from, o})
		}
	}
}

// task is a formation order made ready for this turn.
type task struct {
	verb   string
	goal   []field.Cell // none, to withdraw toward the side's own edge
	moving bool         // the goal is where a piece stands, so it is not worth a sheet of the atlas
	anchor map[army.ID]field.Cell
}

// taskOf returns what a piece is to do, or nil if the staff should leave it alone.
func (c *planner) taskOf(u *army.Unit) *task {
	m, holder := c.g.MissionOf(u)
	own := m == nil || m.Verb == turn.Halt
	if own && !c.g.Sheet(c.side).Auto {
		return nil
	}
	var planned *plan
	if own {
		planned, holder = c.planFor(u)
	}
	if c.tasks[holder.ID] == nil {
		if own {
			m = c.ownMission(holder, planned)
		}
		c.tasks[holder.ID] = c.ready(m, holder)
	}
	return c.tasks[holder.ID]
}

// planFor returns the scenario's latest plan for a piece or a leader over it,
// and who that is. With no plan, it returns the piece's division.
func (c *planner) planFor(u *army.Unit) (*plan, *army.Unit) {
	var latest *plan
	for i, p := range c.plans {
		if p.turn <= c.g.Turn && (latest == nil || p.turn >= latest.turn) && (p.order.Unit == u.ID || c.g.Serves(u, p.order.Unit)) {
			latest = &c.plans[i]
		}
	}
	if latest != nil {
		return latest, c.g.Unit(latest.order.Unit)
	}
	for u.Under != army.Nobody && u.Rank < army.Division && c.g.Unit(u.Under).Rank <= army.Division {
		u = c.g.Unit(u.Under)
	}
	return nil, u
}

// ownMission is the order that the staff gives itself: the scenario's plan,
// until a planned attack has nothing left to take.
func (c *planner) ownMission(holder *army.Unit, planned *plan) *army.Mission {
	if planned == nil {
		return c.chooseGoal(holder, nil)
	}
	m := c.g.NewMission(holder, planned.order.Steps[0])
	if m.Verb == turn.Attack && m.Target == army.Nobody && c.won(m.Cells) {
		return c.chooseGoal(holder, m)
	}
	return m
}

// won reports whether some ground has objectives in it, all held, and no enemy near.
func (c *planner) won(cells []field.Cell) bool {
	scores := false
	for _, cell := range cells {
		holder, is := c.g.Holders[cell]
		if is && holder != c.side || len(c.enemiesWithin(cell, 2)) > 0 {
			return false
		}
		scores = scores || is
	}
	return scores
}

// chooseGoal picks the objective that is worth most for its distance, among
// those to take and those under threat. Failing one it goes for the nearest
// enemy, unless it has ground to hold.
func (c *planner) chooseGoal(holder *army.Unit, taken *army.Mission) *army.Mission {
	from := c.centre(holder)
	best, most := taken, 0
	for _, o := range c.g.Objectives {
		m, worth := &army.Mission{Verb: turn.Attack, Cells: o.Cells}, o.Points[0]+o.Points[1]
		if tactics.HolderOf(c.g, o) == c.side {
			if m.Verb = turn.Defend; taken != nil {
				continue
			}
			_, threat := c.nearestEnemy(o.Cells[0], c.enemies)
			worth = worth * 4 / (4 + min(threat, 1000))
		}
		if worth = 1 + 1000*worth/(6+c.g.Field.Nearest(from, o.Cells)); worth > most {
			best, most = m, worth
		}
	}
	if enemy, _ := c.nearestEnemy(from, c.enemies); best == nil && enemy != nil {
		return &army.Mission{Verb: turn.Attack, Target: enemy.ID}
	} else if best == nil {
		return &army.Mission{Verb: turn.Defend, Cells: []field.Cell{from}}
	}
	return best
}

// command returns the pieces in play under a leader, himself among them.
func (c *planner) command(leader *army.Unit) []*army.Unit {
	var units []*army.Unit
	for u := range c.g.Of(c.side) {
		if u.Orderable() && (u == leader || c.g.Serves(u, leader.ID)) {
			units = append(units, u)
		}
	}
	return units
}

// centre returns where the midmost piece of a command is.
func (c *planner) centre(leader *army.Unit) field.Cell {
	units := c.command(leader)
	spread := func(u *army.Unit) (sum int) {
		for _, other := range units {
			sum += c.g.Field.Distance(u.Where(), other.Where())
		}
		return sum
	}
	return slices.MinFunc(units, func(a, b *army.Unit) int { return spread(a) - spread(b) }).Where()
}

// ready resolves a formation order against the position.
func (c *planner) ready(m *army.Mission, holder *army.Unit) *task {
	t := &task{verb: m.Verb, goal: m.Cells, moving: m.Goal == "in place", anchor: map[army.ID]field.Cell{}}
	if len(m.Via) > 0 {
		t.goal = m.Via[:1]
	}
	if target := c.g.Unit(m.Target); target.Orderable() {
		t.goal, t.moving = []field.Cell{target.Where()}, true
	}
	if t.goal == nil && t.verb != turn.Withdraw { // its target is gone, or has yet to come
		t.verb, t.goal, t.moving = turn.Defend, []field.Cell{c.centre(holder)}, true
	}
	return t
}
