package staff

import (
	"math/rand/v2"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// Random returns an adviser that gives random legal orders, for finding dead ends and as a yardstick.
func (s *Staff) Random(side core.Side, rng *rand.Rand) turn.RandomAdviser {
	return &random{s.doctrine, side, rng}
}

type random struct {
	doctrine Doctrine
	side     core.Side
	rng      *rand.Rand
}

// Rand returns the random source, for a rule system that writes some orders itself.
func (r *random) Rand() *rand.Rand { return r.rng }

// Advise implements turn.Adviser.
func (r *random) Advise(g *turn.Game, stage turn.Stage, give func(order.Order)) {
	meleed := map[army.ID]bool{}
	units := unordered(g, r.side)
	slices.SortStableFunc(units, func(a, b *army.Unit) int { return int(a.Rank) - int(b.Rank) }) // leaders follow their troops
	for _, u := range units {
		if stage == turn.Moving {
			r.move(g, u, give)
			continue
		}
		actions := r.doctrine.Actions(g, u, stage)
		if len(actions) == 0 || r.rng.IntN(4) == 0 || stage == turn.Organizing && r.rng.IntN(8) > 0 {
			continue
		}
		action := actions[r.rng.IntN(len(actions))]
		if stage == turn.Meleeing {
			if meleed[action.Target.ID] {
				continue
			}
			meleed[action.Target.ID] = true
		}
		steps := []order.Step{action.Step()}
		if action.Then != "" && r.rng.IntN(2) == 0 {
			steps = append(steps, order.Step{Verb: action.Then})
		}
		give(order.Order{Unit: u.ID, Steps: steps})
	}
}

// move leaves one piece in four where it is, if it may stay, and gives the rest any legal move with equal chance.
func (r *random) move(g *turn.Game, u *army.Unit, give func(order.Order)) {
	if r.rng.IntN(4) == 0 && !mustMove(g, u) {
		return
	}
	var chosen moveChoice
	seen := 0
	eachLegalMove(g, r.doctrine, u, func(*MovePlan) bool { return true }, func(mv moveChoice) {
		if seen++; r.rng.IntN(seen) == 0 {
			chosen = mv
		}
	})
	if seen == 0 {
		return
	}
	if o := chosen.order(u); len(o.Steps) > 0 {
		give(o)
	}
}
