package states

import (
	"slices"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

func (b battle) isOpen(c field.Cell) bool { return b.sys.terrain[b.game.Field.At(c).Cover].open }

func (b battle) above(c, other field.Cell) bool {
	return b.game.Field.At(c).Feet >= b.game.Field.At(other).Feet+b.sys.rise
}

// terrainMods returns the dice that an area's ground takes from an attack that
// comes from some others: for its cover, and if it is above them all (S-40).
func (b battle) terrainMods(c field.Cell, from []field.Cell, bombarded bool) core.Mods {
	dice := func(g terrainEffect) int {
		if bombarded {
			return -g.bombard
		}
		return -g.assault
	}
	var mods core.Mods
	cover := b.game.Field.At(c).Cover
	mods.Add(dice(b.sys.terrain[cover]), cover.String())
	if !slices.ContainsFunc(from, func(other field.Cell) bool { return !b.above(c, other) }) {
		mods.Add(dice(b.sys.uphill), "uphill")
	}
	return mods
}

// obstacle returns an area that hides one from another, or Nowhere (S-41).
func (b battle) obstacle(from, to field.Cell) field.Cell {
	if b.game.Field.Distance(from, to) <= 1 {
		return field.Nowhere
	}
	return b.game.Field.Blocker(from, to, func(c field.Cell) bool { return !b.isOpen(c) || b.above(c, from) && b.above(c, to) })
}
