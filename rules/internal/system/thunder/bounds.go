package thunder

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// levelA is the A fire level, in quarters.
const levelA = 4

// beyondBounds is the distance by which a hex lies outside the bounds that the scenario sets for a piece, or for an extension's brigade.
func (r *limitRules) beyondBounds(u *army.Unit, c field.Cell) int {
	u = r.units.brigadeOf(u)
	p := r.scenario.Bounds[u.ID]
	if p == nil || r.lapsed(u, p) {
		return 0
	}
	centre := p.Centre(r.game.Units)
	for _, from := range centre {
		if p.Points > 0 && r.radius.covers(u.Side, from, c, p.Points) {
			return 0
		}
	}
	if p.Except != field.Nowhere && r.game.Field.Distance(c, p.Except) <= closeRange && r.mayBeTheException(u, p) {
		return 0
	}
	return p.Outside(r.game.Field, centre, c)
}

// lapsed reports whether bounds that keep an arriving piece by a friend have ended with its order to report to him (T-OA.2).
func (r *limitRules) lapsed(u *army.Unit, p *scenario.Placement) bool {
	if !p.Marching || p.With == army.Nobody {
		return false
	}
	holder := r.orders.holder(u)
	if d := r.orders.current(holder); d != nil {
		return d.Mission.Verb != report || d.Mission.Target != p.With
	}
	return r.orders.find(holder, func(stage) bool { return true }) != nil
}

// mayBeTheException reports whether a piece is a brigade, and all the others under the same bounds are within them (T-6.6b).
func (r *limitRules) mayBeTheException(u *army.Unit, p *scenario.Placement) bool {
	centre := p.Centre(r.game.Units)
	for _, other := range r.game.ByIDs(p.Implied) {
		if other.ID == u.ID || !other.Active() || !other.IsTroops() {
			continue
		}
		for _, part := range append(r.units.extensions(other), other) {
			if p.Outside(r.game.Field, centre, part.At) > 0 {
				return false
			}
		}
	}
	return r.units.isBrigade(u)
}

// boundaryOrder returns the order that binds a unit, if it has a boundary. In a dry run it returns nil if the dice may replace that order.
func (r *limitRules) boundaryOrder(u *army.Unit) *dispatch {
	if !isUnit(u) || r.chain.independent(u) {
		return nil
	}
	if d := r.orders.current(r.orders.holder(u)); d != nil && d.Boundary != nil && !r.orders.expected(u, mayGetOrder) {
		return d
	}
	return nil
}

// beyondBoundary is the distance by which a hex lies outside an order's boundary.
func (d *dispatch) beyondBoundary(f *field.Field, c field.Cell) int {
	return max(0, f.Nearest(c, d.Boundary)-d.Within)
}

func (d *dispatch) boundaryBar() *turn.Prohibition {
	return &turn.Prohibition{Rule: "T-OA.2", Why: fmt.Sprintf("may not go outside the boundary of its order to %q", d.Text)}
}

func (r *limitRules) boundsBar(u *army.Unit) *turn.Prohibition {
	bar := &turn.Prohibition{Rule: "T-6.6b", Why: "must stay " + r.chain.areaText(r.scenario.Bounds[r.units.brigadeOf(u).ID])}
	if u.Kind == army.HQ {
		bar.Rule = "T-OA.2"
	}
	return bar
}

// fence returns a function that says why a unit may not step out of its bounds, or over its order's boundary, in the
// course of a move (T-6.6b, T-OA.2). It returns nil if the unit has neither.
func (r *limitRules) fence(u *army.Unit) func(field.Cell, field.Link) *turn.Prohibition {
	d, bounded := r.boundaryOrder(u), isUnit(u) && r.scenario.Bounds[r.units.brigadeOf(u).ID] != nil
	if d == nil && !bounded {
		return nil
	}
	var bounds, boundary *turn.Prohibition
	return func(from field.Cell, l field.Link) *turn.Prohibition {
		switch to := l.To; {
		case r.beyondBounds(u, to) > 0 && r.beyondBounds(u, from) == 0:
			if bounds == nil {
				bounds = r.boundsBar(u)
			}
			return bounds
		case d != nil && d.beyondBoundary(r.game.Field, to) > 0 && d.beyondBoundary(r.game.Field, from) == 0:
			if boundary == nil {
				boundary = d.boundaryBar()
			}
			return boundary
		}
		return nil
	}
}

// checkGround says why a piece's bounds or its order forbid it to end its move in a hex, or returns nil.
func (r *limitRules) checkGround(u *army.Unit, c field.Cell) *core.Refusal {
	if onRoad(r.game.Field, c) && r.inCamp(u, c) {
		return core.Refuse("T-OA.2", "%s is to camp off the road", u.Name)
	}
	return r.checkBounds(u, c)
}

// checkBounds says why the scenario's bounds or a piece's order forbid it to go to a hex, or returns nil. A piece that is outside may come nearer.
func (r *limitRules) checkBounds(u *army.Unit, c field.Cell) *core.Refusal {
	brigade, f := r.units.brigadeOf(u), r.game.Field
	if gap := r.beyondBounds(u, c); gap > 0 && gap >= r.beyondBounds(u, u.At) {
		return r.boundsBar(u).Refusal(u)
	}
	if keeper, is := r.scenario.Lines[u.At]; is && u.IsTroops() && r.game.ServesUnder(brigade, r.chain.incumbent(keeper).ID) && r.units.quartersLeft(u) < levelA {
		return core.Refuse("T-6.6b", "%s must keep an A fire level in %s", r.chain.incumbent(keeper).Name, f.Name(u.At)).Try("Move other troops there on an earlier line.")
	}
	d := r.boundaryOrder(u)
	if d == nil || u != brigade { // a brigade on its way there may extend
		return nil
	}
	if gap := d.beyondBoundary(f, c); gap > 0 && gap >= d.beyondBoundary(f, u.At) {
		return d.boundaryBar().Refusal(u)
	}
	return nil
}
