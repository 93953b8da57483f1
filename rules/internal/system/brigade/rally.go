package brigade

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// rally tidies the markers, and lets the mover's routed units try to rally (B-14).
type rally turn.Phase

func (r rally) Run(g *turn.Game) {
	m := markersOf(g)
	var attempts []turn.Step
	for u := range g.Fighting(r.Side) {
		if u.Is(army.Building) { // B-14.1
			m.Breastworks = append(m.Breastworks, u.At)
			g.EmitOf(core.EventFormation, "B-14.1", u, u.Name+" finishes its breastworks.")
		}
		u.Marks &^= army.Building | army.Fired | army.OutOfCommand | army.Advancing // B-14.2
		if u.Is(army.Routed) {
			attempts = append(attempts, morale{Unit: u.ID, Rally: true}) // B-14.4
		}
	}
	m.Breastworks = slices.DeleteFunc(m.Breastworks, func(c field.Cell) bool { return g.Holder(c) == nil })
	m.Panic = [2][]field.Cell{} // B-14.3
	if g.Now().Is("stragglers") {
		recoverStragglers(g, r.Side)
	}
	g.Push(attempts...)
}

// recoverStragglers applies B-16.1a and B-16.1b.
func recoverStragglers(g *turn.Game, side core.Side) {
	for u := range g.Fighting(side) {
		if !u.Troops() || u.Strength >= u.Start {
			continue
		}
		roll, back := g.Roll(10), 0
		if roll == 10 {
			back = 2
		} else if roll >= 6 {
			back = 1
		}
		back = min(back, u.Start-u.Strength)
		u.Strength += back
		event := g.EventOf(core.EventRally, "B-16.1a", u, fmt.Sprintf("%s regains %d SP of stragglers.", u.Name, back))
		if back == 0 {
			event.Text = u.Name + " regains no stragglers."
		}
		event.Dice, event.Working = []int{roll}, fmt.Sprintf("1 SP on 6-9, 2 on 10, roll %d", roll)
		g.Emit(event)
	}
}
