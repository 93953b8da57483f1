package brigade

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// artillery is the mover's guns' one chance to fire (B-7.1).
type artillery turn.Phase

func (a artillery) Run(g *turn.Game) {
	guns := func(u *army.Unit, s order.Step) bool { return s.Verb == "fire" && u.Kind == army.Artillery }
	volleys := tactics.DeclareFire(g, g.Orders(a.Side, turn.Bombarding, guns), "B-7.4", battleOf(g).mayFire, nil)
	for _, v := range slices.Backward(volleys) {
		for _, u := range g.Each(v.Firers) {
			u.Marks |= army.Fired // B-7.3
		}
		g.Push(volley{Volley: v, Role: bombardment})
	}
}

// offensiveFire is the fire of the mover's infantry and dismounted cavalry (B-10.3).
type offensiveFire turn.Phase

func (o offensiveFire) Run(g *turn.Game) {
	b := battleOf(g)
	volleys := tactics.DeclareFire(g, g.Orders(o.Side, turn.Firing, turn.Verbs("fire", "advance")), "B-10.12", b.mayFireInCombat, b.orderAdvance)
	for _, v := range slices.Backward(volleys) {
		g.Push(volley{Volley: v, Role: offensive}, advance{Units: v.Firers, To: g.Unit(v.Target).At})
	}
}

// defensiveFire is the fire of the side that is not moving (B-10.2).
type defensiveFire turn.Phase

func (d defensiveFire) Run(g *turn.Game) {
	if g.InDryRun() {
		return
	}
	b := battleOf(g)
	volleys := tactics.DefensiveFire(g, d.Side.Enemy(), "B-10.2", b.targets, func(u, target *army.Unit) int {
		worth := b.shotValue(u, u.At, target, target.At)
		if g.Field.Distance(u.At, target.At) == 1 {
			worth += 1000 // an enemy at close quarters comes before all others
		}
		return worth
	})
	for _, v := range slices.Backward(volleys) {
		g.Push(volley{Volley: v, Role: defensive})
	}
}
