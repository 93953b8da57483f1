package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/setup"
)

// limits is the ground that a scenario ties troops to (T-OA.2, T-6.3a, T-6.6b, T-6.6c).
type limits struct {
	bounds map[army.ID]*posted
	lines  map[field.Cell]army.ID // the hexes of a line, and the leader who must keep it
}

// levelA is the A fire level, in quarters.
const levelA = 4

// loadLimits reads [marching-bounds], which hold only for pieces that are not set up; [bounds]; and [lines].
func loadLimits(s *setup.Scenario, set *data.Set) limits {
	l := limits{bounds: map[army.ID]*posted{}, lines: map[field.Cell]army.ID{}}
	for _, table := range []string{"marching-bounds", "bounds"} {
		for _, row := range set.Table(table) {
			p := readPosted(s, row)
			for _, id := range slices.Concat(p.named, p.implied) {
				if u := &s.SetUp[id]; (table == "bounds" || !u.Active()) && u.Kind != army.Leader {
					l.bounds[id] = &p
				}
			}
		}
	}
	for _, row := range set.Table("lines") {
		for _, c := range s.Field.Cells(row, 1) {
			l.lines[c] = readLeader(s, row, 0)
		}
	}
	return l
}

// beyondBounds is how far outside the scenario's bounds for a piece a hex lies.
func (b battle) beyondBounds(u *army.Unit, c field.Cell) int {
	p := b.sys.command.bounds[u.ID]
	if p == nil {
		return 0
	}
	centre := p.centre(b.game.Units)
	if p.points > 0 && slices.ContainsFunc(centre, func(from field.Cell) bool { return b.covers(u.Side, from, c, p.points) }) {
		return 0
	}
	if p.except != field.Nowhere && b.isBrigade(u) && b.game.Field.Distance(c, p.except) <= closeQuarters {
		away := func(other *army.Unit) bool {
			return other != u && other.Active() && other.Troops() && p.outside(b.game.Field, centre, other.At) > 0
		}
		if !slices.ContainsFunc(b.game.Each(p.implied), away) {
			return 0
		}
	}
	return p.outside(b.game.Field, centre, c)
}

// keepBounds says why a hex is outside what the scenario, or its own order, allows a piece. A piece outside may come nearer.
func (b battle) keepBounds(u *army.Unit, c field.Cell) *core.Refusal {
	if gap := b.beyondBounds(u, c); gap > 0 && gap >= b.beyondBounds(u, u.At) {
		rule := "T-6.6b"
		if u.Kind == army.HQ {
			rule = "T-OA.2"
		}
		return core.Refuse(rule, "%s must stay %s", u.Name, b.wordArea(&b.sys.command.bounds[u.ID].area))
	}
	if keeper, is := b.sys.command.lines[u.At]; is && u.Troops() && b.game.Serves(u, b.holder(keeper).ID) && b.quartersLeft(u) < levelA {
		return core.Refuse("T-6.6b", "%s must keep an A fire level in %s", b.holder(keeper).Name, b.game.Field.Name(u.At)).Try("Move other troops there on an earlier line.")
	}
	if !isUnit(u) || b.independent(u) {
		return nil
	}
	switch d := b.leashOf(u).order; {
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
	for _, other := range b.stack(u.At) {
		if other != u {
			quarters += b.quarters(other)
		}
	}
	return quarters
}
