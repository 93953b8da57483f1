package play

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// askConsent shows the rulings of a referee who also plays to his opponent. They replace any that still wait.
func askConsent(m *Match, referee *table.Seat, lines []string) {
	other := m.Consenter()
	m.Consent = &table.ConsentRequest{Lines: lines, Keys: m.in.Keys}
	other.ConsentRequests++
	m.messageTo(other).tell(notice.Notice{
		Title: "The referee asks you to agree",
		Text: fmt.Sprintf(`He is also your opponent, so these commands run only if you reply %q. You may reply "decline", `+
			"and they lapse if the game moves on.", agreement(other)),
		Lines: lines,
	})
	m.messageTo(referee).tell(notice.Notice{
		Title: "Waiting for your opponent to agree",
		Text:  "You also play, so he has been shown these commands, and nothing has run. They lapse if the game moves on.",
		Lines: lines,
	})
}

// agreement returns the line with which a seat consents. It has a number once there has been more than
// one request under the same ticket, so that consent to one request cannot be taken for consent to another.
func agreement(st *table.Seat) string {
	if st.ConsentRequests == 1 {
		return "agree"
	}
	return "agree " + strconv.Itoa(st.ConsentRequests)
}

var errNoRequest = errors.New("nothing waits for your consent")

// agree runs the rulings that wait for a player's consent. It tries them on a copy first, so that all run or none.
func agree(m *Match, st *table.Seat, number string) (n notice.Notice, err error) {
	switch {
	case m.Consent == nil || m.Consenter() != st:
		return n, errNoRequest
	case number != strconv.Itoa(st.ConsentRequests) && (number != "" || st.ConsentRequests > 1):
		m.messageTo(st).tell(notice.Notice{Title: "What the referee asks now", Lines: m.Consent.Lines})
		return n, fmt.Errorf("the referee has asked more than once; to consent to what he asks now, reply %q", agreement(st))
	}
	request, referee := m.Consent, m.Seat(rules.Referee)
	m.Consent = nil
	trial, err := m.reload()
	if err != nil {
		return n, err
	}
	if r, why := runAgreed(trial, request); why != nil {
		return agreedButFails(m, st, r, why), nil
	}
	m.messageTo(referee).tell(notice.Notice{Title: "Your opponent agrees"})
	m.messageTo(st).tell(notice.Notice{Title: "Agreed"})
	if _, err := runAgreed(m, request); err != nil {
		return n, fmt.Errorf("%w: %w", errHalfDone, err)
	}
	return notice.Notice{Title: "Agreed"}, nil
}

// runAgreed runs the rulings of a request in the referee's name, and returns the one that fails, if any.
func runAgreed(m *Match, request *table.ConsentRequest) (command.Ruling, error) {
	defer func(in Input) { m.in = in }(m.in)
	m.in.Seat, m.in.Keys, m.in.Lines = rules.Referee, request.Keys, request.Lines
	for _, line := range request.Lines {
		r := command.ReadRuling(line)
		said, err := runRuling(m, r)
		if err != nil {
			return r, err
		}
		m.messageTo(m.Seat(rules.Referee)).tell(notice.Notice{Title: "Done: " + r.String(), Lines: said})
	}
	return command.Ruling{}, nil
}

// agreedButFails tells both players of an agreed ruling that the true position forbids. The cause
// may be either side's secret, so it is given only for `as SIDE`, and only to that side.
func agreedButFails(m *Match, st *table.Seat, r command.Ruling, why error) notice.Notice {
	told := func(reader *table.Seat) notice.Notice {
		n := notice.Notice{Title: "Agreed, but not carried out", Text: fmt.Sprintf("%q is not possible as things stand, so nothing has run.", r)}
		if side, _ := r.Side(); r.Verb == "as" && m.Viewer(reader) == rules.Viewer(side) {
			n.Text += "\n" + why.Error()
		}
		return n
	}
	referee := m.Seat(rules.Referee)
	m.messageTo(referee).tell(told(referee))
	return told(st)
}

func declineConsent(m *Match, st *table.Seat) (notice.Notice, error) {
	if m.Consent == nil || m.Consenter() != st {
		return notice.Notice{}, errNoRequest
	}
	n := notice.Notice{Title: "Declined", Text: "The " + st.Title() + " has declined, so none of this has run:", Lines: m.Consent.Lines}
	m.messageTo(m.Seat(rules.Referee)).tell(n)
	m.Consent = nil
	return n, nil
}

// dropConsent withdraws a request for consent, because the position that it was made for has changed.
func dropConsent(m *Match) {
	if m.Consent == nil {
		return
	}
	n := notice.Notice{Text: "The game has moved on, so the referee's request for consent has lapsed."}
	for _, st := range slices.DeleteFunc(m.People(), func(st *table.Seat) bool { return !st.Plays() }) {
		m.messageTo(st).tell(n)
	}
	m.Consent = nil
}
