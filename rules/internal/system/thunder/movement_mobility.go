package thunder

import (
	"math/bits"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// mobilityRules works out movement allowances, and what a change of formation or an entry costs.
type mobilityRules struct {
	game   *turn.Game
	charts *charts.Charts
	state  *battleState
	units  *unitRules
}

// The reasons why a step is forbidden.
var (
	barEnemy        = turn.Prohibition{Rule: "C-16.1", Why: "can enter the enemy's hex only by close combat", Hint: `Move next to it, and add "melee".`}
	barUnlimbered   = turn.Prohibition{Rule: "C-11.1", Why: "is unlimbered, and cannot move", Hint: `Begin its order with "limber".`}
	barRouted       = turn.Prohibition{Rule: "C-24.1a", Why: "is routed, and cannot move by choice", Hint: "It must rally first."}
	barRoutedFriend = turn.Prohibition{Rule: "C-24.3.1", Why: "would be routed by entering a routed friend's hex", Hint: "Go round."}
	barZoneToZone   = turn.Prohibition{Rule: "C-14.1.1", Why: "cannot step from one enemy zone of control into another", Hint: "Step clear first."}
	barOffRoad      = turn.Prohibition{Rule: "C-28.3", Why: "must keep to primary and secondary roads"}
)

// allowance is a piece's movement for the turn (C-16.2, C-24.1a, C-18.0b).
// A brigade in column or mounted has the state of the extensions that it draws in (C-17.2a.1).
func (r *mobilityRules) allowance(u *army.Unit) int {
	allowance := r.charts.Rates[charts.ModeOf(u)].Allowance
	if u.Is(army.Disorganized) || u.Formation.Marching() && worst(r.units.extensions(u)) == disorganized {
		allowance /= 2
	}
	if u.Formation == army.Column {
		allowance += forcedMarchBonus * bits.OnesCount8(uint8(r.state.Flags[u.ID]&(forceMarched|forceMarchedTwice)))
	}
	return allowance
}

// mud is what rain adds to each step that a piece takes off the road (T-4.1).
func mud(g *turn.Game, u *army.Unit) int {
	if g.Now().Is("rain") && u.Kind != army.Cavalry && u.IsCombatUnit() {
		return mp
	}
	return 0
}

// Mobility implements turn.System.
func (s *system) Mobility(g *turn.Game, u *army.Unit) turn.Mobility {
	b := on(g)
	w := &stepPricer{game: g, charts: s.charts, mobility: &b.mobility, u: u, mode: charts.ModeOf(u), mud: mud(g, u), restrained: b.limits.stepBar(u)}
	return turn.Mobility{Allowance: b.mobility.allowance(u), Per: mp, Rates: field.Rates{Cheapest: s.charts.Rates[w.mode].Cheapest}, Terrain: w.ground, Enemy: w.step}
}

// stepPricer works out what each step costs one piece, and whether it is allowed.
type stepPricer struct {
	game       *turn.Game
	charts     *charts.Charts
	mobility   *mobilityRules
	u          *army.Unit
	mode       charts.Mode
	mud        int // what rain adds off the road
	restrained func(field.Cell, field.Link) *turn.Prohibition
}

func (w *stepPricer) ground(from field.Cell, l field.Link) int {
	return w.charts.Cost(w.game.Field, w.mode, from, l, w.mud)
}

func (w *stepPricer) step(from field.Cell, l field.Link) (extra int, stop bool, bar *turn.Prohibition) {
	u, enemy := w.u, w.u.Side.Enemy()
	top := topUnit(w.game, l.To)
	stop = tactics.Zone(w.game, enemy, l.To) != nil // C-14.1
	switch {
	case u.Formation == army.Unlimbered:
		bar = &barUnlimbered
	case u.Is(army.Routed) && !w.mobility.mustSplit(u, from):
		bar = &barRouted
	case top != nil && top.Side == enemy, !isUnit(u) && enemyIn(w.game, u.Side, l.To):
		bar = &barEnemy
	case top != nil && top.Is(army.Routed) && isUnit(u) && !u.Is(army.Routed):
		bar = &barRoutedFriend
	case stop && isUnit(u) && tactics.Zone(w.game, enemy, from) != nil:
		bar = &barZoneToZone
	case w.mobility.leavesRoad(u, from, l):
		bar = &barOffRoad
	case w.restrained != nil:
		bar = w.restrained(from, l)
	}
	if u.Spent == 0 && from == u.At { // C-16.1e: the first step costs no more than all it has
		extra = min(0, w.mobility.allowance(u)-w.ground(from, l))
	}
	return extra, stop, bar
}

// mustSplit reports whether a unit has yet to leave an overstacked hex in which it began. Even the routed may take that step (C-12.5).
func (r *mobilityRules) mustSplit(u *army.Unit, from field.Cell) bool {
	return from == u.Began && r.game.Unit(u.ID).At == from && r.units.crowds(r.game.Unit(u.ID))
}

// leavesRoad reports whether a step would take an army train off its roads or, if it stands off them, no nearer to one (C-28.3).
func (r *mobilityRules) leavesRoad(u *army.Unit, from field.Cell, l field.Link) bool {
	return r.units.isTrain(u) && !r.charts.Highway(r.game.Field, from, l) &&
		(r.charts.OnHighway(r.game.Field, from) || r.hexesToRoad(l.To) >= r.hexesToRoad(from))
}

// hexesToRoad is the number of hexes that a train must enter to reach one of its roads, or field.Far if it cannot.
func (r *mobilityRules) hexesToRoad(c field.Cell) int {
	f := r.game.Field
	_, end, found := f.Seek(c, field.Far, func(from field.Cell, l field.Link) (int, bool) {
		if r.charts.Cost(f, charts.Wagon, from, l, 0) == field.Barred {
			return field.Barred, false
		}
		return 1, false
	}, func(at field.Cell) int {
		if r.charts.OnHighway(f, at) {
			return 0
		}
		return 1
	})
	if !found {
		return field.Far
	}
	return end.Cost
}

// canFollow reports whether all of some pieces can be forced along a path from a hex.
func (r *mobilityRules) canFollow(pieces []*army.Unit, from field.Cell, path []field.Cell) bool {
	for _, to := range path {
		if l, _ := r.game.Field.Link(from, to); !r.passable(pieces, from, l) {
			return false
		}
		from = to
	}
	return true
}

// passable reports whether all of some pieces can be forced across a hexside, as terrain and enemy units allow.
func (r *mobilityRules) passable(units []*army.Unit, from field.Cell, l field.Link) bool {
	barred := func(u *army.Unit) bool {
		return r.charts.Cost(r.game.Field, charts.ModeOf(u), from, l, 0) == field.Barred || r.leavesRoad(u, from, l)
	}
	return !heldBy(r.game, units[0].Side.Enemy(), l.To) && !slices.ContainsFunc(units, barred)
}

// changeFormation puts a piece, which may be a copy, into a formation and pays for it (C-11.0).
func (r *mobilityRules) changeFormation(u *army.Unit, to army.Formation) *core.Refusal {
	fighting, marching := u.Kind.Formations()
	switch {
	case fighting == "":
		return core.Refuse("C-11.1", "%s has no formations", u.Name).Try("Leave that word out.")
	case to != fighting && to != marching:
		return core.Refuse("C-11.1", "%s is %s", u.Name, u.Kind).Try("Its words are %s and %s.", fighting.Verb(), marching.Verb())
	case to == u.Formation:
		return nil
	case u.At == field.Nowhere: // C-16.6a
		u.Formation = to
		return nil
	}
	if why := r.mayChange(u, to); why != nil {
		return why
	}
	u.Spent += r.charts.Rates[charts.ModeOf(u)].Change
	r.setFormation(u, to)
	return nil
}

// setFormation gives a unit a formation, and scales what it has spent to its new allowance (C-16.1b).
func (r *mobilityRules) setFormation(u *army.Unit, to army.Formation) {
	before := r.charts.Rates[charts.ModeOf(u)].Allowance
	u.Formation = to
	if after := r.charts.Rates[charts.ModeOf(u)].Allowance; after != before {
		u.Spent = (2*u.Spent*after + before*mp) / (2 * before * mp) * mp
	}
}

func (r *mobilityRules) mayChange(u *army.Unit, to army.Formation) *core.Refusal {
	m, cost := r.game.Mobility(u), r.charts.Rates[charts.ModeOf(u)].Change
	switch left := m.Allowance - u.Spent; {
	case u.Is(army.Routed):
		return barRouted.Refusal(u)
	case r.units.isExtension(u):
		return core.Refuse("C-17.0", "an extension is always in line").Try("Give the order to %s, which draws it in.", r.units.brigadeOf(u).Name)
	case r.keepsColumn(u):
		return core.Refuse("C-18.0a", "%s must stay in column after a forced march", u.Name).Try("Choose one.")
	case to == army.Unlimbered && inEnemyZone(r.game, u.Side, u.At) > 0:
		return core.Refuse("C-15.0d", "%s cannot unlimber in an enemy zone of control", u.Name).Try("Stop a hex short.")
	case u.Is(army.Halted):
		return core.Refuse("C-14.1", "%s's move ended when it entered an enemy zone of control", u.Name).Try("Change formation a hex earlier.")
	case left < cost:
		return core.Refuse("C-11.0", `"%s" takes %s MP and %s has %s left`, to.Verb(), m.Points(cost), u.Name, m.Points(max(0, left))).
			Try("Move less far, or change formation next turn.")
	}
	return r.game.House.MayChangeFormation(r.game, u, to)
}

// keepsColumn reports whether a forced march binds a unit to its column, which it does until movement ends (C-18.0a).
func (r *mobilityRules) keepsColumn(u *army.Unit) bool {
	return r.state.did(u, forceMarched) && !r.state.MovementOver
}

// inRoadColumn reports whether a unit has used a road in this turn, and is still in column, mounted or limbered (C-12.2).
func (r *unitRules) inRoadColumn(u *army.Unit) bool {
	return u.Formation.Marching() && r.state.did(u, usedRoad)
}

// checkRoadStacking says why a unit that has used a road cannot end in a hex, or returns nil (C-12.2).
func (r *mobilityRules) checkRoadStacking(u *army.Unit, c field.Cell) *core.Refusal {
	if !u.Formation.Marching() || r.units.isPassing(u) {
		return nil
	}
	for other := range r.game.In(c) {
		if other.ID != u.ID && r.units.inRoadColumn(other) && !r.units.isPassing(other) {
			return core.Refuse("C-12.2", "%s and %s have both used the road, and cannot end together in %s", u.Name, other.Name, r.game.Field.Name(c)).
				Try("Stop a hex short, or deploy.")
		}
	}
	return nil
}

const (
	// entrySearch is how far along the edge a blocked reinforcement may look for a way on (C-16.6b).
	entrySearch = 10
	// entryInset is how far from the edge an entry's symbol may be printed (T-1.0d).
	entryInset = 2
)

// entryOf returns the edge hex where a piece's road comes onto the map (T-1.0d). An entry far from any edge is returned as it is.
func entryOf(g *turn.Game, u *army.Unit) field.Cell {
	entry := u.Entry
	for _, stop := range slices.Backward(g.Field.Explore(u.Entry, entryInset, field.CountSteps)) {
		if c := stop.Cell; g.Field.At(c).Edge != 0 && (c == u.Entry || entry == u.Entry || g.Field.Carries(c, field.AnyRoad)) {
			entry = c
		}
	}
	return entry
}

// entryBlocked reports whether the enemy keeps a piece from entering at a hex.
func entryBlocked(g *turn.Game, u *army.Unit, c field.Cell) bool {
	return enemyIn(g, u.Side, c) && (!isUnit(u) || topUnit(g, c) != nil) || inEnemyZone(g, u.Side, c) > 0
}

// mayWait reports whether a reinforcement may stay off the map, as an army train may while its own entry is blocked (C-16.6c).
func (r *mobilityRules) mayWait(u *army.Unit) bool {
	return r.units.isTrain(u) && entryBlocked(r.game, u, entryOf(r.game, u))
}

// entryCells lists the hexes by which a piece may come on, the nearest to its entry first.
// If all are blocked, it returns the blocked entry itself (C-16.6b, C-16.6c).
func entryCells(g *turn.Game, u *army.Unit) []field.Cell {
	b := on(g)
	entry := entryOf(g, u)
	if !entryBlocked(g, u, entry) {
		return []field.Cell{entry}
	}
	inland := g.Field.At(entry).Edge == 0
	var free []field.Cell
	reach := entrySearch
	for _, stop := range g.Field.Explore(entry, field.Far, func(_ field.Cell, l field.Link) (int, bool) {
		if inland || g.Field.At(l.To).Edge != 0 {
			return 1, false
		}
		return field.Barred, false
	})[1:] {
		switch c := stop.Cell; {
		case stop.Cost > reach:
		case entryBlocked(g, u, c):
			if stop.Cost <= entrySearch {
				reach++
			}
		case tactics.Standable(g, u, c) && (!b.units.isTrain(u) || b.charts.OnHighway(g.Field, c)):
			if free = append(free, c); inland { // there is no edge to move along, so it comes on as near as it can
				reach = stop.Cost
			}
		}
	}
	if free == nil {
		return []field.Cell{entry}
	}
	return free
}

// queue charges a reinforcement the MP for its place in the queue behind an entry hex, or says why it must wait (C-16.6a).
func (r *mobilityRules) queue(u *army.Unit, gate field.Cell) *core.Refusal {
	if entryBlocked(r.game, u, gate) {
		return core.Refuse("C-16.6c", "the enemy has closed every way by which %s could come on", u.Name).Try("It waits until one is clear.")
	}
	if top := topUnit(r.game, gate); isUnit(u) && top != nil && top.Is(army.Routed) {
		return core.Refuse("C-24.3.1", "%s would be routed by coming on through %s", u.Name, top.Name).Try("It waits until the hex is clear.")
	}
	place := 1
	if u.IsCombatUnit() && gate == entryOf(r.game, u) {
		place += r.state.Queue[gate]
	}
	rate := r.charts.EntryRate(r.game.Field, charts.ModeOf(u), gate, mud(r.game, u))
	if u.Spent += place * rate; place > 1 && u.Spent > r.allowance(u) {
		return core.Refuse("C-16.6a", "%s is too far back in the column to come on in this turn", u.Name).Try("Give its line before the others', or leave it out.")
	}
	return nil
}
