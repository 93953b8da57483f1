package brigade

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// artillery is the artillery phase, the only one in which the moving side's guns fire (B-7.1).
type artillery turn.Phase

func (a artillery) Run(g *turn.Game) {
	guns := func(u *army.Unit, s order.Step) bool { return s.Verb == "fire" && u.Kind == army.Artillery }
	b := battleOf(g)
	volleys := tactics.DeclareFire(g, b.aimed(g.Orders(a.Side, turn.Bombarding, guns)), "B-7.4", b.mayFire, nil)
	markersOf(g).FiredOn = nil
	for _, v := range slices.Backward(volleys) {
		for _, u := range g.ByIDs(v.Firers) {
			u.Marks |= army.Fired // B-7.3
		}
		g.Push(volley{Volley: v, Role: bombardment})
	}
}
