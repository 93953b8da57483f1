package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// What a hex holds (C-12.1).
const (
	mostQuarters = 12
	mostGuns     = 10
)

// topUnit returns the topmost unit in a hex, or nil (C-12.4).
func (b battle) topUnit(c field.Cell) *army.Unit {
	for u := range b.game.In(c) {
		if isUnit(u) {
			return u
		}
	}
	return nil
}

// stackIn returns the units in a hex, from the top down.
func (b battle) stackIn(c field.Cell) []*army.Unit {
	var units []*army.Unit
	for u := range b.game.In(c) {
		if isUnit(u) {
			units = append(units, u)
		}
	}
	return units
}

// Fits implements turn.System (C-12.1, C-17.0).
func (*system) Fits(g *turn.Game, u *army.Unit, c field.Cell) bool {
	b := on(g)
	switch top := b.topUnit(c); {
	case !isUnit(u):
		return !b.enemyIn(u.Side, c)
	case top == nil || top.Side != u.Side:
		return top == nil
	}
	// Once play has begun, one that is there already has been forced in, and answers to C-12.5.
	return g.Mover != "" && g.Unit(u.ID).At == c || b.roomFor([]*army.Unit{u}, c)
}

// roomFor reports whether some units can stand in a hex with those already there.
func (b battle) roomFor(units []*army.Unit, c field.Cell) bool {
	quarters, guns, extensions := 0, 0, 0
	count := func(u *army.Unit) {
		if quarters += b.quarters(u); u.Kind == army.Artillery {
			guns += u.Strength
		} else if b.isExtension(u) {
			extensions++
		}
	}
	for _, u := range units {
		count(u)
	}
	for other := range b.game.In(c) {
		if !slices.ContainsFunc(units, func(u *army.Unit) bool { return u.ID == other.ID }) {
			count(other)
		}
	}
	return quarters <= mostQuarters && guns <= mostGuns && extensions <= 1
}
