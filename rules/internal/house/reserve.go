package house

import (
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
			MayStand: mayMix, AdjustMobility: hinderReserve, Moved: s.reviewReserve, Attacked: alertReserve,
		},
	}
}

func (s Scale) enterReserve(g *turn.Game, m *turn.Move, _ order.Step) *core.Refusal {
	if m.Kind > army.Artillery || m.Formation == army.Column || m.Is(army.Routed) || m.At == field.Nowhere {
		return core.Refuse("H-I.F.5b", "only infantry in line, cavalry and guns, on the map and unrouted, can be in reserve").Try("Deploy it first, or leave this out.")
	}
	if why := s.mayRestAt(g, &m.Unit); why != nil {
		return why.Try("Take it farther back, or out of sight.")
	}
	m.Marks |= army.Reserve
	m.Words = append(m.Words, "goes into reserve")
	return nil
}

// mayRestAt applies H-I.F.2 to a unit where it stands, with the enemies that its side can see.
func (s Scale) mayRestAt(g *turn.Game, u *army.Unit) *core.Refusal {
	known, least := g.Known(core.Viewer(u.Side)), reserveGapUnseen
	for enemy := range known.Active(u.Side.Enemy()) {
		if !g.Now().Is("night") && s.Sees(g, enemy.At, u.At) {
			least = reserveGapSeen
		}
	}
	for enemy := range known.CombatUnits(u.Side.Enemy()) {
		if gap := g.Field.Distance(u.At, enemy.At); gap < least {
			return core.Refuse("H-I.F.2", "%s is %d hexes from %s, and must be %d to go into reserve", u.Name, gap, enemy.Name, least)
		}
	}
	return nil
}

// reviewReserve tests H-I.F.2 again for a unit that has moved and gone into reserve, since it may now see more of the enemy.
func (s Scale) reviewReserve(g *turn.Game, u *army.Unit, from field.Cell) {
	if !u.Is(army.Reserve) || from == u.At {
		return
	}
	if why := s.mayRestAt(g, u); why != nil {
		u.Marks &^= army.Reserve
		g.EmitSecret(g.EventOf(core.EventSkipped, why.Rule, u, why.Why+"."))
	}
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
	inReserve, start := u.Is(army.Reserve), g.Unit(u.ID).Where()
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
