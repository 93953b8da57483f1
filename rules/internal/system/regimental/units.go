package regimental

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// Traits lists the traits that an army file may give to a piece, for this system's rules and for the house options.
func Traits() []army.Trait {
	return []army.Trait{
		{Name: "independent"},
		{Name: "horse", For: []army.Kind{army.Artillery}},
		{Name: "sharpshooters", For: []army.Kind{army.Infantry, army.Cavalry}},
		{Name: "district", For: []army.Kind{army.Leader}},
		{Name: "separated", For: []army.Kind{army.Leader}},
		{Name: "hold", Value: "HEX"},
		{Name: "take", Value: "HEX"},
	}
}

// men returns the number of men in a unit. A battery's strength is counted in guns.
func (c *charts) men(u *army.Unit) int {
	if u.Kind == army.Artillery {
		return u.Strength * c.gunMen
	}
	return u.Strength
}

// Broken reports whether a unit is shattered.
func (s *system) Broken(_ *turn.Game, u *army.Unit) bool {
	return u.IsTroops() && 2*u.Strength <= u.Full
}

// Fits applies the stacking limit. A piece that is not yet in the hex must also meet the house options' limits.
func (s *system) Fits(g *turn.Game, u *army.Unit, c field.Cell) bool {
	if g.KeptOut(u, c) {
		return false
	}
	counters, men := 1, s.men(u)
	for other := range g.In(c) {
		if other.ID != u.ID && other.IsCombatUnit() {
			counters, men = counters+1, men+s.men(other)
		}
	}
	if counters == 1 || !u.IsCombatUnit() {
		return true
	}
	return counters <= s.counters && men <= s.stackMen && (g.Unit(u.ID).At == c || g.House.MayStand(g, u, c) == nil)
}

// Controls gives a unit that can fight a zone of control in the three hexes ahead of it.
func (s *system) Controls(g *turn.Game, u *army.Unit, c field.Cell) bool {
	return !u.Is(army.Routed) && u.Formation != army.Limbered && u.Kind != army.Wagon && tactics.Ahead(g, u, c) && s.terrain.Open(g.Field, u.At, c)
}

// takeLoss takes strength from a unit, and reports whether it survives.
func takeLoss(g *turn.Game, u *army.Unit, loss int) bool {
	survives := tactics.Weaken(g, u, loss, "R-1.2")
	if !survives {
		eliminate(g, u, "R-1.2", u.Name+" is destroyed.")
	}
	return survives
}

// strengthLost converts men hit into strength lost. For a battery, a die decides whether part of a crew costs a gun.
func (b battle) strengthLost(u *army.Unit, men int) (loss int, dice []int) {
	if loss = men; u.Kind == army.Artillery {
		if loss = men / b.sys.gunMen; men%b.sys.gunMen > 0 {
			dice = []int{b.game.Roll(b.sys.gunMen)}
			loss = (men + dice[0] - 1) / b.sys.gunMen
		}
	}
	return min(loss, u.Strength), dice
}

// lossText formats an amount of a unit's strength: "12 men", "1 gun".
func lossText(u *army.Unit, n int) string {
	if u.Kind == army.Artillery {
		return fmt.Sprint(n, core.Plural(n, " gun", " guns"))
	}
	return fmt.Sprint(n, core.Plural(n, " man", " men"))
}

func eliminate(g *turn.Game, u *army.Unit, rule, text string) {
	at := u.At
	tactics.Destroy(g, u, rule, text)
	u.Route = nil
	tactics.DisplaceLoneLeaders(g, u.Side, at)
}
