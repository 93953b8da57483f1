package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// The distances by which the staff judges a position under these rules.
const (
	watchRange   = 8  // enemies farther off do not weigh on it
	farthestMove = 14 // the most hexes that any unit moves in a turn
	strikeRange  = 3  // from within which troops can turn a flank, or support a friend
	canisterNear = 4  // within which limbered guns are in danger
)

// placer values the hexes where one unit might end its move. It covers what the staff cannot know by itself:
// flanks, stacking, the spread of morale states, and straggler recovery.
type placer struct {
	game     *turn.Game
	units    *unitRules
	mobility *mobilityRules
	u        *army.Unit
	enemies  []field.Cell                         // the hexes of enemy units that can fight
	friends  []field.Cell                         // the hexes of friendly troops that can fight
	stay     int                                  // the value of staying as it is
	ordered  func(field.Cell, army.Formation) int // the value that its order adds, or nil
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

// stackValue values the units already in a hex, given that morale states spread (C-24.3.1) and a hex's fire is limited (C-12.3).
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

// support values having friends close by, so that brigades attack together.
func (p placer) support(at field.Cell) int {
	near := 0
	for _, c := range p.friends {
		if d := p.game.Field.Distance(at, c); d > 0 && d <= strikeRange {
			near++
		}
	}
	return [...]int{-50, 0, 15}[min(near, 2)]
}

// openFlanks is the cost of the nearby enemies that the best facing would leave on a flank.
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

// The values that a brigade's order gives to a position. For scale, a good volley is worth 150.
const (
	pullToGoal          = 50  // for each hex, so that a shot at a flank does not draw an attack off its course
	pullToEnemy         = 70  // for each hex to an enemy who stands in its way
	pullToLine          = 60  // for each hex that a defender strays from his ground
	valueOfGap          = 40  // for ground that nobody else is holding
	valueOfCharge       = 150 // for a close combat on the ground to be taken
	costOfCounterattack = 200 // for a close combat by a defender, away from the ground to be held
)

// An enemy stands in an attack's way if he is within wayRange hexes, and going by him adds at most wayDetour.
const (
	wayRange  = 7
	wayDetour = 4
)

// orderValue returns a function that gives what an unwrecked brigade's order adds to the value of a hex, or nil if it adds nothing.
func (p placer) orderValue(m *army.Mission) func(field.Cell, army.Formation) int {
	switch u := p.u; {
	case m == nil || len(m.Cells) == 0 || !u.Active() || !u.IsTroops() || p.units.wrecked(u):
	case m.Verb == turn.Attack:
		return p.attacking(m)
	case m.Verb == turn.Defend && distanceTo(p.game, u.At, m.Cells) <= nearGoal:
		return p.defending(m.Cells)
	}
	return nil
}

// attacking draws a brigade toward any enemy in its way, so as not to leave him in its rear, and otherwise toward its goal.
func (p placer) attacking(m *army.Mission) func(field.Cell, army.Formation) int {
	toward, pull := m.Cells, pullToGoal
	if len(m.Via) > 0 {
		toward, pull = m.Via[:1], 0
	}
	inTheWay := slices.DeleteFunc(slices.Clone(p.enemies), func(c field.Cell) bool {
		d := p.game.Field.Distance(p.u.At, c)
		return d > wayRange || distanceTo(p.game, c, m.Cells) <= nearGoal || d+distanceTo(p.game, c, toward) > distanceTo(p.game, p.u.At, toward)+wayDetour
	})
	if len(inTheWay) > 0 {
		toward, pull = inTheWay, pullToEnemy
	}
	storming := p.chargeHexes(m.Cells)
	return func(at field.Cell, ends army.Formation) int {
		worth := -pull * distanceTo(p.game, at, toward)
		if ends == p.u.Formation && slices.Contains(storming, at) {
			worth += valueOfCharge
		}
		return worth
	}
}

// chargeHexes returns the hexes from which a brigade in line would have the movement left to charge the enemy on some ground.
func (p placer) chargeHexes(ground []field.Cell) []field.Cell {
	if !p.u.CanFire() || stateOf(p.u) > normal || distanceTo(p.game, p.u.At, ground) >= p.mobility.allowance(p.u)/mp {
		return nil
	}
	var cells []field.Cell
	there := *p.u
	for _, stop := range tactics.Reach(p.game, p.u, 0) {
		there.At = stop.Cell
		for enemy := range p.game.Around(p.u.Side.Enemy(), stop.Cell) {
			cost := chargeCost(p.game, &there, enemy.At)
			if slices.Contains(ground, enemy.At) && cost != field.Barred && p.u.Spent+stop.Cost+cost <= p.mobility.allowance(p.u) {
				cells = append(cells, stop.Cell)
			}
		}
	}
	return cells
}

// defending keeps a brigade on its ground while the enemy is near, and has it fill a gap there.
func (p placer) defending(ground []field.Cell) func(field.Cell, army.Formation) int {
	return func(at field.Cell, _ army.Formation) int {
		switch {
		case distanceTo(p.game, at, p.enemies) > watchRange:
			return 0
		case slices.Contains(ground, at) && !slices.Contains(p.friends, at):
			return valueOfGap
		}
		return -pullToLine * distanceTo(p.game, at, ground)
	}
}

// chargeBonus is what a brigade's order adds to the value of a close combat for a hex.
func chargeBonus(g *turn.Game, u *army.Unit, at field.Cell) int {
	switch m, _ := g.MissionOf(u); {
	case m == nil:
	case m.Verb == turn.Attack && slices.Contains(m.Cells, at):
		return valueOfCharge
	case m.Verb == turn.Defend && !slices.Contains(m.Cells, at):
		return -costOfCounterattack
	}
	return 0
}
