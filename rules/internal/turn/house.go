package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// House lists the options that are on, beginning with the system's own (Catalogue.Own). Each method runs the hook
// of the same name in every option that has one, in that order. Option and UnitHooks say what the hooks are for.
type House []*Option

func (h House) each(g *Game, s core.Side, pick func(*Option) func(*Game, core.Side)) {
	for _, o := range h {
		if hook := pick(o); hook != nil {
			hook(g, s)
		}
	}
}

// SheetStart runs the hooks of that name.
func (h House) SheetStart(g *Game, s core.Side) {
	h.each(g, s, func(o *Option) func(*Game, core.Side) { return o.SheetStart })
}

// MoveStart runs the hooks of that name.
func (h House) MoveStart(g *Game, s core.Side) {
	h.each(g, s, func(o *Option) func(*Game, core.Side) { return o.MoveStart })
}

// TurnEnd runs the hooks of that name.
func (h House) TurnEnd(g *Game, s core.Side) {
	h.each(g, s, func(o *Option) func(*Game, core.Side) { return o.TurnEnd })
}

// firstRefusal returns the first refusal that a hook of the picked kind gives.
func firstRefusal[T any](h House, g *Game, u *army.Unit, what T, pick func(*Option) func(*Game, *army.Unit, T) *core.Refusal) *core.Refusal {
	for _, o := range h {
		if hook := pick(o); hook != nil {
			if why := hook(g, u, what); why != nil {
				return why
			}
		}
	}
	return nil
}

// MayChangeFormation returns the first refusal that an option gives, or nil.
func (h House) MayChangeFormation(g *Game, u *army.Unit, to army.Formation) *core.Refusal {
	return firstRefusal(h, g, u, to, func(o *Option) func(*Game, *army.Unit, army.Formation) *core.Refusal { return o.MayChangeFormation })
}

// MayEndMove returns the first refusal that an option gives, or nil.
func (h House) MayEndMove(g *Game, u *army.Unit, c field.Cell) *core.Refusal {
	return firstRefusal(h, g, u, c, func(o *Option) func(*Game, *army.Unit, field.Cell) *core.Refusal { return o.MayEndMove })
}

// MayFire returns the first refusal that an option gives, or nil.
func (h House) MayFire(g *Game, u, target *army.Unit) *core.Refusal {
	return firstRefusal(h, g, u, target, func(o *Option) func(*Game, *army.Unit, *army.Unit) *core.Refusal { return o.MayFire })
}

// MayMelee returns the first refusal that an option gives, or nil.
func (h House) MayMelee(g *Game, u, target *army.Unit) *core.Refusal {
	return firstRefusal(h, g, u, target, func(o *Option) func(*Game, *army.Unit, *army.Unit) *core.Refusal { return o.MayMelee })
}

// redact runs the hooks in reverse. The system's own is then last, and can remove its
// secrets from what an option remembers.
func (h House) redact(known *Game, owner core.Side, v core.Viewer) {
	for _, o := range slices.Backward(h) {
		if o.Redact != nil {
			o.Redact(known, owner, v)
		}
	}
}

// censor passes the events from an index onward through each Censor hook in turn.
func (h House) censor(g *Game, events []core.Event, from int) []core.Event {
	for _, o := range h {
		if o.Censor == nil {
			continue
		}
		emitted := slices.Clone(events[from:])
		events = events[:from]
		for _, e := range emitted {
			events = append(events, o.Censor(g, e)...)
		}
	}
	return events
}

// Describe runs the hooks of that name.
func (h House) Describe(known *Game, v *core.View) {
	for _, o := range h {
		if o.Describe != nil {
			o.Describe(known, v)
		}
	}
}

// MissingOption returns the option that must be switched on before a verb can be used, or nil.
func (g *Game) MissingOption(verb string) *Option {
	has := func(o *Option) bool {
		return slices.ContainsFunc(o.Verbs, func(v order.Verb) bool { return v.Word == verb })
	}
	if i := slices.IndexFunc(g.Allowed, has); i >= 0 && !slices.ContainsFunc(g.House, has) {
		return g.Allowed[i]
	}
	return nil
}

// Replaced reports whether an option sets one of the system's rules aside.
func (h House) Replaced(rule string) bool {
	return slices.ContainsFunc(h, func(o *Option) bool { return slices.Contains(o.Replaces, rule) })
}

// Manoeuvre returns the function that carries out an option's movement verb, or nil if no option has that verb.
func (h House) Manoeuvre(verb string) func(*Game, *Move, order.Step) *core.Refusal {
	for _, o := range h {
		if do := o.Manoeuvres[verb]; do != nil {
			return do
		}
	}
	return nil
}

// TurnStart runs the hooks of that name.
func (h House) TurnStart(g *Game, s core.Side) {
	h.each(g, s, func(o *Option) func(*Game, core.Side) { return o.TurnStart })
}

// BeforeMove runs the hooks of that name.
func (h House) BeforeMove(g *Game, s core.Side) {
	h.each(g, s, func(o *Option) func(*Game, core.Side) { return o.BeforeMove })
}

// MoveEnd runs the hooks of that name.
func (h House) MoveEnd(g *Game, s core.Side) {
	h.each(g, s, func(o *Option) func(*Game, core.Side) { return o.MoveEnd })
}

// FireEnd runs the hooks of that name.
func (h House) FireEnd(g *Game, s core.Side) {
	h.each(g, s, func(o *Option) func(*Game, core.Side) { return o.FireEnd })
}

// Skirmisher reports whether the system or an option counts a unit as being in open order.
func (h House) Skirmisher(g *Game, u *army.Unit) bool {
	return slices.ContainsFunc(h, func(o *Option) bool { return o.Skirmisher != nil && o.Skirmisher(g, u) })
}

// MayStand returns the first refusal that an option gives, or nil.
func (h House) MayStand(g *Game, u *army.Unit, c field.Cell) *core.Refusal {
	return firstRefusal(h, g, u, c, func(o *Option) func(*Game, *army.Unit, field.Cell) *core.Refusal { return o.MayStand })
}

// MayRemain returns the first refusal that an option gives to a piece's staying in its cell, by that hook or by MayStand.
func (h House) MayRemain(g *Game, u *army.Unit) *core.Refusal {
	for _, o := range h {
		if o.MayRemain != nil {
			if why := o.MayRemain(g, u); why != nil {
				return why
			}
		}
	}
	return h.MayStand(g, u, u.At)
}

// MovesAfter reports whether any option makes an order wait for another.
func (h House) MovesAfter(g *Game, o, other order.Order) bool {
	return slices.ContainsFunc(h, func(option *Option) bool { return option.MovesAfter != nil && option.MovesAfter(g, o, other) })
}

// MayCombine returns the first refusal that an option gives, or nil.
func (h House) MayCombine(g *Game, u *army.Unit, with []*army.Unit) *core.Refusal {
	return firstRefusal(h, g, u, with, func(o *Option) func(*Game, *army.Unit, []*army.Unit) *core.Refusal { return o.MayCombine })
}

// Spares reports whether any option keeps a defender out of an attacker's melee.
func (h House) Spares(g *Game, attacker, defender *army.Unit) bool {
	return slices.ContainsFunc(h, func(o *Option) bool { return o.Spares != nil && o.Spares(g, attacker, defender) })
}

// ChangeCost sums the hooks of that name.
func (h House) ChangeCost(g *Game, u *army.Unit) int {
	cost := 0
	for _, o := range h {
		if o.ChangeCost != nil {
			cost += o.ChangeCost(g, u)
		}
	}
	return cost
}

// FormationChanged runs the hooks of that name.
func (h House) FormationChanged(g *Game, u *army.Unit) {
	for _, o := range h {
		if o.FormationChanged != nil {
			o.FormationChanged(g, u)
		}
	}
}

// Marched runs the hooks of that name.
func (h House) Marched(g *Game, u *army.Unit, from field.Cell, path []field.Cell) {
	for _, o := range h {
		if o.Marched != nil {
			o.Marched(g, u, from, path)
		}
	}
}

// Moved runs the hooks of that name.
func (h House) Moved(g *Game, u *army.Unit, from field.Cell) {
	for _, o := range h {
		if o.Moved != nil {
			o.Moved(g, u, from)
		}
	}
}

// Attacked runs the hooks of that name.
func (h House) Attacked(g *Game, u, target *army.Unit, melee bool) {
	for _, o := range h {
		if o.Attacked != nil {
			o.Attacked(g, u, target, melee)
		}
	}
}

// Capture hands beaten guns to an option, and reports whether one took them.
func (h House) Capture(g *Game, guns *army.Unit) bool {
	i := slices.IndexFunc(h, func(o *Option) bool { return o.Capture != nil })
	if i >= 0 {
		h[i].Capture(g, guns)
	}
	return i >= 0
}
