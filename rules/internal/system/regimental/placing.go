package regimental

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// What the staff counts against a place, on its scale of 150 to a good volley.
const (
	crowdingCost  = 200 // for each friend in the hex: a stack wastes muskets, and ends open order
	caughtCost    = 160 // for skirmishers so near to formed infantry that they could not slip away from it
	unguardedCost = 45  // for each hex by which guns are ahead of the line
	strayingCost  = 50  // for each hex by which a regiment is too far from the rest for its brigadier to reach both
)

// Place implements staff.Placer: the staff forms lines rather than stacks,
// keeps brigades together and guns behind them, and lets a screen give ground.
func (d doctrine) Place(g *turn.Game, u *army.Unit) func(field.Cell, army.Formation) int {
	home := g.Home(u.Side).Steps
	var brigade, bayonets []field.Cell
	line := 0
	for v := range g.Fighting(u.Side) {
		if v.Troops() && !v.Is(army.Routed) && !d.sys.Broken(g, v) {
			if line = max(line, int(home[v.At])); v != u && v.Under == u.Under && v.At != v.Began {
				brigade = append(brigade, v.At)
			}
		}
	}
	for enemy := range g.Fighting(u.Side.Enemy()) {
		if enemy.Kind == army.Infantry && !enemy.Is(army.Routed|army.Disrupted) {
			bayonets = append(bayonets, enemy.At)
		}
	}
	span, screens := 2*d.Radius(g, g.Unit(u.Under)), wouldSkirmish(g, u)
	return func(c field.Cell, f army.Formation) int {
		worth := -crowdingCost * len(g.Mates(u, c))
		if !u.Troops() {
			return worth - unguardedCost*max(0, int(home[c])-line+1)
		}
		if screens && f.Deployed() && bayonets != nil && g.Field.Nearest(c, bayonets) <= 2 && g.Field.At(c).Cover != field.Woods {
			worth -= caughtCost
		}
		for _, other := range brigade {
			worth -= strayingCost * max(0, g.Field.Distance(c, other)-span)
		}
		return worth
	}
}
