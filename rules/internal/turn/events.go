package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// Emit records an event.
func (g *Game) Emit(e core.Event) {
	if g.effects++; g.EventsDiscarded() {
		return
	}
	if e.Turn = g.Turn; len(g.events) == cap(g.events) {
		g.events = slices.Grow(g.events, max(16, len(g.events))) // events are large, so the slice grows seldom
	}
	g.events = g.House.censor(g, append(g.events, e), len(g.events))
}

// EmitSecret records an event that only its own side and the referee may see.
func (g *Game) EmitSecret(e core.Event) {
	e.Hidden = core.AllBut(e.Side)
	g.Emit(e)
}

// EventOf makes an event about one piece, located where the piece stands.
func (g *Game) EventOf(kind core.EventKind, rule string, u *army.Unit, text string) core.Event {
	return core.Event{Kind: kind, Rule: rule, Side: u.Side, Units: []string{u.Name}, To: g.Field.Name(u.At), Text: text}
}

// EmitOf records the event that EventOf makes.
func (g *Game) EmitOf(kind core.EventKind, rule string, u *army.Unit, text string) {
	g.Emit(g.EventOf(kind, rule, u, text))
}

// MoveEvent makes the event for a piece that moves from a cell along a path.
func (g *Game) MoveEvent(kind core.EventKind, rule string, u *army.Unit, from field.Cell, path []field.Cell, text string) core.Event {
	return core.Event{Kind: kind, Rule: rule, Side: u.Side, Units: []string{u.Name}, Path: g.PathNames(from, path), Text: text}
}

// PathNames returns the name of the starting cell, followed by those of the path's cells.
func (g *Game) PathNames(from field.Cell, path []field.Cell) []string {
	names := append(make([]string, 0, 1+len(path)), g.Field.Name(from))
	for _, c := range path {
		names = append(names, g.Field.Name(c))
	}
	return names
}

// AttackEvent makes the event for an attack. Its text names the attackers, the verb (one for
// a single attacker, many for several) and the target. The caller finishes the sentence.
func (g *Game) AttackEvent(kind core.EventKind, rule string, units []*army.Unit, one, many string, target *army.Unit) core.Event {
	names := army.Names(units)
	return core.Event{
		Kind: kind, Rule: rule, Side: units[0].Side, Units: names, Target: target.Name,
		From: g.Field.Names(army.Cells(units)), To: g.Field.Name(target.At),
		Text: core.List(names, "and") + " " + core.Plural(len(units), one, many) + " " + target.Name,
	}
}
