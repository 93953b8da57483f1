package house

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// These are the least distances from the enemy for going into reserve, and the range of fire that ends it (H-I.F.2, H-I.F.4).
const (
	reserveGapUnseen  = 5
	reserveGapSeen    = 10
	reserveAlertRange = 4
)

var (
	barInReserve      = turn.Prohibition{Rule: "H-I.F.6", Why: "is in reserve, and cannot move", Hint: `Begin its order with "ready".`}
	barThroughReserve = turn.Prohibition{Rule: "H-I.F.6", Why: "cannot pass through units in reserve"}
)

// Reserve returns the option reserve. Units far from the enemy may form large stacks, but cannot move until they are made ready.
func Reserve(s Scale) *turn.Option {
	return &turn.Option{
		Name: "reserve", Rulebook: rulebook, Needs: []string{"stacking"},
		Help: "Units far from the enemy may go into reserve, where they stack to 1000 men on any ground and cannot move.",
		Verbs: []order.Verb{
			{Word: "reserve", Form: "UNIT reserve", Help: "Go into reserve, at no cost: 5 hexes from the enemy if unseen, and otherwise 10."},
			{Word: "ready", Form: "UNIT ready", Help: "Come out of reserve, at no cost."},
		},
		MayEndMove: func(_ *turn.Game, u *army.Unit, at field.Cell) *core.Refusal {
			if u.Is(army.Reserve) && at != u.At { // as in an advance after a melee
				return barInReserve.Refusal(u)
			}
			return nil
		},
		MayChangeFormation: func(_ *turn.Game, u *army.Unit, to army.Formation) *core.Refusal {
			if u.Is(army.Reserve) && to == army.Column {
				return core.Refuse("H-I.F.5b", "%s is in reserve, and cannot be so in column", u.Name).Try("%s", barInReserve.Hint)
			}
			return nil
		},
		UnitHooks: turn.UnitHooks{
			Marks: army.Reserve, Manoeuvres: map[string]manoeuvre{"reserve": s.enterReserve, "ready": leaveReserve},
			MayStand: mayMix, AdjustMobility: hinderReserve, Attacked: alertReserve,
		},
	}
}

func (s Scale) enterReserve(g *turn.Game, m *turn.Move, _ order.Step) *core.Refusal {
	if m.Kind > army.Artillery || m.Formation == army.Column || m.Is(army.Routed) || m.At == field.Nowhere {
		return core.Refuse("H-I.F.5b", "only infantry in line, cavalry and guns, on the map and unrouted, can be in reserve").Try("Deploy it first, or leave this out.")
	}
	if m.Is(army.Scouting) {
		return core.Refuse("H-V.A.3", "%s must first ride back with its news", m.Name).Try(`Leave "reserve" out.`)
	}
	if enemy, least := s.tooNear(g.Known(core.Viewer(m.Side)), m.Side, m.At); enemy != nil {
		return core.Refuse("H-I.F.2", "%s is %d hexes from %s, and must be %d to go into reserve", m.Name, g.Field.Distance(m.At, enemy.At), enemy.Name, least).
			Try("Take it farther back, or out of sight.")
	}
	if enemy, least := s.tooNear(g, m.Side, m.At); enemy != nil { // he is hidden, so he is not named, and the rest of the order stands
		text := fmt.Sprintf("%s cannot go into reserve in %s, since it must be %d hexes from the enemy.", m.Name, g.Field.Name(m.At), least)
		g.EmitSecret(g.EventOf(core.EventSkipped, "H-I.F.2", &m.Unit, text))
		return nil
	}
	m.Marks |= army.Reserve
	m.Words = append(m.Words, "goes into reserve")
	return nil
}

// tooNear returns the least distance from the enemy at which a side's units may go into reserve in a hex, and an enemy
// who is nearer than that, or nil (H-I.F.2).
func (s Scale) tooNear(g *turn.Game, side core.Side, at field.Cell) (near *army.Unit, least int) {
	least = reserveGapUnseen
	for enemy := range g.Active(side.Enemy()) {
		if !g.Now().Is("night") && s.Sees(g, enemy.At, at) {
			least = reserveGapSeen
		}
	}
	for enemy := range g.CombatUnits(side.Enemy()) {
		if g.Field.Distance(at, enemy.At) < least {
			return enemy, least
		}
	}
	return nil, least
}

func leaveReserve(_ *turn.Game, m *turn.Move, _ order.Step) *core.Refusal {
	if !m.Is(army.Reserve) {
		return core.Refuse("H-I.F.6", "%s is not in reserve", m.Name).Try(`Leave "ready" out.`)
	}
	m.Marks &^= army.Reserve
	m.Words = append(m.Words, "leaves the reserve")
	return nil
}

// hinderReserve stops a unit in reserve from moving, and other pieces from passing through it (H-I.F.6).
func hinderReserve(g *turn.Game, u *army.Unit, m *turn.Mobility) {
	inReserve, start := u.Is(army.Reserve), g.Unit(u.ID).At
	m.Add(func(from field.Cell, _ field.Link) (int, *turn.Prohibition) {
		switch {
		case inReserve:
			return 0, &barInReserve
		case from != start && tactics.HoldsReserve(g, from):
			return 0, &barThroughReserve
		}
		return 0, nil
	})
}

// mayMix allows in a stack in reserve only units whose formations may mix (H-I.F.5a).
func mayMix(g *turn.Game, u *army.Unit, at field.Cell) *core.Refusal {
	for _, mate := range g.Stackmates(u, at) {
		if u.IsCombatUnit() && (u.Is(army.Reserve) || mate.Is(army.Reserve)) && !mixInReserve(u, mate) {
			return core.Refuse("H-I.F.5a", "%s%s and %s%s do not mix in a reserve", u.Name, u.Formation.Phrase(), mate.Name, mate.Formation.Phrase())
		}
	}
	return nil
}

func mixInReserve(u, v *army.Unit) bool {
	if u.Kind > v.Kind {
		u, v = v, u
	}
	switch {
	case u.Kind == v.Kind:
		return u.Formation == v.Formation
	case v.Kind != army.Artillery:
		return false
	case u.Formation == army.Mounted:
		return v.Has("horse") && v.Formation == army.Limbered
	}
	return u.Formation.Deployed()
}

// alertReserve takes a whole brigade out of reserve when any of its units is attacked at close range (H-I.F.4).
func alertReserve(g *turn.Game, u, target *army.Unit, _ bool) {
	if g.Field.Distance(u.At, target.At) > reserveAlertRange {
		return
	}
	for v := range g.CombatUnits(target.Side) {
		if v.Is(army.Reserve) && (v == target || v.Under == target.Under && v.Under != army.Nobody) {
			v.Marks &^= army.Reserve
			g.EmitOf(core.EventFormation, "H-I.F.4", v, v.Name+" is no longer in reserve.")
		}
	}
}
