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
	commands := commands(g)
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
			c.Superior, c.Depth = superior, depth
			if command := commandOf(g, u); command != nil {
				c.Command, c.Livery = command.Name, 1+slices.Index(commands[u.Side.Index()], command)
			}
			all = append(all, c)
			list(u.ID, u.Name, depth+1)
		}
	}
	list(army.Nobody, "", 0)
	return all
}

// commandOf returns the leader whose colour a piece wears, or nil: its brigade's, or else the highest below the army's
// commander. It goes by the order of battle, so that no death or transfer changes a colour.
func commandOf(g *turn.Game, u *army.Unit) *army.Unit {
	if u.Superior == army.Nobody && u.Row != nil { // A detached part shares the row of its parent.
		u = cmp.Or(g.Named(u.Row.Word(0)), u)
	}
	for u.Rank != army.Brigade && u.Superior != army.Nobody && g.Unit(u.Superior).Rank < army.Commander {
		u = g.Unit(u.Superior)
	}
	if u.Kind != army.Leader {
		return nil
	}
	return u
}

// commands lists each side's commands that have troops in the order of battle.
func commands(g *turn.Game) (all [2][]*army.Unit) {
	for i := 1; i < len(g.Units); i++ {
		u := &g.Units[i]
		if command, side := commandOf(g, u), u.Side.Index(); command != nil && u.IsCombatUnit() && !slices.Contains(all[side], command) {
			all[side] = append(all[side], command)
		}
	}
	return all
}
