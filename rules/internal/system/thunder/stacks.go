package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// stackRules deals with what follows when units enter a hex, and keeps stacks within their limit (C-12).
type stackRules struct {
	game     *turn.Game
	state    *battleState
	units    *unitRules
	morale   *moraleRules
	leaders  *leaderRules
	mobility *mobilityRules
}

// What a hex holds (C-12.1).
const (
	mostQuarters = 12
	mostGuns     = 10
)

// topUnit returns the topmost unit in a hex, or nil (C-12.4).
func topUnit(g *turn.Game, c field.Cell) *army.Unit {
	for u := range g.In(c) {
		if isUnit(u) {
			return u
		}
	}
	return nil
}

// stackIn returns the units in a hex, from the top down.
func stackIn(g *turn.Game, c field.Cell) []*army.Unit {
	var units []*army.Unit
	for u := range g.In(c) {
		if isUnit(u) {
			units = append(units, u)
		}
	}
	return units
}

// Fits implements turn.System (C-12.1, C-17.0).
func (*system) Fits(g *turn.Game, u *army.Unit, c field.Cell) bool {
	switch top := topUnit(g, c); {
	case !isUnit(u):
		return !enemyIn(g, u.Side, c)
	case top == nil || top.Side != u.Side:
		return top == nil
	}
	// Once play has begun, one that is there already has been forced in, and answers to C-12.5.
	return g.Mover != "" && g.Unit(u.ID).At == c || on(g).units.roomFor([]*army.Unit{u}, c)
}

// roomFor reports whether some units can stand in a hex with those already there.
func (r *unitRules) roomFor(units []*army.Unit, c field.Cell) bool {
	quarters, guns, extensions := 0, 0, 0
	count := func(u *army.Unit) {
		if quarters += r.quarters(u); u.Kind == army.Artillery {
			guns += u.Strength
		} else if r.isExtension(u) {
			extensions++
		}
	}
	for _, u := range units {
		count(u)
	}
	for other := range r.game.In(c) {
		if !slices.ContainsFunc(units, func(u *army.Unit) bool { return u.ID == other.ID }) {
			count(other)
		}
	}
	return quarters <= mostQuarters && guns <= mostGuns && extensions <= 1
}
