package thunder

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/charts"
)

// changeFormation puts a piece, which may be a copy, into a formation and pays for it (C-11.0).
func (r *mobilityRules) changeFormation(u *army.Unit, to army.Formation) *core.Refusal {
	fighting, marching := u.Kind.Formations()
	switch {
	case fighting == "":
		return core.Refuse("C-11.1", "%s has no formations", u.Name).Try("Leave that word out.")
	case to != fighting && to != marching:
		return core.Refuse("C-11.1", "%s is %s", u.Name, u.Kind).Try("Its words are %s and %s.", fighting.Verb(), marching.Verb())
	case to == u.Formation:
		return nil
	case u.At == field.Nowhere: // C-16.6a
		u.Formation = to
		return nil
	}
	if why := r.mayChange(u, to); why != nil {
		return why
	}
	u.Spent += r.charts.Rates[charts.ModeOf(u)].Change
	r.setFormation(u, to)
	return nil
}

// setFormation gives a unit a formation, and scales what it has spent to its new allowance (C-16.1b).
func (r *mobilityRules) setFormation(u *army.Unit, to army.Formation) {
	before := r.charts.Rates[charts.ModeOf(u)].Allowance
	u.Formation = to
	if after := r.charts.Rates[charts.ModeOf(u)].Allowance; after != before {
		u.Spent = (2*u.Spent*after + before*mp) / (2 * before * mp) * mp
	}
}

func (r *mobilityRules) mayChange(u *army.Unit, to army.Formation) *core.Refusal {
	m, cost := r.game.Mobility(u), r.charts.Rates[charts.ModeOf(u)].Change
	switch left := m.Allowance - u.Spent; {
	case u.Is(army.Routed):
		return barRouted.Refusal(u)
	case r.units.isExtension(u):
		return core.Refuse("C-17.0", "an extension is always in line").Try("Give the order to %s, which draws it in.", r.units.brigadeOf(u).Name)
	case r.state.did(u, forceMarched):
		return core.Refuse("C-18.0a", "%s must stay in column after a forced march", u.Name).Try("Choose one.")
	case to == army.Unlimbered && inEnemyZone(r.game, u.Side, u.At) > 0:
		return core.Refuse("C-15.0d", "%s cannot unlimber in an enemy zone of control", u.Name).Try("Stop a hex short.")
	case u.Is(army.Halted):
		return core.Refuse("C-14.1", "%s's move ended when it entered an enemy zone of control", u.Name).Try("Change formation a hex earlier.")
	case left < cost:
		return core.Refuse("C-11.0", `"%s" takes %s MP and %s has %s left`, to.Verb(), m.Points(cost), u.Name, m.Points(max(0, left))).
			Try("Move less far, or change formation next turn.")
	}
	return r.game.House.MayChangeFormation(r.game, u, to)
}

// drawsFire returns the rule by which a unit is shot at for taking a formation where it stands, or "" (C-15.0b, C-15.0d).
func (r *targetRules) drawsFire(u *army.Unit, to army.Formation) string {
	switch {
	case u.At == field.Nowhere:
	case u.Troops() && inEnemyZone(r.game, u.Side, u.At) > 0:
		return "C-15.0b"
	case to == army.Unlimbered && len(r.enemiesBearing(u.Side, u.At, smallArmsRange)) > 0:
		return "C-15.0d"
	}
	return ""
}

// forcedMarchBonus is what each "hasten" adds (C-18.0b).
const forcedMarchBonus = 2 * mp

// hasten makes a forced march, at the price of a straggler check (C-18.0a, C-18.0b).
func (r *movementRules) hasten(u *army.Unit) *core.Refusal {
	switch {
	case !u.Active() || u.Formation != army.Column || r.state.did(u, changedFormation) || u.Is(army.Disorganized|army.Routed):
		return core.Refuse("C-18.0a", "a forced march is for infantry that begins on the map in column, and is not disorganized").Try("Leave it out.")
	case r.state.did(u, forceMarchedTwice):
		return core.Refuse("C-18.0b", "a forced march adds 4 MP at most").Try(`Write "hasten" once or twice.`)
	}
	again := r.state.did(u, forceMarched)
	if r.state.note(u, forceMarched); again {
		r.state.note(u, forceMarchedTwice)
	}
	if !r.game.InDryRun() {
		r.losses.checkStragglers([]*army.Unit{u}, again, false)
	}
	return nil
}
