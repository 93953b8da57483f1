package thunder

import (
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
	// Once play has begun, a unit that is already in an overstacked hex was forced there, and C-12.5 deals with it.
	units := &on(g).units
	return units.isPassing(u) || units.roomFor([]*army.Unit{u}, c) || g.Mover != "" && g.Unit(u.ID).At == c && !units.roomFor(nil, c)
}

// load is what counts against the limits of a hex (C-12.1, C-17.0).
type load struct{ quarters, guns, extensions int }

// loadIn adds up some units, which may be copies, and the others in a hex that are not just passing through.
// A brigade among them that is in column or mounted counts whole, since it draws in its extensions.
func (r *unitRules) loadIn(units []*army.Unit, c field.Cell) load {
	var l load
	count := func(u *army.Unit) {
		switch {
		case isBattery(u):
			l.guns += u.Strength
		case u.IsTroops() && u.Formation.Marching():
			l.quarters += r.quartersWith(u, 0)
		default:
			if l.quarters += r.quarters(u); r.isExtension(u) {
				l.extensions++
			}
		}
	}
	for _, u := range units {
		count(u)
	}
	for other := range r.game.In(c) {
		counted := func(u *army.Unit) bool {
			return u.ID == other.ID || u.Formation.Marching() && u.ID == r.brigadeOf(other).ID
		}
		if !r.isPassing(other) && !slices.ContainsFunc(units, counted) {
			count(other)
		}
	}
	return l
}

// roomFor reports whether some units can stand in a hex with those already there.
func (r *unitRules) roomFor(units []*army.Unit, c field.Cell) bool {
	l := r.loadIn(units, c)
	return l.quarters <= mostQuarters && l.guns <= mostGuns && l.extensions <= 1
}

// crowds reports whether a unit is of a kind that its hex has too much of (C-12.5).
func (r *unitRules) crowds(u *army.Unit) bool {
	l := r.loadIn(nil, u.At)
	return isBattery(u) && l.guns > mostGuns || u.IsTroops() && l.quarters > mostQuarters || r.isExtension(u) && l.extensions > 1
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
	r.units.disturb(u.At)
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

// spreadOut tests stacking at the end of movement, and splits the hexes that the mover has left overstacked since it began:
// their lowest units step one hex aside (C-12.5).
func (r *stackRules) spreadOut(side core.Side) {
	due := slices.DeleteFunc(stackHexes(r.game, side), func(c field.Cell) bool {
		return !slices.Contains(r.state.Overstacked, c) && slices.ContainsFunc(stackIn(r.game, c), func(u *army.Unit) bool { return u.Began != c })
	})
	r.checkLimits()
	for _, c := range due {
		for _, u := range slices.Backward(stackIn(r.game, c)) {
			if u.Active() && r.units.crowds(u) {
				r.stepAside(u, "C-12.5")
			}
		}
	}
}

// stepAside moves a unit to the next hex that has room for it, if there is one. It prefers one with no routed friend, no enemy zone and no unit.
func (r *stackRules) stepAside(u *army.Unit, rule string) {
	one := []*army.Unit{u}
	links := slices.DeleteFunc(slices.Clone(r.game.Field.Links(u.At)), func(l field.Link) bool {
		return !r.mobility.passable(one, u.At, l) || !r.units.roomFor(one, l.To) || r.units.inRoadColumn(u) && r.mobility.checkRoadStacking(u, l.To) != nil
	})
	cost := func(l field.Link) int {
		there := stackIn(r.game, l.To)
		return 4*int(worst(there)/routed) + 2*inEnemyZone(r.game, u.Side, l.To) + min(1, len(there))
	}
	if len(links) > 0 {
		r.displaceTo(u, slices.MinFunc(links, func(x, y field.Link) int { return cost(x) - cost(y) }).To, rule)
	}
}

// notePassers marks the units that the sheet sends into a close combat next. One that is no longer to go has ended its move.
// A dry run fights no close combat, so there it stays marked.
func (r *stackRules) notePassers(side core.Side) {
	for u := range r.game.Of(side) {
		if r.game.Sheet(side).Says(u, "melee") {
			r.state.note(u, passing)
		} else if r.units.isPassing(u) && !r.game.InDryRun() {
			r.stopShort(u)
		}
	}
}

// stopShort ends the move of a unit in the hex that it was to charge from. It shares the morale there, or steps aside if it may not stay (C-24.3.1, C-12.1, C-12.2).
func (r *stackRules) stopShort(u *army.Unit) {
	r.units.stopPassing(u)
	switch {
	case !u.Active():
	case u.At != u.Began && r.units.crowds(u):
		r.stepAside(u, "C-12.5")
	case r.units.inRoadColumn(u) && r.mobility.checkRoadStacking(u, u.At) != nil:
		r.stepAside(u, "C-12.2")
	}
	r.morale.shareWorst(u.At)
}

func (r *unitRules) isPassing(u *army.Unit) bool { return r.state.did(u, passing) }

// isOnItsWay reports whether a unit has moved up for a close combat that is still to come. On a table it would not be
// there yet, so a retreat does not meet it. One that charges from the hex where it began is there all along (C-24.3b).
func (r *unitRules) isOnItsWay(u *army.Unit) bool { return r.isPassing(u) && u.At != u.Began }

func (r *unitRules) stopPassing(u *army.Unit) { r.state.Flags[u.ID] &^= passing }

// displaceTo makes a piece move to a hex under a rule, at no cost in MP. Guns limber to go (C-26.6b).
func (r *stackRules) displaceTo(u *army.Unit, to field.Cell, rule string) {
	if r.morale.losses.limber(u, false); !u.Active() {
		return
	}
	r.game.Emit(core.Event{
		Kind: core.EventMove, Rule: rule, Side: u.Side, Units: []string{u.Name}, Path: r.game.PathNames(u.At, []field.Cell{to}),
		Text: u.Name + " must move to " + r.game.Field.Name(to) + ".",
	})
	r.shift([]*army.Unit{u}, to)
	r.settle(u, false, true)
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
