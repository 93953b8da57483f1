package staff

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// Prospects fills in what a piece could do this turn: where a plain move can
// take it, whom it could attack from where, and the verbs open to it.
func (s *Staff) Prospects(g *turn.Game, u *army.Unit, c *core.Counter) {
	if f, can := s.doctrine.(Foreseer); can {
		g = f.Poised(g, u)
		u = g.Unit(u.ID)
	}
	var reach []way
	can := func(verb string) {
		if !slices.Contains(c.Can, verb) {
			c.Can = append(c.Can, verb)
		}
	}
	eachWay(g, s.doctrine, u, func(gait *MovePlan) bool {
		for _, step := range gait.Before {
			can(step.Verb)
		}
		return gait.Before == nil && gait.Keep == 0
	}, func(w way) {
		if w.stop.Cell != u.At {
			reach = append(reach, way{&MovePlan{Unit: w.plan.Unit}, w.stop}) // with nothing after the move
			can("move")
		}
	})
	c.Reach = ends(g, reach)
	var here []Action
	for _, stage := range []turn.Stage{turn.Organizing, turn.Bombarding, turn.Firing, turn.Meleeing} {
		here = append(here, s.doctrine.Actions(g, u, stage)...)
	}
	for _, d := range s.foreseen(g, order.Order{Unit: u.ID}, here) {
		if can(d.Verb); d.Target != nil {
			target(&c.Targets, d).Here = true
		}
	}
	if u.Troops() && !u.Formation.Marching() {
		s.targetsAfterMove(g, *u, reach, &c.Targets)
	}
	for _, t := range c.Targets {
		can(t.Verb)
	}
	c.Ways = s.ways(g, u)
}

// Chain is a Doctrine under which not every leader may be given every order.
type Chain interface {
	// Heeds reports whether a leader or a headquarters can use a verb whose form begins with a leader.
	Heeds(g *turn.Game, u *army.Unit, verb string) bool
}

// Commands returns the verbs for leaders that are open to a piece.
func (s *Staff) Commands(g *turn.Game, u *army.Unit) (verbs []string) {
	if u.Kind != army.Leader && u.Kind != army.HQ {
		return nil
	}
	chain, strict := s.doctrine.(Chain)
	for _, v := range g.Grammar.Verbs {
		forLeaders := v.Subject == order.ByLeader || v.Subject == order.ByCommander
		if forLeaders && v.Role != order.Answer && g.MissingOption(v.Word) == nil && (!strict || chain.Heeds(g, u, v.Word)) {
			verbs = append(verbs, v.Word)
		}
	}
	return verbs
}

// spent is the movement that a piece has used at the end of a way.
func (w way) spent() int { return w.plan.Unit.Spent + w.stop.Cost + w.plan.Keep }

// foreseen returns those of some attacks that a move really leaves open, if the doctrine has a way of telling.
func (s *Staff) foreseen(g *turn.Game, move order.Order, deeds []Action) []Action {
	f, can := s.doctrine.(Foreseer)
	if !can || len(deeds) == 0 {
		return deeds
	}
	open := f.Foresee(g, move)
	return slices.DeleteFunc(deeds, func(d Action) bool {
		return d.Target != nil && !slices.ContainsFunc(open, func(o Action) bool { return o.Verb == d.Verb && o.Target.ID == d.Target.ID })
	})
}

// targetsAfterMove tries a unit at the end of each of some ways that has an enemy in range. Ended is a copy of it in its last formation.
func (s *Staff) targetsAfterMove(g *turn.Game, ended army.Unit, ways []way, all *[]core.Target) {
	u, enemies := g.Unit(ended.ID), army.Cells(slices.Collect(g.Fighting(ended.Side.Enemy())))
	reach := s.doctrine.Range(g, &ended)
	ended.Status = army.Present
	for _, w := range ways {
		if len(enemies) == 0 || g.Field.Nearest(w.stop.Cell, enemies) > reach {
			continue
		}
		ended.At, ended.Spent = w.stop.Cell, w.spent()
		deeds := append(s.doctrine.Actions(g, &ended, turn.Firing), s.doctrine.Actions(g, &ended, turn.Meleeing)...)
		for _, d := range s.foreseen(g, w.order(u), deeds) {
			t := target(all, d)
			t.From = append(t.From, g.Field.Name(ended.At))
		}
	}
}

// ends sorts some ways by their last cells, and names those.
func ends(g *turn.Game, ways []way) []string {
	slices.SortFunc(ways, func(a, b way) int { return int(a.stop.Cell - b.stop.Cell) })
	cells := make([]field.Cell, len(ways))
	for i, w := range ways {
		cells[i] = w.stop.Cell
	}
	return g.Field.Names(cells)
}

func target(all *[]core.Target, d Action) *core.Target {
	i := slices.IndexFunc(*all, func(t core.Target) bool { return t.Verb == d.Verb && t.Unit == d.Target.Name })
	if i < 0 {
		i, *all = len(*all), append(*all, core.Target{Verb: d.Verb, Unit: d.Target.Name})
	}
	return &(*all)[i]
}
