package play

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// refereeCommands has the handler of each of the referee's verbs, which package
// command lists. A handler returns the lines that the referee is to read.
var refereeCommands = map[string]func(*Match, command.Ruling) ([]string, error){
	"set": edit, "remove": edit, "restore": edit, "vp": edit, "option": edit, "end": edit,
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
	if !r.ReadOnly() {
		if err := noteSealed(m); err != nil {
			return nil, err
		}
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
// only to those who are told everything that the referee is. It returns the referee's own lines.
func announceRuling(m *Match, r command.Ruling, what func(rules.Viewer) string) []string {
	for _, st := range m.Audience() {
		if st.Name == m.in.Seat && sameReferee(m, st) {
			continue
		}
		n := notice.Notice{Title: "From the referee", Text: what(viewOf(m, st))}
		if n.Text == "" {
			n.Text = "The referee has made a change that your side cannot see."
		} else if r.Reason != "" && n.Text == what(rules.Referee) {
			n.Text, n.Quote = n.Text+"\nHis reason:", r.Reason
		}
		if msg := m.messageTo(st); msg.tell(n) {
			msg.announced = append(msg.announced, len(msg.Notices)-1)
		}
	}
	return entryMade(m, what(refereesView(m)))
}

// announceToAll is announceRuling for a ruling with no secret in it.
func announceToAll(m *Match, r command.Ruling, what string) []string {
	return announceRuling(m, r, func(rules.Viewer) string { return what })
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
	return announceToAll(m, r, what), nil
}

// resend sends a seat its latest report again, under the same ticket. That ends the wait after a bounce.
func resend(m *Match, r command.Ruling) ([]string, error) {
	name := rules.Viewer(strings.ToLower(r.Rest))
	if side, ok := command.Side(r.Rest); ok {
		name = rules.Viewer(side)
	}
	st := m.Seat(name)
	if st == nil || st.Address == "" || !st.Plays() && !st.Referees() {
		var names []string
		for _, st := range m.People() {
			if st.Role() != rules.Observer {
				names = append(names, string(st.Name))
			}
		}
		return nil, fmt.Errorf("name a seat that gets mail: %s", strings.Join(names, " or "))
	}
	if st.Invited {
		return nil, fmt.Errorf(`%s has had his one invitation, and has not joined; "replace %s ADDR" seats somebody at once`, st.Address, st.Name)
	}
	if refereesView(m) == rules.Referee { // One who also plays may not start his opponent's clock.
		st.Delivery.Resend, st.Delivery.Stopped = time.Time{}, false
	}
	repeatReport(m, st, "The referee has had this report sent again.")
	return []string{fmt.Sprintf("The %s's report goes to %s again.", st.Title(), st.Address)}, nil
}

// retryAside asks the caller to handle the mails that were set aside, once this command is stored.
func retryAside(m *Match, r command.Ruling) ([]string, error) {
	switch {
	case r.Rest != "":
		return nil, errors.New("retry takes nothing after it")
	case len(m.Aside) == 0:
		return nil, errors.New("no mail of this game has been set aside")
	}
	m.effects.RetryAside = true
	return []string{fmt.Sprintf("Mails set aside, now tried again: %d.", len(m.Aside))}, nil
}
