package turn

import (
	"iter"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// NewCounter returns what every system shows of a piece, before the Describe hooks add to it or take from it.
func NewCounter(g *Game, u *army.Unit) core.Counter {
	c := core.Counter{
		Name: u.Name, Designation: u.Designation, Side: u.Side, Kind: u.Kind.String(),
		At: g.Field.Name(u.At), Tier: u.Tier, Centre: g.Field.At(u.At).Centre,
		Strength: u.Strength, Full: u.Full, Formation: string(u.Formation), State: (u.Marks & army.Shown).Names(),
	}
	if u.Kind == army.Leader {
		c.Stars = max(1, int(u.Rank-army.Brigade))
	}
	if u.Status != army.Present {
		c.State = append(c.State, string(u.Status))
	}
	if u.Status == army.Unseen {
		c.At, c.Centre = g.Field.Name(u.Entry), g.Field.At(u.Entry).Centre
	}
	if u.Status == army.Arriving {
		c.Entry = g.Field.Name(u.Entry)
	}
	return c
}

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
