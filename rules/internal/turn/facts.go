package turn

import (
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// facts tests conditions on what one side knows at one moment. It reads the pieces from the
// counters that the side's report would show, so what a report would not show counts as not so.
type facts struct {
	game     *Game
	side     core.Side
	copy     *Game // the game as the side knows it; see known
	counters map[army.ID]*core.Counter
	threat   army.ID // the attacker, while a question about his attack is answered
}

// known returns the game as the side knows it. Most sheets never need that, so it is made on the first call.
func (f *facts) known() *Game {
	if f.copy == nil {
		f.copy = f.game.Known(core.Viewer(f.side))
	}
	return f.copy
}

func (f *facts) reader() order.Reader { return NewReader(f.known(), f.side) }

// counter returns what the side's roster shows of a piece, which is nothing if the piece is not listed there.
func (f *facts) counter(id army.ID) *core.Counter {
	if f.counters == nil {
		g, v := f.known(), core.View{Viewer: core.Viewer(f.side)}
		for u := range g.All() {
			v.Counters = append(v.Counters, NewCounter(g, u))
		}
		g.House.Describe(g, &v)
		f.counters = map[army.ID]*core.Counter{}
		for c, u := range Counters(g, &v) {
			f.counters[u.ID] = c
		}
	}
	if c := f.counters[id]; c != nil {
		return c
	}
	return &core.Counter{}
}

// visible reports whether a piece is on the map, where the side can see it.
func (f *facts) visible(u *army.Unit) bool {
	return u.Status == army.Present && f.counter(u.ID).At != ""
}

// whyNot returns "" if all of a step's conditions hold for a piece, and otherwise the facts that stop it.
func (f *facts) whyNot(self army.ID, conditions []order.Condition) string {
	for _, c := range conditions {
		if f.holds(self, c) {
			continue
		}
		var contrary order.Condition
		for _, t := range c.Tests {
			if passes := f.passes(self, t); passes == c.Unless {
				t.Not = t.Not == passes
				contrary.Tests = append(contrary.Tests, t)
			}
		}
		return "as far as you know, " + f.game.Grammar.FormatCondition(contrary)
	}
	return ""
}

// holds reports whether a condition lets a piece's step be done. A check may suppose the opposite, to show the other branch.
func (f *facts) holds(self army.ID, c order.Condition) bool {
	met := slices.ContainsFunc(c.Tests, func(t order.Test) bool { return f.passes(self, t) == c.Any }) == c.Any
	return met != c.Unless != f.game.dryRun.reverses(c)
}

func (f *facts) passes(self army.ID, t order.Test) bool {
	if t.Who == (order.Party{}) {
		t.Who.Unit = self
	}
	if t.Other == (order.Party{}) && t.Fact == order.Distance {
		t.Other.Unit = self
	}
	return f.isSo(t) != t.Not
}

func (f *facts) isSo(t order.Test) bool {
	g := f.known()
	u := g.Unit(t.Who.Unit)
	switch t.Fact {
	case order.State:
		return f.hasState(u, t.Word)
	case order.Strength, order.Losses:
		n, whole, isKnown := f.strength(u, t.Fact)
		if t.Per == 0 {
			return isKnown && t.Compare.Holds(n, t.N)
		}
		return isKnown && whole > 0 && t.Compare.Holds(n*t.Per, t.N*whole)
	case order.Distance:
		from, to := f.cells(t.Who, t.Other.Unit), f.cells(t.Other, t.Who.Unit)
		least := field.Far
		for _, c := range from {
			if to != nil {
				least = min(least, g.Field.Nearest(c, to))
			}
		}
		return (from != nil || t.Who.Group != "") && (to != nil || t.Other.Group != "") && t.Compare.Holds(least, t.N)
	case order.Holder:
		return !slices.ContainsFunc(f.reader().Objective(t.Other), func(c field.Cell) bool { return g.Holders[c] != f.sideOf(t.Who) })
	case order.Odds:
		attack, defence := f.odds(u, t)
		return defence > 0 && t.Compare.Holds(attack*t.Per, t.N*defence)
	}
	return t.Compare.Holds(g.Turn, t.N)
}

func (f *facts) hasState(u *army.Unit, word string) bool {
	switch c := f.counter(u.ID); {
	case word == order.Visible:
		return f.visible(u)
	case u.Status == army.Unseen && word != "paroled": // a parole lasts, but anything else may have changed
		return word == string(army.Unseen) && u.Entry != field.Nowhere
	default:
		return c.Formation == word && f.visible(u) || slices.ContainsFunc(c.State, func(state string) bool {
			return strings.EqualFold(state, word) || state != string(army.Unseen) && strings.TrimRight(state, "0123456789") == word+"-"
		})
	}
}

// strength returns a unit's strength and its printed strength, or else its losses and the strength that it began with.
// For a leader it adds up his command. The last result says whether the side knows all that.
func (f *facts) strength(u *army.Unit, what order.Fact) (n, whole int, isKnown bool) {
	g := f.known()
	for v := range g.Of(u.Side) {
		switch c := f.counter(v.ID); {
		case !v.IsCombatUnit() || v != u && !g.ServesUnder(v, u.ID):
		case v.Side != f.side && (v.Status == army.Unseen || g.SecretRecords):
			return 0, 0, false
		case what == order.Losses:
			n, whole = n+v.Casualties(), whole+v.Start
		default:
			n, whole = n+c.Strength, whole+c.Full
		}
	}
	return n, whole, true
}

func (f *facts) sideOf(p order.Party) core.Side {
	if p.Group == order.Enemy {
		return f.side.Enemy()
	}
	return f.side
}

// cells returns where a party is known to be. A group leaves out the piece at the other end of the distance.
func (f *facts) cells(p order.Party, except army.ID) []field.Cell {
	g := f.known()
	var cells []field.Cell
	switch u := g.Unit(p.Unit); {
	case p.Group != "" || p.Command:
		for v := range g.All() {
			member := p.Command && g.ServesUnder(v, u.ID) || !p.Command && v.Side == f.sideOf(p)
			if member && v.Active() && v.IsCombatUnit() && v.ID != except && f.visible(v) {
				cells = append(cells, v.At)
			}
		}
	case p.Unit == army.Nobody:
		cells = f.reader().Ground(p)
	case f.visible(u):
		cells = append(cells, u.At)
	}
	return cells
}

// odds returns the strengths on the two sides of an attack. The attackers are u, with his command if he is a leader, and
// the units whose own lines make the same attack on no other condition. The defenders are all who are seen in the target's cell.
func (f *facts) odds(u *army.Unit, t order.Test) (attack, defence int) {
	g := f.known()
	if t.Other == (order.Party{}) { // u is asked about an attack on itself
		if f.threat == army.Nobody {
			return 0, 0
		}
		u, t.Other = g.Unit(f.threat), order.Party{Unit: u.ID}
	}
	target, attackers := f.cells(t.Other, army.Nobody), []army.ID{u.ID}
	for _, o := range g.Sheet(f.side).Orders {
		joins := func(s order.Step) bool {
			return s.Verb == t.Word && slices.Equal(f.cells(s.Target(), army.Nobody), target) && !slices.ContainsFunc(s.If, func(c order.Condition) bool {
				return c.Unless || len(c.Tests) > 1 || c.Tests[0].Fact != order.Odds || c.Tests[0].Compare != t.Compare || c.Tests[0].N*t.Per != t.N*c.Tests[0].Per
			})
		}
		if v := g.Unit(o.Unit); !o.Staff && v.Active() && v.IsCombatUnit() && !v.Is(army.Routed) && slices.ContainsFunc(o.Steps, joins) {
			attackers = append(attackers, o.Unit)
		}
	}
	for v := range g.All() {
		switch {
		case !v.Active() || !v.IsCombatUnit() || !f.visible(v):
		case v.Side != u.Side && slices.Contains(target, v.At):
			defence += v.Strength
		case slices.Contains(attackers, v.ID) || g.ServesUnder(v, u.ID):
			attack += v.Strength
		}
	}
	return attack, defence
}
