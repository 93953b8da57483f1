package turn

import (
	"fmt"
	"strconv"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// Mobility is how one piece moves in its present formation. Costs are counted
// in parts of a movement point.
type Mobility struct {
	Allowance int // for the whole turn
	Per       int // parts to a point
	field.Rates
	// Terrain prices a step, or returns field.Barred for prohibited ground.
	Terrain func(from field.Cell, l field.Link) int
	// Enemy says what the enemy, and the piece's own state, add to a step.
	Enemy func(from field.Cell, l field.Link) (extra int, stop bool, bar *Bar)
}

// Bar is a reason why a step is forbidden. It is worded only if a player needs
// it: Why follows the piece's name.
type Bar struct{ Rule, Why, Hint string }

// Refusal words the bar for a piece.
func (b *Bar) Refusal(u *army.Unit) *core.Refusal {
	return &core.Refusal{Rule: b.Rule, Why: u.Name + " " + b.Why, Hint: b.Hint}
}

// Mobility returns how a piece moves under the house options.
func (g *Game) Mobility(u *army.Unit) Mobility {
	m := g.System.Mobility(g, u)
	for _, o := range g.House {
		if o.Allowance != nil {
			m.Allowance = o.Allowance(g, u, m.Allowance)
		}
		if o.Hinder != nil {
			o.Hinder(g, u, &m)
		}
	}
	return m
}

// Toll prices a step with everything counted.
func (m Mobility) Toll(from field.Cell, l field.Link) (int, bool) {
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

// Ground prices a step as if there were no enemy.
func (m Mobility) Ground(from field.Cell, l field.Link) (int, bool) { return m.Terrain(from, l), false }

// Points spells a cost: "4", "4 1/2".
func (m Mobility) Points(cost int) string {
	whole, top, bottom := cost/m.Per, cost%m.Per, m.Per
	if top == 0 {
		return strconv.Itoa(whole)
	}
	for d := top; d > 1; d-- {
		if top%d == 0 && bottom%d == 0 {
			top, bottom = top/d, bottom/d
		}
	}
	if whole == 0 {
		return fmt.Sprintf("%d/%d", top, bottom)
	}
	return fmt.Sprintf("%d %d/%d", whole, top, bottom)
}

// Hindrance is what an option adds to the cost of a step, or why it forbids it.
type Hindrance func(from field.Cell, l field.Link) (extra int, bar *Bar)

// Add lays a hindrance on every step.
func (m *Mobility) Add(h Hindrance) {
	inner := m.Enemy
	m.Enemy = func(from field.Cell, l field.Link) (int, bool, *Bar) {
		extra, stop, bar := inner(from, l)
		if bar != nil {
			return extra, stop, bar
		}
		more, bar := h(from, l)
		return extra + more, stop, bar
	}
}
