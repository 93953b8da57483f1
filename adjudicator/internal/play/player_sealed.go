package play

import (
	"slices"

	"adjutant/adjudicator/internal/draft"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// sealedSheets returns the lines of each player who has sent his sheet while his opponent,
// who writes at the same time, has not.
func sealedSheets(m *Match) (map[*table.Seat][]string, error) {
	sealed := map[*table.Seat][]string{}
	for _, st := range m.Players() {
		// Only such a player has no prompt and yet can send a sheet.
		if st.Address == "" || m.Prompt(st) != nil || !m.Check(st.Name, []string{"pass"}).Answers {
			continue
		}
		err := m.Journal.WalkBack(1, func(d journal.EntryEvents) bool {
			if slices.ContainsFunc(d.Events, func(e rules.Event) bool { return e.Kind == rules.EventTurn }) {
				return false // The turn began here, so he has sent no sheet and the staff wrote his.
			}
			if d.Kind == journal.Orders && d.Side == st.Side() && m.Check(st.Name, d.Private.Orders).Answers {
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

// handBack turns each sealed sheet that an edit has withdrawn into its writer's draft.
func handBack(m *Match, sealed map[*table.Seat][]string) {
	for st, lines := range sealed {
		if m.Prompt(st) == nil {
			continue
		}
		_, kept := draft.Draft(nil).Merge(m.game, st.Side(), m.Check(st.Name, lines))
		m.carried[st.Name] = carriedDraft{promptID(m.Prompt(st)), kept, &notice.Notice{
			Title: "Your orders have been handed back", Lines: lines,
			Text: `They were written for the position before the referee's change, and none has run. Those that are still legal are your draft: reply "go" to send it again.`,
		}}
	}
}
