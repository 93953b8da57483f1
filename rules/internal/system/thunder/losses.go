package thunder

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/system/thunder/charts"
	"adjutant/rules/internal/turn"
)

// lossRules takes casualties, guns and stragglers from units (C-20.7, C-21.1).
type lossRules struct {
	game   *turn.Game
	charts *charts.Charts
	state  *battleState
	units  *unitRules
	chain  *chainRules
}

// casualties takes a permanent loss from the SP that a brigade has present (C-20.7, C-20.5d).
func (r *lossRules) casualties(u *army.Unit, n int) {
	u = r.units.brigadeOf(u)
	was := r.units.wrecked(u)
	u.Strength -= min(n, r.units.present(u))
	r.afterLoss(u, was)
}

// afterLoss destroys, wrecks or shortens a brigade, as its new strength requires (C-6.5a, C-6.6, C-22.0a).
func (r *lossRules) afterLoss(u *army.Unit, wasWrecked bool) {
	if r.units.present(u) == 0 {
		r.destroy(u, "C-6.5a", u.Name+" is destroyed.")
		return
	}
	if !wasWrecked && r.units.wrecked(u) {
		emitSecret(r.game, core.EventLoss, "C-22.0a", u, u.Name+[...]string{1: " is wrecked.", 2: " is wrecked, and so is its division."}[r.chain.wreckLevel(u)])
	}
	if r.units.overextended(u) {
		r.game.Push(dropExtension{u.ID})
	}
}

// destroy takes a piece off the map. A brigade's SP present become casualties, but its stragglers can still rebuild it.
func (r *lossRules) destroy(u *army.Unit, rule, text string) {
	u = r.units.brigadeOf(u)
	if !u.Orderable() {
		return
	}
	r.game.EmitOf(core.EventEliminated, rule, u, text)
	for _, part := range r.units.extensions(u) {
		r.game.Push(leadersAlone{part.At})
		r.units.removeSpare(part)
	}
	if isUnit(u) && u.Active() {
		r.game.Push(leadersAlone{u.At})
	}
	u.Strength, u.Marks = u.Strength-r.units.present(u), 0
	r.game.Remove(u, army.Eliminated)
}

// loseGuns takes gun points from some batteries in turn (C-26.2).
func (r *lossRules) loseGuns(batteries []*army.Unit, n int) {
	for _, u := range batteries {
		lost := min(n, u.Strength)
		if u.Strength, n = u.Strength-lost, n-lost; u.Strength == 0 {
			r.destroy(u, "C-26.2", u.Name+" has no guns left.")
		}
	}
}

// checkStragglers makes a light or heavy check for the highest troops among some units (C-21.1, C-21.1.1, C-26.4).
func (r *lossRules) checkStragglers(units []*army.Unit, heavy, flanked bool) {
	troops := filter(units, func(u *army.Unit) bool { return u.IsTroops() && u.Orderable() })
	if len(troops) == 0 {
		return
	}
	u := troops[0]
	var mods core.Mods
	switch {
	case u.Is(army.Disorganized):
		mods.Add(1, "disorganized")
	case u.Formation == army.Mounted:
		mods.Add(1, "mounted")
	case flanked:
		mods.Add(1, "flanked")
	}
	if u.Is(army.Routed) {
		mods.Add(2, "routed")
	} else if r.units.wrecked(u) {
		mods.Add(2, "wrecked")
	}
	addIf(&mods, isNight(r.game), 2, "night")
	roll, weight := r.game.Roll(6), "light"
	if heavy {
		weight = "heavy"
	}
	event := core.Event{Rule: "C-21.1", Dice: []int{roll}, Mods: mods, Working: fmt.Sprintf("morale %s, %s, roll %d%s", r.units.moraleLetter(u), weight, roll, mods)}
	r.addStragglers(troops, r.charts.Stragglers(r.units.moraleLetter(u), heavy, roll+mods.Sum()), event)
}

// addStragglers makes n SP of the highest troops among some units straggle. What one brigade cannot bear
// falls on the next (C-21.1a). The event, which has the rule and any dice, is completed and emitted for the first.
func (r *lossRules) addStragglers(units []*army.Unit, n int, event core.Event) {
	for _, part := range units {
		if !part.IsTroops() || !part.Orderable() || n == 0 && event.Dice == nil {
			continue
		}
		u := r.units.brigadeOf(part)
		lost, was := min(n, r.units.present(u)), r.units.wrecked(u)
		event.Kind, event.Side, event.Units, event.To = core.EventMorale, u.Side, []string{u.Name}, r.game.Field.Name(part.Where())
		if event.Text = u.Name + " has no new stragglers."; lost > 0 {
			event.Text = fmt.Sprintf("%s has %d SP straggle.", u.Name, lost)
			r.state.Stragglers[u.ID] += lost
		}
		r.game.EmitSecret(event)
		r.afterLoss(u, was)
		n, event = n-lost, core.Event{Rule: "C-21.1a"}
	}
}
