package brigade

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// orderAdvance marks a unit as wanting to advance. It refuses the order unless the unit also fires or melees.
func (b battle) orderAdvance(u *army.Unit, s order.Step, fires bool) {
	melees := b.game.Sheet(u.Side).Says(u, "melee")
	if !u.IsTroops() || !fires && !melees || s.Cells != nil {
		b.game.Skip(u, s, core.Refuse("B-12.0", `"advance" takes a hex that %s's own fire or melee has emptied`, u.Name).
			Try(`To go forward, write "%s move HEX".`, u.Name))
		return
	}
	u.Marks |= army.Advancing
}

// advance lets one of the moving side's units take a hex that it helped to empty (B-12.0).
type advance struct {
	Units []army.ID  `json:"units"`
	To    field.Cell `json:"to"`
}

func (a advance) Run(g *turn.Game) {
	b := battleOf(g)
	var questions []turn.Question
	for _, u := range g.ByIDs(a.Units) {
		if !b.mayAdvance(u, a.To) {
			continue
		}
		q := turn.Question{
			Side: u.Side, Kind: "advance", Unit: u.ID, Rule: "B-12.0", Routine: true,
			Choices: []turn.Choice{{Verb: "stand", When: "never"}, {Verb: "advance", Cell: a.To, When: "always"}},
			Text: func() string {
				return fmt.Sprintf("%s may advance into %s. If several do, the first takes it.", u.Name, g.Field.Name(a.To))
			},
		}
		if u.Is(army.Advancing) { // an order for this turn overrides the standing order
			q.Choices = q.Choices[1:]
			questions = []turn.Question{q}
			break
		}
		questions = append(questions, q)
	}
	answers, _ := g.Ask(questions...)
	if i := slices.IndexFunc(answers, func(a turn.Answer) bool { return a.Verb == "advance" }); i >= 0 {
		stepInto(g, g.Unit(answers[i].For), a.To, "B-12.0", "advances")
	}
}

// mayAdvance reports whether a unit may choose to step into a hex, in an advance or a pursuit (B-1.14b, B-5.0, B-16.0b).
func (b battle) mayAdvance(u *army.Unit, to field.Cell) bool {
	if !b.canStep(u, to) {
		return false
	}
	enemy := u.Side.Enemy()
	if u.Is(army.OutOfCommand) && b.game.HasAdjacent(enemy, to) {
		return false
	}
	return tactics.Zone(b.game, enemy, to) == nil || !b.shattered(u) && !isNight(b.game)
}

// canStep reports whether a unit is deployed infantry or cavalry that can enter a neighbouring hex, which must be empty.
func (b battle) canStep(u *army.Unit, to field.Cell) bool {
	return u.CanFire() && u.IsTroops() && b.game.TopUnit(to) == nil && b.sys.terrain.Open(b.game.Field, u.At, to)
}

// stepInto moves a unit one hex in the combat phase, with its leaders.
func stepInto(g *turn.Game, u *army.Unit, to field.Cell, rule, verb string) {
	g.Emit(g.MoveEvent(core.EventMove, rule, u, u.At, []field.Cell{to}, u.Name+" "+verb+" into "+g.Field.Name(to)+"."))
	placeWithLeaders(g, u, to)
	tactics.Enter(g, u, []field.Cell{to}, takesObjectives(u))
	g.Push(tactics.Displace{Side: u.Side.Enemy()})
}

// followRetreat moves an attacker into the hex of a defender who has retreated before melee, as it must (B-11.0c).
type followRetreat struct {
	pair
	To field.Cell `json:"to"`
}

func (f followRetreat) Run(g *turn.Game) {
	b, m, u, defender := battleOf(g), markersOf(g), g.Unit(f.Attacker), g.Unit(f.Defender)
	broke := m.Unbroken != f.Defender && (defender.Is(army.Routed) || defender.Status == army.Eliminated)
	if m.Unbroken = army.Nobody; !b.canStep(u, f.To) {
		return
	}
	if broke {
		g.Push(pursuit{f.pair, u.At})
	}
	stepInto(g, u, f.To, "B-11.0c", "follows")
}

// pursuit offers an attacker one more hex after a defender who retreated and then routed (B-11.0d).
type pursuit struct {
	pair
	From field.Cell `json:"from,omitempty"` // the hex that it attacked from
}

func (p pursuit) Run(g *turn.Game) {
	b, u, fled := battleOf(g), g.Unit(p.Attacker), g.Unit(p.Defender)
	if !u.CanFire() {
		return
	}
	var cells []field.Cell
	for _, l := range g.Field.Links(u.At) {
		if l.To != p.From && b.mayAdvance(u, l.To) {
			cells = append(cells, l.To)
		}
	}
	toward := fled.At
	if !fled.Active() { // the rout destroyed it
		toward = u.At
	}
	slices.SortStableFunc(cells, func(a, b field.Cell) int { return g.Field.Distance(a, toward) - g.Field.Distance(b, toward) })
	q := turn.Question{
		Side: u.Side, Kind: "pursue", Unit: u.ID, Rule: "B-11.0d", Routine: true, Choices: []turn.Choice{{Verb: "stand", When: "never"}},
		Text: func() string {
			return fled.Name + " has fled, and " + u.Name + " may go one hex further, even into a zone of control."
		},
	}
	for _, c := range cells {
		q.Choices = append(q.Choices, turn.Choice{Verb: "advance", Cell: c, When: "always"})
	}
	if len(cells) > 0 && fled.Active() && u.Is(army.Advancing) && tactics.Zone(g, fled.Side, cells[0]) == nil {
		q.Best = 1
	}
	if answers, ok := g.Ask(q); ok && answers[0].Verb == "advance" {
		stepInto(g, u, answers[0].Cell, "B-11.0d", "pursues")
	}
}
