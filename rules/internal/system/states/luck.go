package states

import (
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// RollKinds leaves out the roll for who goes first, which is both sides'.
func (*system) RollKinds() []turn.RollKind {
	return []turn.RollKind{
		{What: "Combat", Event: core.EventFire, Faces: die},
		{What: "Combat", Event: core.EventMelee, Faces: die},
		{What: "Morale", Event: core.EventMorale, Rule: "S-34", Faces: die, Low: true},
		{What: "Command", Event: core.EventNote, Rule: "S-5", Faces: die, Low: true},
		{What: "Command", Event: core.EventNote, Rule: "S-7", Faces: die, Low: true},
	}
}
