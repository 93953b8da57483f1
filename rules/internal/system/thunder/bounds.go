package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
)

// levelA is the A fire level, in quarters.
const levelA = 4

// beyondBounds is how far outside the scenario's bounds for a piece a hex lies.
func (b battle) beyondBounds(u *army.Unit, c field.Cell) int {
	p := b.scenario.Bounds[u.ID]
	if p == nil {
		return 0
	}
	centre := p.Centre(b.game.Units)
	if p.Points > 0 && slices.ContainsFunc(centre, func(from field.Cell) bool { return b.covers(u.Side, from, c, p.Points) }) {
		return 0
	}
	if p.Except != field.Nowhere && b.isBrigade(u) && b.game.Field.Distance(c, p.Except) <= closeRange {
		away := func(other *army.Unit) bool {
			return other != u && other.Active() && other.Troops() && p.Outside(b.game.Field, centre, other.At) > 0
		}
		if !slices.ContainsFunc(b.game.Each(p.Implied), away) {
			return 0
		}
	}
	return p.Outside(b.game.Field, centre, c)
}

// checkBounds says why a hex is outside what the scenario, or its own order, allows a piece. A piece outside may come nearer.
func (b battle) checkBounds(u *army.Unit, c field.Cell) *core.Refusal {
	if gap := b.beyondBounds(u, c); gap > 0 && gap >= b.beyondBounds(u, u.At) {
		rule := "T-6.6b"
		if u.Kind == army.HQ {
			rule = "T-OA.2"
		}
		return core.Refuse(rule, "%s must stay %s", u.Name, b.areaText(b.scenario.Bounds[u.ID]))
	}
	if keeper, is := b.scenario.Lines[u.At]; is && u.Troops() && b.game.Serves(u, b.incumbent(keeper).ID) && b.quartersLeft(u) < levelA {
		return core.Refuse("T-6.6b", "%s must keep an A fire level in %s", b.incumbent(keeper).Name, b.game.Field.Name(u.At)).Try("Move other troops there on an earlier line.")
	}
	if !isUnit(u) || b.independent(u) {
		return nil
	}
	switch d := b.limitOf(u).order; {
	case d == nil:
	case d.Of != nil && b.game.Field.Nearest(c, d.Of) > d.Within && b.game.Field.Nearest(c, d.Of) >= b.game.Field.Nearest(u.At, d.Of):
		return core.Refuse("T-OA.2", "that is outside the boundary of %s's order to %q", u.Name, d.Text)
	case d.Mission.Verb == camp && b.game.Field.Nearest(c, d.Mission.Cells) <= nearGoal && b.game.Field.Carries(c, field.Pike|field.Road):
		return core.Refuse("T-OA.2", "%s is to camp off the road", u.Name)
	}
	return nil
}

// quartersLeft is the fire level that stays in a unit's hex when it goes.
func (b battle) quartersLeft(u *army.Unit) int {
	quarters := 0
	for _, other := range b.stackIn(u.At) {
		if other != u {
			quarters += b.quarters(other)
		}
	}
	return quarters
}
