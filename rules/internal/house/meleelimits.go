package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

var barCutOff = turn.Prohibition{Rule: "H-III.B.2b", Why: "is routed behind the enemy's lines, and can move only toward its own"}

// MeleeLimits returns the option melee-limits, which restricts the melees of cavalry and of isolated units.
func MeleeLimits() *turn.Option {
	return &turn.Option{
		Name: "melee-limits", Rulebook: rulebook, Needs: []string{"mounted-line"},
		Help:      "Cavalry melees formed infantry only in mounted line or from behind, isolated units do not combine, and quality gives no bonus.",
		MayMelee:  cavalryMayMelee,
		UnitHooks: turn.UnitHooks{MayCombine: isolatedMayCombine, AdjustMobility: hinderCutOff},
	}
}

// These are the values of aspect for an attack on a unit's flank and on its rear.
const (
	flank = 2
	rear  = 3
)

// aspect returns the number of hexsides between a unit's facing and the direction of an attacker.
func aspect(g *turn.Game, target, attacker *army.Unit) int {
	return tactics.Turns(target.Facing, g.Field.Bearing(target.At, attacker.At))
}

// openToSkirmishers reports whether even skirmishers may melee a target (H-III.B.5).
func openToSkirmishers(g *turn.Game, target, attacker *army.Unit) bool {
	return target.Kind == army.Wagon || target.Formation == army.Limbered || target.Is(army.Routed) || aspect(g, target, attacker) == rear || cutOff(g, target)
}

// openToColumn reports whether mounted cavalry may melee a target without forming line or being in command (H-III.B.4a).
func openToColumn(g *turn.Game, target, attacker *army.Unit) bool {
	return target.Formation == army.Column || openToSkirmishers(g, target, attacker)
}

// cutOff reports whether a unit is marked isolated, or has become so since its side's turn ended.
func cutOff(g *turn.Game, u *army.Unit) bool { return u.Is(army.CutOff) || tactics.Isolated(g, u) }

// openToDismounted reports whether dismounted cavalry may melee a target (H-IV.A.2a, H-IV.B.8).
func openToDismounted(g *turn.Game, target, attacker *army.Unit) bool {
	return !target.IsTroops() || target.Is(army.Routed) || aspect(g, target, attacker) >= flank
}

// mayMeleeInColumn refuses a melee by mounted cavalry in column against any target but those of H-III.B.4a.
func mayMeleeInColumn(g *turn.Game, u, target *army.Unit, rule string) *core.Refusal {
	if u.Formation != army.Mounted || u.Is(army.MountedLine) || openToColumn(g, target, u) {
		return nil
	}
	return core.Refuse(rule, "%s is in column, and %s is ready for it", u.Name, target.Name).Try(`Begin its move with "mounted-line", or come from the rear.`)
}

func cavalryMayMelee(g *turn.Game, u, target *army.Unit) *core.Refusal {
	if u.Formation != army.Dismounted || g.House.Skirmisher(g, u) {
		return mayMeleeInColumn(g, u, target, "H-III.B.4b")
	}
	if target.Formation == army.Dismounted || openToDismounted(g, target, u) {
		return nil
	}
	rule := "H-IV.A.2a"
	if target.Kind == army.Infantry {
		rule = "H-IV.A.2b"
	}
	return core.Refuse(rule, "%s is dismounted, and cannot melee %s from the front", u.Name, target.Name).Try("Fire, or work round its flank.")
}

func isolatedMayCombine(g *turn.Game, u *army.Unit, with []*army.Unit) *core.Refusal {
	for _, other := range with {
		if other.At != u.At && (cutOff(g, u) || cutOff(g, other)) {
			return core.Refuse("H-III.B.2a", "%s and %s are in different hexes, and one of them is isolated", u.Name, other.Name).Try("Melee from one hex.")
		}
	}
	return nil
}

// hinderCutOff lets a routed unit that is behind the enemy's lines move only toward its own edge. It is behind them if
// one of the nearest enemies is nearer to that edge than it is.
func hinderCutOff(g *turn.Game, u *army.Unit, m *turn.Mobility) {
	if !u.Is(army.Routed) || !u.Active() {
		return
	}
	enemies, home, at := g.Positions(u.Side.Enemy()), g.Home(u.Side).Steps, g.Unit(u.ID).At
	if enemies == nil {
		return
	}
	nearest := g.Field.Nearest(at, enemies)
	if slices.ContainsFunc(enemies, func(c field.Cell) bool { return g.Field.Distance(at, c) == nearest && home[c] < home[at] }) {
		m.Add(func(from field.Cell, l field.Link) (int, *turn.Prohibition) {
			if home[l.To] >= home[from] {
				return 0, &barCutOff
			}
			return 0, nil
		})
	}
}
