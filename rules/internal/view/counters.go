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
			c := counter(g, u)
			c.Superior, c.Depth = superior, depth
			all = append(all, c)
			list(u.ID, u.Name, depth+1)
		}
	}
	list(army.Nobody, "", 0)
	return all
}

func counter(g *turn.Game, u *army.Unit) core.Counter {
	c := core.Counter{
		Name: u.Name, Designation: u.Designation, Side: u.Side, Kind: u.Kind.String(), Command: commandName(g, u),
		At: g.Field.Name(u.At), Tier: u.Tier, Centre: g.Field.At(u.At).Centre,
		Strength: u.Strength, Full: u.Full, Formation: string(u.Formation), State: (u.Marks & army.Shown).Names(),
	}
	if u.Kind == army.Leader {
		c.Stars = max(1, int(u.Rank-army.Brigade))
	}
	if u.Status != army.Present {
		c.State = append(c.State, string(u.Status))
	}
	if u.Status == army.Unseen {
		c.At, c.Centre = g.Field.Name(u.Entry), g.Field.At(u.Entry).Centre
	}
	if u.Status == army.Arriving {
		c.Entry = g.Field.Name(u.Entry)
	}
	return c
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
