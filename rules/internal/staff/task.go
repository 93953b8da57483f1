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

// scenarioPlan is a formation order that the staff follows from some turn on, if the player gives none.
type scenarioPlan struct {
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
			s.plans = append(s.plans, scenarioPlan{from, o})
		}
	}
}

// task is a formation order with its goal worked out for this turn.
type task struct {
	verb   string
	goal   []field.Cell           // nil means to withdraw toward the side's own edge
	moving bool                   // the goal is where a piece stands, so distances to it are not worth caching
	anchor map[army.ID]field.Cell // by leader: where the first of his units ended its move
}

// taskOf returns what a piece is to do, or nil if the staff should leave it alone.
func (p *planner) taskOf(u *army.Unit) *task {
	m, holder := p.g.MissionOf(u)
	own := m == nil || m.Verb == turn.Halt
	if own && !p.g.Sheet(p.side).Auto {
		return nil
	}
	var planned *scenarioPlan
	if own {
		planned, holder = p.planFor(u)
	}
	if p.tasks[holder.ID] == nil {
		if own {
			m = p.ownMission(holder, planned)
		}
		p.tasks[holder.ID] = p.newTask(m, holder)
	}
	return p.tasks[holder.ID]
}

// planFor returns the scenario's latest plan for a piece or for a leader over it, and the piece that the plan names. If
// there is no plan, it returns nil and the leader of the piece's division.
func (p *planner) planFor(u *army.Unit) (*scenarioPlan, *army.Unit) {
	var latest *scenarioPlan
	for i, sp := range p.plans {
		if sp.turn <= p.g.Turn && (latest == nil || sp.turn >= latest.turn) && (sp.order.Unit == u.ID || p.g.ServesUnder(u, sp.order.Unit)) {
			latest = &p.plans[i]
		}
	}
	if latest != nil {
		return latest, p.g.Unit(latest.order.Unit)
	}
	for u.Under != army.Nobody && u.Rank < army.Division && p.g.Unit(u.Under).Rank <= army.Division {
		u = p.g.Unit(u.Under)
	}
	return nil, u
}

// ownMission returns the formation order that the staff gives itself. That is the scenario's plan, unless there is none
// or a planned attack has nothing left to take.
func (p *planner) ownMission(holder *army.Unit, planned *scenarioPlan) *army.Mission {
	if planned == nil {
		return p.chooseGoal(holder, nil)
	}
	m := p.g.NewMission(holder, planned.order.Steps[0])
	if m.Verb == turn.Attack && m.Target == army.Nobody && p.secured(m.Cells) {
		return p.chooseGoal(holder, m)
	}
	return m
}

// secured reports whether the cells include an objective, the side holds every such one, and no enemy is near.
func (p *planner) secured(cells []field.Cell) bool {
	scores := false
	for _, cell := range cells {
		holder, is := p.g.Holders[cell]
		if is && holder != p.side || len(p.enemiesWithin(cell, 2)) > 0 {
			return false
		}
		scores = scores || is
	}
	return scores
}

// chooseGoal picks the objective that is worth most for its distance, among those to take and those under threat. If
// there is none, it keeps to the attack that has been won (taken), or else attacks the nearest enemy.
func (p *planner) chooseGoal(holder *army.Unit, taken *army.Mission) *army.Mission {
	from := p.centre(holder)
	best, most := taken, 0
	for _, o := range p.g.Objectives {
		m, worth := &army.Mission{Verb: turn.Attack, Cells: o.Cells}, o.Points[0]+o.Points[1]
		if tactics.HolderOf(p.g, o) == p.side {
			if m.Verb = turn.Defend; taken != nil {
				continue
			}
			_, threat := p.nearestEnemy(o.Cells[0], p.enemies)
			worth = worth * 4 / (4 + min(threat, 1000))
		}
		if worth = 1 + 1000*worth/(6+p.g.Field.Nearest(from, o.Cells)); worth > most {
			best, most = m, worth
		}
	}
	if enemy, _ := p.nearestEnemy(from, p.enemies); best == nil && enemy != nil {
		return &army.Mission{Verb: turn.Attack, Target: enemy.ID}
	} else if best == nil {
		return &army.Mission{Verb: turn.Defend, Cells: []field.Cell{from}}
	}
	return best
}

// command returns a leader and the pieces in play under him.
func (p *planner) command(leader *army.Unit) []*army.Unit {
	var units []*army.Unit
	for u := range p.g.Of(p.side) {
		if u.Orderable() && (u == leader || p.g.ServesUnder(u, leader.ID)) {
			units = append(units, u)
		}
	}
	return units
}

// centre returns the cell of the most central piece of a command.
func (p *planner) centre(leader *army.Unit) field.Cell {
	units := p.command(leader)
	spread := func(u *army.Unit) (sum int) {
		for _, other := range units {
			sum += p.g.Field.Distance(u.Where(), other.Where())
		}
		return sum
	}
	return slices.MinFunc(units, func(a, b *army.Unit) int { return spread(a) - spread(b) }).Where()
}

// newTask works out a formation order's goal in the present position.
func (p *planner) newTask(m *army.Mission, holder *army.Unit) *task {
	t := &task{verb: m.Verb, goal: m.Cells, moving: m.Goal == army.InPlace, anchor: map[army.ID]field.Cell{}}
	if len(m.Via) > 0 {
		t.goal = m.Via[:1]
	}
	if target := p.g.Unit(m.Target); target.Orderable() {
		t.goal, t.moving = []field.Cell{target.Where()}, true
	}
	if t.goal == nil && t.verb != turn.Withdraw { // its target is gone, or has yet to come
		t.verb, t.goal, t.moving = turn.Defend, []field.Cell{p.centre(holder)}, true
	}
	return t
}
