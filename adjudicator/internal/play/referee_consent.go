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
// They have been tried on the dry run t.
func askConsent(m, t *Match, referee *table.Seat, lines []string) {
	other := m.Consenter()
	m.Consent = &table.ConsentRequest{Lines: lines, Keys: m.in.Keys}
	other.ConsentRequests++
	m.messageTo(other).tell(notice.Notice{
		Title: "The referee asks you to agree",
		Text: fmt.Sprintf(`He is also your opponent, so these commands run only if you reply %q. You may reply "decline", `+
			"and they lapse if the game moves on.", agreement(other)),
		Lines: lines,
	})
	if showsRefereeAll(t) {
		m.messageTo(other).tell(notice.Notice{Alert: true, Text: "If you agree, " + t.Seat(rules.Referee).Address +
			" will be shown both sides' secrets, yours among them, and his rulings will need nobody's consent."})
	}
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
	if runAgreed(trial, request) != nil {
		const title = "Agreed, but not carried out"
		m.messageTo(referee).tell(notPossible(m, referee, title, request.Lines))
		return notPossible(m, st, title, request.Lines), nil //nolint:nilerr // The cause may be a secret.
	}
	m.messageTo(referee).tell(notice.Notice{Title: "Your opponent agrees"})
	m.messageTo(st).tell(notice.Notice{Title: "Agreed"})
	if err := runAgreed(m, request); err != nil {
		return n, fmt.Errorf("%w: %w", errHalfDone, err)
	}
	return notice.Notice{Title: "Agreed"}, nil
}

// runAgreed runs the rulings of a request in the referee's name.
func runAgreed(m *Match, request *table.ConsentRequest) error {
	defer func(in Input) { m.in = in }(m.in)
	m.in.Seat, m.in.Keys, m.in.Lines = rules.Referee, request.Keys, request.Lines
	return runTried(m, request.Lines)
}

// runTried carries out rulings that have passed on what the referee's side knows.
// An error comes from the true position, so it must not be shown to either player.
func runTried(m *Match, lines []string) error {
	for _, line := range lines {
		if err := runAndAnswer(m, command.ReadRuling(line)); err != nil {
			return err
		}
	}
	return nil
}

// notPossible tells a player that the true position forbids some rulings. Which of them failed, and why,
// may be either side's secret. So it gives a cause only if his own side can see one before any has run.
func notPossible(m *Match, reader *table.Seat, title string, lines []string) notice.Notice {
	n := notice.Notice{Title: title, Text: "This is not possible as things stand, so nothing has run.", Lines: lines, Alert: true}
	for _, line := range lines {
		var why error
		r := command.ReadRuling(line)
		if side, _ := r.Side(); r.Verb == "force" {
			_, why = promptsToForce(m, r)
		} else if r.Verb == "as" && (side == "" || rules.Viewer(side) == viewOf(m, reader)) {
			_, why = checkOrdersAs(m, r)
		}
		if why != nil {
			n.Text += fmt.Sprintf("\nAs for %q: %v", r, why)
			break
		}
	}
	return n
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
