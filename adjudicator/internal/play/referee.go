package play

import (
	"errors"
	"fmt"
	"strings"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// refereeCommands has the handler of each of the referee's verbs, which package
// command lists. A handler returns the lines that the referee is to read.
var refereeCommands = map[string]func(*Match, command.Ruling) ([]string, error){
	"set":      edit,
	"remove":   edit,
	"restore":  edit,
	"vp":       edit,
	"option":   edit,
	"end":      edit,
	"rollback": rollback,
	"force":    force,
	"as":       orderAs,
	"deadline": setDeadline,
	"replace":  replaceHolder,
	"key":      setSeatsKey,
	"observer": changeObservers,
	"pause":    pauseOrResume,
	"resume":   pauseOrResume,
	"announce": announce,
	"retry":    retryAside,
	"history":  history,
	"show":     showEntry,
	"resend":   resend,
}

var errOver = errors.New("the game is over; a rollback reopens it")

// runRuling carries out one of the referee's commands, from the shell or from his seat.
func runRuling(m *Match, r command.Ruling) ([]string, error) {
	handler := refereeCommands[r.Verb]
	if handler == nil {
		return nil, r.Unknown()
	}
	before := m.Tip.Entries
	said, err := handler(m, r)
	if err == nil && m.Tip.Entries > before {
		closeAppeal(m)
	}
	return said, err
}

// announceRuling tells every person what the referee has done, and why. The function what gives the
// text for a viewer, or "" if he may not learn of it. The reason may repeat a secret, so it goes
// only to those who are told everything that the referee is.
func announceRuling(m *Match, r command.Ruling, what func(rules.Viewer) string) {
	for _, st := range m.Audience() {
		if st.Name == m.in.Seat {
			continue
		}
		n := notice.Notice{Title: "From the referee", Text: what(m.Viewer(st))}
		if n.Text == "" {
			n.Text = "The referee has made a change that your side cannot see."
		} else if r.Reason != "" && n.Text == what(rules.Referee) {
			n.Text, n.Quote = n.Text+"\nHis reason:", r.Reason
		}
		if msg := m.messageTo(st); msg.tell(n) {
			msg.announced = append(msg.announced, len(msg.Notices)-1)
		}
	}
}

// entryMade returns the lines that tell the referee which entry his command has made.
func entryMade(m *Match, what string) []string {
	return strings.Split(fmt.Sprintf("Entry %d: %s", m.Tip.Last(), what), "\n")
}

// recordRuling journals and announces a ruling that leaves the position alone and holds no secret.
func recordRuling(m *Match, kind journal.Kind, r command.Ruling, what string) ([]string, error) {
	if _, err := m.enter(journal.Public{Kind: kind}, journal.Private{Orders: []string{r.String()}, Reason: r.Reason}); err != nil {
		return nil, err
	}
	announceRuling(m, r, func(rules.Viewer) string { return what })
	return entryMade(m, what), nil
}

// refereesView returns what the writer of the commands may see. The host sees everything.
func refereesView(m *Match) rules.Viewer {
	if m.in.Seat == "" {
		return rules.Referee
	}
	return m.Viewer(m.Seat(m.in.Seat))
}
