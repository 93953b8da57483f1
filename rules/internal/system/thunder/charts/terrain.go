package charts

import (
	"math/bits"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
)

// MP is one movement point, in the halves by which costs are counted.
const MP = 2

// Mode is a way of moving, and a column of the terrain chart.
type Mode int

// The modes, in the order of the chart's columns.
const (
	Foot Mode = iota // infantry in line, and dismounted cavalry
	Column
	Mounted
	Limbered
	Wagon
	Leader // a leader or a headquarters
)

// ModeOf returns the mode in which a piece moves in its present formation.
func ModeOf(u *army.Unit) Mode {
	switch {
	case !u.IsCombatUnit():
		return Leader
	case u.Kind == army.Wagon:
		return Wagon
	case u.Kind == army.Artillery:
		return Limbered
	case u.Formation == army.Column:
		return Column
	case u.Formation == army.Mounted:
		return Mounted
	}
	return Foot
}

// never is the cost of what is prohibited, and the rate of a road that gives none.
const never = 1 << 16

// Rates is one mode's column of the terrain chart (C-16.2).
type Rates struct {
	Allowance, Change, Cheapest int    // a turn's movement, a change of formation, and the cheapest step
	cover                       []int  // by field.Cover
	feature                     [8]int // by the bit of a field.Feature, up to the ford
	level, slope, extreme       int
}

func (r *Rates) of(f field.Feature) int { return r.feature[bits.TrailingZeros16(uint16(f))] }

type terrainChart struct {
	Rates                             [6]Rates // by Mode
	LevelFeet, SlopeFeet, extremeFeet int
	highways                          field.Feature // the roads that carry supply and the trains (C-27.1b, C-28.3)
}

func loadTerrain(set *data.Set) terrainChart {
	var c terrainChart
	features := field.FeatureNames()[:len(c.Rates[0].feature)]
	rows := set.Chart("terrain", slices.Concat(field.CoverNames(), features, []string{"allowance", "change", "level", "slope", "extreme"})...)
	for m := range c.Rates {
		cost := func(name string) int {
			if word := strings.ToUpper(rows[name].Word(m + 1)); word == "P" || word == "-" {
				return never
			}
			return rows[name].Parts(m+1, MP)
		}
		r := Rates{Allowance: MP * rows["allowance"].Int(m+1, 1, 99), Change: cost("change"), level: cost("level"), slope: cost("slope"), extreme: cost("extreme")}
		for _, name := range field.CoverNames() {
			r.cover = append(r.cover, max(1, cost(name)))
		}
		for bit, name := range features {
			r.feature[bit] = cost(name)
		}
		r.Cheapest = max(1, min(slices.Min(r.cover), slices.Min(r.feature[:4])))
		c.Rates[m] = r
	}
	feet := set.Figures("heights", 1, 999, "level", "slope", "extreme")
	c.LevelFeet, c.SlopeFeet, c.extremeFeet = feet["level"], feet["slope"], feet["extreme"]
	c.highways = field.Pike | field.Road | field.Railroad // T-1.0c
	if row := set.Setting("lanes-carry-supply"); row != nil && row.OneOf(0, "yes", "no") == 0 {
		c.highways |= field.Lane
	}
	return c
}

// roads returns the roads that cross a hexside. Town hexes are joined by primary roads (T-1.0b).
func roads(f *field.Field, from field.Cell, l field.Link) field.Feature {
	if f.At(l.To).Cover == field.Town && f.At(from).Cover == field.Town {
		return field.Pike
	}
	return l.Has & (field.AnyRoad | field.Railroad)
}

// Highway reports whether a road that carries supply crosses a hexside.
func (c *terrainChart) Highway(f *field.Field, from field.Cell, l field.Link) bool {
	return roads(f, from, l)&c.highways != 0
}

// Cost is what a step takes by road or across country, whichever is cheaper, or field.Barred. Mud is what the weather adds off the road (T-4.1).
func (c *terrainChart) Cost(f *field.Field, m Mode, from field.Cell, l field.Link, mud int) int {
	if cost := min(c.roadRate(f, m, from, l), c.crossCountry(f, m, from, l)+mud); cost < never {
		return cost
	}
	return field.Barred
}

// EntryRate is the cost of each hex of the queue behind an entry hex, at the road rate if it has a road (C-16.6a).
func (c *terrainChart) EntryRate(f *field.Field, m Mode, at field.Cell, mud int) int {
	rate := c.Rates[m].cover[f.At(at).Cover] + mud
	for _, l := range f.Links(at) {
		rate = min(rate, c.roadRate(f, m, at, l))
	}
	return rate
}

// OnHighway reports whether a road that carries supply passes through a hex.
func (c *terrainChart) OnHighway(f *field.Field, at field.Cell) bool {
	return slices.ContainsFunc(f.Links(at), func(l field.Link) bool { return c.Highway(f, at, l) })
}

// roadRate is the cost of a step along a road, which replaces all other costs (C-16.2a). With no road it is prohibitive.
func (c *terrainChart) roadRate(f *field.Field, m Mode, from field.Cell, l field.Link) int {
	rate := never
	for has := roads(f, from, l); has != 0; has &= has - 1 {
		rate = min(rate, max(1, c.Rates[m].of(has)))
	}
	return rate
}

// crossCountry is the cost of a step off the road, which adds the hexside's costs to the hex's (C-16.2b, C-11.2).
func (c *terrainChart) crossCountry(f *field.Field, m Mode, from field.Cell, l field.Link) int {
	r, here, there := &c.Rates[m], f.At(from), f.At(l.To)
	cost := r.cover[there.Cover]
	if l.Has&(field.Run|field.Creek) != 0 {
		crossing := never
		for has := l.Has & (field.Run | field.Creek | field.Bridge | field.Ford); has != 0; has &= has - 1 {
			crossing = min(crossing, r.of(has))
		}
		cost += crossing
	}
	climb, rise := 0, there.Feet-here.Feet
	if rise > 0 && there.Feet/c.LevelFeet > here.Feet/c.LevelFeet {
		climb = r.level
	}
	if rise >= c.SlopeFeet {
		climb = max(climb, r.slope)
	}
	if max(rise, -rise) >= c.extremeFeet {
		climb = max(climb, r.extreme)
	}
	return cost + climb
}

// ByRoad reports whether a step uses a road, which it does if that is cheaper than going across country (C-16.2a).
func (c *terrainChart) ByRoad(f *field.Field, m Mode, from field.Cell, l field.Link, mud int) bool {
	return c.roadRate(f, m, from, l) < c.crossCountry(f, m, from, l)+mud
}
