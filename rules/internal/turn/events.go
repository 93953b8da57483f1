package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// Emit records an event.
func (g *Game) Emit(e core.Event) {
	if g.acts++; g.EventsDiscarded() {
		return
	}
	if e.Turn = g.Turn; len(g.events) == cap(g.events) {
		g.events = slices.Grow(g.events, max(16, len(g.events))) // events are large, and copied by each growth
	}
	g.events = g.House.censor(g, append(g.events, e), len(g.events))
}

// EmitSecret records an event that is a secret of the side that acts in it.
func (g *Game) EmitSecret(e core.Event) {
	e.Hidden = core.AllBut(e.Side)
	g.Emit(e)
}

// EventOf makes an event of one piece, where it stands.
func (g *Game) EventOf(kind core.EventKind, rule string, u *army.Unit, text string) core.Event {
	return core.Event{Kind: kind, Rule: rule, Side: u.Side, Units: []string{u.Name}, To: g.Field.Name(u.At), Text: text}
}

// EmitOf records such an event.
func (g *Game) EmitOf(kind core.EventKind, rule string, u *army.Unit, text string) {
	g.Emit(g.EventOf(kind, rule, u, text))
}

// MoveEvent makes the event of a piece that goes from a cell along a path.
func (g *Game) MoveEvent(kind core.EventKind, rule string, u *army.Unit, from field.Cell, path []field.Cell, text string) core.Event {
	return core.Event{Kind: kind, Rule: rule, Side: u.Side, Units: []string{u.Name}, Path: g.PathNames(from, path), Text: text}
}

// PathNames names the cells of a path, with the one it starts from.
func (g *Game) PathNames(from field.Cell, path []field.Cell) []string {
	names := append(make([]string, 0, 1+len(path)), g.Field.Name(from))
	for _, c := range path {
		names = append(names, g.Field.Name(c))
	}
	return names
}

// AttackEvent makes the event of an attack. Its text, which the caller finishes,
// is the attackers, the verb for one of them or for many, and the target.
func (g *Game) AttackEvent(kind core.EventKind, rule string, units []*army.Unit, one, many string, target *army.Unit) core.Event {
	names := army.Names(units)
	return core.Event{
		Kind: kind, Rule: rule, Side: units[0].Side, Units: names, Target: target.Name,
		From: g.Field.Names(army.Cells(units)), To: g.Field.Name(target.At),
		Text: core.List(names, "and") + " " + core.Agree(len(units), one, many) + " " + target.Name,
	}
}
