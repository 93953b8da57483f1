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
func (b battle) goOnTop(u *army.Unit, s order.Step) *core.Refusal {
	first := u
	if len(s.Units) > 0 {
		first = b.game.Unit(s.Units[0])
	}
	if !isUnit(first) || !first.Active() || first.At != u.At {
		return core.Refuse("C-12.4", "%s is no unit of that stack", first.Name).Try("Only infantry, cavalry and guns on the map have a place in one.")
	}
	b.game.Raise(first)
	b.game.EmitOf(core.EventFormation, "C-12.4", first, first.Name+" goes on top of its stack.")
	return nil
}

// stackTest is the test of stacking after a phase in which units may have retreated (C-12.1).
type stackTest struct{}

func (stackTest) Run(g *turn.Game) { on(g).checkLimits() }

// checkLimits disorganizes each hex that has become overstacked (C-12.5).
func (b battle) checkLimits() {
	var crowded []field.Cell
	for _, c := range slices.Concat(b.stackHexes(core.Union), b.stackHexes(core.Confederate)) {
		if b.roomFor(nil, c) {
			continue
		}
		if crowded = append(crowded, c); !slices.Contains(b.state.Overstacked, c) {
			b.impose(b.stackIn(c), worst(b.stackIn(c)).after(disorganized), "C-12.5", "for want of room")
		}
	}
	b.state.Overstacked = crowded
}

// spreadOut splits those of the mover's overstacked hexes that he has not: the lowest units step one hex (C-12.5).
func (b battle) spreadOut(side core.Side) {
	for _, c := range b.stackHexes(side) {
		for _, u := range slices.Backward(b.stackIn(c)) {
			if b.roomFor(nil, c) {
				break
			}
			one := []*army.Unit{u}
			links := slices.DeleteFunc(slices.Clone(b.game.Field.Links(c)), func(l field.Link) bool {
				return !u.Active() || !b.passable(one, c, l) || !b.roomFor(one, l.To)
			})
			if len(links) == 0 {
				continue
			}
			cost := func(l field.Link) int { return 2*b.inEnemyZone(side, l.To) + min(1, len(b.stackIn(l.To))) }
			b.displaceTo(u, slices.MinFunc(links, func(x, y field.Link) int { return cost(x) - cost(y) }).To, "C-12.5")
		}
	}
}

// displaceTo makes a piece move to a hex under a rule, at no cost and with no dice. Guns limber to go.
func (b battle) displaceTo(u *army.Unit, to field.Cell, rule string) {
	b.game.Emit(core.Event{
		Kind: core.EventMove, Rule: rule, Side: u.Side, Units: []string{u.Name}, Path: b.game.PathNames(u.At, []field.Cell{to}),
		Text: u.Name + " must move to " + b.game.Field.Name(to) + ".",
	})
	if unlimbered(u) {
		u.Formation = army.Limbered
	}
	b.shift([]*army.Unit{u}, to)
	b.settle(u, false, true)
}
