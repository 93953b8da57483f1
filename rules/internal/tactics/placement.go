package tactics

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// CheckPlacement says why a piece may not stand where it does, or returns nil.
func CheckPlacement(g *turn.Game, u *army.Unit) error {
	if !u.Active() {
		return nil
	}
	cell := g.Field.Name(u.At)
	var with []string
	for other := range g.In(u.At) {
		if other.Side != u.Side {
			return fmt.Errorf("%s cannot share %s with the enemy's %s", u.Name, cell, other.Name)
		}
		if other != u && other.IsCombatUnit() {
			with = append(with, other.Name)
		}
	}
	if !Standable(g, u, u.At) {
		return fmt.Errorf("%s is prohibited ground for %s (%s)", cell, u.Name, g.Cite.Prohibited)
	}
	if !g.System.Fits(g, u, u.At) {
		if with != nil {
			cell += " with " + core.List(with, "and")
		}
		return fmt.Errorf("there is no room for %s in %s (%s)", u.Name, cell, g.Cite.Stacking)
	}
	return nil
}

// CheckSetUp records a fault on the scenario row of each piece that is set up where it may not stand.
func CheckSetUp(r *turn.Rules) {
	g := r.Blank()
	g.SetOptions(r.Defaults)
	for u := range g.All() {
		if err := CheckPlacement(g, u); err != nil {
			r.Rows[u.ID].Fault("%v", err)
		}
	}
}
