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
		eliminate(g, u, "R-6.4", u.Name+" has no way out, and is taken prisoner.")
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
	relocate(g, u, way.Path, event)
	takeLoss(g, u, event.Loss)
}

// relocate moves a unit outside the movement phase, with the leaders in its hex if they would be left alone.
func relocate(g *turn.Game, u *army.Unit, path []field.Cell, event core.Event) {
	start := u.At
	event.Side, event.Units, event.Path = u.Side, []string{u.Name}, g.PathNames(start, path)
	g.Place(u, path[len(path)-1])
	if !g.Holds(u.Side, start) {
		for _, leader := range tactics.LeadersIn(g, u.Side, start) {
			g.Place(leader, u.At)
		}
	}
	g.Emit(event)
	g.House.Moved(g, u, start)
	tactics.Overrun(g, u, path)
	g.Push(tactics.Displace{Side: u.Side.Enemy()})
}
