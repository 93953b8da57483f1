package adjudicator

import (
	"fmt"
	"net/mail"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/ticket"
	"adjutant/mailer"
	"adjutant/rules"
)

// mostLines is the longest reply that is read, its attached files included.
const mostLines = 2000

// obey acts on what the holder of a seat has written, if it can be told for certain what that is.
func (s *sitting) obey(st *seat, reply mailer.Reply, current bool) error {
	if doubtful := s.doubtfulOrder(st, ticket.Cut(openings(reply.Doubtful), s.in.tickets)); current && doubtful != "" {
		s.refuseDoubtful(st, doubtful)
		return nil
	}
	if len(reply.Lines) > mostLines {
		s.refuse(st, fmt.Sprintf("Your mail has %d lines of your own, and at most %d are read.", len(reply.Lines), mostLines))
		return nil
	}
	lines, unclear := s.unwrap(st, ticket.Cut(reply.Lines, s.in.tickets), reply.Wrapped)
	if unclear != nil {
		s.refuse(st, unclear.Error()+".")
		return nil //nolint:nilerr // The refusal is the answer.
	}
	return s.readReply(st, lines, current)
}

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

// openings cuts each line to as much as shows whether it is an order, since a
// long thread may have megabytes of doubtful lines.
func openings(lines []string) []string {
	cut := make([]string, len(lines))
	for i, line := range lines {
		cut[i] = fmt.Sprintf("%.120s", line)
	}
	return cut
}

// doubtfulOrder returns the first order among the lines that the mailer could
// tell neither for the sender's nor for the quote's, or "".
func (s *sitting) doubtfulOrder(st *seat, lines []string) string {
	for _, line := range lines {
		verb, rest := command(line)
		_, power := powers[verb]
		_, _, errand := errandIn(st, line)
		if st.Plays() && rest == "" && slices.Contains([]string{"check", "go", "clear"}, verb) || st.Referees() && power || errand && len(strings.Fields(rest)) <= longestTopic {
			return line
		}
	}
	if !st.Plays() || st.Invited || len(lines) == 0 {
		return ""
	}
	read := s.game.Check(st.Side(), lines).Lines
	if i := slices.IndexFunc(read, func(l rules.Line) bool { return !l.Unread() }); i >= 0 {
		return read[i].Text
	}
	return ""
}

// refuseDoubtful answers a mail with such an order. To obey it might play an
// example, and to pass over it might drop an order.
func (s *sitting) refuseDoubtful(st *seat, line string) {
	if s.mayRebuff(st, empty) {
		s.refuse(st, fmt.Sprintf("The line %q stands inside the quoted mail or under your signature, so it may or may not be meant. "+
			"Nothing in your mail was read. Send all your lines again at the very top of a reply to this mail, "+
			"and leave its quote as it is.", line))
	}
}
