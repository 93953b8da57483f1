package regimental

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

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
	ways := tactics.RetreatPaths(g, u, r.From, hexes)
	if len(ways) == 0 || u.Formation == army.Unlimbered {
		b.eliminate(u, "R-6.4", u.Name+" has no way out, and is taken prisoner.")
		return
	}
	answers, ok := g.Ask(tactics.WhichWay(g, u, ways, rule, ""))
	if !ok {
		return
	}
	way, start := tactics.PathEndingAt(ways, answers[0].Cell), u.At
	if u.Marks &^= army.Withdrawing | army.Reserve; r.Rout {
		u.Facing = g.Field.Bearing(start, way.End())
	}
	event := core.Event{Kind: kind, Rule: rule, Text: u.Name + verb + g.Field.Name(way.End()) + "."}
	if event.Loss = min(u.Strength, (u.Strength*way.Zones*b.sys.morale["prisoners"]+99)/100); event.Loss > 0 {
		event.Text += " It loses " + lossText(u, event.Loss) + " in enemy zones of control (R-6.4)."
	}
	b.relocate(u, way.Path, event)
	b.takeLoss(u, event.Loss)
}

// relocate moves a unit outside the movement phase, with the leaders in its hex if they would be left alone.
func (b battle) relocate(u *army.Unit, path []field.Cell, event core.Event) {
	start := u.At
	event.Side, event.Units, event.Path = u.Side, []string{u.Name}, b.game.PathNames(start, path)
	b.game.Place(u, path[len(path)-1])
	if !b.game.Holds(u.Side, start) {
		for _, leader := range tactics.LeadersIn(b.game, u.Side, start) {
			b.game.Place(leader, u.At)
		}
	}
	b.game.Emit(event)
	b.game.House.Moved(b.game, u, start)
	tactics.Overrun(b.game, u, path)
	b.game.Push(tactics.Displace{Side: u.Side.Enemy()})
}
