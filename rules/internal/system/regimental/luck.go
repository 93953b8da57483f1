package regimental

import (
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// RollKinds leaves out the die that rounds a battery's loss. In a melee the second die is the defender's.
func (*system) RollKinds() []turn.RollKind {
	return []turn.RollKind{
		{What: "Fire and melee", Event: core.EventFire, Faces: 10, Count: 1},
		{What: "Fire and melee", Event: core.EventMelee, Faces: 10, Count: 1},
		{What: "Fire and melee", Event: core.EventMelee, Faces: 10, Skip: 1, Count: 1, Enemy: true},
		{What: "Morale and rallies", Event: core.EventMorale, Faces: 6, Low: true},
		{What: "Morale and rallies", Event: core.EventRally, Faces: 6, Low: true},
		{What: "Leaders at risk", Event: core.EventLeader, Faces: 10, Low: true},
	}
}
