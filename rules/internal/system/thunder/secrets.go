package thunder

import (
	"fmt"
	"slices"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/turn"
)

// secretMarks are those that the enemy may not see. A rout is not among them: it shows in the flight and in the lack of a zone of control.
const secretMarks = army.BloodLust | army.Shaken | army.Disorganized | army.LowOnAmmunition | army.OutOfCommand

// redact shows a side's units to others as they were printed (C-9.0a).
func redact(known *turn.Game, owner core.Side, _ core.Viewer) {
	hideOrders(known, owner)
	b := on(known)
	b.state.Redacted[owner.Index()], b.state.Expended[owner.Index()] = true, 0
	b.state.Overstacked = slices.DeleteFunc(b.state.Overstacked, func(c field.Cell) bool { return heldBy(known, owner, c) })
	for i := range known.Units[1:] { // those that were lost before this game began as well
		u := &known.Units[i+1]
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

// hideOverstacks leaves only the overstacked hexes that a side's enemy can see.
func hideOverstacks(known *turn.Game, _ core.Side, seen func(field.Cell) bool) {
	b := on(known)
	b.state.Overstacked = slices.DeleteFunc(b.state.Overstacked, func(c field.Cell) bool { return !seen(c) })
}

// emitTo records an event for some viewers alone.
func emitTo(g *turn.Game, e core.Event, audience core.Audience) {
	e.Hidden = core.Everyone &^ audience
	g.Emit(e)
}

// emitShot tells each viewer his part of a shot. The firer learns his own fire points, and the target
// its loss; either could work out the other's from the dice, which only the referee sees (C-9.0a).
func (r *fireRules) emitShot(full core.Event, a aim, target *army.Unit, batteries []*army.Unit) {
	seen := full
	seen.Text, seen.Dice, seen.Mods, seen.Working, seen.Loss = full.Text+".", nil, nil, "", 0
	emitTo(r.game, seen, core.Only(core.Observer))
	own := seen
	own.Working = a.pointsText()
	emitTo(r.game, own, core.Only(core.Viewer(full.Side)))

	most, unit := r.units.present(target), "SP"
	if batteries != nil {
		most, unit = 0, "GP"
		for _, u := range batteries {
			most += u.Strength
		}
	}
	if full.Loss = min(full.Loss, most); full.Loss > 0 {
		full.Text += fmt.Sprintf(": %d %s lost.", full.Loss, unit)
	} else {
		full.Text += ": no loss."
	}
	seen.Text, seen.Loss = full.Text, full.Loss
	emitTo(r.game, seen, core.Only(core.Viewer(target.Side)))
	emitTo(r.game, full, core.Only(core.Referee))
}
