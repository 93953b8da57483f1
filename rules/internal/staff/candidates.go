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

// This file lists what a player might order, where only a check of his whole sheet can tell whether he may.

// Turner is a Doctrine under which turning takes movement, and a unit that marches ends facing the way that it went.
type Turner interface {
	// MayTurn reports whether a unit, which may be a copy, has the movement left to turn.
	MayTurn(g *turn.Game, u *army.Unit) bool
	// Foresees reports whether Actions can tell the attacks of a copy that stands for a planned move.
	Foresees(g *turn.Game, u *army.Unit, stage turn.Stage) bool
}

// Sifter is a Doctrine that can tell at a glance that some verbs are of no use to a piece.
type Sifter interface {
	// Suits reports whether a verb could be legal for a piece at some point of this turn.
	Suits(g *turn.Game, u *army.Unit, verb string) bool
}

// Suits is the doctrine's Suits, and is true if it has none.
func (s *Staff) Suits(g *turn.Game, u *army.Unit, verb string) bool {
	sifter, sifts := s.doctrine.(Sifter)
	return !sifts || sifter.Suits(g, u, verb)
}

// hidesFacing reports whether the way that a plan leaves a unit facing depends on its path.
func (s *Staff) hidesFacing(plan *MovePlan) bool {
	_, turns := s.doctrine.(Turner)
	return turns && plan.deploys()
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

// MayReceive reports whether formation orders are sent in this system, and a piece can be sent one.
func (s *Staff) MayReceive(g *turn.Game, u *army.Unit) bool {
	chain, strict := s.doctrine.(ChainOfCommand)
	return strict && u.Orderable() && chain.MayCommand(g, u, turn.March)
}

// Receivers returns the pieces to which an army's commander can send an order.
func (s *Staff) Receivers(g *turn.Game, commander *army.Unit) (all []*army.Unit) {
	for u := range g.Of(commander.Side) {
		if s.MayReceive(g, u) {
			all = append(all, u)
		}
	}
	return all
}

// Contested returns the cells in a piece's reach whose use hangs on other lines: a friend holds them, or going there leaves a leader behind.
func (s *Staff) Contested(g *turn.Game, u *army.Unit) (cells []field.Cell) {
	strands := tactics.Strands(g, u)
	eachMove(g, s.doctrine, u, func(plan *MovePlan) bool { return plan.Before == nil && !plan.deploys() }, func(mv moveChoice) {
		if c := mv.stop.Cell; g.Holds(u.Side, c) || strands(c) {
			cells = append(cells, c)
		}
	})
	return cells
}

// TurningCells returns the cells in which a unit has the movement left to turn, under the verbs before and after its move.
// It returns false if turning is free.
func (s *Staff) TurningCells(g *turn.Game, u *army.Unit) (cells map[string][]field.Cell, costs bool) {
	turner, costs := s.doctrine.(Turner)
	if !costs {
		return nil, false
	}
	cells = map[string][]field.Cell{}
	eachMove(g, s.doctrine, u, func(*MovePlan) bool { return true }, func(mv moveChoice) {
		ended, key := mv.plan.Unit, ""
		if mv.plan.Before != nil {
			key = mv.plan.Before[0].Verb
		}
		if mv.plan.deploys() {
			key += mv.plan.Ends.Verb()
		}
		if ended.At, ended.Spent = mv.stop.Cell, mv.spent(); turner.MayTurn(g, &ended) {
			cells[key] = append(cells[key], ended.At)
		}
	})
	return cells, true
}

// UnsureTargets returns the attacks that a unit might make from cells for which its listed targets are no guide. With all, that
// is every cell. Under a Turner it also returns those that the unit might make if it were told to turn.
func (s *Staff) UnsureTargets(g *turn.Game, u *army.Unit, verbs []*order.Verb, enemies []*army.Unit, all bool) (turned, unlisted []core.Target) {
	turner, _ := s.doctrine.(Turner)
	if turner == nil && !all || len(verbs) == 0 || !u.IsCombatUnit() || u.Is(army.Routed) {
		return nil, nil
	}
	const farthestMove = 24 // cells
	enemies = slices.DeleteFunc(slices.Clone(enemies), func(e *army.Unit) bool { return g.Field.Distance(u.Where(), e.At) > farthestMove })
	add := func(targets *[]core.Target, verb string, enemy *army.Unit, from field.Cell) {
		if t := targetFor(targets, Action{Verb: verb, Target: enemy}); !slices.Contains(t.From, g.Field.Name(from)) {
			t.From = append(t.From, g.Field.Name(from))
		}
	}
	eachMove(g, s.doctrine, u, func(plan *MovePlan) bool { return !plan.Ends.Marching() && len(enemies) > 0 }, func(mv moveChoice) {
		ended := mv.plan.Unit
		ended.At, ended.Spent = mv.stop.Cell, mv.spent()
		for _, v := range verbs {
			stage := turn.Meleeing
			if turn.IsFire(g, v.Word) {
				stage = turn.Firing
			}
			for _, enemy := range enemies {
				switch {
				case !s.Bears(g, u, v.Word, ended.At, enemy):
				case all || s.hidesFacing(mv.plan) || !turner.Foresees(g, &ended, stage):
					add(&unlisted, v.Word, enemy, ended.At)
				default:
					add(&turned, v.Word, enemy, ended.At)
				}
			}
		}
	})
	return turned, unlisted
}
