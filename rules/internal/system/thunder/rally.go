package thunder

import (
	"cmp"
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// The distances from the enemy at which stragglers come back, and at which the routed stop (C-21.2a, C-24.1b).
const (
	recoveryDistance = 4
	routDistance     = 6
)

// mayRecover applies C-21.2a to a brigade in a hex.
func (b battle) mayRecover(u *army.Unit, c field.Cell, enemies []field.Cell) bool {
	return b.game.Now().Time.Minute() == 0 && stateOf(u) == normal && b.distanceTo(c, enemies) >= recoveryDistance && b.wholeChainInRadius(u, c)
}

// markRecovery marks every brigade that may recover stragglers (C-21.2b).
func (b battle) markRecovery(side core.Side) {
	enemies := b.enemyCells(side)
	for u := range b.game.Fighting(side) {
		if b.state.Stragglers[u.ID] > 0 && b.mayRecover(u, u.At, enemies) {
			b.state.note(u, recovering)
		}
	}
	for _, o := range b.game.Take(side, turn.Verbs("rebuild")) {
		b.markRebuilding(side, o.Steps[0], enemies)
	}
}

// markRebuilding marks a hex where a destroyed brigade's stragglers are to gather (C-21.2d).
func (b battle) markRebuilding(side core.Side, s order.Step, enemies []field.Cell) {
	const least = 2
	var why *core.Refusal
	u := b.game.Unit(cmp.Or(append(slices.Clone(s.Units), army.Nobody)...))
	switch {
	case len(s.Units) != 1 || len(s.Cells) != 1 || u.Side != side || u.Status != army.Eliminated || b.state.Stragglers[u.ID] < least:
		why = core.Refuse("C-21.2d", "only a destroyed brigade of yours with %d stragglers or more can be rebuilt", least).Try(`Write "rebuild BRIGADE HEX".`)
	case b.game.Holder(s.Cells[0]) != nil || !b.mayRecover(u, s.Cells[0], enemies) || !tactics.Standable(b.game, u, s.Cells[0]):
		why = core.Refuse("C-21.2d", "%s can gather only on the hour, in an empty hex within its radius and %d from the enemy", u.Name, recoveryDistance).Try("Choose another hex or turn.")
	default:
		u.Entry = s.Cells[0]
		b.state.note(u, recovering)
		return
	}
	if b.game.InDryRun() || len(s.Units) > 0 {
		s.Units = nil
		b.game.Skip(u, s, why)
	}
}

// cancelRecovery takes a brigade's mark off (C-21.2b).
func (b battle) cancelRecovery(u *army.Unit) {
	if u = b.brigadeOf(u); b.state.did(u, recovering) {
		b.state.Flags[u.ID] &^= recovering
	}
}

// rally is the mover's last phase (C-8.1e).
type rally turn.Phase

func (r rally) Run(g *turn.Game) {
	b := on(g)
	enemies := b.enemyCells(r.Side)
	for u := range g.Of(r.Side) {
		at := u.Where()
		if b.state.did(u, recovering) && b.mayRecover(u, at, enemies) && (u.Active() || u.Status == army.Eliminated && g.Holder(at) == nil) {
			b.recoverStragglers(u)
		}
	}
	var routs []turn.Step
	for _, c := range b.stackHexes(r.Side) {
		p := b.partyIn(c)
		if b.recoverMorale(p, b.distanceTo(c, enemies)); p.units[0].Is(army.Routed) {
			routs = append(routs, routMove{c})
		}
	}
	g.Push(append(routs, stackTest{})...)
}

// recoverStragglers rolls for a marked brigade's stragglers (C-21.2c).
func (b battle) recoverStragglers(u *army.Unit) {
	var mods core.Mods
	addIf(&mods, b.isNight(), 2, "night")
	roll := b.game.Roll(6)
	back := min(b.state.Stragglers[u.ID], b.charts.Recovered(b.moraleLetter(u), roll+mods.Sum()))
	b.state.Stragglers[u.ID] -= back
	b.game.EmitSecret(core.Event{
		Kind: core.EventRally, Rule: "C-21.2c", Side: u.Side, Units: []string{u.Name}, To: b.game.Field.Name(u.Where()), Dice: []int{roll}, Mods: mods,
		Text: fmt.Sprintf("%s regains %d SP of stragglers.", u.Name, back), Working: fmt.Sprintf("morale %s, roll %d%s", b.moraleLetter(u), roll, mods),
	})
	if u.Status == army.Eliminated && back > 0 {
		u.Formation, _ = u.Kind.Formations()
		b.shift([]*army.Unit{u}, u.Entry)
		b.game.EmitOf(core.EventRally, "C-21.2d", u, u.Name+" is rebuilt in "+b.game.Field.Name(u.At)+".")
	}
}

// recoverMorale applies C-24.5a to a stack at some distance from the enemy.
func (b battle) recoverMorale(p party, gap int) {
	switch s := worst(p.units); {
	case s == bloodLust && gap == 1:
		b.checkBloodLust(p.units)
	case s == routed:
		b.rallyRouted(p)
	case s == disorganized:
		b.impose(p.units, shaken, "C-24.5a", "and no longer disorganized")
	default:
		b.impose(p.units, normal, "C-24.5a", "again")
	}
}

func (b battle) rallyRouted(p party) {
	var mods core.Mods
	if len(p.leaders) > 0 {
		best := slices.MaxFunc(p.leaders, func(x, y *army.Unit) int { return b.rating(x) - b.rating(y) })
		mods.Add(-b.rating(best), best.Name)
	}
	top, roll := p.units[0], b.game.Roll(6)
	e := core.Event{Kind: core.EventRally, Rule: "C-24.5a", Side: top.Side, Units: army.Names(p.units), To: b.game.Field.Name(top.At), Text: top.Name + " fails to rally."}
	if roll+mods.Sum() <= 2 {
		e.Text = top.Name + " rallies."
		b.setState(p.units, disorganized)
		b.emitTo(e, core.AllBut(top.Side))
	}
	e.Dice, e.Mods, e.Working = []int{roll}, mods, fmt.Sprintf("rallies on 2 or less, roll %d%s", roll, mods)
	b.game.EmitSecret(e)
}

// routMove takes a stack that is still routed out of the enemy's reach (C-24.1b).
type routMove struct {
	At field.Cell `json:"at"`
}

func (s routMove) Run(g *turn.Game) {
	b := on(g)
	p := b.partyIn(s.At)
	if len(p.units) == 0 || !p.units[0].Is(army.Routed) {
		return
	}
	side := p.units[0].Side
	enemies, home := b.enemyCells(side), g.Home(side).Steps
	if b.distanceTo(s.At, enemies) >= routDistance {
		return
	}
	// It goes round friends if it can, and round enemy zones by a longer way.
	const friendCost, zoneCost = 8, 20
	path, _, found := g.Field.Seek(s.At, field.Far, func(from field.Cell, l field.Link) (int, bool) {
		if !b.passable(p.units, from, l) || b.distanceTo(l.To, enemies) < b.distanceTo(from, enemies) {
			return field.Barred, false
		}
		return 2 + int(home[l.To]-home[from]) + friendCost*min(1, len(b.stackIn(l.To))) + zoneCost*b.inEnemyZone(side, l.To), false
	}, func(c field.Cell) int { return max(0, routDistance-b.distanceTo(c, enemies)) })
	if found {
		from := []field.Cell{nearest(g.Field, s.At, enemies)}
		b.begin(retreatMove{retreat: retreat{Pieces: p.ids(), At: s.At, From: from}, Path: path, Rule: "C-24.1b"})
		return
	}
	for _, u := range p.units {
		b.destroy(u, "C-24.1b", u.Name+" cannot get away, and is destroyed.")
	}
}
