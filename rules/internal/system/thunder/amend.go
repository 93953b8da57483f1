package thunder

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/turn"
)

// Amend implements turn.System.
func (*system) Amend(*turn.Game, *army.Unit, string, bool) (bool, error) { return false, nil }
