package thunder

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
)

// inCamp reports whether a unit is under an order to camp, and a hex is near enough to the place (T-OA.2).
func (r *limitRules) inCamp(u *army.Unit, c field.Cell) bool {
	if !isUnit(u) || r.chain.independent(u) {
		return false
	}
	d := r.orders.current(r.orders.holder(u))
	return d != nil && d.Mission.Verb == camp && r.game.Field.Nearest(c, d.Mission.Cells) <= nearGoal
}

func onRoad(f *field.Field, c field.Cell) bool { return f.Carries(c, field.Pike|field.Road) }

// mustCamp reports whether a unit has come to its camp, and has yet to leave the road or to deploy.
func (r *limitRules) mustCamp(u *army.Unit) bool {
	return u.Active() && (u.Formation.Marching() || onRoad(r.game.Field, u.At)) && r.inCamp(u, u.At)
}

// makeCamp spends the remaining MP of a side's units that are at their camp on leaving the road, and then on deploying (T-OA.2).
func (r *movementRules) makeCamp(side core.Side) {
	for u := range r.game.CombatUnits(side) {
		if !r.limits.mustCamp(u) {
			continue
		}
		r.drive(u, pull{"T-OA.2", func(c field.Cell) int {
			if r.limits.inCamp(u, c) && !onRoad(r.game.Field, c) {
				return 0
			}
			return 1
		}})
		if !u.Active() { // guns may be lost in limbering
			continue
		}
		piece := *u
		fighting, _ := u.Kind.Formations()
		if r.liftHold(&piece); u.Formation == fighting || onRoad(r.game.Field, u.At) || r.targets.drawsFire(u, fighting) != "" ||
			r.mobility.changeFormation(&piece, fighting) != nil {
			continue
		}
		r.liftHold(u)
		emitSecret(r.game, core.EventNote, "T-OA.2", u, u.Name+" makes camp.")
		r.move(u, []order.Step{{Verb: fighting.Verb()}}, false)
	}
}
