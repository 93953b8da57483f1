package staff

import (
	"fmt"
	"sync"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// distanceCache remembers how far every cell is from each goal that the staff has been given. The distances are
// measured over an empty map on the first turn, so the contents of the cache never change an order.
type distanceCache struct {
	mu     sync.Mutex
	blank  *turn.Game
	tables map[string][]int32
}

// maxTables limits the cache to a few megabytes.
const maxTables = 400

// toward returns, by cell, the movement that a piece of u's kind needs to reach a goal in a formation, in hundredths of
// a movement point.
func (dc *distanceCache) toward(g *turn.Game, u *army.Unit, f army.Formation, goal []field.Cell) []int32 {
	key := fmt.Sprint(u.Kind, f, goal)
	dc.mu.Lock()
	defer dc.mu.Unlock()
	if table, known := dc.tables[key]; known {
		return table
	}
	if dc.blank == nil {
		dc.blank = g.Blank()
	}
	if dc.tables == nil || len(dc.tables) == maxTables {
		dc.tables = map[string][]int32{}
	}
	m := g.System.Mobility(dc.blank, &army.Unit{Piece: u.Piece, Formation: f})
	dc.tables[key] = g.Field.Costs(goal, func(from field.Cell, l field.Link) (int, bool) {
		if cost := m.Terrain(from, l); cost != field.Barred {
			return cost * 100 / m.Per, false
		}
		return 2000, false // a high cost and not a bar, so that a piece with no route still heads the right way
	})
	return dc.tables[key]
}
