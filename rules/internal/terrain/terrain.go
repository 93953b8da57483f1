// Package terrain is a terrain chart for hex systems: what ground costs to cross, and what cover it gives.
package terrain

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
)

// Mode is a column of the chart.
type Mode int

// The modes.
const (
	Foot Mode = iota // infantry in line, and dismounted cavalry
	Column
	Horse // mounted cavalry, and leaders
	Wheels
)

// ModeOf returns the column by which a piece moves.
func ModeOf(u *army.Unit) Mode {
	switch {
	case u.Kind == army.Artillery || u.Kind == army.Wagon:
		return Wheels
	case u.Formation == army.Column:
		return Column
	case u.Formation == army.Mounted || !u.IsCombatUnit():
		return Horse
	}
	return Foot
}

// noRate marks a road that gives a mode no benefit.
const noRate = -2

// Ground is a row of the chart. Its modifiers are lower where the cover is better.
type Ground struct {
	Name         string
	Fire, Morale int

	cost [4]int // by Mode; field.Barred if prohibited
}

// Chart is what each kind of ground costs, and what cover it gives.
type Chart struct {
	Rates     [4]field.Rates // by Mode
	Prohibits bool           // whether anything is prohibited to Foot

	cover                []Ground // by field.Cover
	feature              []Ground // by the bit of a field.Feature
	slope                Ground   // a steep climb; its modifiers are for a target on higher ground
	levelFeet, steepFeet int
}

// Load reads [terrain] and [heights]. Costs are in fractions of a movement point, of which per make one point.
func Load(set *data.Set, per int) *Chart {
	rows := set.Chart("terrain", slices.Concat(field.CoverNames(), field.FeatureNames(), []string{"slope"})...)
	c := &Chart{}
	for m := range c.Rates {
		c.Rates[m] = field.Rates{Cheapest: per, OffWay: math.MaxInt16}
	}
	// A row gives either the whole cost of a step (cover, or a road's rate), or a cost that is added to that.
	read := func(name string, whole bool) Ground {
		row := rows[name]
		g := Ground{Name: name, Fire: row.Int(5, -9, 9), Morale: row.Int(6, -9, 9)}
		for m := range g.cost {
			switch word := strings.ToUpper(row.Word(1 + m)); {
			case word == "P":
				g.cost[m], c.Prohibits = field.Barred, c.Prohibits || Mode(m) == Foot
			case word == "-" && whole && !slices.Contains(field.CoverNames(), name):
				g.cost[m] = noRate
			default:
				if g.cost[m] = row.Parts(1+m, per); whole {
					g.cost[m] = max(1, g.cost[m])
					c.Rates[m].Cheapest = min(c.Rates[m].Cheapest, g.cost[m])
				}
			}
		}
		row.End(7)
		return g
	}
	for _, name := range field.CoverNames() {
		g := read(name, true)
		for m, cost := range g.cost {
			if cost != field.Barred {
				c.Rates[m].OffWay = min(c.Rates[m].OffWay, cost)
			}
		}
		c.cover = append(c.cover, g)
	}
	for bit, name := range field.FeatureNames() {
		c.feature = append(c.feature, read(name, field.Feature(1<<bit)&field.Ways != 0))
	}
	c.slope = read("slope", false)
	c.slope.Name = "higher ground"
	heights := set.Figures("heights", 1, 1000, "level", "steep")
	c.levelFeet, c.steepFeet = heights["level"], heights["steep"]
	return c
}

// Cost is what it takes to enter a hex and cross the hexside before it.
// A road's rate replaces both, and a bridge or a ford replaces its creek.
func (c *Chart) Cost(f *field.Field, m Mode, from field.Cell, l field.Link) int {
	to, rate := f.At(l.To), field.Far
	steep := to.Feet-f.At(from).Feet >= c.steepFeet
	if l.Has|l.Out == 0 && !steep { // most steps cross nothing
		return c.cover[to.Cover].cost[m]
	}
	for has := l.Has & field.Ways; has != 0; has &= has - 1 {
		if cost := c.feature[bits.TrailingZeros16(uint16(has))].cost[m]; cost > 0 {
			rate = min(rate, cost)
		}
	}
	if rate != field.Far {
		return rate
	}
	total, crossed := c.cover[to.Cover].cost[m], (l.Has|l.Out)&^field.Ways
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
	if steep {
		add(c.slope.cost[m])
	}
	return total
}

// Open reports whether two hexes are neighbours, with nothing between them that infantry in line cannot cross.
func (c *Chart) Open(f *field.Field, from, to field.Cell) bool {
	l, adjacent := f.Link(from, to)
	return adjacent && c.Cost(f, Foot, from, l) != field.Barred
}

// Level is a hex's height in whole levels.
func (c *Chart) Level(f *field.Field, at field.Cell) int { return f.At(at).Feet / c.levelFeet }

// Shelter returns the one terrain that is best for a unit in a hex, by the measure given. A hexside or higher ground
// counts only if it protects the unit from every one of the enemies in from.
func (c *Chart) Shelter(f *field.Field, at field.Cell, from []field.Cell, measure func(*Ground) int) *Ground {
	best := &c.cover[f.At(at).Cover]
	if len(from) == 0 {
		return best
	}
	shared, higher := ^field.Ways, true
	for _, enemy := range from {
		shared &= facing(f, at, enemy)
		higher = higher && c.Level(f, at) > c.Level(f, enemy)
	}
	for ; shared != 0; shared &= shared - 1 {
		if g := &c.feature[bits.TrailingZeros16(uint16(shared))]; measure(g) < measure(best) {
			best = g
		}
	}
	if higher && measure(&c.slope) < measure(best) {
		best = &c.slope
	}
	return best
}

// AgainstFire measures ground by its modifier to fire.
func AgainstFire(g *Ground) int { return g.Fire }

// ForMorale measures ground by its modifier to morale.
func ForMorale(g *Ground) int { return g.Morale }

// ForBoth measures ground by both its modifiers.
func ForBoth(g *Ground) int { return g.Fire + g.Morale }

// facing returns the features on those sides of a hex that face another.
func facing(f *field.Field, at, enemy field.Cell) field.Feature {
	var has field.Feature
	distance := f.Distance(at, enemy)
	for _, out := range f.Links(at) {
		if f.Distance(out.To, enemy) < distance {
			in, _ := f.Link(out.To, at)
			has |= in.Has
		}
	}
	return has
}
