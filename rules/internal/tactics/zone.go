package tactics

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// Zone returns a unit of a side whose zone of control covers a cell, or nil.
func Zone(g *turn.Game, s core.Side, c field.Cell) *army.Unit {
	if g.HasAdjacent(s, c) {
		for u := range g.Around(s, c) {
			if g.System.Controls(g, u, c) {
				return u
			}
		}
	}
	return nil
}

// EnemyCuts reports whether the enemy cuts a side's lines in a cell. He does if he holds the
// cell, or if his zone of control covers it and no friendly unit stands there.
func EnemyCuts(g *turn.Game, s core.Side, c field.Cell) bool {
	return g.Holds(s.Enemy(), c) || Zone(g, s.Enemy(), c) != nil && !g.Holds(s, c)
}

// Isolated reports whether every path from a unit to its own edge crosses prohibited terrain
// or a cell that the enemy cuts.
func Isolated(g *turn.Game, u *army.Unit) bool {
	terrain, home := g.System.Mobility(g, u).Terrain, g.Home(u.Side).Steps
	_, _, found := g.Field.Seek(u.At, field.Far, func(from field.Cell, l field.Link) (int, bool) {
		if terrain(from, l) == field.Barred || EnemyCuts(g, u.Side, l.To) {
			return field.Barred, false
		}
		return 0, false
	}, func(c field.Cell) int { return int(home[c]) })
	return !found
}

// Surrounded reports whether every cell next to a unit is prohibited to it, or is held or covered by the enemy.
func Surrounded(g *turn.Game, u *army.Unit) bool {
	enemy, terrain := u.Side.Enemy(), g.System.Mobility(g, u).Terrain
	return !slices.ContainsFunc(g.Field.Links(u.At), func(l field.Link) bool {
		return terrain(u.At, l) != field.Barred && !g.Holds(enemy, l.To) && Zone(g, enemy, l.To) == nil
	})
}
