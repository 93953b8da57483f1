package thunder

import (
	"cmp"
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

// rallyRules recovers stragglers and morale (C-21.2, C-24.5a).
type rallyRules struct {
	game     *turn.Game
	charts   *charts.Charts
	state    *battleState
	units    *unitRules
	chain    *chainRules
	radius   *radiusRules
	morale   *moraleRules
	stacking *stackRules
}

// Stragglers recover at recoveryDistance or more from the enemy (C-21.2a), and routed units flee to routDistance (C-24.1b).
const (
	recoveryDistance = 4
	routDistance     = 6
)

// mayRecover reports whether a brigade in a hex, and each of its extensions, meets the conditions for recovering stragglers (C-21.2a).
func (r *rallyRules) mayRecover(u *army.Unit, c field.Cell, enemies []field.Cell) bool {
	rests := func(part *army.Unit, at field.Cell) bool {
		return stateOf(part) == normal && distanceTo(r.game, at, enemies) >= recoveryDistance
	}
	return r.game.Now().Time.Minute() == 0 && rests(u, c) && r.radius.wholeChainInRadius(u, c) &&
		!slices.ContainsFunc(r.units.extensions(u), func(part *army.Unit) bool { return !rests(part, part.At) })
}

// markRecovery marks every brigade that may recover stragglers (C-21.2b).
func (r *rallyRules) markRecovery(side core.Side) {
	enemies := enemyCells(r.game, side)
	for u := range r.game.CombatUnits(side) {
		if r.state.Stragglers[u.ID] > 0 && r.mayRecover(u, u.At, enemies) {
			r.state.note(u, recovering)
		}
	}
	for _, o := range r.game.Take(side, turn.Verbs("rebuild")) {
		r.markRebuilding(side, o.Steps[0], enemies)
	}
}

// markRebuilding marks a hex where a destroyed brigade's stragglers are to gather (C-21.2d).
func (r *rallyRules) markRebuilding(side core.Side, s order.Step, enemies []field.Cell) {
	const least = 2
	var why *core.Refusal
	u := r.game.Unit(cmp.Or(append(slices.Clone(s.Units), army.Nobody)...))
	switch {
	case len(s.Units) != 1 || len(s.Cells) != 1 || u.Side != side || u.Status != army.Eliminated || r.state.Stragglers[u.ID] < least:
		why = core.Refuse("C-21.2d", "only a destroyed brigade of yours with %d stragglers or more can be rebuilt", least).Try(`Write "rebuild BRIGADE HEX".`)
	case r.game.TopUnit(s.Cells[0]) != nil || !r.mayRecover(u, s.Cells[0], enemies) || !tactics.Standable(r.game, u, s.Cells[0]):
		why = core.Refuse("C-21.2d", "%s can gather only on the hour, in an empty hex within its radius and %d from the enemy", u.Name, recoveryDistance).Try("Choose another hex or turn.")
	default:
		u.Entry = s.Cells[0]
		r.state.note(u, recovering)
		return
	}
	if r.game.InDryRun() || len(s.Units) > 0 {
		s.Units = nil
		r.game.Skip(u, s, why)
	}
}

// cancelRecovery takes away a brigade's mark for straggler recovery (C-21.2b).
func (r *unitRules) cancelRecovery(u *army.Unit) {
	if u = r.brigadeOf(u); r.state.did(u, recovering) {
		r.state.Flags[u.ID] &^= recovering
	}
}

// disturb takes the marks for straggler recovery from a hex that a unit has moved into (C-21.2b).
func (r *unitRules) disturb(c field.Cell) {
	for _, u := range stackIn(r.game, c) {
		r.cancelRecovery(u)
	}
}

// rally is the mover's last phase, in which his stragglers return and his stacks recover morale (C-8.1e).
type rally turn.Phase

func (r rally) Run(g *turn.Game) {
	b := on(g)
	enemies := enemyCells(g, r.Side)
	for u := range g.Of(r.Side) {
		at := u.Where()
		if b.state.did(u, recovering) && b.rally.mayRecover(u, at, enemies) && (u.Active() || u.Status == army.Eliminated && g.TopUnit(at) == nil) {
			b.rally.recoverStragglers(u)
		}
	}
	var routs []turn.Step
	for _, c := range stackHexes(g, r.Side) {
		p := partyIn(g, c)
		if b.rally.recoverMorale(p, distanceTo(g, c, enemies)); p.units[0].Is(army.Routed) {
			routs = append(routs, routMove{At: c, Unit: p.units[0].ID})
		}
	}
	g.Push(append(routs, stackTest{})...)
}

// recoverStragglers rolls for a marked brigade's stragglers (C-21.2c).
func (r *rallyRules) recoverStragglers(u *army.Unit) {
	var mods core.Mods
	addIf(&mods, isNight(r.game), 2, "night")
	roll := r.game.Roll(6)
	back := min(r.state.Stragglers[u.ID], r.charts.Recovered(r.units.moraleLetter(u), roll+mods.Sum()))
	r.state.Stragglers[u.ID] -= back
	r.game.EmitSecret(core.Event{
		Kind: core.EventRally, Rule: "C-21.2c", Side: u.Side, Units: []string{u.Name}, To: r.game.Field.Name(u.Where()), Dice: []int{roll}, Mods: mods,
		Text: fmt.Sprintf("%s regains %d SP of stragglers.", u.Name, back), Working: fmt.Sprintf("morale %s, roll %d%s", r.units.moraleLetter(u), roll, mods),
	})
	if u.Status == army.Eliminated && back > 0 {
		u.Formation, _ = u.Kind.Formations()
		r.stacking.shift([]*army.Unit{u}, u.Entry)
		r.game.EmitOf(core.EventRally, "C-21.2d", u, u.Name+" is rebuilt in "+r.game.Field.Name(u.At)+".")
	}
}

// recoverMorale improves a stack's morale state, or rolls to do so. Gap is its distance from the enemy (C-24.5a).
func (r *rallyRules) recoverMorale(p party, gap int) {
	switch s := worst(p.units); {
	case s == bloodLust && gap == 1:
		r.morale.checkBloodLust(p.units)
	case s == routed:
		r.rallyRouted(p)
	case s == disorganized:
		r.morale.impose(p.units, shaken, "C-24.5a", "and no longer disorganized")
	default:
		r.morale.impose(p.units, normal, "C-24.5a", "again")
	}
}

func (r *rallyRules) rallyRouted(p party) {
	var mods core.Mods
	if len(p.leaders) > 0 {
		best := slices.MaxFunc(p.leaders, func(x, y *army.Unit) int { return r.chain.rating(x) - r.chain.rating(y) })
		mods.Add(-r.chain.rating(best), best.Name)
	}
	top, roll := p.units[0], r.game.Roll(6)
	e := core.Event{Kind: core.EventRally, Rule: "C-24.5a", Side: top.Side, Units: army.Names(p.units), To: r.game.Field.Name(top.At), Text: top.Name + " fails to rally."}
	if roll+mods.Sum() <= 2 {
		e.Text = top.Name + " rallies."
		r.morale.setState(p.units, disorganized)
		emitTo(r.game, e, core.AllBut(top.Side))
	}
	e.Dice, e.Mods, e.Working = []int{roll}, mods, fmt.Sprintf("rallies on 2 or less, roll %d%s", roll, mods)
	r.game.EmitSecret(e)
}

// routMove takes a stack that is still routed out of the enemy's reach (C-24.1b).
type routMove struct {
	At   field.Cell `json:"at"`
	Unit army.ID    `json:"unit,omitempty"` // one of the stack, which an earlier rout may have pushed out of that hex
}

func (s routMove) Run(g *turn.Game) {
	b := on(g)
	if u := g.Unit(s.Unit); u.Active() {
		s.At = u.At
	}
	p := partyIn(g, s.At)
	if len(p.units) == 0 || !p.units[0].Is(army.Routed) {
		return
	}
	side := p.units[0].Side
	enemies, home := enemyCells(g, side), g.Home(side).Steps
	if distanceTo(g, s.At, enemies) >= routDistance {
		return
	}
	// The path goes farther from the enemy at each step if it can, avoids friends, and takes a longer detour to avoid enemy zones.
	const sidestepCost, friendCost, zoneCost = 4, 8, 20
	path, _, found := g.Field.Seek(s.At, field.Far, func(from field.Cell, l field.Link) (int, bool) {
		gain := distanceTo(g, l.To, enemies) - distanceTo(g, from, enemies)
		if gain < 0 || !b.mobility.passable(p.units, from, l) {
			return field.Barred, false
		}
		return 2 + int(home[l.To]-home[from]) + sidestepCost*(1-gain) + friendCost*min(1, len(stackIn(g, l.To))) + zoneCost*inEnemyZone(g, side, l.To), false
	}, func(c field.Cell) int { return max(0, routDistance-distanceTo(g, c, enemies)) })
	if found {
		from := []field.Cell{nearest(g.Field, s.At, enemies)}
		b.retreats.begin(retreatMove{retreat: retreat{Pieces: p.ids(), At: s.At, From: from}, Path: path, Rule: routRule})
		return
	}
	for _, u := range p.units {
		b.losses.destroy(u, "C-24.1b", u.Name+" cannot get away, and is destroyed.")
	}
}
