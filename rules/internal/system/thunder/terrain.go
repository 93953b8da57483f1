package thunder

import (
	"math/bits"
	"slices"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
)

// mp is one movement point, in the halves by which costs are counted.
const mp = 2

// mode is a column of the terrain chart.
type mode int

const (
	foot mode = iota // infantry in line, and dismounted cavalry
	column
	mounted
	limbered
	wagon
	rider // a leader or a headquarters
)

func modeOf(u *army.Unit) mode {
	switch {
	case !u.Fights():
		return rider
	case u.Kind == army.Wagon:
		return wagon
	case u.Kind == army.Artillery:
		return limbered
	case u.Formation == army.Column:
		return column
	case u.Formation == army.Mounted:
		return mounted
	}
	return foot
}

// never is the cost of what is prohibited, and the rate of a road that gives none.
const never = 1 << 16

// rates is one mode's column of the terrain chart (C-16.2).
type rates struct {
	allowance, change, cheapest int
	cover                       []int  // by field.Cover
	feature                     [8]int // by the bit of a field.Feature, up to the ford
	level, slope, extreme       int
}

func (r *rates) of(f field.Feature) int { return r.feature[bits.TrailingZeros16(uint16(f))] }

type terrainChart struct {
	rates                             [6]rates
	levelFeet, slopeFeet, extremeFeet int
	highways                          field.Feature // the roads that carry supply and the trains (C-27.1b, C-28.3)
}

func loadTerrain(set *data.Set) terrainChart {
	var c terrainChart
	features := field.FeatureNames()[:len(c.rates[0].feature)]
	rows := set.Chart("terrain", slices.Concat(field.CoverNames(), features, []string{"allowance", "change", "level", "slope", "extreme"})...)
	for m := range c.rates {
		cost := func(name string) int {
			if word := strings.ToUpper(rows[name].Word(m + 1)); word == "P" || word == "-" {
				return never
			}
			return rows[name].Parts(m+1, mp)
		}
		r := rates{allowance: mp * rows["allowance"].Int(m+1, 1, 99), change: cost("change"), level: cost("level"), slope: cost("slope"), extreme: cost("extreme")}
		for _, name := range field.CoverNames() {
			r.cover = append(r.cover, max(1, cost(name)))
		}
		for bit, name := range features {
			r.feature[bit] = cost(name)
		}
		r.cheapest = max(1, min(slices.Min(r.cover), slices.Min(r.feature[:4])))
		c.rates[m] = r
	}
	feet := set.Figures("heights", 1, 999, "level", "slope", "extreme")
	c.levelFeet, c.slopeFeet, c.extremeFeet = feet["level"], feet["slope"], feet["extreme"]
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

// highway reports whether a road that carries supply crosses a hexside.
func (c *terrainChart) highway(f *field.Field, from field.Cell, l field.Link) bool {
	return roads(f, from, l)&c.highways != 0
}

// cost is what a step takes in fair weather, by road or across country, or field.Barred.
func (c *terrainChart) cost(f *field.Field, m mode, from field.Cell, l field.Link) int {
	return barred(min(c.roadRate(f, m, from, l), c.crossCountry(f, m, from, l)))
}

func barred(cost int) int {
	if cost >= never {
		return field.Barred
	}
	return cost
}

// roadRate replaces all other costs (C-16.2a).
func (c *terrainChart) roadRate(f *field.Field, m mode, from field.Cell, l field.Link) int {
	rate := never
	for has := roads(f, from, l); has != 0; has &= has - 1 {
		rate = min(rate, max(1, c.rates[m].of(has)))
	}
	return rate
}

// crossCountry adds a hexside's costs to the hex's (C-16.2b, C-11.2).
func (c *terrainChart) crossCountry(f *field.Field, m mode, from field.Cell, l field.Link) int {
	r, here, there := &c.rates[m], f.At(from), f.At(l.To)
	cost := r.cover[there.Cover]
	if l.Has&(field.Run|field.Creek) != 0 {
		crossing := never
		for has := l.Has & (field.Run | field.Creek | field.Bridge | field.Ford); has != 0; has &= has - 1 {
			crossing = min(crossing, r.of(has))
		}
		cost += crossing
	}
	climb, rise := 0, there.Feet-here.Feet
	if rise > 0 && there.Feet/c.levelFeet > here.Feet/c.levelFeet {
		climb = r.level
	}
	if rise >= c.slopeFeet {
		climb = max(climb, r.slope)
	}
	if max(rise, -rise) >= c.extremeFeet {
		climb = max(climb, r.extreme)
	}
	return cost + climb
}
