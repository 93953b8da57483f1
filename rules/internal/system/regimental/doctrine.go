package regimental

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/terrain"
	"adjutant/rules/internal/turn"
)

// doctrine tells the staff what these rules allow, and what it is worth.
type doctrine struct{ sys *system }

func (d doctrine) Range(g *turn.Game, u *army.Unit) int { return d.sys.maxRange(g, u) }

// Shot supposes that the unit will turn toward its target.
func (doctrine) Shot(g *turn.Game, u *army.Unit, from field.Cell, target *army.Unit, at field.Cell) int {
	if !u.Formation.Deployed() || u.Is(army.Routed) {
		return 0
	}
	return battleOf(g).shotValue(u, from, target, at)
}

func (d doctrine) Shelter(g *turn.Game, _ *army.Unit, c, enemy field.Cell) int {
	return -12 * terrain.ForBoth(d.sys.terrain.Shelter(g.Field, c, []field.Cell{enemy}, terrain.ForBoth))
}

// anyDistance is the range within which a unit with no leader is in command.
const anyDistance = 99

func (d doctrine) Radius(_ *turn.Game, leader *army.Unit) int {
	if leader.ID == army.Nobody {
		return anyDistance
	}
	return d.sys.house.Radius(leader)
}

func (doctrine) Claims(_ *turn.Game, u *army.Unit) bool { return takesObjectives(u) }

// What the staff counts for carrying a hex, and for the disorder that any melee leaves.
const hexValue, disorderCost = 250, 60

func (doctrine) Actions(g *turn.Game, u *army.Unit, stage turn.Stage) []staff.Action {
	b := battleOf(g)
	var deeds []staff.Action
	switch {
	case !attacksPredictable(g, u, stage):
	case stage == turn.Firing:
		for _, target := range b.targets(u) {
			if g.Holder(target.At) == target { // which is legal in whatever order the lines are read
				deeds = append(deeds, staff.Action{Verb: "fire", Target: target, Gain: b.shotValue(u, u.At, target, target.At)})
			}
		}
	case stage == turn.Meleeing:
		for target := range g.Around(u.Side.Enemy(), u.At) {
			if g.Holder(target.At) == target && b.mayMelee(u, target) == nil {
				w := b.oddsOf([]*army.Unit{u}, stackOf(g, target))
				deeds = append(deeds, staff.Action{
					Verb: "melee", Target: target, Then: "advance",
					Gain: (manValue*w.expected[1] + hexValue*w.winChance()) / 100, Cost: manValue*w.expected[0]/100 + disorderCost,
				})
			}
		}
	}
	return deeds
}

// attacksPredictable reports whether a unit's attacks can be told from where it is put.
// For a copy that stands for a move not yet made, they may hang on the stack
// that it joins, the roads that it takes or the order that it ends in.
func attacksPredictable(g *turn.Game, u *army.Unit, stage turn.Stage) bool {
	now := g.Unit(u.ID)
	if now == u {
		return true
	}
	return g.Mates(u, u.At) == nil && (stage == turn.Firing || now.Formation == army.Line && u.Spent == now.Spent && !wouldSkirmish(g, u))
}
