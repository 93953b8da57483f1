package regimental

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/house"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/terrain"
	"adjutant/rules/internal/turn"
)

// rollMorale rolls a die against a unit's quality. It returns the event, still without its text, and the margin
// by which the unit failed, which is 0 or less if it passed.
func (b battle) rollMorale(kind core.EventKind, rule string, u *army.Unit, from []field.Cell) (core.Event, int) {
	mods, roll, quality := b.moraleMods(u, from), b.game.Roll(6), len(house.Grades())-house.Grade(u)
	event := b.game.EventOf(kind, rule, u, "")
	event.Dice, event.Mods = []int{roll}, mods
	event.Working = fmt.Sprintf("quality %s holds on %d or less, roll %d%s", strings.ToUpper(u.Quality), quality, roll, mods)
	return event, roll + mods.Sum() - quality
}

func (b battle) moraleMods(u *army.Unit, from []field.Cell) core.Mods {
	g := b.game
	var mods core.Mods
	add := func(applies bool, name string) {
		if applies {
			mods.Add(b.sys.morale[name], name)
		}
	}
	if leader := leaderWith(g, u); leader != nil {
		mods.Add(b.sys.morale["leader"], leader.Name)
	}
	if from != nil { // these modifiers do not apply to a rally
		cover := b.sys.terrain.Shelter(g.Field, u.At, from, terrain.ForMorale)
		mods.Add(cover.Morale, cover.Name)
		add(u.Is(army.Disrupted|army.Routed), "disrupted")
	}
	add(b.sys.Broken(g, u), "shattered")
	add(u.IsTroops() && slices.ContainsFunc(g.Stackmates(u, u.At), func(v *army.Unit) bool { return v.IsTroops() && v.Under != u.Under }), "mixed")
	add(enfiladed(g, u, from), "enfilade")
	add(g.Now().Is("night"), "night")
	return mods
}

// morale is a morale check.
type morale struct {
	Unit      army.ID      `json:"unit"`
	From      []field.Cell `json:"from"`           // the hexes of the enemies that it would run from
	Defensive bool         `json:"mild,omitempty"` // defensive fire caused the check, so the unit cannot rout
}

func (m morale) Run(g *turn.Game) {
	b, u := battleOf(g), g.Unit(m.Unit)
	if !u.Active() {
		return
	}
	event, failed := b.rollMorale(core.EventMorale, "R-6.2", u, m.From)
	switch shaken := u.Is(army.Disrupted | army.Routed); {
	case failed <= 0:
		event.Rule, event.Text = "R-6.1", u.Name+" holds."
	case m.Defensive && u.Is(army.Routed):
		event.Text = u.Name + " is still routed."
	case m.Defensive || u.Formation == army.Unlimbered || !shaken && failed < b.sys.morale["rout"]:
		event.Text = u.Name + " is disrupted."
		disrupt(u)
	default:
		event.Text = u.Name + " breaks."
		rout(u)
		g.Push(retreat{Unit: u.ID, From: m.From, Rout: true})
	}
	g.Emit(event)
}

func disrupt(u *army.Unit) { u.Marks.Set(army.Disrupted, !u.Is(army.Routed)) }

// rout marks a unit as routed, which ends whatever else it was doing.
func rout(u *army.Unit) {
	if !u.Is(army.Paroled) {
		u.Marks, u.Route = u.Marks&(army.OutOfCommand|army.AskedTerms|army.Stray|army.Attached|army.Halted|army.CutOff)|army.Routed, nil
	}
	if u.Formation == army.Unlimbered {
		u.Formation = army.Limbered
	}
}

// routHexes is how far a routed unit runs. One that loses a melee goes one hex.
const routHexes = 3

// retreat is a rout, or the retreat of a unit that has lost a melee.
type retreat struct {
	Unit army.ID      `json:"unit"`
	From []field.Cell `json:"from"`
	Rout bool         `json:"rout,omitempty"`
}

func (r retreat) Run(g *turn.Game) {
	b, u := battleOf(g), g.Unit(r.Unit)
	if !u.Active() {
		return
	}
	kind, rule, hexes, verb := core.EventRetreat, "R-7.3", 1, " is driven back to "
	if r.Rout {
		kind, rule, hexes, verb = core.EventRout, "R-6.3", routHexes, " flees to "
	}
	routes := tactics.RetreatPaths(g, u, r.From, hexes)
	if len(routes) == 0 || u.Formation == army.Unlimbered {
		eliminate(g, u, "R-6.4", u.Name+" has no way out, and is taken prisoner.")
		return
	}
	answers, ok := g.Ask(tactics.RetreatQuestion(g, u, routes, rule, ""))
	if !ok {
		return
	}
	route, start := tactics.PathEndingAt(routes, answers[0].Cell), u.At
	if u.Marks &^= army.Withdrawing | army.Reserve; r.Rout {
		u.Facing = g.Field.Bearing(start, route.End())
	}
	event := core.Event{Kind: kind, Rule: rule, Text: u.Name + verb + g.Field.Name(route.End()) + "."}
	if event.Loss = min(u.Strength, (u.Strength*route.Zones*b.sys.morale["prisoners"]+99)/100); event.Loss > 0 {
		event.Text += " It loses " + lossText(u, event.Loss) + " in enemy zones of control (R-6.4)."
	}
	relocate(g, u, route.Path, event)
	takeLoss(g, u, event.Loss)
}

// rally lets the units that began their side's turn in disorder try to recover.
type rally struct {
	Units []army.ID `json:"units"`
}

func (r rally) Run(g *turn.Game) {
	for _, u := range g.ByIDs(r.Units) {
		if !u.Active() || !u.Is(army.Disrupted|army.Routed) {
			continue
		}
		event, failed := battleOf(g).rollMorale(core.EventRally, "R-6.5", u, nil)
		switch {
		case failed > 0:
			event.Text = u.Name + " stays in disorder."
		case u.Is(army.Routed):
			u.Marks = u.Marks&^army.Routed | army.Disrupted
			event.Text = u.Name + " rallies, and is now only disrupted."
		default:
			u.Marks &^= army.Disrupted
			event.Text = u.Name + " is back in good order."
		}
		g.Emit(event)
	}
}
