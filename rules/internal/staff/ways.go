package staff

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// ways lists a piece's moves that have steps before or after them.
func (s *Staff) ways(g *turn.Game, u *army.Unit) []core.Way {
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
		if mv.plan.Before == nil && after == nil { // a plain move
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
