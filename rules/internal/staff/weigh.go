package staff

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// priorities are the weights, in hundredths, that a formation order gives to a movement point toward the goal, to the
// unit's own shot, to the enemy's shots and to cover.
type priorities struct{ progress, shot, threat, shelter int }

func prioritiesOf(verb string) priorities {
	switch verb {
	case turn.Attack:
		return priorities{progress: 35, shot: 100, threat: 55, shelter: 30}
	case turn.Defend:
		return priorities{progress: 40, shot: 60, threat: 50, shelter: 100}
	case turn.Follow:
		return priorities{progress: 40, shot: 80, threat: 60, shelter: 30}
	}
	return priorities{progress: 60, threat: 200}
}

// weigh returns the worth of one move.
func (m *mover) weigh(mv moveChoice) int {
	at := mv.stop.Cell
	m.candidate.Formation = mv.plan.Ends
	enemy, gap := m.nearestEnemy(at, m.near)
	if m.unfit(m.u) {
		return m.weighRefuge(at, gap)
	}
	t := prioritiesOf(m.task.verb)
	worth := m.weighFormation(mv, gap)
	if m.u.Kind == army.Artillery {
		return worth + m.weighBattery(at, enemy, gap)
	}
	worth -= m.toward(at) * t.progress / 100
	if gap > deployWithin+marchBeyond {
		return worth + m.weighObjective(at, gap)
	}
	shot, threat := m.exchange(at, gap)
	worth += (shot*t.shot - threat*t.threat + m.doctrine.Shelter(m.g, &m.candidate, at, enemy.At)*t.shelter) / 100
	if m.task.verb == turn.Defend {
		worth -= 4*gap + m.leavingCost(at) // prefer the side of the goal that faces the enemy
	}
	if anchor, set := m.task.anchor[m.u.Under]; set { // keep the division together, so that one leader can command it
		worth -= 25 * max(0, min(m.g.Field.Distance(at, anchor), 8)-m.doctrine.Radius(m.g, m.g.Unit(m.u.Under)))
	}
	return worth + m.weighObjective(at, gap)
}

// weighFormation favours a column on the march, and a line near the enemy or at the goal.
func (m *mover) weighFormation(mv moveChoice, gap int) int {
	leaving := m.task.verb == turn.Withdraw || m.task.verb == turn.March
	enRoute := m.task.goal == nil || m.g.Field.Nearest(mv.stop.Cell, m.task.goal) > marchBeyond/2
	switch {
	case !mv.plan.Ends.Marching():
		return 0
	case gap <= 2, gap <= deployWithin && !leaving && m.u.Kind != army.Artillery:
		return -400
	case enRoute && m.far:
		return 120
	case enRoute:
		return 0
	}
	return -60
}

// exchange returns the worth of a unit's best shot from a cell, and of the enemy's shots at it there. An enemy counts
// for less if other friendly units are already next to it.
func (m *mover) exchange(at field.Cell, gap int) (shot, threat int) {
	const closeRange = 3 // the fire of guns beyond this is the same almost everywhere
	if gap > closeRange {
		return 0, 0
	}
	for i, e := range m.near {
		distance := m.g.Field.Distance(at, e.At)
		if distance > closeRange {
			continue
		}
		own := m.doctrine.Shot(m.g, &m.candidate, at, e, e.At)
		if _, scores := m.g.Holders[e.At]; scores || m.engaged[i] > 0 {
			own += own / 4
		}
		shot = max(shot, own)
		threat += m.doctrine.Shot(m.g, e, e.At, &m.candidate, at) * 2 / (2 + min(m.engaged[i], 2))
	}
	return shot, threat
}

// weighObjective favours taking an objective, and occupying one that is threatened.
func (m *mover) weighObjective(at field.Cell, gap int) int {
	holder, scores := m.g.Holders[at]
	switch {
	case !scores || m.task.verb == turn.Withdraw || m.task.verb == turn.March:
		return 0
	case holder != m.side && m.doctrine.Claims(m.g, m.u):
		return 400
	case holder == m.side && gap <= deployWithin && m.g.Field.Nearest(at, m.task.goal) <= m.spacing.Guard:
		return m.spacing.Garrison
	}
	return 0
}

// weighRefuge favours taking an unfit unit out of the enemy's reach, but no farther than that.
func (m *mover) weighRefuge(at field.Cell, gap int) int {
	worth := 100 * min(gap, m.spacing.Refuge)
	if gap < m.spacing.Refuge {
		worth -= 10 * int(m.g.Home(m.side).Steps[at]-m.g.Home(m.side).Steps[m.u.Where()])
	}
	if !m.u.Is(army.Routed) && m.task.goal != nil {
		worth -= max(0, m.toward(at)-100*m.spacing.Refuge) / 10
	}
	return worth
}

// weighBattery favours cells with a line of sight, clear of enemy infantry and of ground that friendly infantry needs.
func (m *mover) weighBattery(at field.Cell, enemy *army.Unit, gap int) int {
	standOff := 0
	if m.task.verb == turn.Attack {
		standOff = 100 * m.spacing.StandOff
	}
	worth := -max(0, m.toward(at)-standOff) * prioritiesOf(m.task.verb).progress / 200
	if _, scores := m.g.Holders[at]; scores {
		worth -= 60
	}
	if gap <= 3 && !m.g.HasAdjacent(m.side, at) || gap <= 2 {
		worth -= 60 * (4 - gap)
	}
	if gap <= deployWithin+2 && !m.screened(at, enemy, gap) {
		worth -= 30 * (deployWithin + 3 - gap)
	}
	if m.task.verb == turn.Withdraw || m.task.verb == turn.March {
		return worth
	}
	reach := m.doctrine.Range(m.g, m.u)
	if gap > reach {
		if ground := m.g.Field.At(at); ground.Cover != field.Woods && ground.Cover != field.Town && !m.far {
			worth += (ground.Feet - m.g.Field.At(m.u.Where()).Feet) / 2
		}
		return worth
	}
	deployed := m.candidate
	deployed.Formation, _ = m.u.Kind.Formations()
	shot := m.doctrine.Shot(m.g, &deployed, at, enemy, enemy.At)
	for _, e := range m.near {
		if shot == 0 && e != enemy && m.g.Field.Distance(at, e.At) <= min(reach, gap+2) {
			shot = m.doctrine.Shot(m.g, &deployed, at, e, e.At)
		}
	}
	if shot > 0 && !m.candidate.Formation.Marching() {
		return worth + 90 + shot
	} else if shot > 0 {
		return worth + 45
	}
	return worth
}

// screened reports whether friendly troops near a cell stand at least as close to its nearest enemy.
func (m *mover) screened(at field.Cell, enemy *army.Unit, gap int) bool {
	return slices.ContainsFunc(m.screen, func(friend field.Cell) bool {
		return m.g.Field.Distance(friend, at) <= max(3, gap) && m.g.Field.Distance(friend, enemy.At) <= gap
	})
}

// leavingCost is the penalty for moving away from the ground that a defender has already reached.
func (m *mover) leavingCost(at field.Cell) int {
	if m.u.Active() && m.toward(m.u.At) <= 100 && m.toward(at) > m.toward(m.u.At) {
		return 30
	}
	return 0
}
