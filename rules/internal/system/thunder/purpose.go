package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// What the staff thinks a brigade's order is worth, beside a good volley's 150.
const (
	pullToGoal          = 50  // for each hex, so that a shot at a flank does not draw an attack off its course
	pullToEnemy         = 70  // for each hex to an enemy who stands in its way
	pullToLine          = 60  // for each hex that a defender strays from his ground
	valueOfGap          = 40  // for ground that nobody else is holding
	valueOfCharge       = 150 // for a close combat on the ground to be taken
	costOfCounterattack = 200 // for one by a defender, off the ground to be held
)

// An enemy stands in an attack's way if he is within wayRange hexes, and going by him adds at most wayDetour.
const (
	wayRange  = 7
	wayDetour = 4
)

// orderValue returns what a sound brigade's order adds to the worth of each hex, or nil if nothing.
func (p placer) orderValue(m *army.Mission) func(field.Cell, army.Formation) int {
	switch u := p.u; {
	case m == nil || len(m.Cells) == 0 || !u.Active() || !u.Troops() || p.units.wrecked(u):
	case m.Verb == turn.Attack:
		return p.attacking(m)
	case m.Verb == turn.Defend && distanceTo(p.game, u.At, m.Cells) <= nearGoal:
		return p.defending(m.Cells)
	}
	return nil
}

// attacking draws a brigade to the enemy in its way, so that it does not leave him in its rear; or else to its goal.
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

// chargeBonus is what a brigade's order adds to the worth of a close combat for a hex.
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
