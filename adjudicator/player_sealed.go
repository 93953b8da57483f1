package adjudicator

import (
	"slices"

	"adjutant/adjudicator/internal/draft"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// sealedSheets returns the lines of each player whose sheet waits for his opponent's.
func (s *sitting) sealedSheets() (map[*seat][]string, error) {
	sealed := map[*seat][]string{}
	for _, st := range s.Players() {
		// Only such a player owes nothing, and may yet answer.
		if st.Address == "" || s.prompt(st) != nil || !s.game.Check(st.Side(), []string{"pass"}).Answers {
			continue
		}
		err := s.walkBack(1, func(d deed) bool {
			if slices.ContainsFunc(d.events, func(e rules.Event) bool { return e.Kind == rules.EventTurn }) {
				return false // The turn began here, so the sheet is the staff's.
			}
			if d.Kind == journal.Orders && d.Side == st.Side() && s.game.Check(st.Side(), d.Private.Orders).Answers {
				sealed[st] = d.Private.Orders
			}
			return sealed[st] == nil
		})
		if err != nil {
			return nil, err
		}
	}
	return sealed, nil
}

// handBack makes a draft of each sealed sheet that an edit has withdrawn.
func (s *sitting) handBack(sealed map[*seat][]string) {
	for st, lines := range sealed {
		if s.prompt(st) == nil {
			continue
		}
		_, kept := draft.Draft(nil).Merge(s.game, st.Side(), s.game.Check(st.Side(), lines))
		s.carried[st.Name] = carry{promptID(s.prompt(st)), kept, &notice.Notice{
			Title: "Your orders have been handed back", Lines: lines,
			Text: `They were written for the position before the referee's change, and none has run. Those that are still legal are your draft: reply "go" to send it again.`,
		}}
	}
}
