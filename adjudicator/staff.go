package adjudicator

import (
	"fmt"
	"slices"

	"adjutant/rules"
)

// mostStaffSheets is far beyond any game. It stops a fault in the engine from spinning for ever.
const mostStaffSheets = 20000

// playStaff answers every prompt of a seat that the staff holds, until a person is waited for.
func (s *sitting) playStaff() error {
	for range mostStaffSheets {
		waiting := s.game.Waiting()
		i := slices.IndexFunc(waiting, func(p rules.Prompt) bool { return s.Seat(rules.Viewer(p.Side)).Address == "" })
		if i < 0 || s.Paused {
			return nil
		}
		if err := s.staffOrders(theStaff, waiting[i].Side, ""); err != nil {
			return err
		}
	}
	return fmt.Errorf("the staff has written %d sheets and is still waited for", mostStaffSheets)
}

// staffOrders answers one prompt. A plan that the engine refuses must not cost
// the opponent his turn, so the staff then stands idle.
func (s *sitting) staffOrders(by string, side rules.Side, reason string) error {
	err := s.order(by, side, s.game.Suggest(side, "staff", s.Tip.StaffSeed()), reason)
	if err == nil {
		return nil
	}
	s.Log.Error("the staff's orders were refused", "game", s.Setup.Game, "side", side, "error", err)
	return s.order(by, side, s.game.Suggest(side, "idle", s.Tip.StaffSeed()), reason)
}
