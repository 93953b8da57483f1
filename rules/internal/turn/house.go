package turn

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// House is the options that are on. Its methods run each one's hook in turn.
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

// veto returns the first refusal that a hook of the picked kind gives.
func veto[T any](h House, g *Game, u *army.Unit, what T, pick func(*Option) func(*Game, *army.Unit, T) *core.Refusal) *core.Refusal {
	for _, o := range h {
		if hook := pick(o); hook != nil {
			if why := hook(g, u, what); why != nil {
				return why
			}
		}
	}
	return nil
}

// MayChangeFormation returns an option's refusal, or nil.
func (h House) MayChangeFormation(g *Game, u *army.Unit, to army.Formation) *core.Refusal {
	return veto(h, g, u, to, func(o *Option) func(*Game, *army.Unit, army.Formation) *core.Refusal { return o.MayChangeFormation })
}

// MayEndMove returns an option's refusal, or nil.
func (h House) MayEndMove(g *Game, u *army.Unit, c field.Cell) *core.Refusal {
	return veto(h, g, u, c, func(o *Option) func(*Game, *army.Unit, field.Cell) *core.Refusal { return o.MayEndMove })
}

// MayFire returns an option's refusal, or nil.
func (h House) MayFire(g *Game, u, target *army.Unit) *core.Refusal {
	return veto(h, g, u, target, func(o *Option) func(*Game, *army.Unit, *army.Unit) *core.Refusal { return o.MayFire })
}

// MayMelee returns an option's refusal, or nil.
func (h House) MayMelee(g *Game, u, target *army.Unit) *core.Refusal {
	return veto(h, g, u, target, func(o *Option) func(*Game, *army.Unit, *army.Unit) *core.Refusal { return o.MayMelee })
}

// redact runs the system's own hook last, so that it also cuts its secrets from what an option recalls.
func (h House) redact(known *Game, owner core.Side, v core.Viewer) {
	for _, o := range slices.Backward(h) {
		if o.Redact != nil {
			o.Redact(known, owner, v)
		}
	}
}

func (h House) censor(g *Game, events []core.Event, from int) []core.Event {
	for _, o := range h {
		if o.Censor == nil {
			continue
		}
		told := slices.Clone(events[from:])
		events = events[:from]
		for _, e := range told {
			events = append(events, o.Censor(g, e)...)
		}
	}
	return events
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
