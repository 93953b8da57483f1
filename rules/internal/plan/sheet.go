package plan

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// entry is one order of a sheet. Its steps have its place among the entries, from 1, as their Line.
type entry struct {
	order.Order
	number int // of its line, which it may share with others
}

// sheet is a side's orders so far.
type sheet struct {
	game    *turn.Game // as the side knows it
	side    core.Side
	entries []entry
}

// readSheet takes the orders from a verdict, the refused ones too.
func readSheet(known *turn.Game, side core.Side, lines []core.Line) *sheet {
	s, reader := &sheet{game: known, side: side}, turn.NewReader(known, side)
	for _, l := range lines {
		if o, why := reader.Parse(l.Reading, len(s.entries)+1); why == nil && o.Steps != nil {
			s.entries = append(s.entries, entry{o, l.Number})
		}
	}
	return s
}

// isFor reports whether an entry is part of a piece's line for this turn. Orders that wait or last are left as they were typed.
func (e *entry) isFor(piece army.ID) bool { return e.Unit == piece && e.Wait == nil && e.Until == nil }

// written returns the steps that the sheet gives a piece.
func (s *sheet) written(piece army.ID) (steps []order.Step) {
	for i := range s.entries {
		if s.entries[i].isFor(piece) {
			steps = append(steps, s.entries[i].Steps...)
		}
	}
	return steps
}

// line returns all that a piece is to do, and whether some of that is kept from before a pause.
func (s *sheet) line(piece army.ID) (steps []order.Step, kept bool) {
	written := s.written(piece)
	steps = turn.WithKept(s.game, s.side, order.Order{Unit: piece, Steps: written})
	return steps, len(steps) > len(written)
}

// staffMayCross reports whether work that is newly left to the staff might get in the way of the player's own moves.
func (s *sheet) staffMayCross() bool {
	return s.game.Acts != nil && slices.ContainsFunc(s.entries, func(e entry) bool { return order.Says(e.Steps, "move") })
}

// rewrite gives some pieces new lines. The first is the chosen piece's.
type rewrite []order.Order

// orders returns the sheet's orders after a rewrite. A new line stands where its piece's first stood, or else last.
func (s *sheet) orders(r rewrite) []order.Order {
	all, placed := make([]order.Order, 0, len(s.entries)+len(r)), make([]bool, len(r))
	place := func(i int) {
		if !placed[i] && len(r[i].Steps) > 0 {
			all = append(all, r[i])
		}
		placed[i] = true
	}
	for n := range s.entries {
		if i := s.entries[n].in(r); i >= 0 {
			place(i)
		} else {
			all = append(all, s.entries[n].Order)
		}
	}
	for i := range r {
		place(i)
	}
	return all
}

// in returns the index of the order in a rewrite that replaces an entry, or -1.
func (e *entry) in(r rewrite) int {
	return slices.IndexFunc(r, func(o order.Order) bool { return e.isFor(o.Unit) })
}

// write fills in a choice with the change to the sheet's lines that makes a rewrite.
func (s *sheet) write(c core.Choice, r rewrite) core.Choice {
	return s.replace(c, func(e *entry) bool { return e.in(r) >= 0 }, r...)
}

// replace fills in a choice that puts some orders in place of some entries. Other orders on the same lines are written out again.
func (s *sheet) replace(c core.Choice, goes func(*entry) bool, with ...order.Order) core.Choice {
	var lines []string
	for _, o := range with {
		if len(o.Steps) > 0 {
			lines = append(lines, s.game.Grammar.Format(o))
		}
	}
	for i := range s.entries {
		if e := &s.entries[i]; goes(e) && !slices.Contains(c.Drop, e.number) {
			c.Drop = append(c.Drop, e.number)
		}
	}
	for i := range s.entries {
		if e := &s.entries[i]; slices.Contains(c.Drop, e.number) && !goes(e) {
			lines = append(lines, s.game.Grammar.Format(e.Order))
		}
	}
	c.Text = strings.Join(lines, "\n")
	return c
}

// tapped makes a step that is to be completed by a tap.
func tapped(verb string) order.Step { return order.Step{Verb: verb, Words: []string{core.Tapped}} }

// spell writes some steps without their piece.
func spell(g *turn.Game, steps ...order.Step) string {
	return g.Grammar.Format(order.Order{Steps: steps})
}
