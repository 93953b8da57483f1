package states

import (
	"fmt"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/turn"
)

// SetState lets the referee put a piece in or out of command for the rest of the turn.
func (s *system) SetState(_ *turn.Game, u *army.Unit, state string, set bool) (bool, error) {
	switch chosen := army.ParseMark(state); chosen {
	case army.OutOfCommand:
		u.Marks.Set(chosen, set)
		return true, nil
	case army.Paroled:
		return false, nil
	}
	return false, fmt.Errorf("%q is no state in this game; try out-of-command or paroled, or set a strength", state)
}
