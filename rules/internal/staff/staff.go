package staff

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// Staff is the staff of one scenario. It may be shared between games.
type Staff struct {
	doctrine Doctrine
	spacing  Spacing
	plans    []plan
	atlas    atlas
}

// New returns a staff that follows a doctrine.
func New(d Doctrine) *Staff {
	s := &Staff{doctrine: d, spacing: Spacing{Refuge: 6, StandOff: 4, Guard: 2, Garrison: 120}}
	if own, has := d.(interface{ Spacing() Spacing }); has {
		s.spacing = own.Spacing()
	}
	return s
}

// Adviser returns the staff of one side, for one sheet.
func (s *Staff) Adviser(side core.Side) turn.Adviser {
	return &planner{Staff: s, side: side, tasks: map[army.ID]*task{}}
}

// Sampler is an Adviser that moves only so many pieces, the first that it would. That is enough for examples.
func (s *Staff) Sampler(side core.Side, most int) turn.Adviser {
	return &planner{Staff: s, side: side, tasks: map[army.ID]*task{}, sample: most}
}

// planner is the staff at work on one sheet.
type planner struct {
	*Staff
	g       *turn.Game
	side    core.Side
	give    func(order.Order)
	enemies []*army.Unit      // the combat units that it knows of
	sample  int               // if positive, the most pieces that it moves
	tasks   map[army.ID]*task // by the piece that holds the formation order
}

// Advise implements turn.Adviser.
func (c *planner) Advise(g *turn.Game, stage turn.Stage, give func(order.Order)) {
	c.g, c.give, c.enemies = g, give, slices.Collect(g.Fighting(c.side.Enemy()))
	for u := range g.Of(c.side.Enemy()) {
		if u.Status == army.Unseen && u.Entry != field.Nowhere && u.Fights() && !u.Is(army.Paroled) && u.Due >= g.Turn-1 {
			ghost := *u // it is likely still about where it was last seen
			ghost.At = u.Entry
			c.enemies = append(c.enemies, &ghost)
		}
	}
	var units []*army.Unit
	for _, u := range free(g, c.side) {
		if c.taskOf(u) != nil {
			units = append(units, u)
		}
	}
	switch stage {
	case turn.Organizing:
		c.dig(units)
	case turn.Moving:
		c.move(units)
	case turn.Meleeing:
		c.melee(units)
	default:
		c.fire(units, stage)
	}
}

// free returns the pieces that the player has not ordered himself.
func free(g *turn.Game, side core.Side) []*army.Unit {
	var units []*army.Unit
	for u := range g.Of(side) {
		if u.Orderable() && g.Acting(u) && !slices.Contains(g.Sheet(side).Ordered, u.ID) {
			units = append(units, u)
		}
	}
	return units
}

// nearestEnemy returns the enemy unit nearest to a cell and its distance, or nil and field.Far.
func (c *planner) nearestEnemy(at field.Cell, among []*army.Unit) (*army.Unit, int) {
	var nearest *army.Unit
	least := field.Far
	for _, e := range among {
		if d := c.g.Field.Distance(at, e.At); d < least {
			nearest, least = e, d
		}
	}
	return nearest, least
}

// enemiesWithin returns the enemy units within a distance of a cell.
func (c *planner) enemiesWithin(at field.Cell, distance int) []*army.Unit {
	var near []*army.Unit
	for _, e := range c.enemies {
		if c.g.Field.Distance(at, e.At) <= distance {
			near = append(near, e)
		}
	}
	return near
}

// shaken reports whether a unit should be kept out of the fight.
func (c *planner) shaken(u *army.Unit) bool {
	return u.Is(army.Routed) || u.Kind == army.Wagon || c.g.System.Broken(c.g, u)
}
