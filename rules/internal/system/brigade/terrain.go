package brigade

import (
	"math/bits"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
)

// ways are the features that have a rate of their own.
const ways = field.AnyRoad | field.Railroad

func modeOf(u *army.Unit) mode {
	switch {
	case u.Kind == army.Artillery || u.Kind == army.Wagon:
		return wheels
	case u.Formation == army.Column:
		return column
	case u.Formation == army.Mounted || !u.Fights():
		return horse
	}
	return foot
}

// cost is what it takes to enter a hex and cross the hexside before it (B-9.13).
// A road's rate replaces both, and a bridge or a ford replaces its creek.
func (c *charts) cost(f *field.Field, m mode, from field.Cell, l field.Link) int {
	rate := field.Far
	for has := l.Has & ways; has != 0; has &= has - 1 {
		if cost := c.feature[bits.TrailingZeros16(uint16(has))].cost[m]; cost > 0 {
			rate = min(rate, cost)
		}
	}
	if rate != field.Far {
		return rate
	}
	to := f.At(l.To)
	total, crossed := c.cover[to.Cover].cost[m], l.Has&^ways
	if crossed&(field.Bridge|field.Ford) != 0 {
		crossed &^= field.Creek
	}
	add := func(cost int) {
		if total += cost; cost == field.Barred || total < cost {
			total = field.Barred
		}
	}
	for ; crossed != 0; crossed &= crossed - 1 {
		add(c.feature[bits.TrailingZeros16(uint16(crossed))].cost[m])
	}
	if to.Feet-f.At(from).Feet >= c.steepFeet {
		add(c.slope.cost[m])
	}
	return total
}

func (b battle) level(c field.Cell) int { return b.Field.At(c).Feet / b.sys.levelFeet }

// shelter returns the one terrain that is best for a unit in a hex, by the
// measure given (B-10.4b, B-10.6a). A hexside or higher ground counts only
// if it lies against every one of the enemies in from.
func (b battle) shelter(at field.Cell, from []field.Cell, measure func(*ground) int) *ground {
	best := &b.sys.cover[b.Field.At(at).Cover]
	if len(from) == 0 {
		return best
	}
	shared, higher := ^ways, true
	for _, c := range from {
		shared &= b.facing(at, c)
		higher = higher && b.level(at) > b.level(c)
	}
	for ; shared != 0; shared &= shared - 1 {
		if g := &b.sys.feature[bits.TrailingZeros16(uint16(shared))]; measure(g) < measure(best) {
			best = g
		}
	}
	if higher && measure(&b.sys.slope) < measure(best) {
		best = &b.sys.slope
	}
	return best
}

// facing returns the features on those sides of a hex that face another.
func (b battle) facing(at, enemy field.Cell) field.Feature {
	var has field.Feature
	distance := b.Field.Distance(at, enemy)
	for _, out := range b.Field.Links(at) {
		if b.Field.Distance(out.To, enemy) < distance {
			in, _ := b.Field.Link(out.To, at)
			has |= in.Has
		}
	}
	return has
}

func (b battle) entrenched(c field.Cell) bool { return slices.Contains(b.markers().Breastworks, c) }
