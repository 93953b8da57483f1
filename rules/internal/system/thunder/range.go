package thunder

import (
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/tactics"
)

// canFire applies C-11.1 and C-24.1a.
func canFire(u *army.Unit) bool { return u.Active() && u.Formation.Deployed() && !u.Is(army.Routed) }

// weaponRange is how far a unit's weapons reach (C-20.3a, C-28.1).
func (b battle) weaponRange(u *army.Unit) int {
	switch {
	case u.Kind == army.Artillery:
		return b.charts.GunRange(u.Strength)
	case u.Is(army.LowOnAmmunition):
		return 1
	}
	return smallArmsRange
}

func (b battle) reach(u *army.Unit) int { return min(b.weaponRange(u), b.visibility()) }

// inSight reports whether a unit could fire from one hex at another, if it faced it.
func (b battle) inSight(u *army.Unit, from, to field.Cell) bool {
	return b.game.Field.Distance(from, to) <= b.reach(u) && b.blocked(u, from, to).rule == ""
}

// bears reports whether a unit can fire at a hex now.
func (b battle) bears(u *army.Unit, c field.Cell) bool {
	return canFire(u) && tactics.Ahead(b.game, u, c) && b.inSight(u, u.At, c)
}

// exposedTargets returns the pieces of a side's enemy that fire can be aimed at: the top
// of each stack, and the guns beneath troops (C-12.4, C-20.3c). Lone leaders are left out.
func (b battle) exposedTargets(side core.Side) []*army.Unit {
	var pieces []*army.Unit
	for u := range b.game.Fighting(side.Enemy()) {
		if u == b.targetIn(u.At, isBattery(u)) {
			pieces = append(pieces, u)
		}
	}
	return pieces
}

// targetIn returns the piece in a hex that a shot hits, or nil: the top unit, or
// the top battery if it is aimed at guns; failing units a wagon, and then a leader.
func (b battle) targetIn(c field.Cell, guns bool) *army.Unit {
	var found *army.Unit
	for u := range b.game.In(c) {
		switch {
		case guns && !isBattery(u), u.Kind == army.HQ:
		case isUnit(u):
			return u
		case found == nil || u.Kind == army.Wagon && found.Kind != army.Wagon:
			found = u
		}
	}
	return found
}

// beneathTroops reports whether a piece is a battery beneath troops.
func (b battle) beneathTroops(u *army.Unit) bool { return isBattery(u) && !isBattery(b.topUnit(u.At)) }

// available returns those of the exposed pieces at which a unit can fire; if it may yet turn, in any direction.
func (b battle) available(u *army.Unit, exposed []*army.Unit, mayTurn bool) []*army.Unit {
	if !canFire(u) {
		return nil
	}
	var targets []*army.Unit
	reach := b.reach(u)
	for _, t := range exposed {
		if b.game.Field.Distance(u.At, t.At) <= reach && (mayTurn || tactics.Ahead(b.game, u, t.At)) && (isBattery(u) || !b.beneathTroops(t)) &&
			b.blocked(u, u.At, t.At).rule == "" && b.game.House.MayFire(b.game, u, t) == nil {
			targets = append(targets, t)
		}
	}
	return targets
}

// mayFire says why the mover's unit cannot fire at a target, or returns nil.
func (b battle) mayFire(u, target *army.Unit) *core.Refusal {
	fighting, _ := u.Kind.Formations()
	switch {
	case fighting == "" || !u.Active():
		return core.Refuse("C-20.3a", "%s cannot fire", u.Name).Try("Only infantry, cavalry and guns on the map can.")
	case u.Is(army.Routed):
		return core.Refuse("C-24.1a", "%s is routed", u.Name).Try("It must rally first.")
	case u.Formation != fighting:
		return core.Refuse("C-11.1", "%s cannot fire while%s", u.Name, u.Formation.Phrase()).Try(`Add "%s" to its move.`, fighting.Verb())
	}
	why := b.whyNoShot(u, target)
	if why == nil {
		return b.game.House.MayFire(b.game, u, target)
	}
	if others := b.available(u, b.exposedTargets(u.Side), false); others != nil {
		return why.Try("From %s it can fire at %s.", b.game.Field.Name(u.At), core.List(army.Names(others), "or"))
	}
	return why.Try("From %s, facing %s, it has no target.", b.game.Field.Name(u.At), tactics.Point(u.Facing))
}

func (b battle) whyNoShot(u, target *army.Unit) *core.Refusal {
	switch distance := b.game.Field.Distance(u.At, target.At); {
	case b.targetIn(target.At, false) == nil:
		return core.Refuse("C-25.0", "%s is a headquarters, and no target", target.Name)
	case b.beneathTroops(target) && !isBattery(u):
		return core.Refuse("C-20.3c", "only guns can aim at %s, which is beneath %s", target.Name, b.topUnit(target.At).Name)
	case distance > b.weaponRange(u) && distance <= smallArmsRange:
		return core.Refuse("C-28.1", "%s is low on ammunition, and fires only at the next hex", u.Name)
	case distance > b.weaponRange(u):
		return core.Refuse("C-20.3a", "%s is %d hexes from %s, whose range is %d", target.Name, distance, u.Name, b.weaponRange(u))
	case distance > b.visibility():
		return core.Refuse("C-19.4", "%s is %d hexes from %s, and visibility is %d", target.Name, distance, u.Name, b.visibility())
	case !tactics.Ahead(b.game, u, target.At):
		return core.Refuse("C-13.2", "%s is not in front of %s", target.Name, u.Name)
	}
	if in := b.blocked(u, u.At, target.At); in.rule != "" {
		return core.Refuse(in.rule, "%s cannot see %s past %s", u.Name, target.Name, b.game.Field.Name(in.at))
	}
	return nil
}

// share is how much of a unit fires in a shot.
type share struct {
	Unit army.ID `json:"unit"`
	Most int     `json:"most"`
}

// armament is a unit's quarters or gun points, and the most of them that a hex fires (C-12.3).
func (b battle) armament(u *army.Unit) (has, limit int) {
	if isBattery(u) {
		return u.Strength, charts.FullBattery
	}
	return b.quarters(u), firingQuarters
}

// allot gives a unit what its hex may still fire after those above it, among all that fire (C-12.3).
func (b battle) allot(u *army.Unit, firing []army.ID) share {
	return share{u.ID, b.fireLeft(u, u.At, func(above *army.Unit) bool { return slices.Contains(firing, above.ID) })}
}

// fireLeft is the quarters or gun points that a unit may fire from a hex, after the units above it that fire (C-12.3).
// A unit that is not in the hex counts as the lowest.
func (b battle) fireLeft(u *army.Unit, from field.Cell, fires func(*army.Unit) bool) int {
	has, limit := b.armament(u)
	for above := range b.game.In(from) {
		if above.ID == u.ID {
			break
		}
		if fires(above) && isBattery(above) == isBattery(u) {
			used, _ := b.armament(above)
			limit -= used
		}
	}
	return max(0, min(has, limit))
}

// shares allots the fire of some units that fire together.
func (b battle) shares(units []*army.Unit) []share {
	ids, shares := army.IDs(units), make([]share, len(units))
	for i, u := range units {
		shares[i] = b.allot(u, ids)
	}
	return shares
}
