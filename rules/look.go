package rules

import (
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/view"
)

// Look is what a viewer finds when he looks at a piece, a place or a cell.
type Look = core.Look

// Look finds a place, a cell or a piece that a viewer knows of. For a piece it works out what it can see.
func (g *Game) Look(v Viewer, name string) (Look, error) { return view.Look(g.known(v), v, name) }

// Sight says whether one piece, place or cell can be seen from another, on what a viewer knows: what blocks the line,
// the range and the rule. The words name the two ends, as in "Archer A16.19" or "from Herr Ridge to Gamble".
func (g *Game) Sight(v Viewer, words string) ([]string, error) {
	return view.Sight(g.known(v), v, words)
}
