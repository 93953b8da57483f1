package turn

import (
	"iter"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// Counters yields each of a view's counters with its piece, so that a Describe hook can add to them.
func Counters(g *Game, v *core.View) iter.Seq2[*core.Counter, *army.Unit] {
	return func(yield func(*core.Counter, *army.Unit) bool) {
		for i := range v.Counters {
			if c := &v.Counters[i]; !yield(c, g.Named(c.Name)) {
				return
			}
		}
	}
}

// Marker makes a marker in a cell, for a Describe hook to add to a view.
func Marker(g *Game, kind, label string, side core.Side, c field.Cell) core.Marker {
	return core.Marker{Kind: kind, Label: label, Side: side, Cell: g.Field.Name(c), At: g.Field.At(c).Centre}
}
