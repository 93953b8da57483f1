package setup

import (
	"adjutant/rules/internal/army"
)

// Spare adds a piece that no file lists, such as a detachment, for a rule
// system to bring into play. It is absent from the set-up. Spare returns
// army.Nobody if the name is taken.
func (s *Scenario) Spare(p army.Piece) army.ID {
	id := s.Roster.Enlist(p)
	if id != army.Nobody {
		s.SetUp, s.Rows = append(s.SetUp, army.Unit{Piece: &s.Roster.Pieces[id]}), append(s.Rows, p.Row)
	}
	return id
}
