package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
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
		MayEndMove: mayMix,
		MayChangeFormation: func(_ *turn.Game, u *army.Unit, _ army.Formation) *core.Refusal {
			if u.Is(army.Reserve) {
				return barInReserve.Refusal(u)
			}
			return nil
		},
		UnitHooks: turn.UnitHooks{Marks: army.Reserve, Manoeuvres: map[string]manoeuvre{"reserve": s.enterReserve, "ready": leaveReserve}, AdjustMobility: hinderReserve, Attacked: alertReserve},
	}
}

func (s Scale) enterReserve(g *turn.Game, m *turn.Move, _ order.Step) *core.Refusal {
	if m.Kind > army.Artillery || m.Formation == army.Column || m.Is(army.Routed) || m.At == field.Nowhere {
		return core.Refuse("H-I.F.5b", "only infantry in line, cavalry and guns, on the map and unrouted, can be in reserve").Try("Deploy it first, or leave this out.")
	}
	for enemy := range g.Known(core.Viewer(m.Side)).CombatUnits(m.Side.Enemy()) {
		least := reserveGapUnseen
		if !g.Now().Is("night") && s.Sees(g, enemy.At, m.At) {
			least = reserveGapSeen
		}
		if gap := g.Field.Distance(m.At, enemy.At); gap < least {
			return core.Refuse("H-I.F.2", "%s is %d hexes from %s, and must be %d to go into reserve", m.Name, gap, enemy.Name, least).Try("Take it farther back, or out of sight.")
		}
	}
	m.Marks |= army.Reserve
	m.Words = append(m.Words, "goes into reserve")
	return nil
}

func leaveReserve(_ *turn.Game, m *turn.Move, _ order.Step) *core.Refusal {
	if !m.Is(army.Reserve) {
		return core.Refuse("H-I.F.6", "%s is not in reserve", m.Name).Try(`Leave "ready" out.`)
	}
	m.Marks &^= army.Reserve
	m.Words = append(m.Words, "leaves the reserve")
	return nil
}

// hinderReserve stops a unit in reserve from moving, and others from passing through it (H-I.F.6).
func hinderReserve(g *turn.Game, u *army.Unit, m *turn.Mobility) {
	var reserves []field.Cell
	for v := range g.CombatUnits(u.Side) {
		if v.Is(army.Reserve) && v.At != u.At && v.ID != u.ID && u.IsCombatUnit() {
			reserves = append(reserves, v.At)
		}
	}
	if inReserve := u.Is(army.Reserve); inReserve || reserves != nil {
		m.Add(func(from field.Cell, _ field.Link) (int, *turn.Prohibition) {
			switch {
			case inReserve:
				return 0, &barInReserve
			case slices.Contains(reserves, from):
				return 0, &barThroughReserve
			}
			return 0, nil
		})
	}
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

// alertReserve takes a whole brigade out of reserve when one of its units in reserve is attacked at close range (H-I.F.4).
func alertReserve(g *turn.Game, u, target *army.Unit, _ bool) {
	if !target.Is(army.Reserve) || g.Field.Distance(u.At, target.At) > reserveAlertRange {
		return
	}
	for v := range g.CombatUnits(target.Side) {
		if v.Is(army.Reserve) && (v == target || v.Under == target.Under && v.Under != army.Nobody) {
			v.Marks &^= army.Reserve
			g.EmitOf(core.EventFormation, "H-I.F.4", v, v.Name+" is no longer in reserve.")
		}
	}
}
