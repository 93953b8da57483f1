package play

import (
	"slices"

	"adjutant/adjudicator/internal/draft"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/rules"
)

// A Ticket is a secret word that has been issued to the holder of a seat.
type Ticket struct {
	Word  string
	Seat  rules.Viewer
	Since int // the seat's Since, which tells this holder from earlier and later ones
}

// A carriedDraft becomes a seat's draft under its next ticket, if that ticket is for this prompt.
type carriedDraft struct {
	prompt int
	draft  draft.Draft
}

// issueTicket gives a seat a new ticket for a prompt, or for none. The draft and the clock of the old ticket end.
func (m *Match) issueTicket(st *table.Seat, prompt int) {
	st.Prompt, st.Draft, st.Conceding, st.ConsentRequests, st.PendingLeave, st.Queried = prompt, nil, false, 0, "", nil
	st.HandedBack, st.Delivery = false, table.Delivery{}
	if c, carried := m.carried[st.Name]; carried && c.prompt == prompt {
		st.Draft = c.draft
	}
	m.StartClock(st, m.Now)
	m.replaceTicket(st)
}

// replaceTicket changes a seat's ticket and nothing else: its prompt, draft and clock go on.
func (m *Match) replaceTicket(st *table.Seat) {
	st.Ticket = ticket.New()
	m.effects.Tickets = append(m.effects.Tickets, Ticket{st.Ticket, st.Name, st.Since})
}

// copiedTo returns the address of somebody else who has been sent the writer's mail, or "".
func copiedTo(m *Match, st *table.Seat) string {
	if i := slices.IndexFunc(m.in.CopiedTo, func(to string) bool { return !st.WritesFrom(to) }); i >= 0 {
		return m.in.CopiedTo[i]
	}
	return ""
}

// replaceCopiedTicket gives the writer a new ticket if he has sent his current one to somebody else as well.
func replaceCopiedTicket(m *Match, st *table.Seat) {
	other := copiedTo(m, st)
	if other == "" || promptID(m.Prompt(st)) != st.Prompt && m.moved { // A ticket whose prompt is answered ends anyway.
		return
	}
	m.replaceTicket(st)
	if m.messages[st.Name] == nil && !m.withinRefusalLimit(st, limitCopied) {
		return // His next mail is answered as stale, with the new ticket.
	}
	m.messageTo(st).tell(notice.Notice{
		Title: "A new ticket",
		Text: "Your mail went to " + other + " too, and your ticket with it. " +
			"That ticket is void: from now on, reply to this mail, and to Adjutant alone.",
	})
}
