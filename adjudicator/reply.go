package adjudicator

import (
	"net/mail"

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
		s.readObserver(st, lines, current)
	case st.Plays():
		return s.readSheet(st, lines, current)
	default:
		return s.readCommands(st, lines, current)
	}
	return nil
}
