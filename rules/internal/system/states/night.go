package states

import (
	"fmt"

	"adjutant/rules/internal/core"
)

// restArmies restores the ammunition, and returns stragglers to infantry and cavalry as far as their areas have room (S-44).
func (b battle) restArmies() {
	tracksOf(b.game).Ammunition = b.sys.ammunition
	for _, side := range core.Sides() {
		for u := range b.game.CombatUnits(side) {
			if back := min((u.Start-u.Strength)/b.sys.recovery, roomIn(b.game, u, u.At)-u.Strength); u.IsTroops() && back > 0 {
				u.Strength += back
				b.game.EmitOf(core.EventRally, "S-44", u, fmt.Sprintf("%s regains %s, and has strength %d.", u.Name, countText(back, "step"), u.Strength))
			}
		}
	}
}
