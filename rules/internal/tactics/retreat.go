package tactics

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// RetreatPaths returns the paths by which a unit can retreat at least some number of cells from the enemies in from.
// There is one path for each possible end, the best first. A retreat goes on until it is outside enemy zones of
// control and in a cell where the unit fits. Each step must lead farther from the enemy or, if no such path exists,
// no nearer. It ends that many cells from its start if it can, and otherwise winds through that many.
// If any retreat ends nearer to the side's own edge, entries or leaders, only such retreats are returned.
func RetreatPaths(g *turn.Game, u *army.Unit, from []field.Cell, cells int) []turn.RetreatPath {
	paths := directRetreats(g, u, cells, retreatStep(g, u, from, 1))
	if paths == nil {
		paths = directRetreats(g, u, cells, retreatStep(g, u, from, 0))
	}
	if paths == nil {
		paths = windingRetreats(g, u, cells, retreatStep(g, u, from, 0))
	}
	if homeward := slices.DeleteFunc(slices.Clone(paths), func(p turn.RetreatPath) bool { return !isHomeward(g, u, p.End()) }); len(homeward) > 0 {
		paths = homeward
	}
	RankRetreats(g, u, paths)
	return paths
}

// RankRetreats sorts a unit's retreats, the best first.
func RankRetreats(g *turn.Game, u *army.Unit, paths []turn.RetreatPath) {
	home := g.Home(u.Side).Steps
	slices.SortStableFunc(paths, func(a, b turn.RetreatPath) int {
		return cmp.Or(a.Zones-b.Zones, a.Friends-b.Friends, len(a.Path)-len(b.Path), int(home[a.End()]-home[b.End()]))
	})
}

// These costs rank retreats first by the enemy zones that they cross, then by the friends
// that they pass, then by length.
const friendCost, zoneCost = 100, 10000

// retreatStep prices the steps of a retreat, each of which must add at least gain to the distance from the enemy.
// Its second result says whether the unit could stay in the cell that it enters.
func retreatStep(g *turn.Game, u *army.Unit, from []field.Cell, gain int) field.StepCost {
	enemy, terrain := u.Side.Enemy(), g.System.Mobility(g, u).Terrain
	return func(at field.Cell, l field.Link) (int, bool) {
		if g.Field.Nearest(l.To, from) < g.Field.Nearest(at, from)+gain || g.Holds(enemy, l.To) || terrain(at, l) == field.Barred {
			return field.Barred, false
		}
		if at != u.At && HoldsReserve(g, at) {
			return field.Barred, false
		}
		cost := 1
		if g.Holds(u.Side, l.To) {
			cost += friendCost
		}
		if Zone(g, enemy, l.To) != nil {
			return cost + zoneCost, false
		}
		return cost, g.System.Fits(g, u, l.To)
	}
}

// directRetreats returns the cheapest retreat to each cell that is at least some number of cells from the unit.
func directRetreats(g *turn.Game, u *army.Unit, cells int, step field.StepCost) (paths []turn.RetreatPath) {
	reach := g.Field.Explore(u.At, field.Far, func(at field.Cell, l field.Link) (int, bool) {
		cost, mayStay := step(at, l)
		return cost, mayStay && g.Field.Distance(u.At, l.To) >= cells
	})
	for i, stop := range reach {
		if stop.Halted {
			paths = append(paths, retreatAlong(g, reach.Path(i), stop.Cost))
		}
	}
	return paths
}

// windingRetreats returns the cheapest retreat to each cell by a path that enters at least some number of cells, and none
// twice. It serves a unit that is hemmed in, so it tries no path of more than twice that length.
func windingRetreats(g *turn.Game, u *army.Unit, cells int, step field.StepCost) (paths []turn.RetreatPath) {
	least := map[field.Cell]int{}
	var walk func(trail []field.Cell, spent int)
	walk = func(trail []field.Cell, spent int) {
		at := trail[len(trail)-1]
		for _, l := range g.Field.Links(at) {
			cost, mayStay := step(at, l)
			switch next := append(slices.Clone(trail), l.To); {
			case cost == field.Barred || slices.Contains(trail, l.To) || len(trail) > 2*cells:
			case !mayStay || len(trail) < cells:
				walk(next, spent+cost)
			case least[l.To] == 0 || spent+cost < least[l.To]:
				least[l.To] = spent + cost
				paths = slices.DeleteFunc(paths, func(p turn.RetreatPath) bool { return p.End() == l.To })
				paths = append(paths, retreatAlong(g, next[1:], spent+cost))
			}
		}
	}
	walk([]field.Cell{u.At}, 0)
	return paths
}

// retreatAlong describes a path, given the sum of its steps' costs.
func retreatAlong(g *turn.Game, path []field.Cell, cost int) turn.RetreatPath {
	p := turn.RetreatPath{Path: path, Zones: cost / zoneCost}
	for _, c := range path[:len(path)-1] {
		if g.TopUnit(c) != nil {
			p.Friends++
		}
	}
	return p
}

// HoldsReserve reports whether a unit in reserve stands in a cell. No piece may pass through such a cell (H-I.F.6).
func HoldsReserve(g *turn.Game, c field.Cell) bool {
	for u := range g.In(c) {
		if u.Is(army.Reserve) {
			return true
		}
	}
	return false
}

func isHomeward(g *turn.Game, u *army.Unit, end field.Cell) bool {
	home := g.Home(u.Side)
	nearer := func(c field.Cell) bool { return g.Field.Distance(end, c) < g.Field.Distance(u.At, c) }
	if home.Steps[end] < home.Steps[u.At] || slices.ContainsFunc(home.Entries, nearer) {
		return true
	}
	for leader := range g.Leaders(u.Side) {
		if nearer(leader.At) {
			return true
		}
	}
	return false
}

// PathEndingAt returns the path that ends in a cell or, if none does, the best one.
func PathEndingAt(paths []turn.RetreatPath, end field.Cell) turn.RetreatPath {
	return paths[max(0, slices.IndexFunc(paths, func(p turn.RetreatPath) bool { return p.End() == end }))]
}

// RetreatChoices turns paths into the choices of a question. A standing order with the value when picks the best.
func RetreatChoices(paths []turn.RetreatPath, when string) []turn.Choice {
	choices := make([]turn.Choice, len(paths))
	for i, p := range paths {
		choices[i] = turn.Choice{Verb: "retreat", Cell: p.End(), When: when}
	}
	return choices
}

// RetreatQuestion makes the question of where a unit's retreat ends. The distance is a phrase such as "2 hexes", or empty.
func RetreatQuestion(g *turn.Game, u *army.Unit, paths []turn.RetreatPath, rule, distance string) turn.Question {
	return turn.Question{Side: u.Side, Kind: "path", Unit: u.ID, Rule: rule, Choices: RetreatChoices(paths, ""), Text: func() string {
		return fmt.Sprintf("%s must go %s from %s. It would go to %s.", u.Name, strings.TrimSpace(distance+" back"), g.Field.Name(u.At), DescribeRetreats(g, paths))
	}}
}

// PathDecision is the standing order for the question of where a retreat ends.
func PathDecision(help string) turn.Decision {
	return turn.Decision{Name: "path", Title: "Which way back?", Values: []string{"auto", "ask"}, Help: help}
}

// DescribeRetreats lists where some retreats end, and what each costs.
func DescribeRetreats(g *turn.Game, paths []turn.RetreatPath) string {
	ends := make([]string, len(paths))
	for i, p := range paths {
		if ends[i] = g.Field.Name(p.End()); p.Zones > 0 {
			ends[i] += fmt.Sprintf(" (through %d enemy %s)", p.Zones, core.Plural(p.Zones, "zone", "zones"))
		}
	}
	if len(ends) == 1 {
		return ends[0]
	}
	return ends[0] + ", or if you name it, " + core.List(ends[1:], "or")
}
