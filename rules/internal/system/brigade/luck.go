package brigade

import (
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/turn"
)

// RollKinds counts only the first die of a roll, since a player chooses which to roll again with the Tide of Battle.
func (*system) RollKinds() []turn.RollKind {
	return []turn.RollKind{
		{What: "Fire and melee", Event: core.EventFire, Faces: 10, Count: 1},
		{What: "Fire and melee", Event: core.EventMelee, Faces: 10, Count: 1},
		{What: "Morale and rallies", Event: core.EventMorale, Faces: 10, Low: true, Count: 1},
		{What: "Morale and rallies", Event: core.EventRally, Rule: "B-14.41", Faces: 10, Low: true, Count: 1},
		{What: "Morale and rallies", Event: core.EventRally, Rule: "B-14.42", Faces: 10, Low: true, Count: 1},
		{What: "Stragglers", Event: core.EventRally, Rule: "B-16.1a", Faces: 10},
		{What: "Leaders at risk", Event: core.EventLeader, Faces: 10, Low: true},
	}
}
