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
	plans    []scenarioPlan
	cache    distanceCache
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

// Sampler is like Adviser, but moves only the first few pieces, up to most. That is enough for a prompt's examples.
func (s *Staff) Sampler(side core.Side, most int) turn.Adviser {
	return &planner{Staff: s, side: side, tasks: map[army.ID]*task{}, sample: most}
}

// planner writes the staff's orders for one sheet.
type planner struct {
	*Staff
	g       *turn.Game
	side    core.Side
	give    func(order.Order)
	enemies []*army.Unit      // the enemy combat units that the side knows of
	sample  int               // if positive, the most pieces that it moves
	tasks   map[army.ID]*task // by the piece that holds the formation order
}

// Advise implements turn.Adviser.
func (p *planner) Advise(g *turn.Game, stage turn.Stage, give func(order.Order)) {
	p.g, p.give, p.enemies = g, give, slices.Collect(g.CombatUnits(p.side.Enemy()))
	for u := range g.Of(p.side.Enemy()) {
		if u.Status == army.Unseen && u.Entry != field.Nowhere && u.IsCombatUnit() && !u.Is(army.Paroled) && u.Due >= g.Turn-1 {
			lastSeen := *u // it is probably still near where it was last seen
			lastSeen.At = u.Entry
			p.enemies = append(p.enemies, &lastSeen)
		}
	}
	var units []*army.Unit
	for _, u := range unordered(g, p.side) {
		if p.taskOf(u) != nil {
			units = append(units, u)
		}
	}
	switch stage {
	case turn.Organizing:
		p.digIn(units)
	case turn.Moving:
		p.move(units)
	case turn.Meleeing:
		p.melee(units)
	default:
		p.fire(units, stage)
	}
}

// unordered returns the pieces that can act now and that the player has not ordered himself.
func unordered(g *turn.Game, side core.Side) []*army.Unit {
	var units []*army.Unit
	for u := range g.Of(side) {
		if u.Orderable() && g.Acting(u) && !slices.Contains(g.Sheet(side).Ordered, u.ID) {
			units = append(units, u)
		}
	}
	return units
}

// nearestEnemy returns the enemy unit nearest to a cell and its distance, or nil and field.Far.
func (p *planner) nearestEnemy(at field.Cell, among []*army.Unit) (*army.Unit, int) {
	var nearest *army.Unit
	least := field.Far
	for _, e := range among {
		if d := p.g.Field.Distance(at, e.At); d < least {
			nearest, least = e, d
		}
	}
	return nearest, least
}

// enemiesWithin returns the enemy units within a distance of a cell.
func (p *planner) enemiesWithin(at field.Cell, distance int) []*army.Unit {
	var near []*army.Unit
	for _, e := range p.enemies {
		if p.g.Field.Distance(at, e.At) <= distance {
			near = append(near, e)
		}
	}
	return near
}

// unfit reports whether a unit should be kept out of the fight: it is routed or broken, or is a wagon.
func (p *planner) unfit(u *army.Unit) bool {
	return u.Is(army.Routed) || u.Kind == army.Wagon || p.g.System.Broken(p.g, u)
}
