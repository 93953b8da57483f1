package view

import (
	"slices"
	"strings"

	"adjutant/rules/internal/core"
	"adjutant/rules/internal/plan"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/turn"
)

// addLegalOrders fills in the moves, targets and verbs open to each of a side's pieces, as of the start of its movement.
func addLegalOrders(g *turn.Game, s *staff.Staff, p core.Prompt, all []core.Counter) {
	if p.Kind != core.PromptTurn {
		return
	}
	ready := g.Clone()
	ready.House.MoveStart(ready, p.Side)
	for i := range all {
		if u := ready.Named(all[i].Name); u.Side == p.Side && u.Orderable() {
			s.FillLegalOrders(ready, u, &all[i])
		}
	}
	dropPastPhases(g, p.Side, all)
}

// addLeaderVerbs adds the verbs for leaders to what the viewer's pieces can do. It runs after the Describe hooks,
// because these verbs stay legal where a system has removed a piece's moves, as it does before play begins.
func addLeaderVerbs(g *turn.Game, s *staff.Staff, v *core.View) {
	if len(v.Prompts) == 0 || v.Prompts[0].Kind != core.PromptTurn {
		return
	}
	for c, u := range turn.Counters(g, v) {
		if core.Viewer(c.Side) == v.Viewer && u != nil && u.Orderable() {
			c.Can = append(c.Can, s.LeaderVerbs(g, u)...)
		}
	}
}

// AddChoices adds to a finished view what a page needs to take the viewer's answer without the engine.
func AddChoices(g *turn.Game, s *staff.Staff, v *core.View) {
	if len(v.Prompts) > 0 && core.Viewer(v.Prompts[0].Side) == v.Viewer {
		plan.AddChoices(g, s, v.Prompts[0].Side, v)
	}
}

// dropPastPhases removes the moves, targets and verbs whose phase is over, if the side has paused in
// its turn. It finds them by checking one order at a time, and so need not know any system's phases.
func dropPastPhases(g *turn.Game, side core.Side, all []core.Counter) {
	_, paused := g.Stack[len(g.Stack)-1].(turn.Pause)
	if midActivation := g.Acts != nil && slices.ContainsFunc(slices.Collect(g.Active(side)), g.Acting); !paused && !midActivation {
		return
	}
	g = g.Clone()
	*g.Sheet(side) = turn.Sheet{}
	for u := range g.Of(side) {
		u.Mission = nil
	}
	g.House = slices.Clone(g.House)
	for i, o := range g.House { // where the other pieces may remain depends on the other lines of a sheet
		lenient := *o
		lenient.MayRemain, g.House[i] = nil, &lenient
	}
	for i := range all {
		dropIllegal(&all[i], func(words ...string) bool {
			return g.Check(side, []string{all[i].Name + " " + strings.Join(words, " ")}).Err() == nil
		})
	}
}

func dropIllegal(c *core.Counter, legal func(words ...string) bool) {
	c.Ways = slices.DeleteFunc(c.Ways, func(w core.Way) bool {
		return !legal(w.Before, "move", w.Reach[len(w.Reach)-1], w.After)
	})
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
