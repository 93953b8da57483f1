package turn

import (
	"fmt"
	"strconv"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// Mobility is how one piece moves in its present formation. Costs are whole numbers, in fractions of a movement point.
type Mobility struct {
	Allowance int // for the whole turn
	Per       int // the cost that makes one movement point
	field.Rates
	// Terrain returns the cost of a step, or field.Barred for prohibited ground.
	Terrain func(from field.Cell, l field.Link) int
	// Enemy returns what the enemy, and the piece's own state, do to a step: add to its cost,
	// end the move, or forbid it.
	Enemy func(from field.Cell, l field.Link) (extra int, stop bool, bar *Prohibition)
}

// Prohibition is a reason why a step is forbidden. Why is a phrase to follow the piece's name. A
// path search meets many of them, so one is turned into a refusal only when a player needs it.
type Prohibition struct{ Rule, Why, Hint string }

// Refusal turns the prohibition into a refusal for a piece.
func (b *Prohibition) Refusal(u *army.Unit) *core.Refusal {
	return &core.Refusal{Rule: b.Rule, Why: u.Name + " " + b.Why, Hint: b.Hint}
}

// Mobility returns how a piece moves under the house options.
func (g *Game) Mobility(u *army.Unit) Mobility {
	m := g.System.Mobility(g, u)
	for _, o := range g.House {
		if o.Allowance != nil {
			m.Allowance = o.Allowance(g, u, m.Allowance)
		}
		if o.AdjustMobility != nil {
			o.AdjustMobility(g, u, &m)
		}
	}
	return m
}

// Cost returns the whole cost of a step, or field.Barred, and whether the step ends the move.
func (m Mobility) Cost(from field.Cell, l field.Link) (int, bool) {
	cost := m.Terrain(from, l)
	if cost == field.Barred {
		return cost, false
	}
	extra, stop, bar := m.Enemy(from, l)
	if bar != nil {
		return field.Barred, false
	}
	return cost + extra, stop
}

// TerrainCost returns the cost of a step as if there were no enemy.
func (m Mobility) TerrainCost(from field.Cell, l field.Link) (int, bool) {
	return m.Terrain(from, l), false
}

// Points formats a cost in movement points, such as "4" or "4 1/2".
func (m Mobility) Points(cost int) string {
	whole, numerator, denominator := cost/m.Per, cost%m.Per, m.Per
	if numerator == 0 {
		return strconv.Itoa(whole)
	}
	for d := numerator; d > 1; d-- {
		if numerator%d == 0 && denominator%d == 0 {
			numerator, denominator = numerator/d, denominator/d
		}
	}
	if whole == 0 {
		return fmt.Sprintf("%d/%d", numerator, denominator)
	}
	return fmt.Sprintf("%d %d/%d", whole, numerator, denominator)
}

// Add applies a function to every step. It returns an extra cost for the step, or a prohibition of it.
func (m *Mobility) Add(adjust func(from field.Cell, l field.Link) (extra int, bar *Prohibition)) {
	inner := m.Enemy
	m.Enemy = func(from field.Cell, l field.Link) (int, bool, *Prohibition) {
		extra, stop, bar := inner(from, l)
		if bar != nil {
			return extra, stop, bar
		}
		more, bar := adjust(from, l)
		return extra + more, stop, bar
	}
}

// Move is one piece's whole move. It is worked out on a copy of the piece, which replaces the original if all is legal.
type Move struct {
	army.Unit
	From  field.Cell
	Path  []field.Cell  // the cells entered
	Words []string      // what the piece does, each a phrase to follow its name in the event
	Ended *core.Refusal // once a step has ended the move, the refusal for any further step

	Leg     army.Unit // the copy as it was when its latest "move" step began
	Last    bool      // no later step is a "move"
	Changes bool      // a later step does more than turn it, and so may change with whom it can stack
	Blocked bool      // the piece has run into an enemy that its owner could not see
}
