package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// RoadColumn returns the option road-column. A column on a road cannot stack, and a unit that has used a road cannot melee.
func RoadColumn() *turn.Option {
	return &turn.Option{
		Name: "road-column", Rulebook: rulebook,
		Help: "A column on a road cannot stack, and a unit that has used a road's rate cannot melee in that turn.",
		Verbs: []order.Verb{{
			Word: "off-road", Also: []string{"off road", "cross country", "cross-country"}, Form: "UNIT off-road, move HEX",
			Help: "Pay the cost of the ground even on a road, so as to be free to stack and to melee. Alone, it applies to the staff's move.",
		}},
		Qualifiers: []string{"off-road"},
		MayEndMove: mayEndOnRoad,
		MayMelee: func(_ *turn.Game, u, _ *army.Unit) *core.Refusal {
			if u.Is(army.RoadRate) {
				return core.Refuse("H-III.B.1a", "%s has marched at a road's rate in this turn", u.Name).Try(`Begin its move with "off-road", or melee next turn.`)
			}
			return nil
		},
		UnitHooks: turn.UnitHooks{
			Marks:      army.OffRoad | army.RoadRate,
			Manoeuvres: map[string]manoeuvre{"off-road": leaveRoad},
			TurnStart:  clearMarks(army.OffRoad | army.RoadRate),
			AdjustMobility: func(_ *turn.Game, u *army.Unit, m *turn.Mobility) {
				if u.Is(army.OffRoad) {
					ignoreRoads(m)
				}
			},
			Marched: noteRoadRate,
			MovesAfter: func(g *turn.Game, o, other order.Order) bool {
				return mayEndOnRoad(g, g.Unit(o.Unit), g.Unit(other.Unit).At) != nil
			},
		},
	}
}

// withoutRoads returns a link with its roads removed. A bridge or a ford stays (H-III.B.1b).
func withoutRoads(l field.Link) field.Link {
	l.Has &^= field.AnyRoad | field.Railroad
	return l
}

func ignoreRoads(m *turn.Mobility) {
	terrain := m.Terrain
	m.Terrain = func(from field.Cell, l field.Link) int { return terrain(from, withoutRoads(l)) }
}

func leaveRoad(_ *turn.Game, m *turn.Move, _ order.Step) *core.Refusal {
	if len(m.Path) > 0 || !m.IsCombatUnit() {
		return core.Refuse("H-III.B.1b", `"off-road" is for the whole move of a combat unit`).Try(`Put it before the first "move", or leave it out.`)
	}
	m.Marks |= army.OffRoad
	return nil
}

func noteRoadRate(g *turn.Game, u *army.Unit, from field.Cell, path []field.Cell) {
	terrain := g.Mobility(u).Terrain
	for _, c := range path {
		if l, _ := g.Field.Link(from, c); terrain(from, l) != terrain(from, withoutRoads(l)) {
			u.Marks |= army.RoadRate
		}
		from = c
	}
}

// marching reports whether a unit is in column, mounted or limbered, or is a wagon.
func marching(u *army.Unit) bool { return u.Formation.Marching() || u.Kind == army.Wagon }

// inRoadColumn reports whether a unit would be in road column in a hex (H-I.C.1).
func inRoadColumn(g *turn.Game, u *army.Unit, at field.Cell) bool {
	if !marching(u) || u.Is(army.MountedLine|army.Routed) {
		return false
	}
	return u.Is(army.RoadRate) || !u.Is(army.OffRoad) && standsOnRoad(g, u, at)
}

// standsOnRoad reports whether a unit has yet to leave the road on which it came on, or on which it began its turn by itself.
func standsOnRoad(g *turn.Game, u *army.Unit, at field.Cell) bool {
	if !g.Field.Carries(at, field.AnyRoad) || u.Is(army.Reserve) {
		return false
	}
	if u.Began == field.Nowhere {
		return u.Spent == 0
	}
	return u.Began == at && !slices.ContainsFunc(g.Stackmates(u, at), func(mate *army.Unit) bool { return mate.Began == at })
}

// mayEndOnRoad applies H-I.C.1 and H-I.C.2.
func mayEndOnRoad(g *turn.Game, u *army.Unit, at field.Cell) *core.Refusal {
	for _, mate := range g.Stackmates(u, at) {
		if !u.IsCombatUnit() || u.Formation == army.Limbered && mate.Formation == army.Limbered {
			continue
		}
		for _, v := range []*army.Unit{mate, u} {
			if inRoadColumn(g, v, at) {
				return core.Refuse("H-I.C.1", "%s is in road column in %s, and cannot share it", v.Name, g.Field.Name(at)).
					Try(`End in another hex, or begin %s's order with "off-road".`, v.Name)
			}
		}
	}
	return nil
}
