package house

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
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
