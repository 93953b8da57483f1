package brigade

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// rally is the rally phase. It updates the markers, and lets the moving side's routed units try to rally (B-14).
type rally turn.Phase

func (r rally) Run(g *turn.Game) {
	m := markersOf(g)
	var attempts []turn.Step
	for u := range g.CombatUnits(r.Side) {
		if u.Is(army.Building) { // B-14.1
			m.Breastworks = append(m.Breastworks, u.At)
			g.EmitOf(core.EventFormation, "B-14.1", u, u.Name+" finishes its breastworks.")
		}
		u.Marks &^= army.Building | army.Fired | army.OutOfCommand | army.Advancing // B-14.2
		if u.Is(army.Routed) {
			attempts = append(attempts, morale{Unit: u.ID, Rally: true}) // B-14.4
		}
	}
	m.Breastworks = slices.DeleteFunc(m.Breastworks, func(c field.Cell) bool { return g.TopUnit(c) == nil })
	m.Panic = [2][]field.Cell{} // B-14.3
	if g.Now().Is("stragglers") {
		recoverStragglers(g, r.Side)
	}
	g.Push(attempts...)
}
