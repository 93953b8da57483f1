package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// targetRules says what a unit can fire at, and with how much fire. It rolls no dice.
type targetRules struct {
	game     *turn.Game
	charts   *charts.Charts
	scenario *scenario.Tables
	units    *unitRules
	sight    *sightRules
	supply   *supplyRules
}

// weaponRange is how far a unit's weapons reach (C-20.3a, C-28.1).
func (r *targetRules) weaponRange(u *army.Unit) int {
	switch {
	case u.Kind == army.Artillery:
		return r.charts.GunRange(u.Strength)
	case u.Is(army.LowOnAmmunition):
		return 1
	}
	return smallArmsRange
}

func (r *targetRules) reach(u *army.Unit) int { return min(r.weaponRange(u), r.sight.visibility()) }

// rangeAt is how far a unit's weapons reach toward a hex. A battery that is too weak to reach it alone
// may pool with the others in its range band (C-26.3).
func (r *targetRules) rangeAt(u *army.Unit, c field.Cell) int {
	own, distance := r.weaponRange(u), r.game.Field.Distance(u.At, c)
	if !isBattery(u) || distance <= own || distance > r.charts.GunRange(charts.FullBattery) {
		return own
	}
	pool := 0
	for other := range r.game.CombatUnits(u.Side) {
		if isBattery(other) && other.CanFire() && r.charts.Band(r.game.Field.Distance(other.At, c)) == r.charts.Band(distance) {
			pool += other.Strength
		}
	}
	return r.charts.GunRange(pool)
}

// inSight reports whether a unit could fire from one hex at another, if it faced it.
func (r *targetRules) inSight(u *army.Unit, from, to field.Cell) bool {
	return r.game.Field.Distance(from, to) <= r.reach(u) && r.sight.blocked(u, from, to).rule == ""
}

// bears reports whether a unit can fire at a hex now.
func (r *targetRules) bears(u *army.Unit, c field.Cell) bool {
	distance := r.game.Field.Distance(u.At, c)
	return u.CanFire() && distance <= min(r.rangeAt(u, c), r.sight.visibility()) && tactics.Ahead(r.game, u, c) && r.sight.blocked(u, u.At, c).rule == ""
}

// exposedTargets returns the pieces of a side's enemy that fire can be aimed at: the top
// of each stack, and the guns beneath troops (C-12.4, C-20.3c). Lone leaders are left out.
func exposedTargets(g *turn.Game, side core.Side) []*army.Unit {
	return collect(g.CombatUnits(side.Enemy()), func(u *army.Unit) bool { return u == targetIn(g, u.At, isBattery(u)) })
}

// targetIn returns the piece that a shot at a hex hits, or nil. That is the top unit, or the top battery
// for a shot at guns. In a hex with no units it is a wagon, or failing that a leader.
func targetIn(g *turn.Game, c field.Cell, guns bool) *army.Unit {
	var found *army.Unit
	for u := range g.In(c) {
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
func beneathTroops(g *turn.Game, u *army.Unit) bool {
	return isBattery(u) && !isBattery(topUnit(g, u.At))
}

// loneLeaders returns a leader for each hex in which a side's enemy has leaders and nothing else to shoot at (C-25.0).
func loneLeaders(g *turn.Game, side core.Side) []*army.Unit {
	return collect(g.Leaders(side.Enemy()), func(u *army.Unit) bool { return u == targetIn(g, u.At, false) })
}

// borneOn returns those of some targets at which a unit can fire as it stands, alone or in a pool.
func (r *targetRules) borneOn(u *army.Unit, targets []*army.Unit) []*army.Unit {
	return collect(slices.Values(targets), func(t *army.Unit) bool { return r.bears(u, t.At) && r.mayAim(u, t) })
}

// mayAim reports whether a unit may pick a piece out of its hex (C-20.3c).
func (r *targetRules) mayAim(u, target *army.Unit) bool {
	return (isBattery(u) || !beneathTroops(r.game, target)) && r.game.House.MayFire(r.game, u, target) == nil
}

// available returns the exposed pieces at which a unit can fire alone. If the unit may still turn, its facing is ignored.
func (r *targetRules) available(u *army.Unit, exposed []*army.Unit, mayTurn bool) []*army.Unit {
	if !u.CanFire() {
		return nil
	}
	var targets []*army.Unit
	reach := r.reach(u)
	for _, t := range exposed {
		if r.game.Field.Distance(u.At, t.At) <= reach && (mayTurn || tactics.Ahead(r.game, u, t.At)) &&
			r.sight.blocked(u, u.At, t.At).rule == "" && r.mayAim(u, t) {
			targets = append(targets, t)
		}
	}
	return targets
}

// mayFire says why the mover's unit cannot fire at a target, or returns nil.
func (r *targetRules) mayFire(u, target *army.Unit) *core.Refusal {
	fighting, _ := u.Kind.Formations()
	switch {
	case fighting == "" || !u.Active():
		return core.Refuse("C-20.3a", "%s cannot fire", u.Name).Try("Only infantry, cavalry and guns on the map can.")
	case u.Is(army.Routed):
		return core.Refuse("C-24.1a", "%s is routed", u.Name).Try("It must rally first.")
	case u.Formation != fighting:
		return core.Refuse("C-11.1", "%s cannot fire while%s", u.Name, u.Formation.Phrase()).Try(`Add "%s" to its move.`, fighting.Verb())
	}
	why := r.whyNoShot(u, target)
	if why == nil {
		return r.game.House.MayFire(r.game, u, target)
	}
	if others := r.available(u, exposedTargets(r.game, u.Side), false); others != nil {
		return why.Try("From %s it can fire at %s.", r.game.Field.Name(u.At), core.List(army.Names(others), "or"))
	}
	return why.Try("From %s, facing %s, it has no target.", r.game.Field.Name(u.At), tactics.CompassPoint(u.Facing))
}

func (r *targetRules) whyNoShot(u, target *army.Unit) *core.Refusal {
	switch distance := r.game.Field.Distance(u.At, target.At); {
	case targetIn(r.game, target.At, false) == nil:
		return core.Refuse("C-25.0", "%s is a headquarters, and no target", target.Name)
	case beneathTroops(r.game, target) && !isBattery(u):
		return core.Refuse("C-20.3c", "only guns can aim at %s, which is beneath %s", target.Name, topUnit(r.game, target.At).Name)
	case distance > r.weaponRange(u) && distance <= smallArmsRange:
		return core.Refuse("C-28.1", "%s is low on ammunition, and fires only at the next hex", u.Name)
	case distance > r.rangeAt(u, target.At):
		return core.Refuse("C-20.3a", "%s is %d hexes from %s, whose range is %d", target.Name, distance, u.Name, r.weaponRange(u))
	case distance > r.sight.visibility():
		return core.Refuse("C-19.4", "%s is %d hexes from %s, and visibility is %d", target.Name, distance, u.Name, r.sight.visibility())
	case !tactics.Ahead(r.game, u, target.At):
		return core.Refuse("C-13.2", "%s is not in front of %s", target.Name, u.Name)
	}
	if in := r.sight.blocked(u, u.At, target.At); in.rule != "" {
		return core.Refuse(in.rule, "%s cannot see %s past %s", u.Name, target.Name, r.game.Field.Name(in.at))
	}
	return nil
}

// share is the most quarters or gun points that a unit fires in a shot.
type share struct {
	Unit army.ID `json:"unit"`
	Most int     `json:"most"`
}

// armament returns a unit's quarters or gun points, and the most of that kind that one hex may fire (C-12.3).
func (r *targetRules) armament(u *army.Unit) (has, limit int) {
	if isBattery(u) {
		return u.Strength, charts.FullBattery
	}
	return r.units.quarters(u), firingQuarters
}

// allot returns a unit's share of its hex's fire, given all the units that fire in the phase (C-12.3).
func (r *targetRules) allot(u *army.Unit, firing []army.ID) share {
	return share{u.ID, r.fireLeft(u, u.At, func(above *army.Unit) bool { return slices.Contains(firing, above.ID) })}
}

// fireLeft is the quarters or gun points that a unit may fire from a hex, after the units above it that fire (C-12.3).
// A unit that is not in the hex counts as the lowest.
func (r *targetRules) fireLeft(u *army.Unit, from field.Cell, fires func(*army.Unit) bool) int {
	has, limit := r.armament(u)
	for above := range r.game.In(from) {
		if above.ID == u.ID {
			break
		}
		if fires(above) && isBattery(above) == isBattery(u) {
			used, _ := r.armament(above)
			limit -= used
		}
	}
	return max(0, min(has, limit))
}

// shares returns the share of each of some units that fire together.
func (r *targetRules) shares(units []*army.Unit) []share {
	ids, shares := army.IDs(units), make([]share, len(units))
	for i, u := range units {
		shares[i] = r.allot(u, ids)
	}
	return shares
}

// enemiesBearing returns a side's enemies that can fire at a hex from within some distance.
func (r *targetRules) enemiesBearing(side core.Side, c field.Cell, within int) []*army.Unit {
	return collect(r.game.CombatUnits(side.Enemy()), func(u *army.Unit) bool { return r.game.Field.Distance(u.At, c) <= within && r.bears(u, c) })
}

// drawsFire returns the rule by which a unit is shot at for taking a formation where it stands, or "" (C-15.0b, C-15.0d).
func (r *targetRules) drawsFire(u *army.Unit, to army.Formation) string {
	switch {
	case u.At == field.Nowhere:
	case u.IsTroops() && inEnemyZone(r.game, u.Side, u.At) > 0:
		return "C-15.0b"
	case to == army.Unlimbered && len(r.enemiesBearing(u.Side, u.At, smallArmsRange)) > 0:
		return "C-15.0d"
	}
	return ""
}

// firingQuarters is the most quarters that a hex fires (C-12.3), and smallArmsRange the range of troops (C-20.3a).
const (
	firingQuarters = 4
	smallArmsRange = 2
	longRange      = 4 // at this range or more, guns fire at half against troops (C-26.3a)
)

// firer is a unit as it takes part in a shot.
type firer struct {
	*army.Unit
	from       field.Cell
	share      int  // the quarters or gun points that it fires
	unsupplied bool // guns with no supply (C-27.0)
}

// aimPoint is what a shot is aimed at. The hex need not be where the piece stands, since the staff tries out positions.
type aimPoint struct {
	*army.Unit
	at      field.Cell
	close   bool // the shot is in close combat
	charger bool // the piece is the attacker in it, and so has no flank and no sunken road
	turned  bool // the firers are defenders attacked from a flank
}

// aim holds a shot's fire points, column shifts and column, which are worked out before the dice are rolled.
type aim struct {
	points, column   int
	flanked, covered bool
	shifts           core.Mods
}

// aim works out a shot's fire points and column shifts (C-20.1 to C-20.4c).
func (r *targetRules) aim(firers []firer, t aimPoint) aim {
	a := aim{points: r.firePoints(firers, t), covered: !t.charger}
	uphill, low := true, false
	for _, f := range firers {
		sunken, slope := r.sight.coverAt(f.from, t.at)
		a.covered, uphill = a.covered && sunken, uphill && slope
		a.flanked = a.flanked || isUnit(t.Unit) && !t.charger && r.game.Field.Along(t.at, t.Facing, f.from) <= 0
		low = low || f.Is(army.LowOnAmmunition)
	}
	addIf(&a.shifts, uphill, -1, "uphill")
	addIf(&a.shifts, a.covered, -1, "sunken road")
	addIf(&a.shifts, isNight(r.game), -2, "night")
	addIf(&a.shifts, low, -1, "low ammunition")
	switch {
	case t.Formation == army.Column || t.Formation == army.Limbered:
		a.shifts.Add(2, string(t.Formation))
	case a.flanked:
		a.shifts.Add(2, "flank")
	case t.Is(army.Disorganized | army.Routed):
		a.shifts.Add(2, stateOf(t.Unit).String())
	}
	addIf(&a.shifts, t.Formation == army.Mounted, 3, "mounted")
	addIf(&a.shifts, t.turned, -3, "taken in flank")
	a.column = r.charts.FireColumn(a.points, a.shifts.Sum())
	return a
}

// firePoints adds up the fire of a shot, in which fp is one fire point (C-20.1, C-20.1.1, C-26.3, C-26.3a).
func (r *targetRules) firePoints(firers []firer, t aimPoint) int {
	total := 0
	var pools [charts.Bands][4]int // gun points by band, and by how often they are halved
	for _, f := range firers {
		distance, halvings := r.game.Field.Distance(f.from, t.at), 0
		if t.close {
			distance = 0
		}
		if f.Is(army.Disorganized) {
			halvings++
		}
		if f.IsTroops() {
			total += r.charts.SmallArms(f.share, r.scenario.Counters[f.ID].PlusWeapons, distance) >> halvings
			continue
		}
		if f.unsupplied {
			halvings++
		}
		if distance >= longRange && t.Kind != army.Artillery && t.Kind != army.Wagon {
			halvings++
		}
		if band := r.charts.Band(distance); band < len(pools) {
			pools[band][halvings] += f.share
		}
	}
	for band := range pools {
		for halvings, guns := range pools[band] {
			total += r.charts.Guns(guns, band) >> halvings
		}
	}
	return total
}

func (a aim) pointsText() string {
	if a.points < fp {
		return "under 1 FP"
	}
	return fmt.Sprintf("%d FP", a.points/fp)
}

// aimText spells a shot's arithmetic: "8 FP +2 flank, column 12-14".
func (r *targetRules) aimText(a aim) string {
	return fmt.Sprintf("%s%s, column %s", a.pointsText(), a.shifts, r.charts.ColumnName(a.column))
}
