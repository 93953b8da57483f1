package staff

import (
	"math/rand/v2"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// Random returns an adviser that gives legal orders by lot, for finding dead ends and as a yardstick.
func (s *Staff) Random(side core.Side, lot *rand.Rand) turn.Adviser {
	return &random{s.doctrine, side, lot}
}

type random struct {
	doctrine Doctrine
	side     core.Side
	lot      *rand.Rand
}

// Lot lets a rule system draw lots for the orders that it writes itself.
func (r *random) Lot() *rand.Rand { return r.lot }

// Advise implements turn.Adviser.
func (r *random) Advise(g *turn.Game, stage turn.Stage, give func(order.Order)) {
	meleed := map[army.ID]bool{}
	units := free(g, r.side)
	slices.SortStableFunc(units, func(a, b *army.Unit) int { return int(a.Rank) - int(b.Rank) }) // leaders follow their troops
	for _, u := range units {
		if stage == turn.Moving {
			r.move(g, u, give)
			continue
		}
		deeds := r.doctrine.Actions(g, u, stage)
		if len(deeds) == 0 || r.lot.IntN(4) == 0 || stage == turn.Organizing && r.lot.IntN(8) > 0 {
			continue
		}
		d := deeds[r.lot.IntN(len(deeds))]
		if stage == turn.Meleeing {
			if meleed[d.Target.ID] {
				continue
			}
			meleed[d.Target.ID] = true
		}
		steps := []order.Step{d.Step()}
		if d.Then != "" && r.lot.IntN(2) == 0 {
			steps = append(steps, order.Step{Verb: d.Then})
		}
		give(order.Order{Unit: u.ID, Steps: steps})
	}
}

// move leaves one piece in four where it is, and gives the rest any legal move with equal chance.
func (r *random) move(g *turn.Game, u *army.Unit, give func(order.Order)) {
	if r.lot.IntN(4) == 0 {
		return
	}
	var chosen way
	seen := 0
	eachWay(g, r.doctrine, u, func(*MovePlan) bool { return true }, func(w way) {
		if seen++; r.lot.IntN(seen) == 0 {
			chosen = w
		}
	})
	if seen == 0 {
		return
	}
	if o := chosen.order(u); len(o.Steps) > 0 {
		give(o)
	}
}
