package staff

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// FillLegalOrders fills in a counter with what its piece could do this turn: where a plain move can take it, whom it could
// attack from where, and the verbs open to it.
func (s *Staff) FillLegalOrders(g *turn.Game, u *army.Unit, c *core.Counter) {
	if f, can := s.doctrine.(Forecaster); can {
		g = f.GameAtMove(g, u)
		u = g.Unit(u.ID)
	}
	var reach []moveChoice
	can := func(verb string) {
		if !slices.Contains(c.Can, verb) {
			c.Can = append(c.Can, verb)
		}
	}
	strands := tactics.Strands(g, u)
	eachLegalMove(g, s.doctrine, u, func(plan *MovePlan) bool {
		for _, step := range plan.Before {
			can(step.Verb)
		}
		return plan.Before == nil && plan.Keep == 0
	}, func(mv moveChoice) {
		if mv.stop.Cell != u.At && !strands(mv.stop.Cell) {
			reach = append(reach, moveChoice{&MovePlan{Unit: mv.plan.Unit}, mv.stop}) // with nothing after the move
			can("move")
		}
	})
	c.Reach = endCells(g, reach)
	var here []Action
	for _, stage := range []turn.Stage{turn.Organizing, turn.Bombarding, turn.Firing, turn.Meleeing} {
		here = append(here, s.doctrine.Actions(g, u, stage)...)
	}
	if mustMove(g, u) {
		here = nil
	}
	for _, a := range s.stillOpen(g, order.Order{Unit: u.ID}, here) {
		if can(a.Verb); a.Target != nil {
			targetFor(&c.Targets, a).Here = true
		}
	}
	if u.IsTroops() && !u.Formation.Marching() {
		s.targetsAfterMove(g, *u, reach, &c.Targets)
	}
	for _, t := range c.Targets {
		can(t.Verb)
	}
	c.Ways = s.ways(g, u, strands)
}

// ChainOfCommand is a Doctrine under which not every leader may be given every order.
type ChainOfCommand interface {
	// MayCommand reports whether a leader or a headquarters can use a verb whose Subject is ByLeader or ByCommander.
	MayCommand(g *turn.Game, u *army.Unit, verb string) bool
}

// LeaderVerbs returns the verbs for leaders that are open to a piece.
func (s *Staff) LeaderVerbs(g *turn.Game, u *army.Unit) (verbs []string) {
	if u.Kind != army.Leader && u.Kind != army.HQ {
		return nil
	}
	chain, strict := s.doctrine.(ChainOfCommand)
	for _, v := range g.Grammar.Verbs {
		forLeaders := v.Subject == order.ByLeader || v.Subject == order.ByCommander
		if forLeaders && v.Role != order.Answer && g.MissingOption(v.Word) == nil && (!strict || chain.MayCommand(g, u, v.Word)) {
			verbs = append(verbs, v.Word)
		}
	}
	return verbs
}

// spent is the movement that a piece has used at the end of the move.
func (mv moveChoice) spent() int { return mv.plan.Unit.Spent + mv.stop.Cost + mv.plan.Keep }

// stillOpen drops the attacks that would not be open after a move, if the doctrine is able to tell.
func (s *Staff) stillOpen(g *turn.Game, move order.Order, actions []Action) []Action {
	f, can := s.doctrine.(Forecaster)
	if !can || len(actions) == 0 {
		return actions
	}
	open := f.ActionsAfter(g, move)
	return slices.DeleteFunc(actions, func(a Action) bool {
		return a.Target != nil && !slices.ContainsFunc(open, func(o Action) bool { return o.Verb == a.Verb && o.Target.ID == a.Target.ID })
	})
}

// targetsAfterMove appends the attacks that a unit could make after each of the moves. The argument ended is a copy of
// the unit in the formation in which it ends them.
func (s *Staff) targetsAfterMove(g *turn.Game, ended army.Unit, moves []moveChoice, all *[]core.Target) {
	u, enemies := g.Unit(ended.ID), g.Positions(ended.Side.Enemy())
	reach := s.doctrine.Range(g, &ended)
	ended.Status = army.Present
	for _, mv := range moves {
		if len(enemies) == 0 || g.Field.Nearest(mv.stop.Cell, enemies) > reach {
			continue
		}
		ended.At, ended.Spent = mv.stop.Cell, mv.spent()
		actions := append(s.doctrine.Actions(g, &ended, turn.Firing), s.doctrine.Actions(g, &ended, turn.Meleeing)...)
		for _, a := range s.stillOpen(g, mv.order(u), actions) {
			t := targetFor(all, a)
			t.From = append(t.From, g.Field.Name(ended.At))
		}
	}
}

// endCells sorts the moves by the cells in which they end, and returns the names of those cells.
func endCells(g *turn.Game, moves []moveChoice) []string {
	slices.SortFunc(moves, func(a, b moveChoice) int { return int(a.stop.Cell - b.stop.Cell) })
	cells := make([]field.Cell, len(moves))
	for i, mv := range moves {
		cells[i] = mv.stop.Cell
	}
	return g.Field.Names(cells)
}

func targetFor(all *[]core.Target, a Action) *core.Target {
	i := slices.IndexFunc(*all, func(t core.Target) bool { return t.Verb == a.Verb && t.Unit == a.Target.Name })
	if i < 0 {
		i, *all = len(*all), append(*all, core.Target{Verb: a.Verb, Unit: a.Target.Name})
	}
	return &(*all)[i]
}

// ways lists a piece's moves that have a step before them or a change of formation after, but for those to a cell of which
// strands is true. The other steps with which the staff would end a move, such as turning, are left for the player to choose.
func (s *Staff) ways(g *turn.Game, u *army.Unit, strands func(field.Cell) bool) (ways []core.Way) {
	var plans []*MovePlan
	moves := map[*MovePlan][]moveChoice{}
	wanted := func(plan *MovePlan) bool {
		return (plan.Before != nil || plan.deploys()) && !order.Says(plan.Before, "top")
	}
	eachLegalMove(g, s.doctrine, u, wanted, func(mv moveChoice) {
		if !slices.Contains(plans, mv.plan) {
			plans = append(plans, mv.plan)
		}
		if !strands(mv.stop.Cell) {
			moves[mv.plan] = append(moves[mv.plan], mv)
		}
	})
	for _, plan := range plans {
		way, ended := core.Way{Before: g.Grammar.Format(order.Order{Steps: plan.Before}), Reach: endCells(g, moves[plan])}, plan.Unit
		if plan.deploys() {
			way.After = plan.Ends.Verb()
		}
		if ended.Formation = plan.Ends; u.IsTroops() && plan.Ends.Deployed() && !s.hidesFacing(plan) {
			s.targetsAfterMove(g, ended, moves[plan], &way.Targets)
		}
		if len(way.Reach) > 0 {
			ways = append(ways, way)
		}
	}
	return ways
}

// deploys reports whether a plan ends with a change of formation.
func (plan *MovePlan) deploys() bool { return plan.Ends != "" && plan.Ends != plan.Unit.Formation }
