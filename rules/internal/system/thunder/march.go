package thunder

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// marcher takes one piece's steps on a copy of it.
type marcher struct {
	rules    *movementRules
	steps    []order.Step
	drewFire bool       // the first step has drawn its fire
	move     *turn.Move // the copy
	taken    int        // steps
	fire     string     // the rule by which the next step draws fire
	did      turnFlags
	limbers  bool // in an enemy zone of control
}

// march carries out all of some steps or none, but stops before one that draws
// fire. It returns how many it did, and the rule of that fire.
func (r *movementRules) march(u *army.Unit, steps []order.Step, drewFire bool) (done int, fire string) {
	if steps[0].Verb == "hold" && u.Status == army.Arriving {
		r.game.Skip(u, steps[0], core.Refuse("C-16.6a", "%s must come on when it is due", u.Name).Try("Leave it out, and it stops at its entry."))
		return 0, ""
	}
	m, arriving := marcher{rules: r, steps: steps, drewFire: drewFire}, u.Status == army.Arriving
	entered := tactics.MovePiece(r.game, u, steps, m.take)
	switch {
	case m.move == nil:
		r.state.note(u, held)
		return len(steps), ""
	case m.taken < len(steps) && m.fire == "", entered == nil && (m.move.At != u.At || m.move.Formation != u.Formation): // it has been refused
		return 0, ""
	case !u.Active():
		return m.taken, ""
	}
	if r.state.note(u, m.did); arriving && u.Fights() {
		r.state.Queue[m.move.From]++
	}
	r.stacking.enter(u, entered)
	r.stacking.settle(u, m.did&faced != 0, entered != nil)
	if m.limbers && !r.game.InDryRun() {
		r.losses.rollLimberLoss(u)
	}
	return m.taken, m.fire
}

func (m *marcher) take(move *turn.Move, s order.Step) (why *core.Refusal) {
	if m.move = move; m.fire != "" {
		return nil
	}
	switch s.Verb {
	case "move":
		why = m.walk(s)
	case "face":
		why = m.face(s)
	default:
		why = m.form(army.FormationOf(s.Verb))
	}
	if why == nil && m.taken == len(m.steps)-1 && m.fire == "" && (m.did|m.rules.state.Flags[move.ID])&usedRoad != 0 {
		why = m.rules.mobility.checkRoadStacking(&move.Unit, move.At)
	}
	if why == nil && m.fire == "" {
		m.taken++
	}
	return why
}

func (m *marcher) walk(s order.Step) *core.Refusal {
	u := &m.move.Unit
	from, known := u.At, len(m.move.Path)
	if waypoints, why := tactics.Waypoints(m.rules.game, u, s); why == nil && from == field.Nowhere {
		from = tactics.EntryCell(m.rules.game, u, waypoints[0])
		if why := m.rules.mobility.queue(u, from); why != nil {
			return why
		}
		if m.rules.game.Field.Carries(from, field.AnyRoad) {
			m.did |= usedRoad
		}
	}
	if why := tactics.Walk(m.rules.game, m.move, s); why != nil {
		return why
	}
	for _, c := range m.move.Path[known:] {
		l, _ := m.rules.game.Field.Link(from, c)
		if m.rules.charts.ByRoad(m.rules.game.Field, charts.ModeOf(u), from, l) {
			m.did |= usedRoad
		}
		from = c
	}
	return nil
}

func (m *marcher) face(s order.Step) *core.Refusal {
	u := &m.move.Unit
	if !isUnit(u) {
		return core.Refuse("C-25.0", "%s has no facing", u.Name).Try("Leave that out.")
	}
	dir, why := tactics.FaceDirection(m.rules.game, u, s)
	u.Facing, m.did, m.move.Words = dir, m.did|faced, append(m.move.Words, "faces "+tactics.Point(dir))
	return why
}

func (m *marcher) form(to army.Formation) *core.Refusal {
	u := &m.move.Unit
	changed := *u
	if why := m.rules.mobility.changeFormation(&changed, to); why != nil || to == u.Formation {
		return why
	}
	if rule := m.rules.targets.drawsFire(u, to); rule != "" && (m.taken > 0 || !m.drewFire) {
		if !m.rules.game.InDryRun() {
			m.fire = rule
			return nil
		}
		m.move.Words = append(m.move.Words, "draws fire ("+rule+")")
	}
	if to == army.Limbered && u.At != field.Nowhere && inEnemyZone(m.rules.game, u.Side, u.At) > 0 {
		m.limbers = true
	}
	*u, m.did, m.move.Words = changed, m.did|changedFormation, append(m.move.Words, to.Change())
	return nil
}

// checkRoadStacking says why a unit that has used a road cannot end in a hex, or returns nil (C-12.2).
func (r *mobilityRules) checkRoadStacking(u *army.Unit, c field.Cell) *core.Refusal {
	if !u.Formation.Marching() {
		return nil
	}
	for other := range r.game.In(c) {
		if other.ID != u.ID && other.Formation.Marching() && r.state.did(other, usedRoad) {
			return core.Refuse("C-12.2", "%s and %s have both used the road, and cannot end together in %s", u.Name, other.Name, r.game.Field.Name(c)).
				Try("Stop a hex short, or deploy.")
		}
	}
	return nil
}

// enter gives effect to the hexes that a piece has gone through, by choice or not.
func (r *stackRules) enter(u *army.Unit, path []field.Cell) {
	if len(path) == 0 || !isUnit(u) {
		return
	}
	for _, c := range path {
		r.leaders.overrun(u, c)
		tactics.Claim(r.game, u, c)
	}
	for _, other := range stackIn(r.game, u.At) {
		r.units.cancelRecovery(other)
	}
}

// settle fits a unit that has made its move into its stack (C-13.0, C-24.3.1), and draws in extensions that cannot follow (C-17.0).
func (r *stackRules) settle(u *army.Unit, turned, moved bool) {
	if !isUnit(u) {
		return
	}
	switch top := topUnit(r.game, u.At); {
	case turned:
		turnStack(r.game, u.At, u.Facing)
	case top != u:
		u.Facing = top.Facing
	case moved && r.game.Standing(u.Side, u.ID, "facing") != "keep":
		u.Facing = tactics.FacingEnemy(r.game, u, u.At)
	}
	if u.Formation.Marching() {
		r.morale.recallExtensions(u, "C-17.0")
	}
	if moved {
		r.morale.shareWorst(u.At)
	}
}
