package view

import (
	"slices"
	"strings"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// strikeBygones takes from a side's prospects whatever belongs to a phase that
// has passed, if the side has paused in its turn. It asks the check itself, one
// order at a time, and so need not know any system's phases.
func strikeBygones(g *turn.Game, side core.Side, all []core.Counter) {
	if _, paused := g.Stack[len(g.Stack)-1].(turn.Pause); !paused {
		return
	}
	g = g.Clone()
	*g.Sheet(side) = turn.Sheet{}
	for u := range g.Of(side) {
		u.Mission = nil
	}
	for i := range all {
		strike(&all[i], func(words ...string) bool {
			return g.Check(side, []string{all[i].Name + " " + strings.Join(words, " ")}).Err() == nil
		})
	}
}

func strike(c *core.Counter, legal func(words ...string) bool) {
	if len(c.Reach) > 0 && !legal("move", c.Reach[0]) {
		c.Reach = nil
		for i := range c.Targets {
			c.Targets[i].From = nil
		}
	}
	c.Targets = slices.DeleteFunc(c.Targets, func(t core.Target) bool {
		if t.Here {
			return !legal(t.Verb, t.Unit)
		}
		return t.From == nil
	})
	c.Can = slices.DeleteFunc(c.Can, func(verb string) bool {
		aimed := slices.ContainsFunc(c.Targets, func(t core.Target) bool { return t.Verb == verb })
		return !aimed && (verb != "move" || c.Reach == nil) && !legal(verb)
	})
}
