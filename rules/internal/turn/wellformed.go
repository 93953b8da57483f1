package turn

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
)

// This file holds the checks that need no position. They serve the steps that a dry run may never reach.

// These bound the dry runs that one sheet can cause.
const (
	maxAlternatives = 8    // for one piece in one sheet
	maxConditions   = 1000 // the tests on all of a sheet's steps
)

// checkLimits refuses an order that has too many branches, together with some others.
func checkLimits(o order.Order, others []order.Order) *core.Refusal {
	alternatives, tests := countBranches(o)
	for _, other := range others {
		a, t := countBranches(other)
		if tests += t; other.Unit == o.Unit {
			alternatives += a
		}
	}
	switch {
	case alternatives > maxAlternatives:
		return core.Refuse("", `one piece's lines may have "else" at most %d times`, maxAlternatives).Try("Leave out the least likely.")
	case tests > maxConditions:
		return core.Refuse("", "a sheet may make at most %d tests", maxConditions).Try("Put a condition on a leader's order instead.")
	}
	return nil
}

func countBranches(o order.Order) (alternatives, tests int) {
	for _, steps := range [][]order.Step{o.Steps, o.Then} {
		for i := range steps {
			for s := &steps[i]; s != nil; s = s.Else {
				for _, c := range s.If {
					tests += len(c.Tests)
				}
				if s.Else != nil {
					alternatives++
				}
			}
		}
	}
	return alternatives, tests
}

// checkNames refuses a step, or an alternative, that would be illegal in any position.
func checkNames(g *Game, u *army.Unit, first order.Step) *core.Refusal {
	for _, s := range first.Chain() {
		verb := g.Grammar.Verb(s.Verb)
		if verb.Role == order.Answer {
			return onlyAnswers(s)
		}
		if to := army.FormationOf(s.Verb); (to.Deployed() || to.Marching()) && u.MayForm(to, g.Cite.Formation) != nil {
			return u.MayForm(to, g.Cite.Formation)
		}
		if (verb.Attacks || s.Verb == "move") && len(s.Units) > 0 && len(s.Units)+len(s.Cells) > 1 {
			return core.Refuse("", "%q takes one unit, or else some ground", s.Verb).Try("Write one unit's order to a line.")
		}
		for _, named := range g.ByIDs(s.Units) {
			if s.Verb == "move" && named.Side != u.Side {
				return core.Refuse("", "%s cannot move to an enemy", u.Name).Try(`Name a %s, or write "%s attack %s".`, g.Field.Noun(), u.Name, named.Name)
			}
			if named.Status == army.Absent {
				return g.Unavailable(named)
			}
			if verb.Attacks && named.Side == u.Side {
				return core.Refuse("", "%s is on your own side", named.Name).Try("Name an enemy unit.")
			}
		}
	}
	return nil
}
