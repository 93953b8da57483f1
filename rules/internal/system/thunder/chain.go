package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/scenario"
)

// rank is what a leader commands now, which a promotion changes.
func (b battle) rank(u *army.Unit) army.Rank {
	if rank, changed := b.command.Ranks[u.ID]; changed {
		return rank
	}
	return u.Rank
}

// rating is a leader's, from 0 to 4 (C-25.0, T-3.6, T-4.3d).
func (b battle) rating(u *army.Unit) int {
	if u.Is(army.Repl) {
		return replRating
	}
	for _, v := range b.scenario.VariantsOn(b.game.Options) {
		if rating, changed := v.Ratings[u.ID]; changed {
			return rating
		}
	}
	if rating, given := b.scenario.Ratings[u.ID]; given {
		return rating
	}
	return plainRating
}

// incumbent returns who now holds the post that a leader began with.
func (b battle) incumbent(id army.ID) *army.Unit {
	if heir, gone := b.command.Holders[id]; gone {
		id = heir
	}
	return b.game.Unit(id)
}

// above returns a piece's leader of some rank, who may be the piece itself or off the map; or nil.
func (b battle) above(u *army.Unit, rank army.Rank) *army.Unit {
	for u = b.brigadeOf(u); u.ID != army.Nobody; u = b.game.Unit(u.Under) {
		if u.Kind == army.Leader && b.rank(u) == rank {
			return u
		}
	}
	return nil
}

func (b battle) corpsOf(u *army.Unit) *army.Unit { return b.above(u, army.Corps) }

// hqOf returns a leader's headquarters if it is on the map or entering, or nil.
func (b battle) hqOf(leader *army.Unit) *army.Unit {
	for _, id := range b.scenario.Headquarters {
		if hq := b.game.Unit(id); leader != nil && hq.Under == leader.ID && hq.Orderable() {
			return hq
		}
	}
	return nil
}

// hqHex returns where a unit's headquarters is, or field.Nowhere (C-5.2.1).
func (b battle) hqHex(u *army.Unit) field.Cell {
	if hq := b.hqOf(b.corpsOf(u)); hq != nil {
		return hq.Where()
	}
	return field.Nowhere
}

// commandPost returns the piece from which a leader's force is run: his headquarters, or else himself (C-10.5d).
func (b battle) commandPost(leader *army.Unit) *army.Unit {
	if hq := b.hqOf(leader); hq != nil {
		return hq
	}
	return leader
}

// commander returns who commands a side's army on the map, or nil. Only the
// Union's corps leaders act for a commander who is yet to come (T-2.1, T-2.2a).
func (b battle) commander(side core.Side) *army.Unit {
	for _, id := range b.scenario.Leaders {
		if u := b.game.Unit(id); u.Side == side && u.Active() && b.rank(u) == army.Commander {
			return u
		}
	}
	if side != core.Union {
		return nil
	}
	return b.seniorCorpsLeader(side)
}

// seniorCorpsLeader returns the ranking corps leader on the map, or nil.
func (b battle) seniorCorpsLeader(side core.Side) *army.Unit {
	for _, id := range slices.Concat([]army.ID{b.command.Deputy}, b.scenario.Seniority[side.Index()], b.scenario.Leaders) {
		if u := b.game.Unit(id); u.Active() && u.Side == side && b.rank(u) == army.Corps && !u.Is(army.Repl) {
			return u
		}
	}
	return nil
}

// armyHQ returns a side's army headquarters if it is on the map or entering, or nil.
func (b battle) armyHQ(side core.Side) *army.Unit {
	for _, id := range b.scenario.Headquarters {
		if hq := b.game.Unit(id); hq.Side == side && hq.Orderable() && b.rank(b.game.Unit(hq.Under)) == army.Commander {
			return hq
		}
	}
	return nil
}

// divisions returns the division leaders under a corps leader, and its brigades that are divisions in themselves (T-2.7).
func (b battle) divisions(corps *army.Unit) []*army.Unit {
	var all []*army.Unit
	for u := range b.game.Of(corps.Side) {
		if u.Under == corps.ID && (u.Kind == army.Leader && !b.superseded(u) || b.isBrigade(u) && b.scenario.Counters[u.ID].OwnDivision) {
			all = append(all, u)
		}
	}
	return all
}

// superseded reports whether a leader's troops have all passed to another.
func (b battle) superseded(leader *army.Unit) bool {
	if b.incumbent(leader.ID) == leader {
		return false
	}
	for u := range b.game.Of(leader.Side) {
		if u.Under == leader.ID {
			return false
		}
	}
	return true
}

// brigades returns those on the map that serve directly under a leader.
func (b battle) brigades(leader *army.Unit) []*army.Unit {
	var all []*army.Unit
	for u := range b.game.Fighting(leader.Side) {
		if u.Under == leader.ID && b.isBrigade(u) {
			all = append(all, u)
		}
	}
	return all
}

// independent reports whether a piece needs no orders (C-10.5c, C-10.1h).
func (b battle) independent(u *army.Unit) bool {
	return b.charts.Orders == nil || u.Kind == army.Wagon || b.markedIndependent(u)
}

// markedIndependent reports whether a piece, or the one that it is part of, is marked independent.
func (b battle) markedIndependent(u *army.Unit) bool { return b.scenario.Counters[u.ID].Independent }

// areaText describes an area by the name of whoever now leads the troops that it is measured from.
func (b battle) areaText(p *scenario.Placement) string {
	return p.Text(b.game.Field, b.incumbent(p.With))
}

// Ratings run from 0 to bestRating (C-25.0). Pieces that are not leaders receive orders at plainRating (C-10.5b.1).
const (
	plainRating = 2
	replRating  = 1
)
