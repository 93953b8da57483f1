package brigade

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// pair identifies the two units of one melee.
type pair struct {
	Attacker army.ID `json:"attacker"`
	Defender army.ID `json:"defender"`
}

// melees is the melee phase. It reads the moving side's melee orders (B-11.0a).
type melees turn.Phase

func (m melees) Run(g *turn.Game) {
	b := battleOf(g)
	var pairs []pair
	for u, steps := range g.Orders(m.Side, turn.Meleeing, turn.Verbs("melee", "advance")) {
		for _, s := range steps {
			if s.Verb == "advance" { // one that was on the sheet during the fire phase was read there
				b.orderAdvance(u, s, order.Says(steps, "melee"))
				continue
			}
			target, why := tactics.Target(g, u, s)
			if why == nil {
				why = b.mayMelee(u, target, pairs)
			}
			if why != nil {
				g.Skip(u, s, why)
				continue
			}
			pairs = append(pairs, pair{u.ID, target.ID})
		}
	}
	if !g.InDryRun() {
		g.Push(handshake{pairs})
	} else if !g.EventsDiscarded() {
		for _, p := range pairs {
			emitCharge(g, p, "B-11.0a", ". "+b.meleeOddsText(g.Unit(p.Attacker), g.Unit(p.Defender)))
		}
	}
}

func emitCharge(g *turn.Game, p pair, rule, suffix string) {
	event := g.AttackEvent(core.EventMelee, rule, []*army.Unit{g.Unit(p.Attacker)}, "charges", "charge", g.Unit(p.Defender))
	event.Text += suffix
	g.Emit(event)
}

func (b battle) mayMelee(u, target *army.Unit, declared []pair) *core.Refusal {
	g := b.game
	if !u.IsTroops() {
		return core.Refuse("B-11.0a", "only infantry and dismounted cavalry can melee").Try("Give %s another order.", u.Name)
	}
	if why := b.mayAttack(u, "B-11.0a"); why != nil {
		return why
	}
	if !target.IsCombatUnit() {
		return b.noTarget(u, target)
	}
	if b.shattered(u) {
		return core.Refuse("B-1.14b", "%s is shattered, and cannot start a melee", u.Name).Try("It can still fire.")
	}
	if why := tactics.MayClose(g, u, target, "B-11.0a", b.sys.terrain); why != nil {
		return why
	}
	for _, p := range declared {
		if p.Attacker == u.ID || p.Defender == target.ID {
			return core.Refuse("B-11.0a", "%s already melees %s, and a unit can be in only one melee", g.Unit(p.Attacker).Name, g.Unit(p.Defender).Name).
				Try("Others can fire at it first.")
		}
	}
	return g.House.MayMelee(g, u, target)
}

// inContact reports whether a declared melee can still be fought.
func inContact(g *turn.Game, p pair) bool {
	u, target := g.Unit(p.Attacker), g.Unit(p.Defender)
	return u.CanFire() && target.Active() && g.Field.Distance(u.At, target.At) == 1
}

// skipIfLapsed reports whether a declared melee can no longer be fought, and if so tells the attacker's side why.
func skipIfLapsed(g *turn.Game, p pair) bool {
	if inContact(g, p) {
		return false
	}
	u, target := g.Unit(p.Attacker), g.Unit(p.Defender)
	why := "they are no longer face to face."
	if target.Is(army.Paroled) {
		why = target.Name + " has surrendered (H-XI.3f)."
	}
	g.EmitSecret(core.Event{Kind: core.EventSkipped, Side: u.Side, Units: []string{u.Name}, Text: `"` + u.Name + " melee " + target.Name + `" is skipped: ` + why})
	return true
}

// handshake offers each defender the retreat of B-11.0b.
type handshake struct {
	Pairs []pair `json:"pairs"`
}

func (h handshake) Run(g *turn.Game) {
	b := battleOf(g)
	var offers []turn.Melee
	for _, p := range h.Pairs {
		if inContact(g, p) && !g.Unit(p.Defender).Is(army.Withdrawing) { // H-IV.C.R3
			offers = append(offers, b.meleeOffer(p))
		}
	}
	if tactics.Handshake(g, offers); !g.Waits() {
		for _, p := range h.Pairs {
			skipIfLapsed(g, p)
		}
	}
}

// meleeOffer builds the choice that the defender of a melee is given: to stand, or to retreat if it can.
func (b battle) meleeOffer(p pair) turn.Melee {
	u, target := b.game.Unit(p.Attacker), b.game.Unit(p.Defender)
	c := turn.Melee{
		Attacker: u, Defender: target, Odds: func() string { return b.meleeOddsText(u, target) }, Stand: fight(p), Reoffer: handshake{[]pair{p}},
		Rule: "B-11.0b", Terms: "now, and then check morale, while " + u.Name + " takes its hex",
	}
	if target.Kind == army.Wagon {
		c.Denied = []*core.Refusal{core.Refuse("B-2.31d", "%s cannot retreat, since a wagon that does is destroyed", target.Name)}
	} else if c.Paths = waysBack(b.game, p); c.Paths == nil {
		c.Denied = []*core.Refusal{core.Refuse("B-10.71", "%s has no path by which to retreat", target.Name)}
		c.Stand = cornered(p)
	} else {
		c.Retreat = func(end field.Cell) turn.Step {
			return retreatBeforeMelee{p, end, tactics.PathEndingAt(c.Paths, end).Zones}
		}
		toAttacker, toDefender := b.meleeOdds(u, target)
		_, scores := b.game.Holders[target.At]
		c.StaffRetreats = !scores && toDefender.loss > toAttacker.loss+100*c.Paths[0].Zones+50
	}
	return c
}

// waysBack returns the paths by which the defender of a melee could give ground now.
func waysBack(g *turn.Game, p pair) []turn.RetreatPath {
	return tactics.RetreatPaths(g, g.Unit(p.Defender), []field.Cell{g.Unit(p.Attacker).At}, retreatHexes)
}

// cornered is a melee whose defender had no way back when it was declared. If an earlier melee has opened one, he is
// given his choice after all (B-11.0b).
type cornered pair

func (c cornered) Run(g *turn.Game) {
	if p := pair(c); inContact(g, p) && waysBack(g, p) != nil {
		g.Push(handshake{[]pair{p}})
	} else {
		g.Push(fight(p))
	}
}

// retreatBeforeMelee is a defender's retreat before melee. If earlier melees have left him no way back as cheap as the one that
// he chose, he chooses again (B-11.0b).
type retreatBeforeMelee struct {
	pair
	To    field.Cell `json:"to"`
	Zones int        `json:"zones,omitempty"` // the hexes of enemy zones on the way, when he chose it
}

func (s retreatBeforeMelee) Run(g *turn.Game) {
	if skipIfLapsed(g, s.pair) {
		return
	}
	ways := slices.DeleteFunc(waysBack(g, s.pair), func(p turn.RetreatPath) bool { return p.Zones > s.Zones })
	if len(ways) == 0 {
		g.Push(handshake{[]pair{s.pair}})
		return
	}
	back := retreat{Unit: s.Defender, From: []field.Cell{g.Unit(s.Attacker).At}}
	if tactics.PathEndingAt(ways, s.To).End() == s.To {
		back.To = s.To
	}
	emitCharge(g, s.pair, "B-11.0b", ", who gives ground.")
	markersOf(g).Unbroken = s.Defender
	g.Push(back, morale{Unit: s.Defender, From: back.From, EvenRouted: true}, followRetreat{s.pair, g.Unit(s.Defender).At})
}

// fight is a melee in which the defender stands, and fires first (B-11.0e).
type fight pair

func (f fight) Run(g *turn.Game) {
	if skipIfLapsed(g, pair(f)) {
		return
	}
	emitCharge(g, pair(f), "B-11.0a", ", who stands.")
	g.Push(volley{Volley: tactics.Volley{Firers: []army.ID{f.Defender}, Target: f.Attacker}, Role: meleeDefence}, attackerFire{pair(f), g.Unit(f.Attacker).At})
}

// attackerFire is the attacker's fire in a melee, unless the defender's fire has driven it off (B-11.0f).
type attackerFire struct {
	pair
	From field.Cell `json:"from"`
}

func (s attackerFire) Run(g *turn.Game) {
	if u := g.Unit(s.Attacker); u.At == s.From && inContact(g, s.pair) {
		attackers := []army.ID{s.Attacker}
		g.Push(volley{Volley: tactics.Volley{Firers: attackers, Target: s.Defender}, Role: meleeAttack}, advance{Units: attackers, To: g.Unit(s.Defender).At})
	}
}
