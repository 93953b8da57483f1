package regimental

import (
	"slices"
	"sync"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// initSightTable sets up sightTable. Each row is computed when it is first needed.
func (s *system) initSightTable() {
	f := s.scenario.Field
	s.sightTable = make([]func() []bool, f.Size())
	for from := field.Cell(1); int(from) < f.Size(); from++ {
		s.sightTable[from] = sync.OnceValue(func() []bool {
			view := make([]bool, f.Size())
			for to := from; int(to) < f.Size(); to++ {
				view[to] = f.Distance(from, to) <= s.sight["day"] && s.obstacle(from, to) == field.Nowhere
			}
			return view
		})
	}
}

// sees reports whether two hexes are in sight of each other in this turn.
func (s *system) sees(g *turn.Game, from, to field.Cell) bool {
	if now := g.Now(); len(now.Tags) > 0 && g.Field.Distance(from, to) > s.sight[now.Light()] {
		return false
	}
	return from != field.Nowhere && to != field.Nowhere && s.sightTable[min(from, to)]()[max(from, to)]
}

// obstacle returns a hex that blocks the line of sight between two others, drawn at eye level, or Nowhere.
func (s *system) obstacle(from, to field.Cell) field.Cell {
	f, eye, trees := s.scenario.Field, s.sight["eye"], s.sight["trees"]
	from, to = min(from, to), max(from, to)
	return f.Blocker(from, to, func(c field.Cell) bool {
		top, near, far := f.At(c).Feet, f.Distance(from, c), f.Distance(c, to)
		if cover := f.At(c).Cover; cover == field.Woods || cover == field.Town {
			top += trees
		}
		return (top-eye)*(near+far) > f.At(from).Feet*far+f.At(to).Feet*near
	})
}

// maskingFriend returns a friendly unit, not a skirmisher, that blocks a unit's musket fire from one hex to
// another, or nil.
func maskingFriend(g *turn.Game, u *army.Unit, from, to field.Cell) *army.Unit {
	if !u.IsTroops() {
		return nil
	}
	return g.TopUnit(g.Field.Blocker(from, to, func(c field.Cell) bool {
		return slices.ContainsFunc(g.Stackmates(u, c), func(friend *army.Unit) bool { return !g.House.Skirmisher(g, friend) })
	}))
}
