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
		gait  *MovePlan
		after []order.Step
		ways  []way
	}
	var groups []group
	same := func(a, b order.Step) bool {
		return a.Verb == b.Verb && slices.Equal(a.Cells, b.Cells) && slices.Equal(a.Units, b.Units) && slices.Equal(a.Words, b.Words)
	}
	eachWay(g, s.doctrine, u, func(gait *MovePlan) bool { return gait.Before != nil || gait.After != nil }, func(w way) {
		var after []order.Step
		if w.plan.After != nil {
			after, _ = w.plan.After(w.stop)
		}
		if w.plan.Before == nil && after == nil { // a plain move
			return
		}
		i := slices.IndexFunc(groups, func(o group) bool { return o.gait == w.plan && slices.EqualFunc(o.after, after, same) })
		if i < 0 {
			i, groups = len(groups), append(groups, group{gait: w.plan, after: after})
		}
		groups[i].ways = append(groups[i].ways, w)
	})
	spell := func(steps []order.Step) string { return g.Grammar.Format(order.Order{Steps: steps}) }
	ways := make([]core.Way, len(groups))
	for i, o := range groups {
		ways[i] = core.Way{Before: spell(o.gait.Before), After: spell(o.after), Reach: ends(g, o.ways)}
		ended := o.gait.Unit
		if face := slices.IndexFunc(o.after, func(s order.Step) bool { return s.Verb == tactics.FaceVerb().Word }); face >= 0 {
			ended.Facing, _ = tactics.FaceDirection(g, &ended, o.after[face])
		}
		if ended.Formation = o.gait.Ends; u.Troops() && ended.Formation.Deployed() {
			s.targetsAfterMove(g, ended, o.ways, &ways[i].Targets)
		}
	}
	return ways
}
