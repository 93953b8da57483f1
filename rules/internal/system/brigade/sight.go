package brigade

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// obstruction is what blocks a line of sight.
type obstruction struct {
	rule, what string
	at         field.Cell
}

// findObstruction returns what blocks the line of sight between two hexes. The result's rule is empty if nothing does
// (B-8.0a, B-8.0b, B-8.0c). The firer is taken to be in from; if it is nil, only the terrain counts.
func (b battle) findObstruction(firer *army.Unit, from, to field.Cell) obstruction {
	g := b.game
	if g.Field.Distance(from, to) <= 1 {
		return obstruction{}
	}
	// If both ends are level, only higher ground blocks. Otherwise ground as high as the higher end blocks too.
	ceiling := max(b.level(from), b.level(to))
	if b.level(from) == b.level(to) {
		ceiling++
	}
	blocks := func(c field.Cell) obstruction {
		switch cover := g.Field.At(c).Cover; {
		case cover == field.Woods:
			return obstruction{"B-8.0d", "woods", c}
		case cover == field.Town:
			return obstruction{"B-8.0d", "the town", c}
		case b.level(c) >= ceiling:
			return obstruction{"B-8.0f", "the ground", c}
		case firer != nil && g.Holds(firer.Side, c) && g.TopUnit(c).ID != firer.ID && g.Field.Distance(c, to) == 1:
			return obstruction{"B-8.0e", g.TopUnit(c).Name, c}
		}
		return obstruction{}
	}
	if at := g.Field.Blocker(from, to, func(c field.Cell) bool { return blocks(c).rule != "" }); at != field.Nowhere {
		return blocks(at)
	}
	return obstruction{}
}

// sees decides what the option fog reveals. Sight reaches as far as guns fire by day, 3 hexes at twilight and 1 at
// night (H-FOG.1).
func sees(g *turn.Game, from, to field.Cell) bool {
	b := battleOf(g)
	limit := b.sys.ranges.Longest(army.Artillery)
	if light := g.Now().Light(); light == "night" {
		limit = 1
	} else if light == "twilight" {
		limit = 3
	}
	return g.Field.Distance(from, to) <= limit && b.findObstruction(nil, from, to).rule == ""
}

// hideMarkers removes, from a redacted copy of the game, the markers that a side's enemy cannot see.
func hideMarkers(g *turn.Game, owner core.Side, seen func(field.Cell) bool) {
	m, unseen := markersOf(g), func(c field.Cell) bool { return !seen(c) }
	m.Panic[owner.Index()], m.Breastworks = slices.DeleteFunc(m.Panic[owner.Index()], unseen), slices.DeleteFunc(m.Breastworks, unseen)
}

func (b battle) level(c field.Cell) int { return b.sys.terrain.Level(b.game.Field, c) }
