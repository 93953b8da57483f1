package states

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// Fits keeps a piece out of the enemy's areas, and within an area's capacity (S-15, S-16).
func (s *system) Fits(g *turn.Game, u *army.Unit, c field.Cell) bool {
	return !g.KeptOut(u, c) && hasRoom(g, u, c)
}

// size returns the room that a piece takes. Leaders and artillery stack, and take none (S-16).
func size(u *army.Unit) int {
	switch {
	case u.IsTroops():
		return u.Strength
	case u.Kind == army.HQ:
		return 1
	}
	return 0
}

// hasRoom reports whether an area has room for a piece beside the others of its side.
func hasRoom(g *turn.Game, u *army.Unit, c field.Cell) bool {
	return size(u) == 0 || size(u) <= roomIn(g, u, c) || u.Kind == army.HQ && standsAsSetUp(g, u, c)
}

// roomIn returns the strength that still fits in an area, not counting the given piece's own.
func roomIn(g *turn.Game, u *army.Unit, c field.Cell) int {
	room := g.Field.Capacity(c)
	for other := range g.In(c) {
		setUpTogether := other.Kind == army.HQ && standsAsSetUp(g, other, c) && standsAsSetUp(g, u, c)
		if other.Side == u.Side && other.ID != u.ID && !setUpTogether {
			room -= size(other)
		}
	}
	return max(0, room)
}

// standsAsSetUp reports whether a piece is in an area, and the scenario put it there. A scenario may set up a headquarters
// with troops that fill its area (S-16).
func standsAsSetUp(g *turn.Game, u *army.Unit, c field.Cell) bool {
	return g.SetUp[u.ID].At == c && g.Unit(u.ID).At == c
}

// noRoom explains why a piece does not fit in an area (S-15).
func noRoom(g *turn.Game, u *army.Unit, c field.Cell) *turn.Prohibition {
	for other := range g.In(c) {
		if other.Side != u.Side {
			return &turn.Prohibition{Rule: "S-15", Why: "cannot enter " + g.Field.Name(c) + ", which the enemy holds"}
		}
	}
	return &turn.Prohibition{Rule: "S-15", Why: fmt.Sprintf("does not fit in %s, which has room for strength %d", g.Field.Name(c), roomIn(g, u, c))}
}
