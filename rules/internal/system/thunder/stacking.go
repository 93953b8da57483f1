package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// stackRules deals with what follows when units enter a hex, and keeps stacks within their limit (C-12).
type stackRules struct {
	game     *turn.Game
	state    *battleState
	units    *unitRules
	morale   *moraleRules
	leaders  *leaderRules
	mobility *mobilityRules
}

// A hex holds at most so many quarters of fire level and so many gun points (C-12.1).
const (
	mostQuarters = 12
	mostGuns     = 10
)

// Fits implements turn.System (C-12.1, C-17.0).
func (*system) Fits(g *turn.Game, u *army.Unit, c field.Cell) bool {
	switch top := topUnit(g, c); {
	case !isUnit(u):
		return !enemyIn(g, u.Side, c)
	case top == nil || top.Side != u.Side:
		return top == nil
	}
	// Once play has begun, a unit that is already in the hex was forced there, and C-12.5 deals with it.
	return g.Mover != "" && g.Unit(u.ID).At == c || on(g).units.roomFor([]*army.Unit{u}, c)
}

// roomFor reports whether some units can stand in a hex with those already there.
func (r *unitRules) roomFor(units []*army.Unit, c field.Cell) bool {
	quarters, guns, extensions := 0, 0, 0
	count := func(u *army.Unit) {
		if quarters += r.quarters(u); u.Kind == army.Artillery {
			guns += u.Strength
		} else if r.isExtension(u) {
			extensions++
		}
	}
	for _, u := range units {
		count(u)
	}
	for other := range r.game.In(c) {
		if !slices.ContainsFunc(units, func(u *army.Unit) bool { return u.ID == other.ID }) {
			count(other)
		}
	}
	return quarters <= mostQuarters && guns <= mostGuns && extensions <= 1
}

// quartersLeft is the fire level that stays in a unit's hex when it goes.
func (r *unitRules) quartersLeft(u *army.Unit) int {
	quarters := 0
	for _, other := range stackIn(r.game, u.At) {
		if other != u {
			quarters += r.quarters(other)
		}
	}
	return quarters
}

// enter overruns and claims the hexes that a unit has passed through, and ends straggler recovery in the hex where it stops.
func (r *stackRules) enter(u *army.Unit, path []field.Cell) {
	if len(path) == 0 || !isUnit(u) {
		return
	}
	for _, c := range path {
		r.leaders.overrun(u, c)
		tactics.Claim(r.game, u, c)
	}
	for _, other := range stackIn(r.game, u.At) {
		r.units.cancelRecovery(other)
	}
}

// settle gives a unit that has moved its stack's facing and morale (C-13.0, C-24.3.1). One in column or mounted draws in its extensions (C-17.0).
func (r *stackRules) settle(u *army.Unit, turned, moved bool) {
	if !isUnit(u) {
		return
	}
	switch top := topUnit(r.game, u.At); {
	case turned:
		turnStack(r.game, u.At, u.Facing)
	case top != u:
		u.Facing = top.Facing
	case moved && r.game.Standing(u.Side, u.ID, "facing") != "keep":
		u.Facing = tactics.FacingEnemy(r.game, u, u.At)
	}
	if u.Formation.Marching() {
		r.morale.recallExtensions(u, "C-17.0")
	}
	if moved {
		r.morale.shareWorst(u.At)
	}
}

// shift puts some pieces of one hex in another, at no cost in MP.
func (r *stackRules) shift(pieces []*army.Unit, to field.Cell) {
	for _, u := range pieces {
		r.game.Place(u, to)
	}
	for _, u := range pieces {
		r.enter(u, []field.Cell{to})
	}
}

// goOnTop carries out "top": a unit, or another that it names in its hex, goes on top of the stack (C-12.4).
func goOnTop(g *turn.Game, u *army.Unit, s order.Step) *core.Refusal {
	first := u
	if len(s.Units) > 0 {
		first = g.Unit(s.Units[0])
	}
	if !isUnit(first) || !first.Active() || first.At != u.At {
		return core.Refuse("C-12.4", "%s is no unit of that stack", first.Name).Try("Only infantry, cavalry and guns on the map have a place in one.")
	}
	g.PutOnTop(first)
	g.EmitOf(core.EventFormation, "C-12.4", first, first.Name+" goes on top of its stack.")
	return nil
}

// stackTest is the test of stacking after a phase in which units may have retreated (C-12.1).
type stackTest struct{}

func (stackTest) Run(g *turn.Game) { on(g).stacking.checkLimits() }

// checkLimits disorganizes each hex that has newly become overstacked (C-12.5).
func (r *stackRules) checkLimits() {
	var crowded []field.Cell
	for _, c := range slices.Concat(stackHexes(r.game, core.Union), stackHexes(r.game, core.Confederate)) {
		if r.units.roomFor(nil, c) {
			continue
		}
		if crowded = append(crowded, c); !slices.Contains(r.state.Overstacked, c) {
			r.morale.impose(stackIn(r.game, c), worst(stackIn(r.game, c)).after(disorganized), "C-12.5", "for want of room")
		}
	}
	r.state.Overstacked = crowded
}

// spreadOut splits the overstacked hexes that the mover has left unsplit: their lowest units step one hex aside (C-12.5).
func (r *stackRules) spreadOut(side core.Side) {
	for _, c := range stackHexes(r.game, side) {
		for _, u := range slices.Backward(stackIn(r.game, c)) {
			if r.units.roomFor(nil, c) {
				break
			}
			one := []*army.Unit{u}
			links := slices.DeleteFunc(slices.Clone(r.game.Field.Links(c)), func(l field.Link) bool {
				return !u.Active() || !r.mobility.passable(one, c, l) || !r.units.roomFor(one, l.To)
			})
			if len(links) == 0 {
				continue
			}
			cost := func(l field.Link) int { return 2*inEnemyZone(r.game, side, l.To) + min(1, len(stackIn(r.game, l.To))) }
			r.displaceTo(u, slices.MinFunc(links, func(x, y field.Link) int { return cost(x) - cost(y) }).To, "C-12.5")
		}
	}
}

// displaceTo makes a piece move to a hex under a rule, at no cost and with no dice. Guns limber to go.
func (r *stackRules) displaceTo(u *army.Unit, to field.Cell, rule string) {
	r.game.Emit(core.Event{
		Kind: core.EventMove, Rule: rule, Side: u.Side, Units: []string{u.Name}, Path: r.game.PathNames(u.At, []field.Cell{to}),
		Text: u.Name + " must move to " + r.game.Field.Name(to) + ".",
	})
	if unlimbered(u) {
		u.Formation = army.Limbered
	}
	r.shift([]*army.Unit{u}, to)
	r.settle(u, false, true)
}

// turnStack gives all the pieces in a hex one facing (C-13.0).
func turnStack(g *turn.Game, c field.Cell, dir uint8) {
	for u := range g.In(c) {
		u.Facing = dir
	}
}

// bestFacing returns the hexside that faces the nearest enemy, and also covers the most enemies in small-arms range.
// If several are nearest, it prefers the one in the hex enemy (C-13.1).
func bestFacing(g *turn.Game, u *army.Unit, enemies []field.Cell, enemy field.Cell) uint8 {
	if len(enemies) == 0 {
		return u.Facing
	}
	first := nearest(g.Field, u.At, enemies)
	if slices.Contains(enemies, enemy) && g.Field.Distance(u.At, enemy) == g.Field.Distance(u.At, first) {
		first = enemy
	}
	ahead := g.Field.Bearing(u.At, first)
	best, most := ahead, -1
	for _, dir := range [3]uint8{ahead, (ahead + 1) % 6, (ahead + 5) % 6} {
		covered := 0
		for _, c := range enemies {
			if d := g.Field.Distance(u.At, c); d <= smallArmsRange && g.Field.Along(u.At, dir, c) > 0 {
				covered += smallArmsRange + 1 - d
			}
		}
		if covered > most && g.Field.Along(u.At, dir, first) > 0 {
			best, most = dir, covered
		}
	}
	return best
}

// faceTheEnemy turns each stack that the mover has not turned himself toward the enemy.
// If a unit's ordered target is then not in front of it, the stack turns to that target (C-13.1).
func (r *stackRules) faceTheEnemy(side core.Side) {
	enemies := enemyCells(r.game, side)
	settled := func(c field.Cell) bool {
		return slices.ContainsFunc(stackIn(r.game, c), func(u *army.Unit) bool { return r.state.did(u, faced|held) })
	}
	for _, c := range stackHexes(r.game, side) {
		top := topUnit(r.game, c)
		if !settled(c) && r.game.Standing(side, top.ID, "facing") != "keep" {
			top.Facing = bestFacing(r.game, top, enemies, field.Nowhere)
		}
		turnStack(r.game, c, top.Facing)
	}
	for _, o := range r.game.Expected(side) {
		u := r.game.Unit(o.Unit)
		for _, s := range o.Steps {
			if s.Verb != "fire" || !u.CanFire() || settled(u.At) {
				continue
			}
			if target, why := tactics.Target(r.game, u, s); why == nil && !tactics.Ahead(r.game, u, target.At) {
				turnStack(r.game, u.At, r.game.Field.Bearing(u.At, target.At))
			}
		}
	}
}

// freeTurn lets a stack change its facing after a retreat or a close combat (C-13.1).
type freeTurn struct {
	At    field.Cell `json:"at"`
	Enemy field.Cell `json:"foe"`
}

func (w freeTurn) Run(g *turn.Game) {
	top := topUnit(g, w.At)
	if top == nil {
		return
	}
	best := bestFacing(g, top, enemyCells(g, top.Side), w.Enemy)
	links := slices.Clone(g.Field.Links(w.At))
	slices.SortStableFunc(links, func(x, y field.Link) int { return tactics.Turns(x.Dir, best) - tactics.Turns(y.Dir, best) })
	q := turn.Question{Side: top.Side, Kind: "facing", Unit: top.ID, Rule: "C-13.1", Routine: true, Text: func() string {
		return fmt.Sprintf("%s in %s faces %s, and may turn. Name the hex that it is to face.", top.Name, g.Field.Name(w.At), tactics.CompassPoint(top.Facing))
	}}
	for _, l := range links {
		choice := turn.Choice{Verb: "face", Cell: l.To}
		if l.Dir == top.Facing {
			choice.When = "keep"
		}
		q.Choices = append(q.Choices, choice)
	}
	if answers, ok := g.Ask(q); ok {
		turnStack(g, w.At, g.Field.Bearing(w.At, answers[0].Cell))
	}
}

// restack lets a stack put another unit on top after a close combat (C-13.1).
type restack struct {
	At field.Cell `json:"at"`
}

func (r restack) Run(g *turn.Game) {
	units := stackIn(g, r.At)
	if len(units) < 2 {
		return
	}
	q := turn.Question{Side: units[0].Side, Kind: "stack", Unit: units[0].ID, Rule: "C-13.1", Routine: true, Text: func() string {
		return "The close combat is over, and any unit in " + g.Field.Name(r.At) + " may go on top."
	}}
	for _, u := range units {
		q.Choices = append(q.Choices, turn.Choice{Verb: "top", Unit: u.ID})
	}
	if answers, ok := g.Ask(q); ok && answers[0].Unit != units[0].ID {
		g.PutOnTop(g.Unit(answers[0].Unit))
	}
}
