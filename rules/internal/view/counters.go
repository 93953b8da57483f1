package view

import (
	"cmp"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/staff"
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
		Name: u.Name, Designation: u.Designation, Side: u.Side, Kind: u.Kind.String(), Command: command(g, u),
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

// command names the highest leader over a piece, short of the army's.
func command(g *turn.Game, u *army.Unit) string {
	for u.Under != army.Nobody && g.Unit(u.Under).Rank < army.Commander {
		u = g.Unit(u.Under)
	}
	if u.Kind != army.Leader {
		return ""
	}
	return u.Name
}

// prospects fills in what a side's pieces can do, as they will stand when its moves begin.
func prospects(g *turn.Game, s *staff.Staff, p core.Prompt, all []core.Counter) {
	if p.Kind != core.PromptTurn {
		return
	}
	ready := g.Clone()
	ready.House.MoveStart(ready, p.Side)
	for i := range all {
		if u := ready.Named(all[i].Name); u.Side == p.Side && u.Orderable() {
			s.Prospects(ready, u, &all[i])
		}
	}
	strikeBygones(g, p.Side, all)
}

// commands adds the verbs for leaders to what the viewer's pieces can do. They
// hold even where a system has struck out a piece's moves, as before play.
func commands(g *turn.Game, s *staff.Staff, v *core.View) {
	if len(v.Prompts) == 0 || v.Prompts[0].Kind != core.PromptTurn {
		return
	}
	for c, u := range turn.Counters(g, v) {
		if core.Viewer(c.Side) == v.Viewer && u != nil && u.Orderable() {
			c.Can = append(c.Can, s.Commands(g, u)...)
		}
	}
}
