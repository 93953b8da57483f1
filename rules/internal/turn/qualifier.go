package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/order"
)

// A qualifier is a step that says how a piece is to act, and not what it is to do: "hold fire", or one of an option's
// Qualifiers. A line with nothing else on it leaves the piece to its formation order or to "auto".

// HoldFire is the verb that keeps a unit from firing in its own turn. No phase takes its step, which stays on the sheet.
const HoldFire = "hold fire"

func holdFireVerb() order.Verb {
	return order.Verb{
		Word: HoldFire, Also: []string{"holds fire"}, Form: "UNIT hold fire",
		Help: "It does not fire in this turn, but still moves and melees as you or the staff order. Said to a leader, this covers his command. " +
			`Defensive fire is left to "standing fire".`,
	}
}

// OnlyQualifies reports whether every one of some steps is a qualifier.
func OnlyQualifies(g *Game, steps []order.Step) bool {
	return !slices.ContainsFunc(steps, func(s order.Step) bool {
		return s.Else != nil || s.Verb != HoldFire && !slices.ContainsFunc(g.House, func(o *Option) bool { return slices.Contains(o.Qualifiers, s.Verb) })
	})
}

// Says reports whether the sheet still has a step with a verb for a piece.
func (s *Sheet) Says(u *army.Unit, verb string) bool {
	for i := range s.Orders {
		if o := &s.Orders[i]; o.Unit == u.ID && order.Says(o.Steps, verb) {
			return true
		}
	}
	return false
}

// HoldsFire reports whether a unit, or a leader over it, has been told to hold fire.
func HoldsFire(g *Game, u *army.Unit) bool {
	for sheet := g.Sheet(u.Side); u.ID != army.Nobody; u = g.Unit(u.Under) {
		if sheet.Says(u, HoldFire) {
			return true
		}
	}
	return false
}

// withHoldFire widens what a phase wants to "hold fire", for each piece that could fire in that phase
// or leads one that could. No phase takes that step, but this is when its condition is tested.
func withHoldFire(g *Game, want func(*army.Unit, order.Step) bool) func(*army.Unit, order.Step) bool {
	return func(u *army.Unit, s order.Step) bool {
		if s.Verb != HoldFire {
			return want(u, s)
		}
		for v := range g.CombatUnits(u.Side) {
			if (v == u || g.ServesUnder(v, u.ID)) && want(v, order.Step{Verb: g.Grammar.Verb("fire").Word}) {
				return true
			}
		}
		return want(u, s)
	}
}

// IsFire reports whether a verb is the system's word for firing.
func IsFire(g *Game, verb string) bool { return verb == g.Grammar.Verb("fire").Word }

// joinSheets returns a player's orders after he has sent a further sheet in one turn. A line replaces what was left for
// its piece. But a line of qualifiers goes before what was left, and replaces only a shot that it holds, or the same qualifier.
func joinSheets(g *Game, left, sent []order.Order) []order.Order {
	sent = slices.DeleteFunc(byPiece(sent), isUnaided)
	var kept []order.Order
	for _, o := range left {
		if o.Staff {
			continue
		}
		o.Steps = mapSteps(o.Steps, func(s *order.Step) { s.Line = 0 })
		switch i := slices.IndexFunc(sent, func(line order.Order) bool { return line.Unit == o.Unit }); {
		case i < 0:
			kept = append(kept, o)
		case OnlyQualifies(g, sent[i].Steps) && !o.Posted:
			said := sent[i].Steps
			o.Steps = slices.Concat(said, slices.DeleteFunc(o.Steps, func(s order.Step) bool {
				return order.Says(said, s.Verb) || IsFire(g, s.Verb) && order.Says(said, HoldFire)
			}))
			kept, sent = append(kept, o), slices.Delete(sent, i, i+1)
		}
	}
	return slices.Concat(kept, sent)
}
