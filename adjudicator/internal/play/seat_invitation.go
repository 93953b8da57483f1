package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/help"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// invite sends the one mail that a person gets before he answers `join`.
func invite(m *Match, st *table.Seat, by string) {
	var parts []string
	for _, held := range m.SeatsOf(st.Address) {
		switch held.Role() {
		case rules.Referee:
			parts = append(parts, "referee")
		case rules.Observer:
			parts = append(parts, "watch")
		default:
			parts = append(parts, "play the "+held.Label()+" side in")
		}
	}
	text := fmt.Sprintf("%s invites you to %s %q, a Gettysburg wargame that is played by mail: %s.\n", by, strings.Join(parts, " and "), m.Setup.Game, m.Scenario.Summary().Title) +
		`To accept, reply "join". If you do not, you will get no more mail about it.`
	if st.Plays() {
		text += "\nYou need nothing but your mail program, and the first report teaches the rest. " + m.Terms.String()
	}
	msg := m.messageTo(st)
	msg.toInvited = true
	msg.tell(notice.Notice{Title: "You are invited to a game", Text: text, Lines: m.Seating()})
	m.issueTicket(st, table.NoPrompt)
}

// readInvited acts on the answer to an invitation.
func readInvited(m *Match, st *table.Seat, lines []string) {
	switch {
	case m.Over():
		if m.withinRefusalLimit(st, limitStale) {
			m.refuse(st, "The game is over.")
		}
	case command.HasLine(lines, "join"):
		join(m, st)
		rest := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return command.HasLine([]string{line}, "join") })
		if line := firstOrder(m, st, rest); line != "" {
			m.messageTo(st).tell(notice.Notice{Alert: true, Text: fmt.Sprintf(`Only "join" was read, and not the line %q. Send that in a reply to this mail.`, line)})
		}
	case !m.withinRefusalLimit(st, limitEmpty):
	case !command.HasLine(lines, "decline", "leave", "no"):
		m.refuse(st, `You have not joined the game yet. To do so, reply with "join" on a line of its own.`)
	case st.Role() == rules.Observer:
		unseat(m, st, notice.Notice{})
	default:
		m.tellOthers(st, func(*table.Seat) notice.Notice {
			return notice.Notice{Title: st.Address + " declines", Text: fmt.Sprintf(`The referee can give the seat to another, with "replace %s ADDR".`, st.Name)}
		})
	}
}

func join(m *Match, st *table.Seat) {
	if st.Role() == rules.Observer {
		st.Told, st.Reported = m.Tip.Entries, m.Tip.Entries
	} else {
		m.tellOthers(st, func(*table.Seat) notice.Notice {
			return notice.Notice{Title: "The " + st.Title() + " has joined", Text: st.Address + " has accepted the invitation."}
		})
	}
	held := m.SeatsOf(st.Address)
	for _, st := range held {
		st.Invited = false
	}
	for _, st := range held {
		welcome(m, st)
	}
}

// welcome gives a person a new ticket and his opening report.
func welcome(m *Match, st *table.Seat) {
	st.Ticket, m.seated = "", true
	st.Zone = cmp.Or(m.env.Zone(st.Address), st.Zone)
	m.effects.Joined = append(m.effects.Joined, st.Address)
	msg := m.messageTo(st)
	msg.Opening, msg.Report, msg.summary = true, true, true
}

// unseat takes an observer off the list.
func unseat(m *Match, st *table.Seat, farewell notice.Notice) {
	dismiss(m, st, farewell)
	m.Seats = slices.DeleteFunc(m.Seats, func(other *table.Seat) bool { return other == st })
}

// dismiss writes a last message to the holder of a seat, unless he never joined.
func dismiss(m *Match, st *table.Seat, farewell notice.Notice) {
	if st.Address != "" && !st.Invited {
		m.effects.Plain = append(m.effects.Plain, PlainMessage{To: st.Address, Notice: farewell})
	}
}

// readObserver acts on an observer's lines. He may leave under any of his tickets.
func readObserver(m *Match, st *table.Seat, lines []string) {
	if command.HasLine(lines, "leave", "unsubscribe", "stop") {
		unseat(m, st, notice.Notice{Title: "You no longer watch this game", Text: "You will get no more mail about it."})
		return
	}
	var refused []rules.Line
	for i, line := range lines {
		read := command.Read(line, st.Role())
		_, wrong := answerQuery(m, st, read)
		if read.Kind == command.Seat && !m.in.Current {
			refuseStale(m, st)
			return
		} else if read.Kind == command.Seat {
			wrong = runSeatCommand(m, st, read)
		}
		if wrong != nil {
			refused = append(refused, refusedLine(i, line, wrong))
		}
	}
	if refused != nil {
		msg := m.messageTo(st)
		msg.Kind, msg.Verdict = notice.KindRefusal, &rules.Verdict{Lines: refused}
	} else if m.messages[st.Name] == nil && m.withinRefusalLimit(st, limitEmpty) {
		m.messageTo(st).tell(help.Observers)
	}
}
