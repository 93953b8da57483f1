package adjudicator

import (
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/help"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/report"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// invite sends the one mail that a person gets before he answers `join`.
func (s *sitting) invite(st *seat, by string) error {
	var parts []string
	for _, held := range s.SeatsOf(st.Address) {
		switch held.Role() {
		case rules.Referee:
			parts = append(parts, "referee")
		case rules.Observer:
			parts = append(parts, "watch")
		default:
			parts = append(parts, "play the "+held.Label()+" side in")
		}
	}
	text := fmt.Sprintf("%s invites you to %s %q, a Gettysburg wargame that is played by mail: %s.\n", by, strings.Join(parts, " and "), s.Setup.Game, s.scenario.Summary().Title) +
		`To accept, reply "join". If you do not, you will get no more mail about it.`
	if st.Plays() {
		text += "\nYou need nothing but your mail program, and the first report teaches the rest. " + s.Terms.String()
	}
	l := s.letterTo(st)
	l.invitation = true
	l.tell(notice.Notice{Title: "You are invited to a game", Text: text, Lines: s.Seating()})
	return s.issueTicket(st, table.NoPrompt)
}

// mayWrite reports whether a seat's letter may go. Whoever has not joined gets
// his invitation, and after that only answers to his own replies to it.
func (s *sitting) mayWrite(st *seat, l *letter) bool {
	if !st.Invited {
		return st.Address != ""
	}
	return l.invitation || s.in != nil && s.in.From == st.Address && s.in.tickets != nil
}

// readInvited acts on the answer to an invitation.
func (s *sitting) readInvited(st *seat, lines []string) {
	switch {
	case s.over():
		if s.mayRebuff(st, stale) {
			s.refuse(st, "The game is over.")
		}
	case hasLine(lines, "join"):
		s.join(st)
		rest := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return hasLine([]string{line}, "join") })
		if line := s.doubtfulOrder(st, rest); line != "" {
			s.letterTo(st).tell(notice.Notice{Alert: true, Text: fmt.Sprintf(`Only "join" was read, and not the line %q. Send that in a reply to this mail.`, line)})
		}
	case !s.mayRebuff(st, empty):
	case !hasLine(lines, "decline", "leave", "no"):
		s.refuse(st, `You have not joined the game yet. To do so, reply with "join" on a line of its own.`)
	case st.Role() == rules.Observer:
		s.unseat(st, notice.Notice{})
	default:
		s.tellOthers(st, func(*seat) notice.Notice {
			return notice.Notice{Title: st.Address + " declines", Text: fmt.Sprintf(`The referee can give the seat to another, with "replace %s ADDR".`, st.Name)}
		})
	}
}

func (s *sitting) join(st *seat) {
	if st.Role() == rules.Observer {
		st.Told, st.Reported = s.Tip.Entries, s.Tip.Entries
	} else {
		s.tellOthers(st, func(*seat) notice.Notice {
			return notice.Notice{Title: "The " + st.Title() + " has joined", Text: st.Address + " has accepted the invitation."}
		})
	}
	held := s.SeatsOf(st.Address)
	for _, st := range held {
		st.Invited = false
	}
	for _, st := range held {
		s.welcome(st)
	}
}

// welcome has a person sent the opening mail, under a new ticket.
func (s *sitting) welcome(st *seat) {
	st.Ticket, s.seated = "", true
	if zone, err := s.store.Note(zoneKey(st.Address)); err == nil {
		st.Zone = string(zone)
	}
	s.change.Members = append(s.change.Members, st.Address)
	l := s.letterTo(st)
	l.opening, l.report, l.table = true, true, true
}

// unseat takes an observer off the list.
func (s *sitting) unseat(st *seat, farewell notice.Notice) {
	s.dismiss(st, farewell)
	s.Seats = slices.DeleteFunc(s.Seats, func(other *seat) bool { return other == st })
}

// dismiss writes a last mail to the holder of a seat, if he ever took it.
func (s *sitting) dismiss(st *seat, farewell notice.Notice) {
	if st.Address != "" && !st.Invited {
		s.farewells = append(s.farewells, card{to: st.Address, mail: report.Mail{Kind: notice.KindNotice, Game: s.Setup.Game, Notices: []notice.Notice{farewell}}})
	}
}

// readObserver acts on an observer's lines. He may leave under any of his tickets.
func (s *sitting) readObserver(st *seat, lines []string, current bool) {
	if hasLine(lines, "leave", "unsubscribe", "stop") {
		s.unseat(st, notice.Notice{Title: "You no longer watch this game", Text: "You will get no more mail about it."})
		return
	}
	var refused []rules.Line
	for i, line := range lines {
		_, wrong := s.ask(st, line)
		if _, _, found := errandIn(st, line); found && !current {
			s.refuseStale(st)
			return
		} else if found {
			wrong = s.runErrand(st, line)
		}
		if wrong != nil {
			refused = append(refused, refusedLine(i, line, wrong))
		}
	}
	if refused != nil {
		l := s.letterTo(st)
		l.kind, l.verdict = notice.KindRefusal, &rules.Verdict{Lines: refused}
	} else if s.letters[st.Name] == nil && s.mayRebuff(st, empty) {
		s.letterTo(st).tell(help.Observers)
	}
}
