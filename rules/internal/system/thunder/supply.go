package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/tactics"
)

// The distances and loads of supply (C-27.1b, C-28.2, C-28.4).
const (
	offRoadSupply = 5
	issueRange    = 2
	wagonLoad     = 5
)

// ammunition is what a side's guns have left, or unlimited (T-2.3).
func (b battle) ammunition(side core.Side) int {
	if stock := b.scenario.Ammunition[side.Index()]; stock != scenario.Unlimited {
		return stock - b.state.Expended[side.Index()]
	}
	return scenario.Unlimited
}

// expend pays for a shot's guns (C-27.1a).
func (b battle) expend(firers []firer) {
	side, guns := firers[0].Side, 0
	for _, f := range firers {
		if isBattery(f.Unit) && !f.unsupplied {
			guns += f.share
		}
	}
	if left := b.ammunition(side); left > 0 {
		b.state.Expended[side.Index()] += min(left, (guns+charts.FullBattery-1)/charts.FullBattery)
	}
}

// train returns a side's army train, or nil if the game has none.
func (b battle) train(side core.Side) *army.Unit {
	for u := range b.game.Of(side) {
		if b.scenario.Counters[u.ID].Train {
			return u
		}
	}
	return nil
}

// supplied reports whether a battery fires at full strength (C-27.0, C-27.1b).
func (b battle) supplied(u *army.Unit) bool {
	if left := b.ammunition(u.Side); left <= 0 {
		return left == scenario.Unlimited
	}
	source := b.scenario.Depots[u.Side.Index()]
	switch train := b.train(u.Side); {
	case train == nil && source == field.Nowhere:
		return true
	case train == nil:
	case !train.Orderable() && train.Status != army.Due:
		return false
	default:
		source = train.Where()
	}
	var sources []field.Cell // a train may stand beside its road
	for _, stop := range b.game.Field.Explore(source, issueRange, field.Steps) {
		if !b.cutByEnemy(u.Side, stop.Cell) && (stop.Cell == source || !b.charts.OnHighway(b.game.Field, source) && b.charts.OnHighway(b.game.Field, stop.Cell)) {
			sources = append(sources, stop.Cell)
		}
	}
	trace := func(byRoad bool) field.Toll {
		return func(from field.Cell, l field.Link) (int, bool) {
			if byRoad && !b.charts.Highway(b.game.Field, from, l) || b.cutByEnemy(u.Side, l.To) {
				return field.Barred, false
			}
			return 1, false
		}
	}
	road, near := b.game.Field.Costs(sources, trace(true)), b.game.Field.Explore(u.At, offRoadSupply, trace(false))
	return !b.cutByEnemy(u.Side, source) && slices.ContainsFunc(near, func(s field.Stop) bool { return road[s.Cell] < field.Far })
}

// cutByEnemy reports whether the enemy bars a side's supply from a hex (C-14.1b).
func (b battle) cutByEnemy(side core.Side, c field.Cell) bool {
	return b.heldBy(side.Enemy(), c) || tactics.Zone(b.game, side.Enemy(), c) != nil && !b.heldBy(side, c)
}

// runLow applies C-28.1.
func (b battle) runLow(firers []firer) {
	for _, f := range firers {
		if f.Troops() && !f.Is(army.LowOnAmmunition) {
			f.Marks |= army.LowOnAmmunition
			b.emitSecret(core.EventNote, "C-28.1", f.Unit, f.Name+" is low on ammunition.")
		}
	}
}

// resupply refills a side's wagons and cures its low brigades: at the train,
// then at their own corps' wagons, and then at others' (C-28.2, C-28.4, C-28.4b).
func (b battle) resupply(side core.Side) {
	var wagons, low []*army.Unit
	for u := range b.game.Fighting(side) {
		if u.Kind == army.Wagon {
			wagons = append(wagons, u)
		} else if u.Is(army.LowOnAmmunition) && !slices.Contains(low, b.brigadeOf(u)) {
			low = append(low, b.brigadeOf(u))
		}
	}
	if train := b.train(side); train != nil && train.Active() {
		low = b.issue(train, low, func(*army.Unit) bool { return true })
		for _, w := range wagons {
			if b.state.Issued[w.ID] > 0 && b.game.Field.Distance(w.At, train.At) <= issueRange {
				delete(b.state.Issued, w.ID)
				b.emitSecret(core.EventNote, "C-28.2", w, w.Name+" is refilled at "+train.Name+".")
			}
		}
	}
	for _, w := range wagons {
		low = b.issue(w, low, func(u *army.Unit) bool { return b.sameCorps(u, w) })
	}
	for _, w := range wagons {
		if !slices.ContainsFunc(low, func(u *army.Unit) bool { return b.sameCorps(u, w) }) {
			low = b.issue(w, low, func(u *army.Unit) bool { return b.corps(u, false) != army.Nobody }) // T-3.7
		}
	}
}

// issue cures those of some low brigades that a wagon serves and reaches, and returns the rest.
func (b battle) issue(w *army.Unit, low []*army.Unit, serves func(*army.Unit) bool) []*army.Unit {
	return slices.DeleteFunc(low, func(u *army.Unit) bool {
		parts := append(b.extensions(u), u)
		if !serves(u) || b.state.Issued[w.ID] == wagonLoad || b.distanceTo(w.At, army.Cells(parts)) > issueRange {
			return false
		}
		if !b.scenario.Counters[w.ID].Train {
			b.state.Issued[w.ID]++
		}
		for _, part := range parts {
			part.Marks &^= army.LowOnAmmunition
		}
		b.emitSecret(core.EventNote, "C-28.4", u, u.Name+" draws ammunition from "+w.Name+".")
		return true
	})
}

// sameCorps reports whether a wagon is of a brigade's own corps, or of that which it is attached to.
func (b battle) sameCorps(u, w *army.Unit) bool {
	return b.corps(w, false) == b.corps(u, false) || b.corps(w, true) == b.corps(u, true)
}

// corps returns the corps leader over a piece, as things stand or as they were printed, or army.Nobody.
func (b battle) corps(u *army.Unit, printed bool) army.ID {
	for u.ID != army.Nobody && b.rank(u) < army.Corps {
		over := b.game.Unit(u.Under)
		if printed {
			over = b.printedSuperior(u)
		}
		if b.rank(u) > 0 && b.rank(over) <= b.rank(u) {
			return army.Nobody
		}
		u = over
	}
	if b.rank(u) != army.Corps {
		return army.Nobody
	}
	return u.ID
}
