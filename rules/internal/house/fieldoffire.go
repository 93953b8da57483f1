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
					if s.inField(g, enemy, u.At) && s.hasField(g, enemy) && !g.House.Skirmisher(g, u) {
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

// hasField applies H-VI.B.3 and H-VI.B.5.
func (s Scale) hasField(g *turn.Game, u *army.Unit) bool {
	for enemy := range g.Around(u.Side.Enemy(), u.At) {
		if g.System.Controls(g, u, enemy.At) {
			return false
		}
	}
	return s.canPin(g, u)
}

// crossFields adds the cost of a step within an enemy's field of fire that leads neither toward that enemy nor away (H-VI.B.4).
func (s Scale) crossFields(g *turn.Game, u *army.Unit, m *turn.Mobility) {
	if !u.IsCombatUnit() || g.House.Skirmisher(g, u) {
		return
	}
	var enemies []*army.Unit // filled in at the first step, because most callers want only the allowance
	m.Add(func(from field.Cell, l field.Link) (int, *turn.Prohibition) {
		if enemies == nil {
			enemies = slices.AppendSeq([]*army.Unit{}, g.CombatUnits(u.Side.Enemy()))
			enemies = slices.DeleteFunc(enemies, func(v *army.Unit) bool { return !s.hasField(g, v) })
		}
		for _, v := range enemies {
			if d := g.Field.Distance(v.At, from); d <= fieldDepth && d == g.Field.Distance(v.At, l.To) && s.inField(g, v, from) && s.inField(g, v, l.To) {
				return fieldCost * s.MP, nil
			}
		}
		return 0, nil
	})
}
