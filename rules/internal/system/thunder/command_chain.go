package thunder

import (
	"cmp"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// chainRules knows the chain of command: who holds each post, how he is rated, and who serves under him.
type chainRules struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	command  *commandState
	units    *unitRules
}

// rank is the level at which a leader commands now. It differs from his printed rank after a promotion.
func (r *chainRules) rank(u *army.Unit) army.Rank {
	if rank, changed := r.command.Ranks[u.ID]; changed {
		return rank
	}
	return u.Rank
}

// rating is a leader's rating, from 0 to 4, as the game's variants leave it (C-25.0, T-3.6, T-4.3d).
func (r *chainRules) rating(u *army.Unit) int {
	if u.Is(army.Repl) {
		return replRating
	}
	for _, v := range r.scenario.VariantsOn(r.game.Options) {
		if rating, changed := v.Ratings[u.ID]; changed {
			return rating
		}
	}
	if rating, given := r.scenario.Ratings[u.ID]; given {
		return rating
	}
	return plainRating
}

// incumbent returns the leader who now holds the post that another began with. Until that post changes hands, it is he himself.
func (r *chainRules) incumbent(id army.ID) *army.Unit {
	if heir, gone := r.command.Incumbents[id]; gone {
		id = heir
	}
	return r.game.Unit(id)
}

// named returns the piece that an order means by a name: that piece while it is on the field, or else whoever has its post.
func (r *chainRules) named(id army.ID) *army.Unit {
	if u := r.game.Unit(id); u.Orderable() {
		return u
	}
	return r.incumbent(id)
}

// above returns the leader of some rank over a piece, or nil. That may be the piece itself, and he may be off the map.
func (r *chainRules) above(u *army.Unit, rank army.Rank) *army.Unit {
	for u = r.units.brigadeOf(u); u.ID != army.Nobody; u = r.game.Unit(u.Under) {
		if u.Kind == army.Leader && r.rank(u) == rank {
			return u
		}
	}
	return nil
}

func (r *chainRules) corpsOf(u *army.Unit) *army.Unit { return r.above(u, army.Corps) }

// hqOf returns a leader's headquarters if it is on the map or entering, or nil.
func (r *chainRules) hqOf(leader *army.Unit) *army.Unit {
	return firstOf(r.game, r.scenario.Headquarters, func(hq *army.Unit) bool { return leader != nil && hq.Under == leader.ID && hq.Orderable() })
}

// hqHex returns where a unit's headquarters is, or field.Nowhere (C-5.2.1).
func (r *chainRules) hqHex(u *army.Unit) field.Cell {
	if hq := r.hqOf(r.corpsOf(u)); hq != nil {
		return hq.Where()
	}
	return field.Nowhere
}

// commandPost returns the piece from which a leader's force is run: his headquarters, or else himself (C-10.5d).
func (r *chainRules) commandPost(leader *army.Unit) *army.Unit { return cmp.Or(r.hqOf(leader), leader) }

// commander returns the leader on the map who commands a side's army, or nil. Before the Union's own commander arrives,
// and after he falls, its ranking leader acts for him. No Confederate does before Lee arrives (T-2.1, T-2.2a).
func (r *chainRules) commander(side core.Side) *army.Unit {
	chief := firstOf(r.game, r.scenario.Leaders, func(u *army.Unit) bool { return u.Side == side && u.Active() && r.rank(u) == army.Commander })
	if side != core.Union || chief != nil && !r.isSuccessor(chief) {
		return chief
	}
	return cmp.Or(r.rankingLeader(side), chief)
}

// rankingLeader returns the senior of the leaders on the map who have a corps or have risen from one, or nil.
func (r *chainRules) rankingLeader(side core.Side) *army.Unit {
	bySeniority := slices.Concat(r.scenario.Seniority[side.Index()], r.scenario.Leaders)
	hasCome := func(u *army.Unit) bool {
		return u.Side == side && u.Rank == army.Commander && u.Status != army.Absent && u.Status != army.Due && u.Status != army.Arriving
	}
	if firstOf(r.game, r.scenario.Leaders, hasCome) == nil { // the deputy's commission lasts until then
		bySeniority = slices.Insert(bySeniority, 0, r.command.Deputy)
	}
	return firstOf(r.game, bySeniority, func(u *army.Unit) bool {
		return u.Active() && u.Side == side && r.rank(u) >= army.Corps && !u.Is(army.Repl)
	})
}

// armyHQ returns a side's army headquarters if it is on the map or entering, or nil.
func (r *chainRules) armyHQ(side core.Side) *army.Unit {
	return firstOf(r.game, r.scenario.Headquarters, func(hq *army.Unit) bool {
		return hq.Side == side && hq.Orderable() && r.rank(r.game.Unit(hq.Under)) == army.Commander
	})
}

// divisions returns the division leaders under a corps leader, and its brigades that are divisions in themselves (T-2.7).
func (r *chainRules) divisions(corps *army.Unit) []*army.Unit {
	return collect(r.game.Of(corps.Side), func(u *army.Unit) bool {
		return u.Under == corps.ID && (u.Kind == army.Leader && !r.superseded(u) || r.units.isBrigade(u) && r.scenario.Counters[u.ID].OwnDivision)
	})
}

// superseded reports whether a leader's troops have all passed to another.
func (r *chainRules) superseded(leader *army.Unit) bool {
	return r.incumbent(leader.ID) != leader && collect(r.game.Of(leader.Side), func(u *army.Unit) bool { return u.Under == leader.ID }) == nil
}

// brigades returns the brigades on the map that serve directly under a leader.
func (r *chainRules) brigades(leader *army.Unit) []*army.Unit {
	return collect(r.game.CombatUnits(leader.Side), func(u *army.Unit) bool { return u.Under == leader.ID && r.units.isBrigade(u) })
}

// corpsArtillery reports whether a piece is a battery that its owner has not attached to a division. An army file may
// list a corps' batteries with its divisions, and such a one answers to both (C-10.5c.1).
func (r *chainRules) corpsArtillery(u *army.Unit) bool {
	battery := cmp.Or(r.scenario.Counters[u.ID].Parent, u.ID)
	return isBattery(u) && r.incumbent(r.game.SetUp[battery].Under).ID == u.Under
}

// independent reports whether a piece needs no orders (C-10.5c, C-10.1h).
func (r *chainRules) independent(u *army.Unit) bool {
	return r.charts.Orders == nil || u.Kind == army.Wagon || r.markedIndependent(u)
}

// markedIndependent reports whether a piece, or its parent, has the trait "independent", as the Union's reserve guns do (T-2.4).
func (r *chainRules) markedIndependent(u *army.Unit) bool {
	return r.scenario.Counters[u.ID].Independent
}

// areaText describes an area by the name of whoever now leads the troops that it is measured from.
func (r *chainRules) areaText(p *scenario.Placement) string {
	return p.Text(r.game.Field, r.incumbent(p.With))
}

// Pieces that are not leaders receive orders at plainRating (C-10.5b.1), and a nameless replacement has replRating (C-X.5a).
const (
	plainRating = 2
	replRating  = 1
)

// isSuccessor reports whether a leader holds his post because another was lost or promoted.
func (r *chainRules) isSuccessor(u *army.Unit) bool {
	_, inherited := r.command.Ranks[u.ID]
	return u.Is(army.Repl) || inherited && (!slices.Contains(r.command.Originals, u.ID) || r.rank(u) != u.Rank)
}

func (r *chainRules) isSpare(u *army.Unit) bool {
	spares := func(v *scenario.Variant) bool { return v.Replaces == u.ID && v.KeepsAsSpare }
	return slices.Contains(r.scenario.SpareLeaders, u.ID) || slices.ContainsFunc(r.scenario.VariantsOn(r.game.Options), spares)
}

// movesFirst reports whether a piece moves before the troops: a headquarters, a corps or army leader, or a leader in an emergency retreat.
func (r *chainRules) movesFirst(u *army.Unit) bool {
	return !r.independent(u) && (u.Kind == army.HQ || r.rank(u) > army.Division || u.Kind == army.Leader && r.command.has(u, retreating))
}

// firstIncumbent returns the division leader who began with the post that another has now.
func (r *chainRules) firstIncumbent(u *army.Unit) army.ID {
	began := func(old *army.Unit) bool {
		return r.command.Incumbents[old.ID] == u.ID && old.Rank == army.Division && !r.isSpare(old)
	}
	return cmp.Or(firstOf(r.game, r.scenario.Leaders, began), u).ID
}

// printedSuperior returns the leader who now holds the post that a piece serves under in the order of battle.
func (r *chainRules) printedSuperior(u *army.Unit) *army.Unit {
	return r.incumbent(r.game.Unit(r.firstIncumbent(u)).Superior)
}

// unassigned reports whether a division belongs to no corps of its own (T-2.6b, T-4.3g).
func (r *chainRules) unassigned(u *army.Unit) bool { return r.rank(r.printedSuperior(u)) != army.Corps }

func (r *chainRules) leadsCavalry(leader *army.Unit) bool {
	return slices.ContainsFunc(r.game.Units[1:], func(u army.Unit) bool { return u.Kind == army.Cavalry && r.game.ServesUnder(&u, leader.ID) }) &&
		!slices.ContainsFunc(r.game.Units[1:], func(u army.Unit) bool { return u.Kind == army.Infantry && r.game.ServesUnder(&u, leader.ID) })
}

func (r *chainRules) mayAttach(u, leader *army.Unit) *core.Refusal {
	switch {
	case leader.Side != u.Side || leader.Kind != army.Leader || !leader.Orderable():
		return core.Refuse("C-10.5c.1", "%s is not one of your leaders on the field", leader.Name).Try("Name one who is.")
	case u.Kind == army.Artillery && !r.markedIndependent(u) && r.rank(leader) < army.Commander && r.corpsOf(u) == r.corpsOf(leader):
		return nil
	case u.Kind == army.Cavalry && r.units.isBrigade(u) && r.rank(leader) == army.Division && r.leadsCavalry(leader):
		return nil
	case r.rank(u) != army.Division || r.rank(leader) < army.Corps:
		return core.Refuse("C-10.5c.1", "%s cannot be attached to %s", u.Name, leader.Name).
			Try("A battery can join a division of its corps, a cavalry brigade a cavalry division, and a division a corps.")
	}
	return r.mayTransfer(u, leader)
}

// mayTransfer says why a division cannot join a corps, or returns nil (T-2.6, T-3.3, T-3.7).
func (r *chainRules) mayTransfer(u, corps *army.Unit) *core.Refusal {
	rule := "T-3.3"
	if u.Side == core.Union {
		rule = "T-2.6b"
	}
	switch {
	case r.printedSuperior(u) == corps:
		return nil
	case u.Side == core.Union && !r.unassigned(u):
		return core.Refuse("T-2.6a", "a Union division cannot leave its corps").Try("Give %s a goal instead.", u.Name)
	case r.leadsCavalry(u):
		return core.Refuse("T-3.7", "%s's cavalry belongs to no corps", u.Name).Try("Send him an order instead.")
	case r.rank(corps) != army.Corps || r.leadsCavalry(corps):
		return core.Refuse(rule, "%s leads no infantry corps", corps.Name).Try("Name a leader who does.")
	}
	counts := func(division *army.Unit) bool { return u.Side == core.Union || !r.unassigned(division) } // T-4.3g
	for _, other := range r.divisions(corps) {
		if other != u && other.Kind == army.Leader && r.printedSuperior(other) != corps && counts(u) && counts(other) {
			return core.Refuse(rule, "%s's corps already has a division attached: %s", corps.Name, other.Name).Try("Choose another corps, or send that one back first.")
		}
	}
	return nil
}
