package house

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// withdrawalHexes is how far a skirmisher must withdraw (H-IV.C.R4). An attacker who began this near prevents it (H-IV.C.3).
const withdrawalHexes = 2

// Skirmishing holds what the options rbm and rbm-auto need to know about a rule system's units.
type Skirmishing struct {
	// Is reports whether a unit is a skirmisher that the option covers.
	Is func(g *turn.Game, u *army.Unit) bool
	// Disrupted reports whether it is too disordered to retreat.
	Disrupted func(g *turn.Game, u *army.Unit) bool
	// FromRear reports whether an attack comes from its rear. It is nil without facing.
	FromRear func(g *turn.Game, u, attacker *army.Unit) bool
}

// RBM returns the option rbm, retreat before melee. A skirmisher may decline a melee, and then withdraws at the
// start of its next move.
func RBM(s Skirmishing) *turn.Option {
	return &turn.Option{
		Name: "rbm", Rulebook: rulebook,
		Help:         "Dismounted cavalry may decline a melee without a morale check, and withdraws at the start of its next move.",
		Steps:        map[string]turn.Step{"rbm.decline": decline{}},
		SystemStates: map[string]turn.SystemState{"rbm": &list[field.Cell]{}},
		BeforeMelee:  s.offerRetreat,
		SwitchOff:    cancelWithdrawals,
		MoveStart:    withdraw,
		MayEndMove:   keepVacatedClear,
		TurnEnd:      func(g *turn.Game, _ core.Side) { *vacated(g) = nil },
	}
}

// offerRetreat replaces the system's retreat before melee with this option's, or adds the reason why the defender cannot have it.
func (s Skirmishing) offerRetreat(g *turn.Game, c *turn.Melee) {
	if !s.Is(g, c.Defender) {
		return
	}
	routes := withdrawalPaths(g, c.Defender, []field.Cell{c.Attacker.At})
	if rule, reason := s.denial(g, c.Defender, c.Attacker, len(routes) > 0); rule != "" {
		c.Denied = append(c.Denied, core.Refuse(rule, "%s cannot slip away as a skirmisher, since %s", c.Defender.Name, reason))
		return
	}
	c.Rule, c.Paths, c.Denied, c.StaffRetreats = "H-IV.C.R2", routes, nil, true
	c.Terms = "as a skirmisher: no melee now and no morale check, and it withdraws at the start of its own next move"
	c.Retreat = func(end field.Cell) turn.Step { return decline{c.Defender.ID, c.Attacker.ID, end} }
}

// denial returns the rule and the reason that keep a skirmisher from retreating before an attacker. Both are empty
// if it may retreat.
func (s Skirmishing) denial(g *turn.Game, u, attacker *army.Unit, hasPath bool) (rule, reason string) {
	began := attacker.Began
	switch {
	case u.Is(army.Routed) || s.Disrupted(g, u):
		return "H-IV.C.7", "it is in disorder"
	case began != field.Nowhere && g.Field.Distance(began, u.At) <= withdrawalHexes && g.Field.At(u.At).Cover != field.Woods:
		return "H-IV.C.3", fmt.Sprintf("%s began its move within %d hexes", attacker.Name, withdrawalHexes)
	case s.FromRear != nil && s.FromRear(g, u, attacker):
		return "H-IV.C.4", "the attack comes from its rear"
	}
	for enemy := range g.Around(attacker.Side, u.At) {
		if enemy.Formation == army.Mounted && g.System.Controls(g, enemy, u.At) {
			return "H-IV.C.6", fmt.Sprintf("%s's horsemen are upon it", enemy.Name)
		}
	}
	switch {
	case tactics.Isolated(g, u):
		return "H-IV.C.5", "it is isolated"
	case !hasPath:
		return "H-IV.C.R6", fmt.Sprintf("it cannot go %d hexes back clear of enemy zones", withdrawalHexes)
	}
	return "", ""
}

// withdrawalPaths returns the withdrawals of exactly two hexes that enter no enemy zone.
func withdrawalPaths(g *turn.Game, u *army.Unit, from []field.Cell) []turn.RetreatPath {
	return slices.DeleteFunc(tactics.RetreatPaths(g, u, from, withdrawalHexes), func(e turn.RetreatPath) bool { return e.Zones > 0 || len(e.Path) != withdrawalHexes })
}

// decline marks a skirmisher that has declined a melee, so that it withdraws in its next move (H-IV.C.R3).
type decline struct {
	Unit     army.ID    `json:"unit"`
	Attacker army.ID    `json:"attacker"`
	To       field.Cell `json:"to"`
}

func (d decline) Run(g *turn.Game) {
	u, attacker := g.Unit(d.Unit), g.Unit(d.Attacker)
	if !u.Active() || !attacker.Active() {
		return
	}
	u.Marks |= army.Withdrawing
	u.Route = []field.Cell{attacker.At, d.To} // the attacker's hex, and the hex to end in
	g.Emit(core.Event{
		Kind: core.EventRetreat, Side: u.Side, Rule: "H-IV.C.R3", Units: []string{u.Name},
		Text: u.Name + " declines " + attacker.Name + "'s melee, and will withdraw at the start of its next move.",
	})
}

// vacated returns the cells that withdrawing skirmishers have left in this turn.
func vacated(g *turn.Game) *list[field.Cell] { return g.SystemStates["rbm"].(*list[field.Cell]) }

// withdraw moves those of a side's skirmishers that have declined a melee (H-IV.C.R4). The cost comes out of a unit's
// allowance, and it withdraws even if it cannot pay in full.
func withdraw(g *turn.Game, side core.Side) {
	for u := range g.CombatUnits(side) {
		if !u.Is(army.Withdrawing) {
			continue
		}
		from, to := u.Route[:1], u.Route[1]
		u.Marks, u.Route = u.Marks&^army.Withdrawing, nil
		event := core.Event{Kind: core.EventRetreat, Side: side, Rule: "H-IV.C.R4", Units: []string{u.Name}}
		routes := slices.DeleteFunc(withdrawalPaths(g, u, from), func(e turn.RetreatPath) bool { return slices.Contains(*vacated(g), e.End()) })
		if len(routes) == 0 {
			event.Text = u.Name + " finds the way back closed, and stays."
			g.Emit(event)
			continue
		}
		path, start, terrain := tactics.PathEndingAt(routes, to).Path, u.At, g.Mobility(u).Terrain
		leaders := slices.DeleteFunc(slices.Collect(g.In(start)), func(v *army.Unit) bool { return v.IsCombatUnit() })
		for _, c := range path {
			l, _ := g.Field.Link(u.At, c)
			u.Spent += terrain(u.At, l)
			*vacated(g) = append(*vacated(g), u.At)
			g.Place(u, c)
		}
		for _, leader := range leaders {
			g.Place(leader, u.At)
		}
		event.Path, event.Text = g.PathNames(start, path), u.Name+" withdraws to "+g.Field.Name(u.At)+", as it undertook to."
		g.Emit(event)
		g.House.Moved(g, u, start)
		tactics.Overrun(g, u, path)
	}
}

// keepVacatedClear forbids a combat unit to end its move in a hex that a friendly skirmisher has just given up (H-IV.C.R5).
func keepVacatedClear(g *turn.Game, u *army.Unit, c field.Cell) *core.Refusal {
	if u.IsCombatUnit() && slices.Contains(*vacated(g), c) && g.Unit(u.ID).At != c {
		return core.Refuse("H-IV.C.R5", "a skirmisher has given up %s, and no friend may take it this turn", g.Field.Name(c))
	}
	return nil
}

// cancelWithdrawals cancels the withdrawals that have yet to be made.
func cancelWithdrawals(g *turn.Game) error {
	for u := range g.All() {
		if u.Is(army.Withdrawing) {
			u.Marks, u.Route = u.Marks&^army.Withdrawing, nil
		}
	}
	*vacated(g) = nil
	return nil
}
