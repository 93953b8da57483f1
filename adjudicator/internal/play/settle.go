package play

import (
	"slices"

	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// settle lets the staff answer, and then works out who needs a new ticket and who needs a report.
func (m *Match) settle() error {
	if len(m.effects.Entries) == 0 && !m.seated {
		return nil
	}
	if err := m.playStaff(); err != nil {
		return err
	}
	if m.moved || m.seated {
		dropConsent(m)
	}
	for _, st := range m.People() {
		prompt := promptID(m.Prompt(st))
		// A rollback brings old prompt IDs back, so it makes every ticket void.
		renew := st.Ticket == "" || prompt != st.Prompt || m.rewound || m.moved && st.Referees()
		if renew {
			m.issueTicket(st, prompt)
		}
		if !renew && (!m.moved || m.awaitsDigest(st)) {
			continue
		}
		if m.AlsoPlays(st) && m.messages[st.Name] == nil {
			st.Told, st.Reported = m.Tip.Entries, st.Told // He gets the report in his player's seat.
			continue
		}
		events, err := m.Journal.EventsFrom(st.Told)
		if err != nil {
			return err
		}
		sees := slices.ContainsFunc(events, func(e rules.Event) bool { return e.SeenBy(m.Viewer(st)) })
		if renew || sees || m.Over() {
			msg := m.messageTo(st)
			msg.Position = true
			msg.Report = msg.Report || m.played || m.Over() || renew && prompt != table.NoPrompt
		}
	}
	return nil
}

// awaitsDigest reports whether a player has left this turn to the staff with `auto until`.
// He then gets no report now, and reads of it in one digest when he takes over again.
func (m *Match) awaitsDigest(st *table.Seat) bool {
	return m.played && !m.Over() && m.messages[st.Name] == nil && st.Plays() && m.game.Delegated(st.Side())
}
