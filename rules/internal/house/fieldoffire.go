package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// fieldDepth is how far a field of fire reaches, and fieldCost what it adds in MP (H-VI.B.1, H-VI.B.2).
const fieldDepth, fieldCost = 2, 2

// FieldOfFire returns the option field-of-fire. Moving or changing formation in front of a formed enemy costs more.
func FieldOfFire(s Scale) *turn.Option {
	return &turn.Option{
		Name: "field-of-fire", Rulebook: rulebook,
		Help: "Moving across the two hexes before a formed enemy, or changing formation there, costs 2 MP more.",
		UnitHooks: turn.UnitHooks{
			AdjustMobility: s.crossFields,
			ChangeCost: func(g *turn.Game, u *army.Unit) int {
				for enemy := range g.CombatUnits(u.Side.Enemy()) {
					if s.inField(g, enemy, u.At) && s.hasField(g, enemy, u) && !g.System.Controls(g, enemy, u.At) && !g.House.Skirmisher(g, u) {
						return fieldCost * s.MP
					}
				}
				return 0
			},
		},
	}
}

func (s Scale) inField(g *turn.Game, enemy *army.Unit, c field.Cell) bool {
	return g.Field.Distance(enemy.At, c) <= fieldDepth && tactics.Ahead(g, enemy, c) && s.Sees(g, enemy.At, c)
}

// hasField applies H-VI.B.3 and H-VI.B.5 to a unit. It leaves out the enemy who is moving, whose counter is still where he began.
func (s Scale) hasField(g *turn.Game, u, mover *army.Unit) bool {
	for enemy := range g.Around(mover.Side, u.At) {
		if enemy.ID != mover.ID && g.System.Controls(g, u, enemy.At) {
			return false
		}
	}
	return s.canPin(g, u)
}

// crossFields adds the cost of each step across an enemy's field of fire (H-VI.B.1).
func (s Scale) crossFields(g *turn.Game, u *army.Unit, m *turn.Mobility) {
	if g.House.Skirmisher(g, alone(u)) { // it leaves any stack as it moves
		return
	}
	var enemies []*army.Unit // filled in at the first step, because most callers want only the allowance
	m.Add(func(from field.Cell, l field.Link) (int, *turn.Prohibition) {
		if enemies == nil {
			enemies = slices.AppendSeq([]*army.Unit{}, g.CombatUnits(u.Side.Enemy()))
			enemies = slices.DeleteFunc(enemies, func(v *army.Unit) bool { return !s.hasField(g, v, u) })
		}
		for _, v := range enemies {
			if s.crosses(g, v, from, l.To) {
				return fieldCost * s.MP, nil
			}
		}
		return 0, nil
	})
}

// crosses reports whether a step runs across an enemy's field. One that leads toward him or away does not, nor does
// one into or out of any enemy's zone of control (H-VI.B.4), nor one that begins in his own (H-VI.B.3).
func (s Scale) crosses(g *turn.Game, enemy *army.Unit, from, to field.Cell) bool {
	if !s.inField(g, enemy, from) || !s.inField(g, enemy, to) || g.Field.Distance(enemy.At, from) != g.Field.Distance(enemy.At, to) {
		return false
	}
	return !g.System.Controls(g, enemy, from) && tactics.Zone(g, enemy.Side, from) == tactics.Zone(g, enemy.Side, to)
}
