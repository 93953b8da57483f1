package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/turn"
)

// goOnTop carries out "top": a unit, or another that it names in its hex, goes on top of the stack (C-12.4).
func goOnTop(g *turn.Game, u *army.Unit, s order.Step) *core.Refusal {
	first := u
	if len(s.Units) > 0 {
		first = g.Unit(s.Units[0])
	}
	if !isUnit(first) || !first.Active() || first.At != u.At {
		return core.Refuse("C-12.4", "%s is no unit of that stack", first.Name).Try("Only infantry, cavalry and guns on the map have a place in one.")
	}
	g.Raise(first)
	g.EmitOf(core.EventFormation, "C-12.4", first, first.Name+" goes on top of its stack.")
	return nil
}

// stackTest is the test of stacking after a phase in which units may have retreated (C-12.1).
type stackTest struct{}

func (stackTest) Run(g *turn.Game) { on(g).stacking.checkLimits() }

// checkLimits disorganizes each hex that has become overstacked (C-12.5).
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

// spreadOut splits those of the mover's overstacked hexes that he has not: the lowest units step one hex (C-12.5).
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
