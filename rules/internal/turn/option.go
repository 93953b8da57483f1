package turn

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// Option is a house rule: what it adds to a game, and its hooks into the
// phases. Any hook may be nil. No phase tests an option's name.
type Option struct {
	Name, Help       string
	Needs, Conflicts []string
	// Hides is true if the option keeps enemies off a side's map, so that a move may run into them.
	Hides bool
	// Fixed is true if the option shapes a game's start, and so cannot be switched later.
	Fixed bool
	// Posted is true of a system that takes formation orders from the sheet itself, where others give them at once.
	Posted bool

	Verbs        []order.Verb
	Decisions    []Decision
	Steps        map[string]Step        // one of each type, under the name by which it is stored
	SystemStates map[string]SystemState // as they are when a game starts
	Rulebook     string                 // the text of a RULES.md

	UnitHooks

	// SheetStart runs before anything else in a side's sheet, and may push steps.
	SheetStart func(g *Game, s core.Side)
	// MoveStart runs before a side's first move. It rolls and asks nothing.
	MoveStart func(g *Game, s core.Side)
	// Allowance changes the movement that a piece has for the whole turn.
	Allowance          func(g *Game, u *army.Unit, allowance int) int
	MayChangeFormation func(g *Game, u *army.Unit, to army.Formation) *core.Refusal
	MayEndMove         func(g *Game, u *army.Unit, c field.Cell) *core.Refusal
	MayFire            func(g *Game, u, target *army.Unit) *core.Refusal
	MayMelee           func(g *Game, u, target *army.Unit) *core.Refusal
	// BeforeMelee changes what a defender is offered.
	BeforeMelee func(g *Game, c *Melee)
	// TurnEnd runs at the end of a side's turn.
	TurnEnd func(g *Game, s core.Side)
	// SwitchOff settles what the option has left unfinished when the referee switches it off, or says why it cannot.
	SwitchOff func(g *Game) error
	// Redact cuts a side's secrets from a copy of the game that is meant for a viewer.
	Redact func(known *Game, owner core.Side, v core.Viewer)
	// Describe adds to a view what only this option or system knows: morale, states, markers.
	Describe func(known *Game, v *core.View)
	// Censor turns an event into the versions of it that each viewer may see.
	Censor func(g *Game, e core.Event) []core.Event
}

func (r *Rules) option(name string) (*Option, error) {
	var names []string
	for _, o := range r.Allowed {
		if names = append(names, o.Name); strings.EqualFold(o.Name, name) {
			return o, nil
		}
	}
	return nil, fmt.Errorf("this scenario has no option %q; it has %s", name, core.List(names, "and"))
}

// house returns the system's own hooks, then those of the named options.
func (r *Rules) house(names []string) House {
	h := House{&r.Own}
	for _, o := range r.Allowed {
		if slices.Contains(names, o.Name) {
			h = append(h, o)
		}
	}
	return h
}

// Switch returns the options that are on after some changes, each "NAME" or "NAME=off".
func (r *Rules) Switch(on, changes []string) ([]string, error) {
	on = slices.Clone(on)
	for _, change := range changes {
		name, value, _ := strings.Cut(strings.ToLower(strings.TrimSpace(change)), "=")
		o, err := r.option(name)
		if err != nil {
			return nil, err
		}
		on = slices.DeleteFunc(on, func(n string) bool { return n == o.Name })
		if value == "" || value == "on" {
			on = append(on, o.Name)
		} else if value != "off" {
			return nil, fmt.Errorf("the option %s is either on or off, not %q", o.Name, value)
		}
	}
	slices.Sort(on)
	for _, o := range r.house(on) {
		for _, need := range o.Needs {
			if !slices.Contains(on, need) {
				return nil, fmt.Errorf("the option %s needs %s: switch that on, or this off", o.Name, need)
			}
		}
		for _, foe := range o.Conflicts {
			if slices.Contains(on, foe) {
				return nil, fmt.Errorf("the options %s and %s cannot both be on", o.Name, foe)
			}
		}
	}
	return on, nil
}

// SetOptions switches the named options on, and all others off. Switch checks such a list.
func (g *Game) SetOptions(on []string) { g.Options, g.House = on, g.house(on) }
