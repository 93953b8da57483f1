package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// chargeEntry is a close combat's entry and exchange of fire (C-23.0a, C-23.0b). The attackers are shown in the hex that they came from until they have won.
type chargeEntry charge

func (o chargeEntry) Run(g *turn.Game) {
	b := on(g)
	p, why := b.closeCombat.chargers(charge(o))
	if len(p.units) == 0 {
		if u := g.Unit(o.Pieces[0]); u.Active() {
			g.Skip(u, order.Step{Verb: "melee", Cells: []field.Cell{o.At}}, why)
		}
		return
	}
	o.Pieces = p.ids()
	for _, u := range p.units {
		u.Spent += chargeCost(g, u, o.At)
		u.Marks &^= army.Halted // C-23.1d
		b.units.cancelRecovery(u)
		b.units.stopPassing(u)
	}
	turnStack(g, o.From, g.Field.Bearing(o.From, o.At))
	emitCharge(g, charge(o), p, "")
	defenders := stackIn(g, o.At)
	answering := filter(defenders, (*army.Unit).CanFire)
	g.Push(
		shot{Firers: b.targets.shares(answering), At: o.From, Rule: "C-23.0b", Close: true, Chargers: o.Pieces, Turned: !tactics.Ahead(g, defenders[0], o.From)},
		attackerFire(o),
		deployUnderFire{Units: slices.Concat(mayDeploy(p.units, defenders), mayDeploy(defenders, p.units)), Near: true},
		closeCombatMorale{charge(o), len(answering) > 0},
		closeCombatEnd{charge(o), army.IDs(defenders)},
	)
}

// mayDeploy returns those on one side of a close combat who may form line after the exchange:
// columns, and horsemen if the enemy can fire at them (C-23.1i, C-11.3).
func mayDeploy(units, enemies []*army.Unit) []army.ID {
	firedAt := slices.ContainsFunc(enemies, (*army.Unit).CanFire)
	return army.IDs(filter(units, func(u *army.Unit) bool { return firedAt || u.Formation == army.Column }))
}

// attackerFire is the fire of the attackers who survive the defender's fire (C-23.0b).
type attackerFire charge

func (r attackerFire) Run(g *turn.Game) {
	g.Push(shot{Firers: on(g).targets.shares(filter(partyOf(g, r.Pieces, r.From).units, (*army.Unit).CanFire)), At: r.At, Rule: "C-23.0b", Close: true})
}

// opponents returns the attackers who are left, and the defenders.
func opponents(g *turn.Game, c charge) (attackers, defenders party) {
	attackers = partyOf(g, c.Pieces, c.From)
	if len(attackers.units) > 0 && heldBy(g, attackers.units[0].Side.Enemy(), c.At) {
		defenders = partyIn(g, c.At)
	}
	return attackers, defenders
}

// closeCombatMorale makes the attacker's morale check, and then the defender's (C-23.0c, C-23.0d).
type closeCombatMorale struct {
	charge
	Answered bool `json:"answered,omitempty"` // the defender could fire
}

func (s closeCombatMorale) Run(g *turn.Game) {
	b := on(g)
	attackers, defenders := opponents(g, s.charge)
	if len(attackers.units) > 0 && topUnit(g, s.At) == nil { // they have the hex to themselves, whatever their check gives (C-28.2e)
		b.stacking.enter(attackers.units[0], []field.Cell{s.At})
	}
	if len(attackers.units) > 0 && s.Answered {
		if back := b.morale.check(attackers, moraleContext{combat: attacking}); back > 0 {
			repulse(g, s.charge, "C-23.0c", back)
			return
		}
	}
	if len(defenders.units) == 0 {
		g.Push(oddsRoll(s.charge))
		return
	}
	top := defenders.units[0]
	covered, _ := b.sight.coverAt(s.From, s.At)
	g.Push(oddsRoll(s.charge))
	if !top.Is(army.Routed) {
		back := b.morale.check(defenders, moraleContext{flanked: !tactics.Ahead(g, top, s.From), covered: covered, combat: defending})
		pushRetreat(g, defeat(s.charge, defenders, back), covered)
	}
}

// defeat is the retreat of a close combat's defenders.
func defeat(c charge, defenders party, hexes int) retreat {
	return retreat{Pieces: defenders.ids(), At: c.At, From: []field.Cell{c.From}, Hexes: hexes, Beaten: true, Avoid: []field.Cell{c.At}}
}

// repulse throws the attackers back. They are still shown in the hex that they came from, which counts as the first of the retreat (C-23.1m).
func repulse(g *turn.Game, c charge, rule string, hexes int) {
	p := partyOf(g, c.Pieces, c.From)
	if len(p.units) == 0 {
		return
	}
	g.EmitOf(core.EventMelee, rule, p.units[0], names(p.units)+core.Plural(len(p.units), " is", " are")+" thrown back.")
	g.Push(recoil{Pieces: c.Pieces, At: c.From, From: []field.Cell{c.At}, Hexes: hexes - 1})
}

// oddsRoll rolls on the odds table, if both sides are still there. Routed defenders lose without a roll (C-23.0d to C-23.0f).
type oddsRoll charge

func (d oddsRoll) Run(g *turn.Game) {
	b := on(g)
	attackers, defenders := opponents(g, charge(d))
	if len(defenders.units) == 0 {
		g.Push(takeHex(d))
		return
	}
	if defenders.units[0].Is(army.Routed) {
		g.Push(takeHex(d))
		pushRetreat(g, defeat(charge(d), defenders, b.morale.apply(defenders, moraleResults()[6])), false)
		return
	}
	covered, _ := b.sight.coverAt(d.From, d.At)
	column, mods := b.closeCombat.odds(attackers, defenders, covered)
	dice := []int{g.Roll(6)}
	working := fmt.Sprintf("odds %s, roll %d%s", charts.OddsNames()[column], dice[0], mods)
	result := b.charts.OddsResult(column, dice[0]+mods.Sum())
	if result == 0 {
		dice = append(dice, g.Roll(6))
		result, working = 2*(dice[1]/4)-1, fmt.Sprintf("%s: even, then %d", working, dice[1])
	}
	winner := defenders.units[0]
	if result > 0 {
		winner = attackers.units[0]
	}
	e := g.EventOf(core.EventMelee, "C-23.0f", winner, winner.Name+" has the better of it.")
	e.To = g.Field.Name(d.At)
	emitTo(g, e, core.Everyone&^core.Only(core.Referee)) // the odds would tell each side the other's strength
	e.Dice, e.Mods, e.Working = dice, mods, working
	emitTo(g, e, core.Only(core.Referee))
	if result < 0 {
		repulse(g, charge(d), "C-23.1m", 1)
		return
	}
	g.Push(defeat(charge(d), defenders, 2), takeHex(d))
}

// odds returns the column of the odds table, and the modifiers to the roll.
func (r *closeCombatRules) odds(attackers, defenders party, covered bool) (int, core.Mods) {
	weight := func(p party) int {
		const most = 6
		sum := 0
		for _, u := range p.units {
			quarters := r.units.quarters(u)
			sum += max(1, min(quarters, 2+quarters/2))
		}
		return min(sum, most)
	}
	defence := weight(defenders)
	if covered {
		defence *= 2
	}
	var mods core.Mods
	mods.Add(r.chain.wreckLevel(defenders.units[0]), "defender wrecked")
	mods.Add(-2*min(1, r.chain.wreckLevel(attackers.units[0])), "attacker wrecked")
	return r.charts.OddsColumn(weight(attackers), defence), mods
}

// takeHex puts the attackers in the hex, if the defenders have left it.
type takeHex charge

func (c takeHex) Run(g *turn.Game) {
	p := partyOf(g, c.Pieces, c.From)
	if len(p.units) == 0 || topUnit(g, c.At) != nil {
		return
	}
	g.Emit(core.Event{
		Kind: core.EventMove, Rule: "C-23.1d", Side: p.units[0].Side, Units: army.Names(p.units), Path: g.PathNames(c.From, []field.Cell{c.At}),
		Text: names(p.units) + core.Plural(len(p.units), " takes ", " take ") + g.Field.Name(c.At) + ".",
	})
	on(g).stacking.shift(slices.Concat(p.units, p.leaders), c.At)
}

// closeCombatEnd lets both sides turn and reorder their stacks (C-13.1). A stack that has retreated has already turned.
type closeCombatEnd struct {
	charge
	Defenders []army.ID `json:"defenders,omitempty"`
}

func (a closeCombatEnd) Run(g *turn.Game) {
	for _, ids := range [][]army.ID{a.Pieces, a.Defenders} {
		if u := firstUnit(g, ids); u != nil && u.At != a.At && u.At != a.From {
			g.Push(restack{u.At})
		}
	}
	g.Push(freeTurn{At: a.At, Enemy: a.From}, restack{a.At}, freeTurn{At: a.From, Enemy: a.At}, restack{a.From})
	on(g).morale.shareWorst(a.From)
	if firstUnit(g, a.Pieces) != nil {
		return
	}
	left := partyIn(g, a.From) // C-25.4d: the charge is wiped out, and its leaders do not stay among strangers
	for _, leader := range left.leaders {
		if slices.Contains(a.Pieces, leader.ID) && !slices.ContainsFunc(left.units, func(u *army.Unit) bool { return g.ServesUnder(u, leader.ID) }) {
			on(g).leaders.jump(leader, nil)
		}
	}
}

// combatForecast is the expected result of a close combat. Losses are in hundredths of an SP.
type combatForecast struct {
	attackerLoss, defenderLoss int
	win                        int // the percentage chance that the attacker takes the hex
}

// chances forecasts a close combat as if the attackers stood in the hex from. It ignores the effects of the combat's own losses.
func (r *closeCombatRules) chances(attackers party, from field.Cell, defenders party) combatForecast {
	top, at := defenders.units[0], defenders.units[0].At
	flanked := !tactics.Ahead(r.game, top, from)
	covered, _ := r.sight.coverAt(from, at)
	exchange := func(p party, at field.Cell, t aimPoint) int {
		var firers []firer
		able := filter(p.units, func(u *army.Unit) bool { return u.Formation.Deployed() && !u.Is(army.Routed) })
		for i, s := range r.targets.shares(able) {
			firers = append(firers, firer{Unit: able[i], from: at, share: s.Most})
		}
		return r.targets.expectedResult(r.targets.aim(firers, t), 1).loss
	}
	c := combatForecast{
		attackerLoss: exchange(defenders, at, aimPoint{Unit: attackers.units[0], at: from, close: true, charger: true, turned: flanked}),
		defenderLoss: exchange(attackers, from, aimPoint{Unit: top, at: at, close: true}),
	}
	arrives := 100
	if c.attackerLoss > 0 && !attackers.units[0].Is(army.BloodLust) {
		arrives -= r.charts.RetreatChance(r.morale.rowFor(attackers, moraleContext{combat: attacking}))
	}
	flees := r.charts.RetreatChance(r.morale.rowFor(defenders, moraleContext{flanked: flanked, covered: covered, combat: defending}))
	if top.Is(army.Routed) {
		flees = 100
	}
	column, mods := r.odds(attackers, defenders, covered)
	wins := 0
	for roll := 1; roll <= 6; roll++ {
		wins += 50 * (r.charts.OddsResult(column, roll+mods.Sum()) + 1)
	}
	c.win = arrives * (flees*100 + (100-flees)*wins/6) / 10000
	return c
}

// chancesText words the forecast of a close combat, from what this copy of the game knows.
func (r *closeCombatRules) chancesText(attackers, defenders party) string {
	c := r.chances(attackers, attackers.units[0].At, defenders)
	return fmt.Sprintf("If the enemy is at full strength and of morale C, %s loses about %s SP and %s about %s, and the hex falls %d%% of the time.",
		attackers.units[0].Name, hundredths(c.attackerLoss), defenders.units[0].Name, hundredths(c.defenderLoss), c.win)
}
