package staff

import (
	"fmt"
	"sync"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// atlas remembers how far every cell is from the goals that the staff has been
// given. The distances are over the bare ground of the first turn, so what is
// remembered never changes an order.
type atlas struct {
	mu     sync.Mutex
	blank  *turn.Game
	sheets map[string][]int32
}

// maxSheets bounds the atlas at a few megabytes.
const maxSheets = 400

// toward returns, by cell, the movement that a piece of some kind and formation
// needs to reach a goal, in hundredths of a point.
func (a *atlas) toward(g *turn.Game, u *army.Unit, f army.Formation, goal []field.Cell) []int32 {
	key := fmt.Sprint(u.Kind, f, goal)
	a.mu.Lock()
	defer a.mu.Unlock()
	if sheet, known := a.sheets[key]; known {
		return sheet
	}
	if a.blank == nil {
		a.blank = g.Blank()
	}
	if a.sheets == nil || len(a.sheets) == maxSheets {
		a.sheets = map[string][]int32{}
	}
	m := g.System.Mobility(a.blank, &army.Unit{Piece: u.Piece, Formation: f})
	a.sheets[key] = g.Field.Costs(goal, func(from field.Cell, l field.Link) (int, bool) {
		if cost := m.Terrain(from, l); cost != field.Barred {
			return cost * 100 / m.Per, false
		}
		return 2000, false // a piece that is cut off still leans the right way
	})
	return a.sheets[key]
}
