package adjudicator

import (
	"slices"

	"adjutant/adjudicator/internal/report"
	"adjutant/mailer"
)

// replaceCopied gives the author of a mail a new ticket if he has sent the one
// that still counts to somebody else as well.
func (s *sitting) replaceCopied(tickets []string) error {
	st := s.Seat(s.author)
	if st == nil || !slices.Contains(tickets, st.Ticket) || promptID(s.prompt(st)) != st.Prompt && s.moved {
		return nil
	}
	i := slices.IndexFunc(s.in.Recipients, func(to string) bool {
		return !mailer.SameMailbox(to, s.Address) && !mailer.SameMailbox(to, st.Address) && !st.WritesFrom(to)
	})
	if i < 0 {
		return nil
	}
	s.letterTo(st).tell(report.Notice{
		Title: "A new ticket",
		Text: "Your mail went to " + s.in.Recipients[i] + " too, and your ticket with it. " +
			"That ticket is void: from now on, reply to this mail, and to Adjutant alone.",
	})
	return s.reissue(st)
}

// reissue replaces a seat's ticket, and keeps all that hangs on it: its prompt, draft and clock.
func (s *sitting) reissue(st *seat) error {
	kept := *st
	err := s.issueTicket(st, st.Prompt)
	kept.Ticket = st.Ticket
	*st = kept
	return err
}
