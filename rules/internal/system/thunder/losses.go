package thunder

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
)

// casualties takes SP for good from those that a brigade has present (C-20.7, C-20.5d).
func (b battle) casualties(u *army.Unit, n int) {
	u = b.brigadeOf(u)
	was := b.wrecked(u)
	u.Strength -= min(n, b.present(u))
	b.afterLoss(u, was)
}

// afterLoss draws the consequences of a brigade's loss (C-6.5a, C-6.6, C-22.0a).
func (b battle) afterLoss(u *army.Unit, wasWrecked bool) {
	if b.present(u) == 0 {
		b.destroy(u, "C-6.5a", u.Name+" is destroyed.")
		return
	}
	if !wasWrecked && b.wrecked(u) {
		b.emitSecret(core.EventLoss, "C-22.0a", u, u.Name+[...]string{1: " is wrecked.", 2: " is wrecked, and so is its division."}[b.wreckLevel(u)])
	}
	if b.overextended(u) {
		b.game.Push(dropExtension{u.ID})
	}
}

// destroy takes a piece off the map. Whatever a brigade had present is lost; its stragglers are not.
func (b battle) destroy(u *army.Unit, rule, text string) {
	u = b.brigadeOf(u)
	if !u.Active() {
		return
	}
	b.game.EmitOf(core.EventEliminated, rule, u, text)
	for _, part := range b.extensions(u) {
		b.game.Push(leadersAlone{part.At})
		b.removeSpare(part)
	}
	if isUnit(u) {
		b.game.Push(leadersAlone{u.At})
	}
	u.Strength, u.Marks = u.Strength-b.present(u), 0
	b.game.Remove(u, army.Eliminated)
}

// loseGuns takes gun points from some batteries in turn (C-26.2).
func (b battle) loseGuns(batteries []*army.Unit, n int) {
	for _, u := range batteries {
		lost := min(n, u.Strength)
		if u.Strength, n = u.Strength-lost, n-lost; u.Strength == 0 {
			b.destroy(u, "C-26.2", u.Name+" has no guns left.")
		}
	}
}

// checkStragglers makes a light or heavy check for the highest troops among some units (C-21.1, C-21.1.1, C-26.4).
func (b battle) checkStragglers(units []*army.Unit, heavy, flanked bool) {
	troops := filter(units, func(u *army.Unit) bool { return u.Troops() && u.Active() })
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
	} else if b.wrecked(u) {
		mods.Add(2, "wrecked")
	}
	addIf(&mods, b.isNight(), 2, "night")
	roll, weight := b.game.Roll(6), "light"
	if heavy {
		weight = "heavy"
	}
	event := core.Event{Rule: "C-21.1", Dice: []int{roll}, Mods: mods, Working: fmt.Sprintf("morale %s, %s, roll %d%s", b.moraleLetter(u), weight, roll, mods)}
	b.addStragglers(troops, b.charts.Stragglers(b.moraleLetter(u), heavy, roll+mods.Sum()), event)
}

// addStragglers makes stragglers of SP of the highest troops among some units; what
// one brigade cannot bear falls on the next (C-21.1a). Each is told in a copy of event.
func (b battle) addStragglers(units []*army.Unit, n int, event core.Event) {
	for _, part := range units {
		if !part.Troops() || !part.Active() || n == 0 && event.Dice == nil {
			continue
		}
		u := b.brigadeOf(part)
		lost, was := min(n, b.present(u)), b.wrecked(u)
		event.Kind, event.Side, event.Units, event.To = core.EventMorale, u.Side, []string{u.Name}, b.game.Field.Name(part.At)
		if event.Text = u.Name + " has no new stragglers."; lost > 0 {
			event.Text = fmt.Sprintf("%s has %d SP straggle.", u.Name, lost)
			b.state.Stragglers[u.ID] += lost
		}
		b.game.EmitSecret(event)
		b.afterLoss(u, was)
		n, event = n-lost, core.Event{Rule: "C-21.1a"}
	}
}
