package house

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// maxDetour is how many cells a dictated route may add and still be quick (H-XI.2).
const maxDetour = 12

// pleas are the marks of a unit that has asked for terms. There are two because the sides may share one turn, as in states.
const pleas = army.AskedTerms | army.Pleaded

// Surrender returns the option surrender. A unit in a hopeless position may ask for terms. If they are granted, it marches
// to its own edge of the map on parole.
func Surrender() *turn.Option {
	return &turn.Option{
		Name: "surrender", Rulebook: rulebook,
		Help: "An isolated, surrounded, routed or shattered unit may ask for terms, and go home on parole.",
		Verbs: []order.Verb{
			{Word: "surrender", Prefaces: true, Form: "UNIT surrender", Help: `Ask for terms. In answer to a melee you may add ", else retreat".`},
			{
				Word: "grant", Role: order.Answer, Takes: order.Cells | order.Many | order.Maybe, Form: "UNIT grant [via HEX...]",
				Help: "In answer to a white flag: parole the unit, and if you like, dictate its route.",
			},
			{Word: "refuse", Role: order.Answer, Form: "UNIT refuse", Help: "In answer to a white flag: the fight goes on."},
		},
		Decisions: []turn.Decision{{
			Name: "surrender", Title: "A white flag", Values: []string{"ask", "grant", "refuse"}, SideOnly: true,
			Help: "Your answer when an enemy unit asks for terms.",
		}},
		Steps:       map[string]turn.Step{"surrender.flag": whiteFlag{}},
		SheetStart:  readSurrenderOrders,
		BeforeMelee: offerSurrender,
		SwitchOff:   nobodyOnParole,
		MoveStart:   tactics.MarchParoled,
		TurnEnd:     forgetPleas,
		UnitHooks:   turn.UnitHooks{Marks: pleas},
	}
}

// forgetPleas lets every unit of both sides ask for terms again.
func forgetPleas(g *turn.Game, _ core.Side) {
	for u := range g.All() {
		u.Marks &^= pleas
	}
}

// surrenderGrounds returns the state that entitles a unit to ask for terms, or the reason why it may not (H-XI.1).
func surrenderGrounds(g *turn.Game, u *army.Unit) (string, *core.Refusal) {
	switch {
	case !u.Active() || !u.IsCombatUnit():
		return "", core.Refuse("H-XI.1", "only a combat unit on the map can surrender").Try("Leave this out.")
	case u.Is(army.Routed):
		return "routed", nil
	case g.System.Broken(g, u):
		return "shattered", nil
	case tactics.Surrounded(g, u):
		return "surrounded", nil
	case cutOff(g, u):
		return "isolated", nil
	}
	return "", core.Refuse("H-XI.1", "%s is not isolated, surrounded, routed or shattered", u.Name).Try("It must fight on, or fall back.")
}

// readSurrenderOrders takes a side's "surrender" orders from its sheet, and schedules the question to the enemy.
func readSurrenderOrders(g *turn.Game, side core.Side) {
	var units []army.ID
	for u, steps := range g.Orders(side, turn.NoStaff, turn.Verbs("surrender")) {
		if u.Is(army.AskedTerms) {
			g.Skip(u, steps[0], core.Refuse("H-XI.1", "%s has already asked for terms in this turn", u.Name).Try("It may ask again if it is meleed, or in the next turn."))
		} else if _, why := surrenderGrounds(g, u); why != nil {
			g.Skip(u, steps[0], why)
		} else if units = append(units, u.ID); g.InDryRun() {
			g.Emit(core.Event{
				Kind: core.EventSurrender, Side: side, Rule: "H-XI.1", Units: []string{u.Name},
				Text: u.Name + " asks for terms. If they are refused, its other orders stand.",
			})
		}
	}
	if !g.InDryRun() {
		g.Push(whiteFlag{Units: units})
	}
}

// offerSurrender lets the defender of a melee ask for terms, if it has grounds (H-XI.1).
func offerSurrender(g *turn.Game, c *turn.Melee) {
	if c.Defender.Is(army.Pleaded) {
		c.NoSurrender = core.Refuse("H-XI.1", "%s has already asked for terms in this turn", c.Defender.Name).Try("It may ask again in the next.")
	} else if _, c.NoSurrender = surrenderGrounds(g, c.Defender); c.NoSurrender == nil {
		c.Surrender = func(units []army.ID) turn.Step { return whiteFlag{Units: units, Meleed: true} }
		known := g.Known(core.Viewer(c.Attacker.Side))
		_, unseen := surrenderGrounds(known, known.Unit(c.Defender.ID))
		c.Secret = unseen != nil
	}
}

// whiteFlag asks the enemy whether he grants terms to some units (H-XI.2).
type whiteFlag struct {
	Units  []army.ID `json:"units"`
	Meleed bool      `json:"meleed,omitempty"` // they ask in answer to a melee
}

func (w whiteFlag) Run(g *turn.Game) {
	if g.MissingOption("grant") != nil { // the referee has switched the option off meanwhile
		return
	}
	var questions []turn.Question
	for _, u := range g.ByIDs(w.Units) {
		grounds, why := surrenderGrounds(g, u)
		if why != nil {
			continue
		}
		questions = append(questions, turn.Question{
			Side: u.Side.Enemy(), Kind: "surrender", Unit: u.ID, Rule: "H-XI.2",
			Choices: []turn.Choice{{Verb: "grant", When: "grant", Detour: maxDetour}, {Verb: "refuse", When: "refuse"}},
			Text: func() string {
				return fmt.Sprintf("%s in %s is %s, and asks for terms. Granted, it leaves the fight for good and marches to its "+
					`own edge, by way of any places that you name after "via", and half its present strength counts as lost. `+
					"Refused, it fights on.", u.Name, g.Field.Name(u.At), grounds)
			},
		})
	}
	answers, _ := g.Ask(questions...) // there are none while the question waits
	for _, a := range answers {
		u := g.Unit(a.For)
		if w.Meleed {
			u.Marks |= army.Pleaded
		} else {
			u.Marks |= army.AskedTerms
		}
		text := u.Name + " asks for terms, and is refused."
		if a.Verb == "grant" {
			g.Parole(u, true)
			u.Marks, u.Route, u.Mission = army.Paroled, a.Via, nil
			text = u.Name + " asks for terms, and is paroled. Half its strength counts as lost."
			displaceLeaders(g, u)
		}
		g.EmitOf(core.EventSurrender, "H-XI.2", u, text)
	}
}

// displaceLeaders moves away the leaders whom a unit's surrender leaves alone next to the enemy.
func displaceLeaders(g *turn.Game, u *army.Unit) {
	if g.Holds(u.Side, u.At) || !g.HasAdjacent(u.Side.Enemy(), u.At) {
		return
	}
	for _, leader := range tactics.LeadersIn(g, u.Side, u.At) {
		leader.Marks.Set(army.Overrun, leader.Kind == army.Leader)
	}
	g.Push(tactics.Displace{Side: u.Side})
}

// nobodyOnParole refuses to switch the option off while a paroled unit is still on the map.
func nobodyOnParole(g *turn.Game) error {
	for u := range g.All() {
		if u.Is(army.Paroled) && u.Status == army.Present {
			return fmt.Errorf(`%s is on parole; first write "remove %[1]s" or "set %[1]s paroled off"`, u.Name)
		}
	}
	return nil
}
