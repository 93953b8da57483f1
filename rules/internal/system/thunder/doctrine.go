package thunder

import (
	"adjutant/rules/internal/army"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/staff"
	"adjutant/rules/internal/turn"
)

// doctrine tells the staff what these rules allow, and what it is worth.
type doctrine struct{ sys *system }

func (doctrine) Gaits(_ *turn.Game, u *army.Unit) []staff.Gait {
	return []staff.Gait{{Unit: *u, Ends: u.Formation}}
}

func (doctrine) Range(*turn.Game, *army.Unit) int { return 0 }

func (doctrine) Shot(*turn.Game, *army.Unit, field.Cell, *army.Unit, field.Cell) int { return 0 }

func (doctrine) Shelter(*turn.Game, *army.Unit, field.Cell, field.Cell) int { return 0 }

func (doctrine) Radius(*turn.Game, *army.Unit) int { return 3 }

func (doctrine) Claims(_ *turn.Game, u *army.Unit) bool { return isUnit(u) }

func (doctrine) Deeds(*turn.Game, *army.Unit, turn.Stage) []staff.Deed { return nil }
