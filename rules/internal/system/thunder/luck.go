package thunder

import (
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// RollKinds counts the tens of a morale roll, which all but decide it. It leaves out the acceptance of an order, where
// neither end of the dice is the good one, and close combat, whose one die is both sides'.
func (*system) RollKinds() []turn.RollKind {
	return []turn.RollKind{
		{What: "Fire", Event: core.EventFire, Faces: 6, Count: 2},
		{What: "Morale, stragglers and rallies", Event: core.EventMorale, Rule: "C-24.2", Faces: 6, Low: true, Count: 1},
		{What: "Morale, stragglers and rallies", Event: core.EventMorale, Rule: "C-21.1", Faces: 6, Low: true},
		{What: "Morale, stragglers and rallies", Event: core.EventRally, Rule: "C-24.5a", Faces: 6, Low: true},
		{What: "Initiative and pressing an attack", Event: core.EventOrder, Rule: "C-10.2d", Faces: 6},
		{What: "Initiative and pressing an attack", Event: core.EventOrder, Rule: "C-10.3a", Faces: 6},
		{What: "Initiative and pressing an attack", Event: core.EventOrder, Rule: "C-10.3b", Faces: 6},
	}
}
