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

// Option is a house rule: what it adds to a game, and its hooks into the phases of a turn. No phase
// tests an option's name. The options are in package house.
//
// Any hook may be nil. A hook runs only while its option is on, and only in a system that calls it,
// mostly through the method of House with the same name. Hooks run in dry runs too, where they must
// not roll dice. An Option is shared between games, so it keeps its state in marks on pieces or in
// SystemStates. A hook whose name begins with May returns nil to allow the action, and changes nothing.
type Option struct {
	Name, Help       string   // the name is in lower case; the help is a sentence for players
	Needs, Conflicts []string // the names of options that must be on, and of those that must be off
	Hides            bool     // it keeps enemies off a side's map, so that a move may run into them
	Fixed            bool     // it shapes the start of a game, and so cannot be switched later
	// Posted is only for Catalogue.Own. It is true if formation orders stay on the sheet for one
	// of the system's phases to take. Otherwise they take effect as soon as the sheet is accepted.
	Posted bool

	Verbs        []order.Verb           // the order words that it adds
	Qualifiers   []string               // those of its verbs that do not say where a piece goes, and alone leave its move to the staff
	Decisions    []Decision             // a standing order for each kind of question that it asks
	Steps        map[string]Step        // a value of each type of step that it pushes, under the name by which it is stored
	SystemStates map[string]SystemState // its own state as a game starts, under the name by which it is stored
	Rulebook     string                 // the text of a RULES.md, for "rule ID" and for refusals to quote

	UnitHooks

	// SheetStart runs when a side's sheet has come, before any of its orders. It may push steps.
	SheetStart func(g *Game, s core.Side)
	// MoveStart runs before a side's first move. Views call it too, so it must neither roll nor ask.
	MoveStart func(g *Game, s core.Side)
	// Allowance is given a piece's movement for the whole turn, in the units of Mobility, and returns a new one.
	Allowance          func(g *Game, u *army.Unit, allowance int) int
	MayChangeFormation func(g *Game, u *army.Unit, to army.Formation) *core.Refusal
	MayEndMove         func(g *Game, u *army.Unit, c field.Cell) *core.Refusal
	MayFire            func(g *Game, u, target *army.Unit) *core.Refusal
	MayMelee           func(g *Game, u, target *army.Unit) *core.Refusal
	// BeforeMelee may change the choices of a melee's defender before he is asked. It must not roll, emit or push.
	BeforeMelee func(g *Game, c *Melee)
	// TurnEnd runs at the end of a side's turn.
	TurnEnd func(g *Game, s core.Side)
	// SwitchOff runs when the referee switches the option off. It settles what is unfinished, or says why it cannot.
	SwitchOff func(g *Game) error
	// Redact removes the owner's secrets from a copy of the game that Known is making for a viewer.
	Redact func(known *Game, owner core.Side, v core.Viewer)
	// Describe adds to a view what only this option or system knows, such as morale, states and markers.
	Describe func(known *Game, v *core.View)
	// Censor is given each event as it is emitted, and returns the versions to record, each with Hidden set as it needs.
	Censor func(g *Game, e core.Event) []core.Event
}

func findOption(r *Rules, name string) (*Option, error) {
	var names []string
	for _, o := range r.Allowed {
		if names = append(names, o.Name); strings.EqualFold(o.Name, name) {
			return o, nil
		}
	}
	return nil, fmt.Errorf("this scenario has no option %q; it has %s", name, core.List(names, "and"))
}

// houseOf returns the system's own option, followed by the named ones in the order of Catalogue.Allowed.
func houseOf(r *Rules, names []string) House {
	h := House{&r.Own}
	for _, o := range r.Allowed {
		if slices.Contains(names, o.Name) {
			h = append(h, o)
		}
	}
	return h
}

// Switch applies some changes, each "NAME" or "NAME=off", to a list of the options that are on, and returns
// the new list. It fails if an option is unknown, lacks one that it needs, or conflicts with another.
func (r *Rules) Switch(on, changes []string) ([]string, error) {
	on = slices.Clone(on)
	for _, change := range changes {
		name, value, _ := strings.Cut(strings.ToLower(strings.TrimSpace(change)), "=")
		o, err := findOption(r, name)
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
	for _, o := range houseOf(r, on) {
		for _, need := range o.Needs {
			if !slices.Contains(on, need) {
				return nil, fmt.Errorf("the option %s needs %s: switch that on, or this off", o.Name, need)
			}
		}
		for _, conflict := range o.Conflicts {
			if slices.Contains(on, conflict) {
				return nil, fmt.Errorf("the options %s and %s cannot both be on", o.Name, conflict)
			}
		}
	}
	return on, nil
}

// SetOptions switches the named options on, and all others off. It does not check the list; Switch does that.
func (g *Game) SetOptions(on []string) { g.Options, g.House = on, houseOf(g.Rules, on) }

// UnitHooks is the part of an Option that governs how single pieces stand, move and fight. What the
// comment on Option says of hooks holds here too. The piece that a hook is given may be the copy on which
// a move is being worked out (see Move). In that case g.Unit(u.ID) is the piece as it was before the move.
type UnitHooks struct {
	// Replaces lists the ids of the system's own rules that the option sets aside. The system
	// tests them with House.Replaced.
	Replaces []string
	// Marks are the marks that only this option sets. They are cleared if the referee switches it off.
	Marks army.Marks
	// LeadersLast makes leaders move after the combat units, wherever their lines stand in a sheet.
	LeadersLast bool
	// MovesAfter reports whether an order must wait for another, given to a piece that stands in the cell where the first ends.
	MovesAfter func(g *Game, o, other order.Order) bool
	// Manoeuvres holds, by verb, a function for each of the option's Verbs that is a step of a move. The function
	// changes m, and adds a phrase to the event's text; or it returns a refusal, which cancels the piece's whole move.
	Manoeuvres map[string]func(g *Game, m *Move, s order.Step) *core.Refusal

	// TurnStart sets marks before a side is asked for its sheet. It may run more than once in a turn.
	TurnStart func(g *Game, s core.Side)
	// BeforeMove lets the option run a phase of its own before movement.
	BeforeMove func(g *Game, s core.Side)
	// MoveEnd runs when a side's orders to move have all been carried out, before MayRemain is asked.
	MoveEnd func(g *Game, s core.Side)
	// FireEnd runs when a side has declared the fire of a phase.
	FireEnd func(g *Game, s core.Side)

	// Skirmisher reports whether a unit is in open order.
	Skirmisher func(g *Game, u *army.Unit) bool
	// MayStand limits stacking. Unlike MayEndMove, it applies however the piece comes to the cell, and again as MayRemain does.
	MayStand func(g *Game, u *army.Unit, c field.Cell) *core.Refusal
	// MayRemain is asked of every piece when its side's movement ends, whether it has moved or not. See tactics/remain.go.
	MayRemain func(g *Game, u *army.Unit) *core.Refusal
	// AdjustMobility changes how a piece moves, usually by calling m.Add. It must not make any step cheaper.
	AdjustMobility func(g *Game, u *army.Unit, m *Mobility)
	// ChangeCost returns what the option adds to the cost of a change of formation.
	ChangeCost func(g *Game, u *army.Unit) int
	// FormationChanged runs on a move's copy after it has changed formation, and Marched after it has gone along a path.
	FormationChanged func(g *Game, u *army.Unit)
	Marched          func(g *Game, u *army.Unit, from field.Cell, path []field.Cell)
	// Moved runs on the real piece after it has moved, retreated or advanced from a cell.
	Moved func(g *Game, u *army.Unit, from field.Cell)

	// MayCombine says whether u may join the units that already make a melee together.
	MayCombine func(g *Game, u *army.Unit, with []*army.Unit) *core.Refusal
	// Spares reports whether a defender takes no part in a melee that an attacker makes on its hex.
	Spares func(g *Game, attacker, defender *army.Unit) bool
	// Attacked runs for each unit that declares fire or a melee.
	Attacked func(g *Game, u, target *army.Unit, melee bool)
	// Capture deals with unlimbered guns that have lost a melee, in place of the system's own rule.
	Capture func(g *Game, guns *army.Unit)
}
