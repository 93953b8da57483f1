package adjudicator

import (
	"fmt"
	"slices"

	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// settle lets the staff answer, and then works out who needs a new ticket and who a report.
func (s *sitting) settle() error {
	if len(s.change.Entries) == 0 && !s.seated {
		return nil
	}
	if err := s.playStaff(); err != nil {
		return err
	}
	if s.moved || s.seated {
		s.lapseMotion()
	}
	for _, st := range s.People() {
		prompt := promptID(s.prompt(st))
		// A rollback brings old prompt IDs back, so it ends every ticket.
		renew := st.Ticket == "" || prompt != st.Prompt || s.rewound || s.moved && st.Referees()
		if renew {
			if err := s.issueTicket(st, prompt); err != nil {
				return err
			}
		}
		if !renew && (!s.moved || s.awaitsDigest(st)) {
			continue
		}
		if s.AlsoPlays(st) && s.letters[st.Name] == nil {
			st.Told, st.Reported = s.Tip.Entries, st.Told // He has the report as a player.
			continue
		}
		events, err := s.eventsFrom(st.Told)
		if err != nil {
			return err
		}
		sees := slices.ContainsFunc(events, func(e rules.Event) bool { return e.SeenBy(s.Viewer(st)) })
		if renew || sees || s.over() {
			l := s.letterTo(st)
			l.position = true
			l.report = l.report || s.played || s.over() || renew && prompt != table.NoPrompt
		}
	}
	return nil
}

// awaitsDigest reports whether an exchange is one of the quiet turns that a
// player has left to the staff, and will read of when he takes over again.
func (s *sitting) awaitsDigest(st *seat) bool {
	return s.played && !s.over() && s.letters[st.Name] == nil && st.Plays() && s.game.Delegated(st.Side())
}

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
