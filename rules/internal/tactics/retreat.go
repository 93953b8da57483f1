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

// RetreatPaths returns the ways in which a unit can retreat at least some cells from
// the enemies in from, one for each end, the best first. A retreat ends only
// outside enemy zones and where the unit fits, and goes on until it can. Each
// step leads away from the enemy, or if no such path exists, no nearer; and
// where it can, a retreat ends nearer to its own edge, entries or leaders.
func RetreatPaths(g *turn.Game, u *army.Unit, from []field.Cell, cells int) []turn.RetreatPath {
	reach, ends := flight(g, u, from, cells, 1)
	if ends == nil {
		reach, ends = flight(g, u, from, cells, 0)
	}
	if ends == nil {
		return nil
	}
	if homeward := slices.DeleteFunc(slices.Clone(ends), func(i int) bool { return !homeward(g, u, reach[i].Cell) }); len(homeward) > 0 {
		ends = homeward
	}
	ways := make([]turn.RetreatPath, len(ends))
	for i, end := range ends {
		e := &ways[i]
		e.Path, e.Zones = reach.Path(end), reach[end].Cost/zoneCost
		for _, c := range e.Path[:len(e.Path)-1] {
			if g.Holder(c) != nil {
				e.Friends++
			}
		}
	}
	home := g.Home(u.Side).Steps
	slices.SortStableFunc(ways, func(a, b turn.RetreatPath) int {
		return cmp.Or(a.Zones-b.Zones, a.Friends-b.Friends, len(a.Path)-len(b.Path), int(home[a.End()]-home[b.End()]))
	})
	return ways
}

// A retreat is weighed by its enemy zones, then the friends it passes, then its length.
const friendCost, zoneCost = 100, 10000

// flight explores the retreats whose every step gains at least gain on the
// enemy, and lists the stops at which they can end.
func flight(g *turn.Game, u *army.Unit, from []field.Cell, cells, gain int) (reach field.Reach, ends []int) {
	enemy, terrain := u.Side.Enemy(), g.System.Mobility(g, u).Terrain
	reach = g.Field.Explore(u.At, field.Far, func(at field.Cell, l field.Link) (int, bool) {
		if g.Field.Nearest(l.To, from) < g.Field.Nearest(at, from)+gain || g.Holds(enemy, l.To) || terrain(at, l) == field.Barred {
			return field.Barred, false
		}
		cost := 1
		if g.Holds(u.Side, l.To) {
			cost += friendCost
		}
		if Zone(g, enemy, l.To) != nil {
			return cost + zoneCost, false
		}
		return cost, g.Field.Distance(u.At, l.To) >= cells && g.System.Fits(g, u, l.To)
	})
	for i, stop := range reach {
		if stop.Halted {
			ends = append(ends, i)
		}
	}
	return reach, ends
}

func homeward(g *turn.Game, u *army.Unit, end field.Cell) bool {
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

// PathEndingAt returns the way that ends in a cell, or failing that the best.
func PathEndingAt(ways []turn.RetreatPath, end field.Cell) turn.RetreatPath {
	return ways[max(0, slices.IndexFunc(ways, func(e turn.RetreatPath) bool { return e.End() == end }))]
}

// RetreatChoices offers some ways as the answers to a question. The standing order when picks the best.
func RetreatChoices(ways []turn.RetreatPath, when string) []turn.Choice {
	choices := make([]turn.Choice, len(ways))
	for i, e := range ways {
		choices[i] = turn.Choice{Verb: "retreat", Cell: e.End(), When: when}
	}
	return choices
}

// WhichWay asks where a unit's retreat ends. How far, if not empty, is a phrase such as "2 hexes".
func WhichWay(g *turn.Game, u *army.Unit, ways []turn.RetreatPath, rule, far string) turn.Question {
	return turn.Question{Side: u.Side, Kind: "path", Unit: u.ID, Rule: rule, Choices: RetreatChoices(ways, ""), Text: func() string {
		return fmt.Sprintf("%s must go %s from %s. It would go to %s.", u.Name, strings.TrimSpace(far+" back"), g.Field.Name(u.At), DescribeRetreats(g, ways))
	}}
}

// PathDecision is the standing order that WhichWay obeys.
func PathDecision(help string) turn.Decision {
	return turn.Decision{Name: "path", Title: "Which way back?", Values: []string{"auto", "ask"}, Help: help}
}

// DescribeRetreats lists where some retreats end, and what each costs.
func DescribeRetreats(g *turn.Game, ways []turn.RetreatPath) string {
	ends := make([]string, len(ways))
	for i, e := range ways {
		if ends[i] = g.Field.Name(e.End()); e.Zones > 0 {
			ends[i] += fmt.Sprintf(" (through %d enemy %s)", e.Zones, core.Agree(e.Zones, "zone", "zones"))
		}
	}
	if len(ends) == 1 {
		return ends[0]
	}
	return ends[0] + ", or if you name it, " + core.List(ends[1:], "or")
}
