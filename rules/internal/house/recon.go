package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// Recon returns the option recon. Cavalry may scout before the other moves, and cannot be attacked if it finds the enemy.
// The system passes in moveStep, which carries out one step of a move under its rules.
func Recon(s Scale, moveStep func(*turn.Game, *turn.Move, order.Step) *core.Refusal) *turn.Option {
	spare := func(_ *turn.Game, u, target *army.Unit) *core.Refusal {
		switch {
		case target.Is(army.Scouting):
			return core.Refuse("H-V.A.1c", "%s is only scouting, and cannot be attacked", target.Name).Try("Choose another target.")
		case u.Is(army.Scouting):
			return core.Refuse("H-V.A.1c", "%s is only scouting, and cannot attack", u.Name).Try("Leave the attack out.")
		}
		return nil
	}
	return &turn.Option{
		Name: "recon", Rulebook: rulebook, Needs: []string{"fog"},
		Help: "Mounted cavalry may scout before the other moves. If it finds the enemy it cannot be attacked, and rides back next turn.",
		Verbs: []order.Verb{{
			Word: "scout", Takes: order.Cells | order.Many, Form: "UNIT scout HEX...",
			Help: `Mounted cavalry moves before all others, and does no more. Add "pause after scouting" to see what it finds.`,
		}},
		MayFire: spare, MayMelee: spare, MayEndMove: leaveWayOut, MoveStart: rideBack,
		UnitHooks: turn.UnitHooks{
			Marks:  army.Scouting,
			Spares: func(_ *turn.Game, _, defender *army.Unit) bool { return defender.Is(army.Scouting) },
			BeforeMove: func(g *turn.Game, side core.Side) {
				var before *turn.Game // what the side knew as the phase began
				for u, steps := range g.Orders(side, turn.NoStaff, turn.Verbs("scout")) {
					if before == nil {
						before = g.Known(core.Viewer(side))
					}
					s.scout(g, before, u, steps, moveStep)
				}
			},
		},
	}
}

func mayScout(g *turn.Game, u *army.Unit) *core.Refusal {
	switch {
	case u.Formation != army.Mounted || u.Is(army.Disrupted|army.Routed):
		return core.Refuse("H-V.A.1b", "only cavalry that begins the turn mounted and in good order can scout").Try(`Use "move".`)
	case g.Now().Light() != "":
		return core.Refuse("H-V.A.1b", "there is no scouting at %s", g.Now().Light()).Try(`Use "move".`)
	case u.Is(army.Scouting):
		return core.Refuse("H-V.A.3", "%s must first ride back with its news", u.Name).Try(`It does so by itself, and may then "move".`)
	}
	return nil
}

// scout makes one scouting move. It marks the unit as on reconnaissance if it has found an enemy that has it in range (H-V.A.0).
func (s Scale) scout(g, before *turn.Game, u *army.Unit, steps []order.Step, moveStep func(*turn.Game, *turn.Move, order.Step) *core.Refusal) {
	if why := mayScout(g, u); why != nil {
		g.Skip(u, steps[0], why)
		return
	}
	path := tactics.MovePiece(g, u, steps, func(m *turn.Move, step order.Step) *core.Refusal {
		step.Verb = "move"
		return moveStep(g, m, shortOfVacated(g, &m.Unit, step))
	})
	if len(path) == 0 {
		return
	}
	u.Marks |= army.Halted
	for enemy := range g.CombatUnits(u.Side.Enemy()) {
		if !before.Unit(enemy.ID).Active() && s.Sees(g, u.At, enemy.At) && g.Field.Distance(u.At, enemy.At) <= s.Range(g, enemy) {
			u.Marks |= army.Scouting
			g.EmitOf(core.EventFormation, "H-V.A.0", u, u.Name+" has found "+enemy.Name+", and is on reconnaissance.")
			break
		}
	}
	tactics.Enter(g, u, path, !u.Is(army.Scouting))
}

// leaveWayOut refuses a move that would close the last way back of an enemy scout (H-V.A.2).
func leaveWayOut(g *turn.Game, u *army.Unit, at field.Cell) *core.Refusal {
	if !u.IsCombatUnit() {
		return nil
	}
	for scout := range g.CombatUnits(u.Side.Enemy()) {
		if !scout.Is(army.Scouting) {
			continue
		}
		others := army.Cells(slices.DeleteFunc(slices.Collect(g.CombatUnits(u.Side)), func(v *army.Unit) bool { return v.ID == u.ID }))
		if !hasWayOut(g, scout, append(others, at)) && hasWayOut(g, scout, append(others, g.Unit(u.ID).Where())) {
			return core.Refuse("H-V.A.2", "in %s, %s would close the way back of the scouts of %s", g.Field.Name(at), u.Name, scout.Name)
		}
	}
	return nil
}

// hasWayOut reports whether a scout could ride back for half its movement, or to its edge, and never be next to some enemies.
func hasWayOut(g *turn.Game, scout *army.Unit, enemies []field.Cell) bool {
	m := g.System.Mobility(g, scout)
	reach := waysBack(g, scout, m.Allowance, func(from field.Cell, l field.Link) (int, bool) {
		if g.Field.Nearest(l.To, enemies) <= 1 {
			return field.Barred, false
		}
		return m.TerrainCost(from, l)
	})
	return slices.ContainsFunc(reach, func(stop field.Stop) bool {
		return 2*stop.Cost >= m.Allowance || g.Home(scout.Side).Steps[stop.Cell] == 0
	})
}

// waysBack returns the hexes that a unit can reach by steps that each lead nearer to its own edge.
func waysBack(g *turn.Game, u *army.Unit, allowance int, cost field.StepCost) field.Reach {
	home := g.Home(u.Side).Steps
	return g.Field.Explore(u.At, allowance, func(from field.Cell, l field.Link) (int, bool) {
		if home[l.To] >= home[from] {
			return field.Barred, false
		}
		return cost(from, l)
	})
}

// rideBack moves last turn's scouts toward their own edge, using half their movement (H-V.A.3).
func rideBack(g *turn.Game, side core.Side) {
	for u := range g.CombatUnits(side) {
		if !u.Is(army.Scouting) || u.Is(army.Halted) { // a unit that scouted in this turn is marked Halted
			continue
		}
		u.Marks &^= army.Scouting
		m, start := g.Mobility(u), u.At
		reach := waysBack(g, u, m.Allowance, m.Cost)
		best := endOfRide(g, u, reach, m.Allowance/2)
		if u.Spent = max(reach[best].Cost, m.Allowance/2); best == 0 {
			continue
		}
		path := reach.Path(best)
		u.Facing = g.Field.Bearing(slices.Concat([]field.Cell{start}, path)[len(path)-1], reach[best].Cell)
		u.Marks.Set(army.Halted, reach[best].Halted)
		g.House.Marched(g, u, start, path)
		g.Place(u, reach[best].Cell)
		g.Emit(g.MoveEvent(core.EventMove, "H-V.A.3", u, start, path, u.Name+" rides back to "+g.Field.Name(u.At)+" with its news."))
		tactics.Enter(g, u, path, true)
	}
}

// endOfRide returns the index of the cheapest stop that uses the movement due, or else of the farthest. It takes a stop in
// an enemy zone of control only if there is no other.
func endOfRide(g *turn.Game, u *army.Unit, reach field.Reach, due int) int {
	best := 0
	for i, stop := range reach {
		better := reach[best].Cost < due
		if stop.Halted != reach[best].Halted && best != 0 {
			better = !stop.Halted
		}
		if better && g.TopUnit(stop.Cell) == nil && tactics.MayEnd(g, u, stop.Cell) {
			best = i
		}
	}
	return best
}
