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

// ways lists a piece's moves that have steps before or after them, but for those to a cell of which strands is true.
func (s *Staff) ways(g *turn.Game, u *army.Unit, strands func(field.Cell) bool) []core.Way {
	type group struct {
		plan  *MovePlan
		after []order.Step
		moves []moveChoice
	}
	var groups []group
	same := func(a, b order.Step) bool {
		return a.Verb == b.Verb && slices.Equal(a.Cells, b.Cells) && slices.Equal(a.Units, b.Units) && slices.Equal(a.Words, b.Words)
	}
	eachLegalMove(g, s.doctrine, u, func(plan *MovePlan) bool { return plan.Before != nil || plan.After != nil }, func(mv moveChoice) {
		var after []order.Step
		if mv.plan.After != nil {
			after, _ = mv.plan.After(mv.stop)
		}
		if mv.plan.Before == nil && after == nil || strands(mv.stop.Cell) {
			return
		}
		i := slices.IndexFunc(groups, func(o group) bool { return o.plan == mv.plan && slices.EqualFunc(o.after, after, same) })
		if i < 0 {
			i, groups = len(groups), append(groups, group{plan: mv.plan, after: after})
		}
		groups[i].moves = append(groups[i].moves, mv)
	})
	format := func(steps []order.Step) string { return g.Grammar.Format(order.Order{Steps: steps}) }
	ways := make([]core.Way, len(groups))
	for i, o := range groups {
		ways[i] = core.Way{Before: format(o.plan.Before), After: format(o.after), Reach: endCells(g, o.moves)}
		ended := o.plan.Unit
		if face := slices.IndexFunc(o.after, func(s order.Step) bool { return s.Verb == tactics.FaceVerb().Word }); face >= 0 {
			ended.Facing, _ = tactics.FaceDirection(g, &ended, o.after[face])
		}
		if ended.Formation = o.plan.Ends; u.IsTroops() && ended.Formation.Deployed() {
			s.targetsAfterMove(g, ended, o.moves, &ways[i].Targets)
		}
	}
	return ways
}

// Bears reports whether an attack on an enemy is worth trying from a cell: he is near enough, and if far, in sight.
// Whether it is legal depends on more, such as the unit's facing.
func (s *Staff) Bears(g *turn.Game, u *army.Unit, verb string, from field.Cell, enemy *army.Unit) bool {
	gap, ready := g.Field.Distance(from, enemy.At), *u
	if !turn.IsFire(g, verb) {
		return gap == 1 || gap == 2 && verb == "charge"
	}
	if u.Formation != "" {
		ready.Formation, _ = u.Kind.Formations()
	}
	return gap <= s.doctrine.Range(g, &ready) && (gap <= 2 || s.doctrine.Shot(g, &ready, from, enemy, enemy.At) > 0)
}

// Commands reports whether a piece sends the army's orders.
func (s *Staff) Commands(g *turn.Game, u *army.Unit) bool {
	return slices.Contains(s.LeaderVerbs(g, u), "orders")
}

// Receivers returns the pieces to which an army's commander can send an order.
func (s *Staff) Receivers(g *turn.Game, commander *army.Unit) (all []*army.Unit) {
	chain, strict := s.doctrine.(ChainOfCommand)
	for u := range g.Of(commander.Side) {
		if strict && u.Orderable() && chain.MayCommand(g, u, turn.March) {
			all = append(all, u)
		}
	}
	return all
}
