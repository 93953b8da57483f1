package adjudicator

import (
	"net/mail"
	"slices"

	"adjutant/rules"
)

// readReply acts on the own lines of an authenticated mail.
func (s *sitting) readReply(st *seat, lines []string, current bool) error {
	s.text = lines
	// Many servers date all mail in UTC, which says nothing of where its writer lives.
	if date, err := mail.ParseDate(s.in.Header("Date")); err == nil && date.Format("-07:00") != "+00:00" {
		st.Offset = date.Format("-07:00")
	}
	switch {
	case st.Invited:
		s.readInvited(st, lines)
	case st.Role() == rules.Observer:
		s.readObserver(st, lines)
	case st.Plays():
		return s.readSheet(st, lines, current)
	default:
		return s.readCommands(st, lines, current)
	}
	return nil
}

// dropVoidTickets forgets the mail's tickets that were issued to somebody who has since lost his seat.
func (s *sitting) dropVoidTickets() error {
	var good []string
	for _, word := range s.in.tickets {
		var t stub
		if err := s.paper(stubKey(word), &t); err != nil {
			return err
		}
		if slices.ContainsFunc(s.Seats, func(st *seat) bool { return st.Name == t.Seat && st.Since == t.Since }) {
			good = append(good, word)
		}
	}
	s.in.tickets = good
	return nil
}
