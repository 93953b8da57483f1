package adjudicator

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/rules"
)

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
