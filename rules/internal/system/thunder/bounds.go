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
func (r *limitRules) beyondBounds(u *army.Unit, c field.Cell) int {
	p := r.scenario.Bounds[u.ID]
	if p == nil {
		return 0
	}
	centre := p.Centre(r.game.Units)
	if p.Points > 0 && slices.ContainsFunc(centre, func(from field.Cell) bool { return r.radius.covers(u.Side, from, c, p.Points) }) {
		return 0
	}
	if p.Except != field.Nowhere && r.units.isBrigade(u) && r.game.Field.Distance(c, p.Except) <= closeRange {
		away := func(other *army.Unit) bool {
			return other != u && other.Active() && other.Troops() && p.Outside(r.game.Field, centre, other.At) > 0
		}
		if !slices.ContainsFunc(r.game.Each(p.Implied), away) {
			return 0
		}
	}
	return p.Outside(r.game.Field, centre, c)
}

// checkBounds says why a hex is outside what the scenario, or its own order, allows a piece. A piece outside may come nearer.
func (r *limitRules) checkBounds(u *army.Unit, c field.Cell) *core.Refusal {
	if gap := r.beyondBounds(u, c); gap > 0 && gap >= r.beyondBounds(u, u.At) {
		rule := "T-6.6b"
		if u.Kind == army.HQ {
			rule = "T-OA.2"
		}
		return core.Refuse(rule, "%s must stay %s", u.Name, r.chain.areaText(r.scenario.Bounds[u.ID]))
	}
	if keeper, is := r.scenario.Lines[u.At]; is && u.Troops() && r.game.Serves(u, r.chain.incumbent(keeper).ID) && r.units.quartersLeft(u) < levelA {
		return core.Refuse("T-6.6b", "%s must keep an A fire level in %s", r.chain.incumbent(keeper).Name, r.game.Field.Name(u.At)).Try("Move other troops there on an earlier line.")
	}
	if !isUnit(u) || r.chain.independent(u) {
		return nil
	}
	switch d := r.limitOf(u).order; {
	case d == nil:
	case d.Of != nil && r.game.Field.Nearest(c, d.Of) > d.Within && r.game.Field.Nearest(c, d.Of) >= r.game.Field.Nearest(u.At, d.Of):
		return core.Refuse("T-OA.2", "that is outside the boundary of %s's order to %q", u.Name, d.Text)
	case d.Mission.Verb == camp && r.game.Field.Nearest(c, d.Mission.Cells) <= nearGoal && r.game.Field.Carries(c, field.Pike|field.Road):
		return core.Refuse("T-OA.2", "%s is to camp off the road", u.Name)
	}
	return nil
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
