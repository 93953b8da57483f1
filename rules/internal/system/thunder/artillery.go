package thunder

import (
	"fmt"
	"strconv"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/system/thunder/charts"
)

// detach splits 2 or 3 gun points off a battery, and moves them if the step names a hex (C-26.1).
func (r *movementRules) detach(u *army.Unit, s order.Step) *core.Refusal {
	n, _ := strconv.Atoi(strings.Join(s.Words, " "))
	spares := r.game.Each(r.scenario.Counters[u.ID].Spares)
	switch {
	case !isBattery(u) || !u.Active() || len(spares) == 0 || u.Is(army.Routed):
		return core.Refuse("C-26.1", "%s has no guns that it can detach", u.Name).Try("A battery of 3 gun points or more has.")
	case n < 2 || n > 3 || n >= u.Strength:
		return core.Refuse("C-26.1", "a detachment is 2 or 3 gun points, and leaves some of %s's %d", u.Name, u.Strength).Try(`Write "%s detach 2".`, u.Name)
	case spares[0].Status == army.Present:
		return core.Refuse("C-26.1", "%s is already out", spares[0].Name).Try("Merge it first.")
	}
	part := spares[0]
	bringOut(r.game, part, u)
	part.Under, part.Mission = u.Under, u.Mission
	moveGunPoints(u, part, n)
	r.game.EmitOf(core.EventFormation, "C-26.1", u, u.Name+" detaches "+part.Name+".")
	if s.Cells != nil {
		r.move(part, []order.Step{{Verb: "limber", Line: s.Line}, {Verb: "move", Cells: s.Cells, Line: s.Line}}, false)
	}
	return nil
}

// merge puts a detachment into a battery in its hex (C-26.1).
func (r *movementRules) merge(u *army.Unit, s order.Step) *core.Refusal {
	into := r.game.Unit(s.Units[0])
	switch {
	case !isBattery(u) || r.scenario.Counters[u.ID].Parent == army.Nobody:
		return core.Refuse("C-26.1", "only a detachment can merge").Try("Leave this out.")
	case !isBattery(into) || into == u || !into.Active() || into.At != u.At:
		return core.Refuse("C-26.1", "%s is no other battery in %s", into.Name, r.game.Field.Name(u.At)).Try("Move to the battery first.")
	case into.Strength+u.Strength > charts.FullBattery:
		return core.Refuse("C-26.1", "%s would have more than %d gun points", into.Name, charts.FullBattery).Try("Choose a weaker battery.")
	}
	r.game.EmitOf(core.EventFormation, "C-26.1", u, u.Name+" merges into "+into.Name+".")
	into.Spent = max(into.Spent, u.Spent)
	moveGunPoints(u, into, u.Strength)
	r.units.removeSpare(u)
	return nil
}

// moveGunPoints passes gun points from one battery to another. It moves their starting strength too, so that they count as no loss.
func moveGunPoints(from, to *army.Unit, n int) {
	from.Strength, from.Start = from.Strength-n, from.Start-n
	to.Strength, to.Start = to.Strength+n, to.Start+n
}

// rollLimberLoss rolls for the gun points that a battery loses by limbering in an enemy zone of control or a close combat (C-26.6b).
func (r *lossRules) rollLimberLoss(u *army.Unit) {
	roll := r.game.Roll(6)
	lost := min(u.Strength, [...]int{0, 0, 1, 1, 2, 3}[roll-1])
	r.game.EmitSecret(core.Event{
		Kind: core.EventLoss, Rule: "C-26.6b", Side: u.Side, Units: []string{u.Name}, To: r.game.Field.Name(u.At), Dice: []int{roll}, Loss: lost,
		Text: fmt.Sprintf("%s loses %d GP in limbering.", u.Name, lost), Working: fmt.Sprintf("1 on 3-4, 2 on 5, 3 on 6, roll %d", roll),
	})
	r.loseGuns([]*army.Unit{u}, lost)
}
