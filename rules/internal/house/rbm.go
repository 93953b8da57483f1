package house

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// withdrawalHexes is how far a skirmisher must withdraw (H-IV.C.R4). An attacker who began this near prevents it (H-IV.C.3).
const withdrawalHexes = 2

// Skirmishing holds what the options rbm and rbm-auto need to know about a rule system's units.
type Skirmishing struct {
	// Is reports whether a unit is a skirmisher that the option covers.
	Is func(g *turn.Game, u *army.Unit) bool
	// Disrupted reports whether it is too disordered to retreat.
	Disrupted func(g *turn.Game, u *army.Unit) bool
}

// RBM returns the option rbm, retreat before melee. A skirmisher may decline a melee, and then withdraws at the
// start of its next move. It must come before Recon in a system's list, so that the withdrawal comes before any scouting.
func RBM(s Skirmishing) *turn.Option {
	moveStart := func(g *turn.Game, side core.Side) { withdraw(g, side) }
	return &turn.Option{
		Name: "rbm", Rulebook: rulebook,
		Help:         "Dismounted cavalry may decline a melee without a morale check, and withdraws at the start of its next move.",
		Steps:        map[string]turn.Step{"rbm.decline": decline{}},
		SystemStates: map[string]turn.SystemState{"rbm": &list[field.Cell]{}},
		BeforeMelee:  s.offerRetreat,
		MayMelee:     refuseDeclined,
		SwitchOff:    cancelWithdrawals,
		MoveStart:    moveStart,
		MayEndMove:   keepVacatedClear,
		TurnEnd:      func(g *turn.Game, _ core.Side) { *vacated(g) = nil },
		UnitHooks: turn.UnitHooks{
			BeforeMove: moveStart,
			Spares:     func(_ *turn.Game, _, defender *army.Unit) bool { return defender.Is(army.Withdrawing) },
		},
	}
}

// offerRetreat replaces the system's retreat before melee with this option's, or adds the reason why the defender cannot have it.
func (s Skirmishing) offerRetreat(g *turn.Game, c *turn.Melee) {
	if !s.Is(g, c.Defender) {
		return
	}
	if why := s.denial(g, c.Defender, c.AllAttackers()); why != nil {
		c.Denied = append(c.Denied, why)
		return
	}
	paths := slices.DeleteFunc(withdrawalPaths(g, c.Defender), func(p turn.RetreatPath) bool { return !roomToWithdraw(g, c.Defender, p.End()) })
	if len(paths) == 0 {
		c.Denied = append(c.Denied, noRoom(c.Defender))
		return
	}
	c.Rule, c.Paths, c.Denied = "H-IV.C.R2", paths, nil
	c.StaffRetreats, c.Deferred = true, true
	c.Terms = "as a skirmisher: no melee now and no morale check, and it withdraws at the start of its own next move"
	c.Retreat = func(end field.Cell) turn.Step { return decline{c.Defender.ID, c.Attacker.ID, end} }
}

// denial says what keeps a skirmisher from retreating before some attackers, or returns nil.
func (s Skirmishing) denial(g *turn.Game, u *army.Unit, attackers []*army.Unit) *core.Refusal {
	if u.Is(army.Routed) || s.Disrupted(g, u) {
		return cannotSlipAway(u, "H-IV.C.7", "it is in disorder")
	}
	for _, attacker := range attackers {
		switch {
		case caughtFromNearby(g, u, attacker):
			return cannotSlipAway(u, "H-IV.C.3", fmt.Sprintf("%s began its move within %d hexes", attacker.Name, withdrawalHexes))
		case g.Facing && !tactics.Ahead(g, u, attacker.At):
			return cannotSlipAway(u, "H-IV.C.4", "the attack comes from its rear")
		}
	}
	for enemy := range g.Around(u.Side.Enemy(), u.At) {
		if enemy.Formation == army.Mounted && (g.System.Controls(g, enemy, u.At) || slices.Contains(army.IDs(attackers), enemy.ID)) {
			return cannotSlipAway(u, "H-IV.C.6", enemy.Name+"'s horsemen are upon it")
		}
	}
	switch {
	case cutOff(g, u):
		return cannotSlipAway(u, "H-IV.C.5", "it is isolated")
	case withdrawalPaths(g, u) == nil:
		return cannotSlipAway(u, "H-IV.C.R6", fmt.Sprintf("it cannot go %d hexes back toward its own lines in one move, clear of enemy zones", withdrawalHexes))
	}
	return nil
}

// caughtFromNearby applies H-IV.C.3. An attacker that came onto the map in this turn did not begin near anybody.
func caughtFromNearby(g *turn.Game, u, attacker *army.Unit) bool {
	return attacker.Began != field.Nowhere && g.Field.Distance(attacker.Began, u.At) <= withdrawalHexes && g.Field.At(u.At).Cover != field.Woods
}

func cannotSlipAway(u *army.Unit, rule, reason string) *core.Refusal {
	return core.Refuse(rule, "%s cannot slip away as a skirmisher, since %s", u.Name, reason)
}

func noRoom(u *army.Unit) *core.Refusal {
	return cannotSlipAway(u, "H-IV.C.R6", "no way back is left for it")
}

// decline marks a skirmisher that has declined a melee, so that it withdraws in its next move (H-IV.C.R3). It leaves
// the unit unmarked if those that declined before it need all the room there is (H-IV.C.R6).
type decline struct {
	Unit     army.ID    `json:"unit"`
	Attacker army.ID    `json:"attacker"`
	To       field.Cell `json:"to"`
}

func (d decline) Run(g *turn.Game) {
	u := g.Unit(d.Unit)
	if !u.Active() {
		return
	}
	if !roomToWithdraw(g, u, d.To) {
		why := noRoom(u)
		g.EmitOf(core.EventNote, why.Rule, u, why.Why+".")
		return
	}
	oweWithdrawal(u, d.To)
	g.EmitOf(core.EventRetreat, "H-IV.C.R3", u, u.Name+" declines "+g.Unit(d.Attacker).Name+"'s melee, and will withdraw at the start of its next move.")
}

// refuseDeclined applies H-IV.C.R3 to a later melee of the same turn.
func refuseDeclined(_ *turn.Game, _, target *army.Unit) *core.Refusal {
	if target.Is(army.Withdrawing) {
		return core.Refuse("H-IV.C.R3", "%s has declined a melee, and cannot be meleed in this turn", target.Name).Try("Fire at it instead.")
	}
	return nil
}
