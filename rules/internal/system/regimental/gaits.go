package regimental

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/house"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// MovePlans offers a move in the present formation, with a change before it, after
// it or both, or after one of the options' manoeuvres.
func (doctrine) MovePlans(g *turn.Game, u *army.Unit) []staff.MovePlan {
	b := battleOf(g)
	fighting, marching := u.Kind.Formations()
	gaits := []staff.MovePlan{{Unit: *u, Ends: u.Formation}}
	if !u.Fights() {
		return gaits
	}
	for _, verb := range []string{fighting.Verb(), marching.Verb(), "mounted-line", "off-road", "ready", "top"} {
		m := turn.Move{Unit: *u}
		if verb == u.Formation.Verb() || verb == "top" && (!u.Active() || g.Holder(u.At) == u) || verb == "off-road" && !u.Formation.Marching() {
			continue
		}
		if b.tryStep(&m, verb) {
			gaits = append(gaits, staff.MovePlan{Unit: m.Unit, Before: []order.Step{{Verb: verb}}, Ends: m.Formation})
		}
	}
	for _, gait := range gaits {
		if gait.Ends == marching && (gait.Before == nil || gait.Before[0].Verb == marching.Verb()) && marching != "" {
			gait.Keep, gait.Ends = b.sys.changeCost, fighting
			gaits = append(gaits, gait)
		}
	}
	for i := range gaits {
		gaits[i].After = func(at field.Stop) ([]order.Step, bool) { return b.finishMove(&gaits[i], at) }
	}
	return gaits
}

// tryStep does a change of formation or a manoeuvre to a copy, and reports whether it is legal.
func (b battle) tryStep(m *turn.Move, verb string) bool {
	if manoeuvre := b.game.House.Manoeuvre(verb); manoeuvre != nil {
		return manoeuvre(b.game, m, order.Step{Verb: verb}) == nil
	}
	fighting, marching := m.Kind.Formations()
	to := army.FormationOf(verb)
	return (to == fighting || to == marching) && b.changeFormation(&m.Unit, to) == nil
}

// finishMove returns the steps that end a gait at a stop: a change of formation
// that it must make, and as far as its movement goes, a turn toward the enemy
// and, for those who can screen, open order.
func (b battle) finishMove(gait *staff.MovePlan, at field.Stop) ([]order.Step, bool) {
	g := b.game
	m := turn.Move{Unit: gait.Unit}
	u, moved := &m.Unit, at.Cell != gait.Unit.At
	u.At, u.Spent = at.Cell, u.Spent+at.Cost
	if at.Halted {
		u.Marks |= army.Halted
	}
	var steps []order.Step
	marched := moved && !gait.Unit.Formation.Deployed()
	if gait.Ends != u.Formation {
		if !b.tryStep(&m, gait.Ends.Verb()) {
			return nil, false
		}
		steps = append(steps, order.Step{Verb: gait.Ends.Verb()})
	}
	if mates := g.Mates(u, at.Cell); mates != nil {
		if marched { // its facing depends on its path, so suppose the worst
			u.Facing = (mates[0].Facing + 1) % 6
		}
		stays := !moved && steps == nil && gait.Before == nil && u.Active()
		return steps, stays || tactics.MayEnd(g, u, at.Cell) && g.House.MayStand(g, u, at.Cell) == nil
	}
	if dir, needed := bestFacing(g, u, marched); needed {
		if u.Facing = (dir + 1) % 6; b.face(u, dir) == nil {
			steps = append(steps, tactics.FaceStep(dir))
		} else if marched { // it would deploy facing wherever its path left it
			return nil, false
		}
	}
	if u.Formation.Deployed() && u.Troops() && !g.House.Skirmisher(g, u) && wouldSkirmish(g, u) && b.tryStep(&m, "skirmish") {
		steps = append(steps, order.Step{Verb: "skirmish"})
	}
	return steps, true
}

// wouldSkirmish reports whether the staff would put a unit in open order, if it can be.
func wouldSkirmish(g *turn.Game, u *army.Unit) bool {
	return house.LightTroops(u) && g.House.Manoeuvre("skirmish") != nil
}

// bestFacing returns the way that a deployed unit should face, and whether it needs
// an order to. With no enemy in sight, one fresh from the march faces his edge.
func bestFacing(g *turn.Game, u *army.Unit, marched bool) (uint8, bool) {
	if !u.Formation.Deployed() || u.Is(army.Routed) {
		return 0, false
	}
	probe := *u
	if marched {
		probe.Facing = towardEnemyEdge(g.Scenario, u)
	}
	dir := tactics.FacingEnemy(g, &probe, u.At)
	return dir, marched || dir != u.Facing
}
