package adjudicator

import (
	"slices"

	"adjutant/adjudicator/internal/draft"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/report"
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
		for n := s.Tip.Last(); n > 0 && sealed[st] == nil; n-- {
			switch e, err := s.deed(n); {
			case err != nil:
				return nil, err
			case slices.ContainsFunc(e.events, func(e rules.Event) bool { return e.Kind == rules.EventTurn }):
				n = 0 // The turn began here, so the sheet is the staff's.
			case e.Kind == journal.Rollback:
				n = *e.Restores + 1
			case e.Kind == journal.Orders && e.Side == st.Side() && s.game.Check(st.Side(), e.Private.Orders).Answers:
				sealed[st] = e.Private.Orders
			}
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
		s.carried[st.Name] = carry{promptID(s.prompt(st)), kept, &report.Notice{
			Title: "Your orders have been handed back", Lines: lines,
			Text: `They were written for the position before the referee's change, and none has run. Those that are still legal are your draft: reply "go" to send it again.`,
		}}
	}
}
