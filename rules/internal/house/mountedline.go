package house

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// chargePath is how many hexes a charge must run straight and over easy ground (H-V.B.2a).
const chargePath = 3

var barInfantry = turn.Prohibition{Rule: "H-V.B.2d", Why: "is in mounted line, and cannot pass through formed infantry"}

// chargeRules holds the figures for the option mounted-line. A unit in mounted line records in its Route the hex
// where it started and each hex that it has entered.
type chargeRules struct {
	Scale
	*Charts
}

// MountedLine returns the option mounted-line. Cavalry must form line before it charges, and needs a clear, straight path.
func MountedLine(s Scale, c *Charts) *turn.Option {
	ch := chargeRules{s, c}
	return &turn.Option{
		Name: "mounted-line", Rulebook: rulebook,
		Help: "To charge troops who are ready for it, cavalry forms mounted line and rides straight at them over open ground.",
		Verbs: []order.Verb{{
			Word: "mounted-line", Also: []string{"mounted line"}, Form: "UNIT mounted-line, move HEX, melee ENEMY",
			Help: "Mounted cavalry forms for a charge, for 4 MP at the start of its move. It then has no use of roads, until its next turn.",
		}},
		MoveStart: markForming,
		MayMelee:  ch.mayCharge,
		UnitHooks: turn.UnitHooks{
			Marks:      chargeMarks,
			Manoeuvres: map[string]manoeuvre{"mounted-line": ch.form},
			TurnStart: func(g *turn.Game, side core.Side) {
				for u := range g.Of(side) {
					leaveMountedLine(u)
				}
			},
			FormationChanged: func(_ *turn.Game, u *army.Unit) { leaveMountedLine(u) },
			AdjustMobility:   hinderCharge, MayStand: mayStackWithCharge, MayCombine: mayChargeWith, Marched: recordRide,
		},
	}
}

const chargeMarks = army.MountedLine | army.Forming | army.Balked

func leaveMountedLine(u *army.Unit) {
	if u.Is(army.MountedLine) {
		u.Route = nil
	}
	u.Marks &^= chargeMarks
}

// markForming marks the units whose orders form mounted line. They all form as the phase begins (H-V.B.1c), so
// to each other they count as formed whichever moves first.
func markForming(g *turn.Game, side core.Side) {
	for _, o := range g.Expected(side) {
		ready := *g.Unit(o.Unit)
		if ready.Formation == army.Dismounted && order.Says(o.Steps, "mount") {
			ready.Formation = army.Mounted
		}
		if order.Says(o.Steps, "mounted-line") && mayFormLine(&ready) == nil {
			g.Unit(o.Unit).Marks |= army.Forming
		}
	}
}

func mayFormLine(u *army.Unit) *core.Refusal {
	switch {
	case u.Formation != army.Mounted || u.Is(army.Routed|army.MountedLine|army.Halted) || u.At != u.Began:
		return refuseLateLine(u)
	case u.Side == core.Union && u.Is(army.OutOfCommand):
		return core.Refuse("H-V.B.1a", "%s is out of command, and cannot form mounted line", u.Name).Try("%s", barOutOfCommand.Hint)
	}
	return nil
}

func refuseLateLine(u *army.Unit) *core.Refusal {
	return core.Refuse("H-V.B.1c", "mounted cavalry forms mounted line once, before it moves").Try(`Write "%s mounted-line, move HEX, melee ENEMY".`, u.Name)
}

func (c chargeRules) form(g *turn.Game, m *turn.Move, s order.Step) *core.Refusal {
	if len(m.Path) > 0 { // it may have come back to where it began
		return refuseLateLine(&m.Unit)
	}
	if why := mayFormLine(&m.Unit); why != nil {
		return why
	}
	if why := payToReform(g, &m.Unit, c.mountedLine*c.MP, "H-V.B.1c", s.Verb); why != nil {
		return why
	}
	m.Marks, m.Route = m.Marks|army.MountedLine, nil
	m.Words = append(m.Words, "forms mounted line")
	return nil
}

// recordRide adds a path to a mounted line's Route, and notes whether a friend stood in its way (H-V.B.2i).
func recordRide(g *turn.Game, u *army.Unit, from field.Cell, path []field.Cell) {
	if !u.Is(army.MountedLine) {
		return
	}
	if u.Route == nil {
		u.Route = []field.Cell{from}
	}
	u.Route = slices.Concat(u.Route, path)
	for _, c := range path {
		if slices.ContainsFunc(g.Stackmates(u, c), func(v *army.Unit) bool { return !sameCharge(u, v) && !g.House.Skirmisher(g, v) }) {
			u.Marks |= army.Balked
		}
	}
}

func hinderCharge(g *turn.Game, u *army.Unit, m *turn.Mobility) {
	if !u.Is(army.MountedLine) {
		return
	}
	ignoreRoads(m) // H-V.B.1d
	holdsFormed := func(c field.Cell) bool {
		return slices.ContainsFunc(g.Stackmates(u, c), func(friend *army.Unit) bool {
			return friend.Kind == army.Infantry && !friend.Is(army.Routed) && !g.House.Skirmisher(g, friend)
		})
	}
	arriving := g.Unit(u.ID).Status == army.Arriving // it passes through its entry too
	m.Add(func(from field.Cell, l field.Link) (int, *turn.Prohibition) {
		if holdsFormed(l.To) || arriving && holdsFormed(from) {
			return 0, &barInfantry
		}
		return 0, nil
	})
}

func sameCharge(u, v *army.Unit) bool {
	return u.Is(army.MountedLine) && v.Is(army.MountedLine|army.Forming) && u.Under == v.Under
}

func mayStackWithCharge(g *turn.Game, u *army.Unit, at field.Cell) *core.Refusal {
	for _, mate := range g.Stackmates(u, at) {
		if u.IsCombatUnit() && (u.Is(army.MountedLine) || mate.Is(army.MountedLine)) && !sameCharge(u, mate) {
			return core.Refuse("H-V.B.2f", "%s cannot stack with %s, since a mounted line stacks only with another of its brigade", u.Name, mate.Name)
		}
	}
	return nil
}

func (c chargeRules) mayCharge(g *turn.Game, u, target *army.Unit) *core.Refusal {
	switch {
	case u.Formation != army.Mounted:
		return nil
	case !c.limitsAt(g, target.At).charge:
		return core.Refuse("H-V.B.2i", "horsemen cannot charge into %s", g.Field.At(target.At).Cover).Try("Dismount, and fire.")
	case !u.Is(army.MountedLine):
		return mayMeleeInColumn(g, u, target, "H-V.B.0")
	}
	for _, rider := range append(tactics.LeadersIn(g, u.Side, u.At), u) {
		if !c.Sees(g, rider.Began, target.At) {
			return core.Refuse("H-V.B.2b", "%s could not see %s when the move began", rider.Name, target.Name).Try("Come into sight now, and charge next turn.")
		}
	}
	if why := c.checkGround(g, u, target); why != nil {
		return why
	}
	return c.checkChargePath(g, u)
}

// checkGround applies H-V.B.2i to the whole way that a unit has ridden, and to the side of its target's hex.
func (c chargeRules) checkGround(g *turn.Game, u, target *army.Unit) *core.Refusal {
	const hint = "Give it waypoints over open ground."
	way, rises := []field.Cell{u.At, target.At}, 0
	if u.Route != nil {
		way = slices.Concat(u.Route, way[1:])
	}
	for i := 1; i < len(way); i++ {
		from, to := g.Field.At(way[i-1]), g.Field.At(way[i])
		l, _ := g.Field.Link(way[i-1], way[i])
		rises += max(0, to.Feet/c.rise-from.Feet/c.rise)
		var what string
		switch {
		case l.To != target.At && (to.Cover == field.Woods || to.Cover == field.Orchard || to.Cover == field.Town):
			what = to.Cover.String()
		case l.Has&field.Creek != 0 && l.Has&(field.Bridge|field.Ford) == 0:
			what = "a creek"
		case rises > 1:
			what = "a second rise"
		case max(to.Feet-from.Feet, from.Feet-to.Feet) >= c.steep:
			what = "a steep slope"
		default:
			continue
		}
		return core.Refuse("H-V.B.2i", "%s's charge meets %s in %s", u.Name, what, to.Name).Try(hint)
	}
	if u.Is(army.Balked) {
		return core.Refuse("H-V.B.2i", "%s's charge meets a friendly unit on its way", u.Name).Try(hint)
	}
	return nil
}

// checkChargePath applies H-V.B.2a to the last hexes that a unit has entered.
func (c chargeRules) checkChargePath(g *turn.Game, u *army.Unit) *core.Refusal {
	terrain := g.Mobility(u).Terrain
	for i := max(1, len(u.Route)-chargePath); i < len(u.Route); i++ {
		l, _ := g.Field.Link(u.Route[i-1], u.Route[i])
		if l.Has &^= field.Run; l.Dir != u.Facing || terrain(u.Route[i-1], l) > 2*c.MP {
			return core.Refuse("H-V.B.2a", "%s must ride its last %d hexes straight ahead over easy ground, and does not at %s", u.Name, chargePath, g.Field.Name(l.To)).
				Try("Give it waypoints that end in a straight run.")
		}
	}
	return nil
}

// mayChargeWith applies H-V.B.2h.
func mayChargeWith(g *turn.Game, u *army.Unit, with []*army.Unit) *core.Refusal {
	all := append(slices.Clone(with), u)
	if !slices.ContainsFunc(all, func(v *army.Unit) bool { return v.Formation == army.Line }) {
		return nil
	}
	for _, v := range all {
		led := slices.ContainsFunc(tactics.LeadersIn(g, v.Side, v.At), func(leader *army.Unit) bool {
			return leader.ID == v.Under || g.ServesUnder(v, leader.ID) && commandsCavalry(g, leader)
		})
		if v.Is(army.MountedLine) && !led {
			return core.Refuse("H-V.B.2h", "%s can charge together with infantry only if its brigadier, or a cavalry commander over him, rides with it", v.Name).
				Try("Send him along.")
		}
	}
	return nil
}

// commandsCavalry reports whether a leader is below the army's commander, and has no infantry.
func commandsCavalry(g *turn.Game, leader *army.Unit) bool {
	for u := range g.Of(leader.Side) {
		if u.Kind == army.Infantry && g.ServesUnder(u, leader.ID) {
			return false
		}
	}
	return leader.Rank != army.Commander
}
