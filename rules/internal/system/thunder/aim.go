package thunder

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
)

// What a hex fires in all (C-12.3), and how far small arms carry (C-20.3a).
const (
	firingQuarters = 4
	smallArmsRange = 2
	longRange      = 4 // from which guns are halved against troops (C-26.3a)
)

// firer is a unit as it takes part in a shot.
type firer struct {
	*army.Unit
	from       field.Cell
	share      int  // the quarters or gun points that it fires
	unsupplied bool // guns with no supply (C-27.0)
}

// aimPoint is what a shot is aimed at: a piece supposed to be in a hex.
type aimPoint struct {
	*army.Unit
	at      field.Cell
	close   bool // in close combat
	charger bool // the attacker in one, who has no flank and no cover
	turned  bool // the firers are defenders attacked from a flank
}

// aim is a shot worked out, before the dice.
type aim struct {
	points, column   int
	flanked, covered bool
	shifts           core.Mods
}

// aim applies C-20.1 to C-20.4c.
func (r *targetRules) aim(firers []firer, t aimPoint) aim {
	a := aim{points: r.firePoints(firers, t), covered: !t.charger}
	uphill, low := !t.charger, false
	for _, f := range firers {
		sunken, slope := r.sight.coverAt(f.from, t.at)
		a.covered, uphill = a.covered && sunken, uphill && slope
		a.flanked = a.flanked || isUnit(t.Unit) && !t.charger && r.game.Field.Along(t.at, t.Facing, f.from) <= 0
		low = low || f.Is(army.LowOnAmmunition)
	}
	addIf(&a.shifts, uphill, -1, "uphill")
	addIf(&a.shifts, a.covered, -1, "sunken road")
	addIf(&a.shifts, isNight(r.game), -2, "night")
	addIf(&a.shifts, low, -1, "low ammunition")
	switch {
	case t.Formation == army.Column || t.Formation == army.Limbered:
		a.shifts.Add(2, string(t.Formation))
	case a.flanked:
		a.shifts.Add(2, "flank")
	case t.Is(army.Disorganized | army.Routed):
		a.shifts.Add(2, stateOf(t.Unit).String())
	}
	addIf(&a.shifts, t.Formation == army.Mounted, 3, "mounted")
	addIf(&a.shifts, t.turned, -3, "taken in flank")
	a.column = r.charts.FireColumn(a.points, a.shifts.Sum())
	return a
}

// firePoints sums a shot's, in parts of fp (C-20.1, C-20.1.1, C-26.3, C-26.3a).
func (r *targetRules) firePoints(firers []firer, t aimPoint) int {
	total := 0
	var pools [charts.Bands][4]int // gun points by band, and by how often they are halved
	for _, f := range firers {
		distance, halvings := r.game.Field.Distance(f.from, t.at), 0
		if t.close {
			distance = 0
		}
		if f.Is(army.Disorganized) {
			halvings++
		}
		if f.Troops() {
			total += r.charts.SmallArms(f.share, r.scenario.Counters[f.ID].PlusWeapons, distance) >> halvings
			continue
		}
		if f.unsupplied {
			halvings++
		}
		if distance >= longRange && t.Kind != army.Artillery && t.Kind != army.Wagon {
			halvings++
		}
		if band := r.charts.Band(distance); band < len(pools) {
			pools[band][halvings] += f.share
		}
	}
	for band := range pools {
		for halvings, guns := range pools[band] {
			total += r.charts.Guns(guns, band) >> halvings
		}
	}
	return total
}

// coverAt reports whether fire from one hex enters another over the bank of a
// sunken road, and up a slope. Through a corner, either side counts (C-20.4c, T-1.0a).
func (r *sightRules) coverAt(from, to field.Cell) (sunken, slope bool) {
	last := [2]field.Cell{from, from}
	r.game.Field.Between(to, from, func(one, other field.Cell) bool {
		last = [2]field.Cell{one, other}
		return false
	})
	feet := r.game.Field.At(to).Feet
	for _, c := range last {
		if l, adjacent := r.game.Field.Link(c, to); adjacent {
			sunken = sunken || l.Has&field.Sunken != 0
			slope = slope || feet-r.game.Field.At(c).Feet >= r.charts.SlopeFeet && r.ground(from) < r.ground(to)
		}
	}
	return sunken, slope
}

func (a aim) pointsText() string {
	if a.points < fp {
		return "under 1 FP"
	}
	return fmt.Sprintf("%d FP", a.points/fp)
}

// aimText spells a shot's arithmetic: "8 FP +2 flank, column 12-14".
func (r *targetRules) aimText(a aim) string {
	return fmt.Sprintf("%s%s, column %s", a.pointsText(), a.shifts, r.charts.ColumnName(a.column))
}
