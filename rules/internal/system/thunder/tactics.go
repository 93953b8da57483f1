package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/turn"
)

// The distances by which the staff judges a position under these rules.
const (
	watchRange   = 8  // enemies farther off do not weigh on it
	farthestMove = 14 // of any unit in a turn
	strikeRange  = 3  // from within which troops can turn a flank, or support a friend
	canisterNear = 4  // within which limbered guns are in danger
)

// placer weighs the places where one unit might end its move, for what the
// staff cannot know by itself: flanks, stacks, the spread of disorder, and rest.
type placer struct {
	game     *turn.Game
	units    *unitRules
	mobility *mobilityRules
	u        *army.Unit
	enemies  []field.Cell                         // of units that can fight
	friends  []field.Cell                         // of troops that can
	stay     int                                  // the worth of staying as it is
	ordered  func(field.Cell, army.Formation) int // the worth of its order, or nil
}

// Spacing lets a wrecked brigade stop as soon as it is far enough from the enemy to gather its stragglers.
func (doctrine) Spacing() staff.Spacing {
	return staff.Spacing{Refuge: recoveryDistance, StandOff: 4, Guard: 2, Garrison: 120}
}

// Place implements staff.Placer.
func (doctrine) Place(g *turn.Game, u *army.Unit) func(field.Cell, army.Formation) int {
	b := on(g)
	p := placer{game: g, units: &b.units, mobility: &b.mobility, u: u}
	for other := range g.All() {
		if !other.Active() || !isUnit(other) || other == u || other.Is(army.Routed) || g.Field.Distance(other.At, u.Where()) > farthestMove+watchRange {
			continue
		}
		if other.Side != u.Side && topUnit(p.game, other.At) == other {
			p.enemies = append(p.enemies, other.At)
		} else if other.Side == u.Side && p.units.isBrigade(other) && !p.units.wrecked(other) {
			p.friends = append(p.friends, other.At)
		}
	}
	if b.state.did(u, recovering) {
		p.stay = 40 * min(4, b.state.Stragglers[u.ID])
	}
	m, _ := g.MissionOf(u)
	p.ordered = p.orderValue(m)
	if m != nil && m.Verb == turn.Defend && len(m.Via) == 0 && u.Active() && u.Formation.Deployed() && distanceTo(p.game, u.At, m.Cells) <= 1 {
		p.stay += 110                                                                                   // a line that shifts opens gaps
		if p.units.wrecked(u) && stateOf(u) < disorganized && distanceTo(p.game, u.At, p.enemies) > 1 { // it still fires as well as any
			p.stay += 150
		}
	}
	if unlimbered(u) && distanceTo(p.game, u.At, p.enemies) <= b.targets.reach(u) {
		p.stay += 30
	}
	return p.weigh
}

func (p placer) weigh(at field.Cell, ends army.Formation) int {
	if !isUnit(p.u) {
		return 0
	}
	gap := distanceTo(p.game, at, p.enemies)
	worth := p.stackValue(at, gap)
	if at == p.u.At && ends == p.u.Formation {
		worth += p.stay
	}
	if p.ordered != nil {
		worth += p.ordered(at, ends)
	}
	switch {
	case gap > watchRange:
	case isBattery(p.u):
		worth -= p.gunsAtRisk(at, ends, gap)
	case ends.Marching() && p.units.wrecked(p.u):
		worth -= 30 * (watchRange - gap)
	case gap <= strikeRange:
		worth += p.support(at) - p.openFlanks(at)
	}
	return worth
}

// stackValue is the worth of the units already in a hex: disorder spreads (C-24.3.1), and a hex fires only so much (C-12.3).
func (p placer) stackValue(at field.Cell, gap int) int {
	worth := 0
	for other := range p.game.In(at) {
		if other.ID == p.u.ID || !isUnit(other) {
			continue
		}
		mine, theirs := max(normal, stateOf(p.u)), max(normal, stateOf(other))
		if worth -= 120 * int(max(mine-theirs, theirs-mine)); gap > watchRange {
			continue
		}
		switch {
		case isBattery(other) == isBattery(p.u):
			worth -= 70
		case !p.units.wrecked(other) && !p.units.wrecked(p.u):
			worth += 15
		}
	}
	return worth
}

func (p placer) gunsAtRisk(at field.Cell, ends army.Formation, gap int) int {
	risk := 0
	if ends.Marching() && gap <= canisterNear {
		risk += 150
	}
	if gap <= strikeRange && at != p.u.At && !slices.Contains(p.friends, at) {
		risk += 120
	}
	return risk
}

// support likes friends close by, so that brigades go in together.
func (p placer) support(at field.Cell) int {
	near := 0
	for _, c := range p.friends {
		if d := p.game.Field.Distance(at, c); d > 0 && d <= strikeRange {
			near++
		}
	}
	return [...]int{-50, 0, 15}[min(near, 2)]
}

// openFlanks is the price of the enemies nearby that no facing would cover.
func (p placer) openFlanks(at field.Cell) int {
	var open [6]int
	for _, c := range p.enemies {
		d := p.game.Field.Distance(at, c)
		for dir := uint8(0); dir < 6 && d <= strikeRange; dir++ {
			if p.game.Field.Along(at, dir, c) <= 0 {
				open[dir] += 45 * (strikeRange + 1 - d)
			}
		}
	}
	return slices.Min(open[:])
}
