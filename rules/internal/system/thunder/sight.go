package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/turn"
)

// sightRules works out visibility and lines of sight (C-19).
type sightRules struct {
	game   *turn.Game
	charts *charts.Charts
}

// obstruction is what blocks a line of sight. Its rule is empty if nothing does.
type obstruction struct {
	rule string
	at   field.Cell
}

// sightPoint is one place on a line of sight. Heights are in half levels, since a hexside has the mean of two.
type sightPoint struct {
	at             field.Cell
	ground, height int
}

// visibility is the longest range in this turn (C-19.4).
func (r *sightRules) visibility() int {
	limit := field.Far
	for _, tag := range r.game.Now().Tags {
		limit = min(limit, r.charts.Visibility[tag])
	}
	return limit
}

// farthestSight is how far a piece sees by day under the option fog, which is as far as guns fire.
const farthestSight = 10

// sees reports whether a piece in one hex can see another hex under the option fog (H-FOG.1).
func sees(g *turn.Game, from, to field.Cell) bool {
	b, distance := on(g), g.Field.Distance(from, to)
	return distance <= 1 || distance <= min(farthestSight, b.sight.visibility()) && b.sight.blocked(nil, min(from, to), max(from, to)).rule == ""
}

// ground is the height of a hex's bare ground, in half levels.
func (r *sightRules) ground(c field.Cell) int {
	return 2 * (r.game.Field.At(c).Feet / r.charts.LevelFeet)
}

// blocked returns what blocks the line of sight between two hexes, for a firer in the first (C-19.1 to C-19.3f).
// If the firer is nil, units are ignored and only terrain blocks.
func (r *sightRules) blocked(firer *army.Unit, from, to field.Cell) obstruction {
	var space [20]sightPoint
	line, found := space[:0], obstruction{}
	r.game.Field.Between(from, to, func(one, other field.Cell) bool {
		var point sightPoint
		point, found = r.measure(firer, one, other, to)
		line = append(line, point)
		return found.rule == ""
	})
	if found.rule != "" || len(line) == 0 {
		return found
	}
	if r.ground(from) < r.ground(to) {
		slices.Reverse(line)
		from, to = to, from
	}
	return r.blockedFromAbove(from, to, line)
}

// measure finds the height of a hex between the ends of a line, or of the two hexes along whose common side the line runs.
func (r *sightRules) measure(firer *army.Unit, one, other, target field.Cell) (sightPoint, obstruction) {
	if one == field.Nowhere || other == field.Nowhere {
		one = max(one, other)
		other = one
	}
	trees, towns, units := 0, 0, 0
	for _, c := range [2]field.Cell{one, other} {
		switch r.game.Field.At(c).Cover {
		case field.Woods, field.Orchard:
			trees++
		case field.Town:
			towns++
		}
		u := topUnit(r.game, c)
		if u == nil || firer == nil || u.ID == firer.ID {
			continue
		}
		if units++; u.Side != firer.Side && one != other {
			return sightPoint{}, obstruction{"C-19.3f", c}
		}
		if u.Side == firer.Side && (units == 2 && r.game.Field.Distance(c, target) == 1) {
			return sightPoint{}, obstruction{"C-19.3d", c}
		}
	}
	point := sightPoint{at: one, ground: (r.ground(one) + r.ground(other)) / 2}
	if point.height = point.ground; trees > 0 || towns == 2 || units == 2 {
		point.height += 2
	}
	return point, obstruction{}
}

// blockedFromAbove applies the four steps of C-19.2c to a line that is listed from its higher end.
func (r *sightRules) blockedFromAbove(high, low field.Cell, line []sightPoint) obstruction {
	top, bottom := r.ground(high), r.ground(low)
	for _, point := range line {
		if point.height > top {
			return obstruction{"C-19.2c.1", point.at}
		}
	}
	if top == bottom {
		return obstruction{}
	}
	lowest, level, crest := top, false, r.game.Field.Distance(high, low)
	for _, point := range line {
		if point.height == top && lowest < top {
			return obstruction{"C-19.2c.2", point.at}
		}
		if point.ground < top {
			crest = min(crest, r.game.Field.Distance(high, point.at))
		}
		lowest, level = min(lowest, point.ground), level || point.height == top
	}
	if level && crest > r.reverseSlope(high, low, crest) {
		return obstruction{"C-19.2c.3", line[0].at}
	}
	lowest = top
	for _, point := range line {
		if r.game.Field.Distance(point.at, low) < r.game.Field.Distance(point.at, high) && point.height > bottom && point.height < top && lowest < point.height {
			return obstruction{"C-19.2c.4", point.at}
		}
		lowest = min(lowest, point.ground)
	}
	return obstruction{}
}

// reverseSlope is the distance to the first lower ground behind a line's higher end, if it is
// less than limit and no higher ground comes first; otherwise limit (C-19.2c.3).
func (r *sightRules) reverseSlope(high, low field.Cell, limit int) int {
	found := limit
	r.game.Field.Behind(high, low, func(one, other field.Cell) bool {
		if one == field.Nowhere || other == field.Nowhere {
			return false
		}
		ground := (r.ground(one) + r.ground(other)) / 2
		if ground < r.ground(high) {
			found = min(limit, r.game.Field.Distance(high, one))
		}
		return ground == r.ground(high)
	})
	return found
}

// coverAt reports whether fire from one hex enters another over the bank of a sunken road, and whether it goes up a slope.
// If the line enters at a corner, either hexside counts (C-20.4c, T-1.0a).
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
