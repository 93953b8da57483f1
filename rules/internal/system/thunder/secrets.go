package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/system/thunder/scenario"
	"adjutant/rules/internal/turn"
)

// secretMarks are the marks that the enemy may not see. A rout is not one, since it shows in the retreat and the lack of a zone of control.
const secretMarks = army.BloodLust | army.Shaken | army.Disorganized | army.LowOnAmmunition | army.OutOfCommand

// redact removes a side's secrets from a copy of the game, so that its units appear as they were printed (C-9.0a).
func redact(known *turn.Game, owner core.Side, _ core.Viewer) {
	hideOrders(known, owner)
	b := on(known)
	b.state.Redacted[owner.Index()], b.state.Expended[owner.Index()] = true, 0
	b.state.Overstacked = slices.DeleteFunc(b.state.Overstacked, func(c field.Cell) bool { return heldBy(known, owner, c) })
	b.state.Joinings = slices.DeleteFunc(b.state.Joinings, func(j joining) bool { return known.Unit(j.Unit).Side == owner })
	for u := range pointers(known.Units[1:]) { // this includes the units that were lost before the scenario began
		if u.Side != owner {
			continue
		}
		u.Strength, u.Start, u.Spent, u.Marks = u.Full, u.Full, 0, u.Marks&^secretMarks
		if u.Status == army.Eliminated {
			u.Entry = field.Nowhere // where it is being rebuilt
		}
		delete(b.state.Stragglers, u.ID)
		delete(b.state.Issued, u.ID)
		delete(b.state.Flags, u.ID)
	}
}

// hideOverstacks removes, under the option fog, the record of overstacked hexes that the viewer cannot see.
func hideOverstacks(known *turn.Game, _ core.Side, seen func(field.Cell) bool) {
	state := on(known).state
	state.Overstacked = slices.DeleteFunc(state.Overstacked, func(c field.Cell) bool { return !seen(c) })
}

// emitTo records an event for some viewers alone.
func emitTo(g *turn.Game, e core.Event, audience core.Audience) {
	e.Hidden = core.Everyone &^ audience
	g.Emit(e)
}

// hideOrders removes a side's orders from a copy of the game, and undoes the attachments that would reveal them (C-9.0a).
func hideOrders(known *turn.Game, owner core.Side) {
	b := on(known)
	b.arrivals.hideForces(owner)
	*b.command.of(owner) = newSideOrders()
	for u := range pointers(known.Units[1:]) {
		if u.Side != owner {
			continue
		}
		if home := known.SetUp[u.ID].Under; u.Kind != army.Leader && home != army.Nobody && !b.units.isExtension(u) {
			u.Under = b.chain.incumbent(home).ID
		} else if u.Kind == army.Leader && b.chain.rank(u) == army.Division {
			u.Under = b.chain.incumbent(known.SetUp[b.chain.firstIncumbent(u)].Under).ID
		}
	}
}

// hideForces removes from a copy of the game where and when a side's forces come, and whether they were plotted at all.
func (r *arrivalRules) hideForces(side core.Side) {
	for _, v := range r.scenario.VariantsOn(r.game.Options) { // their times would tell whether any part of it was plotted
		for _, u := range r.game.ByIDs(r.dependents(side, v)) {
			u.Status, u.Due, u.Entry, u.Spent = army.Due, len(r.game.Track)+1, field.Nowhere, 0
			if u.Has("optional") {
				u.Status = army.Absent
			}
		}
	}
	for _, f := range r.command.of(side).Forces {
		for _, u := range r.game.ByIDs(f.Pieces) {
			if u.Status != army.Due && u.Status != army.Arriving {
				continue
			}
			if u.Status, u.Due, u.Entry, u.Spent = army.Due, len(r.game.Track)+1, field.Nowhere, 0; f.Plot == scenario.MustPlot {
				u.Status = army.Absent
			}
		}
	}
}

// emitSecret records an event of one piece that is its side's secret (C-9.0a).
func emitSecret(g *turn.Game, kind core.EventKind, rule string, u *army.Unit, text string) {
	g.EmitSecret(g.EventOf(kind, rule, u, text))
}

// emitSecretOrder records a secret event of the command phase, whose text follows a label.
func emitSecretOrder(g *turn.Game, rule string, u *army.Unit, label, text string) {
	g.EmitSecret(core.Labelled(label, g.EventOf(core.EventOrder, rule, u, text+".")))
}

// emitSecretRoll records a secret roll of the command phase.
func emitSecretRoll(g *turn.Game, rule string, u *army.Unit, text string, roll roll2, working string) {
	g.EmitSecret(core.Event{
		Kind: core.EventOrder, Rule: rule, Side: u.Side, Units: []string{u.Name}, Text: text,
		Dice: roll.dice, Working: fmt.Sprintf("%s; roll %d", working, roll.sum),
	})
}

// roll2 is a roll of two dice.
type roll2 struct {
	dice []int
	sum  int
}

func roll2d6(g *turn.Game) roll2 {
	one, other := g.Roll(6), g.Roll(6)
	return roll2{[]int{one, other}, one + other}
}
