package thunder

import (
	"cmp"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// closeCombatRules says who may start a close combat, and works out its odds (C-23).
type closeCombatRules struct {
	game    *turn.Game
	charts  *charts.Charts
	units   *unitRules
	chain   *chainRules
	sight   *sightRules
	targets *targetRules
	morale  *moraleRules
}

// charge is a close combat that has been declared: the units that attack together, and the leaders who go with them.
type charge struct {
	Pieces []army.ID  `json:"pieces"`
	From   field.Cell `json:"from"`
	At     field.Cell `json:"at"`
}

// chargeOrders reads each piece's next order to melee, and groups the attackers into charges (C-23.1e).
type chargeOrders struct {
	movement
	// Later holds the attackers' orders for afterwards. They depend on the dice, so a dry run does not check them.
	Later []order.Order `json:"later,omitempty"`
}

func (c chargeOrders) Run(g *turn.Game) {
	b, stage := on(g), turn.Meleeing
	if c.Again {
		stage = turn.NoStaff
	}
	var declared []charge
	var leaders []order.Order
	for u, steps := range g.Orders(c.Side, stage, turn.Verbs("melee", "advance")) {
		if !order.Says(steps, "melee") {
			g.Skip(u, steps[0], core.Refuse("C-23.0a", "only a close combat takes ground, and its winner advances by himself").Try(`Write "%s melee ENEMY", or "move".`, u.Name))
			continue
		}
		steps = slices.DeleteFunc(slices.Clone(steps), func(s order.Step) bool { return s.Verb == "advance" })
		if u.Kind == army.Leader {
			leaders = append(leaders, order.Order{Unit: u.ID, Steps: steps})
		} else {
			declared = b.closeCombat.declare(declared, u, steps[0])
		}
	}
	b.closeCombat.addLeaders(declared, leaders)
	if g.EventsDiscarded() {
		return
	}
	if g.InDryRun() {
		for _, next := range declared {
			p := partyOf(g, next.Pieces, next.From)
			emitCharge(g, next, p, " "+b.closeCombat.chancesText(p, partyIn(g, next.At)))
		}
	} else if declared != nil || c.Later != nil {
		g.Sheet(c.Side).Orders = slices.Concat(g.Sheet(c.Side).Orders, c.Later)
		g.Push(handshake{declared}, movement{Side: c.Side, Again: true})
	}
}

// mayJoin reports whether a unit may go with a charge from its hex. All must have begun the phase together, and no two be in a road column (C-23.1e, C-12.2).
func (r *closeCombatRules) mayJoin(u *army.Unit, c charge) bool {
	others := r.game.ByIDs(c.Pieces)
	return c.From == u.At && others[0].Began == u.Began && u.Began != field.Nowhere &&
		(!r.units.inRoadColumn(u) || !slices.ContainsFunc(others, r.units.inRoadColumn))
}

// declare adds a unit to a charge that it may join, or else starts a new charge.
func (r *closeCombatRules) declare(declared []charge, u *army.Unit, s order.Step) []charge {
	target, why := tactics.Target(r.game, u, s)
	if why == nil {
		why = r.mayCharge(u, target)
	}
	if why != nil {
		r.game.Skip(u, s, why)
		return declared
	}
	i := slices.IndexFunc(declared, func(c charge) bool { return c.At == target.At && r.mayJoin(u, c) })
	if i < 0 {
		i, declared = len(declared), append(declared, charge{From: u.At, At: target.At})
	}
	declared[i].Pieces = append(declared[i].Pieces, u.ID)
	return declared
}

// addLeaders adds to each charge the leaders who were ordered to join it, and a division leader whose whole stack charges.
func (r *closeCombatRules) addLeaders(declared []charge, orders []order.Order) {
	for _, o := range orders {
		leader := r.game.Unit(o.Unit)
		target, why := tactics.Target(r.game, leader, o.Steps[0])
		i := slices.IndexFunc(declared, func(c charge) bool { return why == nil && c.From == leader.At && c.At == target.At })
		if i >= 0 {
			declared[i].Pieces = append(declared[i].Pieces, leader.ID)
			continue
		}
		r.game.Skip(leader, o.Steps[0], cmp.Or(why, core.Refuse("C-23.1e", "%s can only join a charge from his own hex", leader.Name).Try("Move him to the attackers first.")))
	}
	for i, c := range declared {
		here := partyIn(r.game, c.From)
		for _, leader := range here.leaders {
			if r.chain.rank(leader) == army.Division && len(partyOf(r.game, c.Pieces, c.From).units) == len(here.units) && !slices.Contains(c.Pieces, leader.ID) {
				declared[i].Pieces = append(declared[i].Pieces, leader.ID)
			}
		}
	}
}

// chargeCost is the MP that a unit pays to enter the enemy's hex, or field.Barred if it cannot (C-23.0a).
func chargeCost(g *turn.Game, u *army.Unit, at field.Cell) int {
	l, _ := g.Field.Link(u.At, at)
	if cost := g.Mobility(u).Terrain(u.At, l); cost != field.Barred {
		return cost + mp
	}
	return field.Barred
}

// mayCharge says why a unit, which may be a copy, cannot start a close combat, or returns nil (C-23.1a).
func (r *closeCombatRules) mayCharge(u, target *army.Unit) *core.Refusal {
	switch distance := r.game.Field.Distance(u.At, target.At); {
	case !u.IsTroops() || !u.Active():
		return core.Refuse("C-23.1a", "only infantry and cavalry on the map can start a close combat").Try("Give %s another order.", u.Name)
	case stateOf(u) > normal:
		return core.Refuse("C-24.1a", "%s is %s, and cannot start a close combat", u.Name, stateOf(u)).Try("It must rally first.")
	case r.units.wrecked(u):
		return core.Refuse("C-22.0b", "%s is wrecked, and cannot start a close combat", u.Name).Try("It can still fire.")
	case topUnit(r.game, target.At) == nil:
		return core.Refuse("C-25.4d", "there is no enemy unit in %s", r.game.Field.Name(target.At)).Try("Move into the hex, and overrun it.")
	case distance > 1:
		return core.Refuse("C-23.0a", "%s is %d hexes from %s", target.Name, distance, u.Name).Try(`Write "%s move HEX, melee %s", with a hex next to it.`, u.Name, target.Name)
	}
	m, cost := r.game.Mobility(u), chargeCost(r.game, u, target.At)
	switch left := m.Allowance - u.Spent; {
	case cost == field.Barred:
		return core.Refuse("C-16.2", "the ground between is prohibited to %s", u.Name).Try("Fire instead.")
	case cost > left:
		return core.Refuse("C-23.0a", "the close combat takes %s MP and %s has %s left", m.Points(cost), u.Name, m.Points(max(0, left))).Try("Fire, and close next turn.")
	}
	return r.game.House.MayMelee(r.game, u, target)
}

func emitCharge(g *turn.Game, c charge, p party, suffix string) {
	target := topUnit(g, c.At)
	g.Emit(core.Event{
		Kind: core.EventMelee, Rule: "C-23.0a", Side: p.units[0].Side, Units: army.Names(p.units), Target: target.Name,
		From: []string{g.Field.Name(c.From)}, To: g.Field.Name(c.At),
		Text: names(p.units) + core.Plural(len(p.units), " charges ", " charge ") + target.Name + "." + suffix,
	})
}

// chargers returns the pieces of a charge that can still make it. If any unit cannot, it also returns the last one's reason.
func (r *closeCombatRules) chargers(c charge) (party, *core.Refusal) {
	p, target := partyOf(r.game, c.Pieces, c.From), topUnit(r.game, c.At)
	if len(p.units) == 0 || target == nil || target.Side == p.units[0].Side {
		for u := range r.game.All() {
			if u.At == c.At && u.Is(army.Paroled) {
				return party{}, core.Refuse("H-XI.3f", "%s has surrendered", u.Name)
			}
		}
		return party{}, core.Refuse("", "they are no longer face to face")
	}
	var why *core.Refusal
	p.units = filter(p.units, func(u *army.Unit) bool {
		own := r.mayCharge(u, target)
		why = cmp.Or(own, why)
		return own == nil
	})
	return p, why
}

// chargersOf returns the pieces of the first charge of an assault that can still be made, and the units of all that can.
func (r *closeCombatRules) chargersOf(a assault) (first party, all []*army.Unit) {
	for _, c := range a.Charges {
		p, _ := r.chargers(c)
		if all == nil {
			first = p
		}
		all = append(all, p.units...)
	}
	return first, all
}

// handshake lets house options offer the defenders a way out, such as surrender. The rules themselves give none (C-23.1a).
type handshake struct {
	Charges []charge `json:"charges"`
}

func (h handshake) Run(g *turn.Game) {
	b := on(g)
	var melees []turn.Melee
	var abandoned assault
	for i, c := range h.Charges {
		same := func(other charge) bool { return other.At == c.At }
		if slices.IndexFunc(h.Charges, same) < i {
			continue
		}
		wave := assault{slices.DeleteFunc(slices.Clone(h.Charges), func(other charge) bool { return !same(other) })}
		p, attackers := b.closeCombat.chargersOf(wave)
		if attackers == nil {
			abandoned.Charges = append(abandoned.Charges, wave.Charges...)
			continue
		}
		known := on(g.Known(core.Viewer(p.units[0].Side.Enemy())))
		for _, defender := range stackIn(g, c.At) {
			melees = append(melees, turn.Melee{
				Attacker: p.units[0], Attackers: attackers, Defender: defender, Rule: "C-23.1a", Stand: wave,
				Odds: func() string {
					return known.closeCombat.chancesText(partyOf(known.game, p.ids(), p.units[0].At), partyIn(known.game, c.At))
				},
				Denied: []*core.Refusal{core.Refuse("C-23.1a", "%s cannot decline a close combat", defender.Name)},
			})
			wave = assault{} // each unit answers for itself, but the hex is fought for once
		}
	}
	if tactics.Handshake(g, melees); len(g.Waiting()) == 0 && abandoned.Charges != nil {
		g.Push(abandoned)
	}
}

// assault fights some charges, one after another.
type assault handshake

func (a assault) Run(g *turn.Game) {
	on(g).movement.repairBrigades()
	for _, c := range slices.Backward(a.Charges) {
		g.Push(chargeEntry(c))
	}
}
