package view

import (
	"cmp"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// counters lists the pieces by command: a leader, his own units, then his lower leaders with theirs.
func counters(g *turn.Game) []core.Counter {
	under := map[army.ID][]*army.Unit{}
	for i := 1; i < len(g.Units); i++ {
		under[g.Units[i].Under] = append(under[g.Units[i].Under], &g.Units[i])
	}
	var all []core.Counter
	var list func(leader army.ID, superior string, depth int)
	list = func(leader army.ID, superior string, depth int) {
		units := under[leader]
		slices.SortStableFunc(units, func(a, b *army.Unit) int {
			return cmp.Or(a.Side.Index()-b.Side.Index(), int(a.Kind/army.Leader)-int(b.Kind/army.Leader))
		})
		for _, u := range units {
			if u.Status == army.Absent || u.Status == army.Due || u.Status == army.Unseen && u.Entry == field.Nowhere {
				list(u.ID, superior, depth)
				continue
			}
			c := turn.NewCounter(g, u)
			c.Superior, c.Depth, c.Command = superior, depth, commandName(g, u)
			all = append(all, c)
			list(u.ID, u.Name, depth+1)
		}
	}
	list(army.Nobody, "", 0)
	return all
}

// commandName returns the name of the highest leader over a piece, below the army's commander.
func commandName(g *turn.Game, u *army.Unit) string {
	for u.Under != army.Nobody && g.Unit(u.Under).Rank < army.Commander {
		u = g.Unit(u.Under)
	}
	if u.Kind != army.Leader {
		return ""
	}
	return u.Name
}
