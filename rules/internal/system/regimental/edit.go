package regimental

import (
	"errors"
	"strings"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

// SetState implements turn.System.
func (s *system) SetState(_ *turn.Game, u *army.Unit, state string, set bool) (bool, error) {
	point, faces := strings.CutPrefix(state, "facing-")
	switch dir, ok := tactics.ParseCompassPoint(point); {
	case faces && ok && set:
		u.Facing = dir
	case state == "routed" && set && u.IsCombatUnit():
		rout(u)
	case state == "disrupted" && u.IsCombatUnit(), state == "reserve" && u.IsCombatUnit(), state == "isolated" && u.IsCombatUnit(), state == "skirmishing" && u.IsTroops(), state == "scouting" && !set:
		u.Marks.Set(army.ParseMark(state), set)
	case state == "shattered" && u.IsTroops() && u.Full > 1 && set:
		u.Strength = min(u.Strength, u.Full/2)
	case state == "out-of-command":
		return true, errors.New("command follows from where the leaders stand (H-II.A.0); move one of them")
	default:
		return false, nil
	}
	return true, nil
}
