package tactics

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// Waypoints returns the cells that a step tells a piece to go through. If it names a
// friendly piece, that means its cell.
func Waypoints(g *turn.Game, u *army.Unit, s order.Step) ([]field.Cell, *core.Refusal) {
	cells := slices.Concat(s.Via, s.Cells)
	for _, other := range g.ByIDs(s.Units) {
		if other.Side != u.Side || !other.Active() || len(s.Units)+len(s.Cells) > 1 {
			return nil, core.Refuse("", "%q takes the ground to cover, or else one friend on the map", s.Verb).
				Try(`Name a %s, or write "%s attack ..." and let the staff find the way.`, g.Field.Noun(), u.Name)
		}
		cells = append(cells, other.At)
	}
	return cells, nil
}

// exposedIn returns the top unit in a cell, or nil. It passes over scouts if others are with them (H-V.A.1c).
func exposedIn(g *turn.Game, c field.Cell) *army.Unit {
	for u := range g.In(c) {
		if u.IsCombatUnit() && !u.Is(army.Scouting) {
			return u
		}
	}
	return g.TopUnit(c)
}

// Target returns the enemy that a step names, by name or by its cell.
func Target(g *turn.Game, u *army.Unit, s order.Step) (*army.Unit, *core.Refusal) {
	var target *army.Unit
	if len(s.Units) > 0 {
		target = g.Unit(s.Units[0])
	} else if target = exposedIn(g, s.Cells[0]); target == nil {
		return nil, core.Refuse("", "there is no enemy unit in %s, as far as you know", g.Field.Name(s.Cells[0])).Try("Name one that your report shows.")
	}
	switch {
	case target.Side == u.Side && target.Status != army.Absent:
		return nil, core.Refuse("", "%s is on your own side", target.Name).Try("Name an enemy unit.")
	case target.Is(army.Paroled):
		return nil, core.Refuse("H-XI.3f", "%s has surrendered, and may not be attacked", target.Name).Try("Choose another target.")
	case target.Status == army.Unseen:
		return nil, turn.Unseen(target)
	case !target.Active():
		return nil, core.Refuse("", "%s is not on the field", target.Name).Try("Choose another target.")
	}
	return target, nil
}
