package adjudicator

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// putMotion asks for consent to rulings, in the place of any that still wait.
func (s *sitting) putMotion(referee *seat, lines []string) {
	other := s.Consenter()
	s.Consent = &table.ConsentRequest{Lines: lines, Keys: s.keys}
	other.ConsentRequests++
	s.letterTo(other).tell(notice.Notice{
		Title: "The referee asks you to agree",
		Text: fmt.Sprintf(`He is also your opponent, so these commands run only if you reply %q. You may reply "decline", `+
			"and they lapse if the game moves on.", agreement(other)),
		Lines: lines,
	})
	s.letterTo(referee).tell(notice.Notice{
		Title: "Waiting for your opponent to agree",
		Text:  "You also play, so he has been shown these commands, and nothing has run. They lapse if the game moves on.",
		Lines: lines,
	})
}

// agreement is the line that consents. It has a number once there has been more
// than one motion under a ticket, so that consent to one cannot pass another.
func agreement(st *seat) string {
	if st.ConsentRequests == 1 {
		return "agree"
	}
	return "agree " + strconv.Itoa(st.ConsentRequests)
}

var errNoMotion = errors.New("nothing waits for your consent")

func (s *sitting) agree(st *seat, number string) (n notice.Notice, err error) {
	switch {
	case s.Consent == nil || s.Consenter() != st:
		return n, errNoMotion
	case number != strconv.Itoa(st.ConsentRequests) && (number != "" || st.ConsentRequests > 1):
		s.letterTo(st).tell(notice.Notice{Title: "What the referee asks now", Lines: s.Consent.Lines})
		return n, fmt.Errorf("the referee has asked more than once; to consent to what he asks now, reply %q", agreement(st))
	}
	m, referee := s.Consent, s.Seat(rules.Referee)
	s.Consent = nil
	trial, err := s.trial()
	if err != nil {
		return n, err
	}
	if r, why := trial.carry(m); why != nil {
		return s.motionFails(st, r, why), nil
	}
	s.letterTo(referee).tell(notice.Notice{Title: "Your opponent agrees"})
	s.letterTo(st).tell(notice.Notice{Title: "Agreed"})
	if _, err := s.carry(m); err != nil {
		return n, fmt.Errorf("%w: %w", errHalfDone, err)
	}
	return notice.Notice{Title: "Agreed"}, nil
}

// carry runs a motion in the referee's name, and returns the ruling that fails, if any.
func (s *sitting) carry(m *table.ConsentRequest) (ruling, error) {
	defer func(mail cause) { s.cause = mail }(s.cause)
	s.author, s.keys, s.text = rules.Referee, m.Keys, m.Lines
	for _, line := range m.Lines {
		r := readRuling(line)
		said, err := s.rule(r)
		if err != nil {
			return r, err
		}
		s.letterTo(s.Seat(rules.Referee)).tell(notice.Notice{Title: "Done: " + r.String(), Lines: said})
	}
	return ruling{}, nil
}

// motionFails tells both of a motion that the true position forbids. The cause
// may be a secret of either, so only a side's own orders are explained to it.
func (s *sitting) motionFails(st *seat, r ruling, why error) notice.Notice {
	told := func(reader *seat) notice.Notice {
		n := notice.Notice{Title: "Agreed, but not carried out", Text: fmt.Sprintf("%q is not possible as things stand, so nothing has run.", r)}
		if side, _ := r.side(); r.verb == "as" && s.Viewer(reader) == rules.Viewer(side) {
			n.Text += "\n" + why.Error()
		}
		return n
	}
	referee := s.Seat(rules.Referee)
	s.letterTo(referee).tell(told(referee))
	return told(st)
}

func (s *sitting) declineMotion(st *seat) (notice.Notice, error) {
	if s.Consent == nil || s.Consenter() != st {
		return notice.Notice{}, errNoMotion
	}
	n := notice.Notice{Title: "Declined", Text: "The " + st.Title() + " has declined, so none of this has run:", Lines: s.Consent.Lines}
	s.letterTo(s.Seat(rules.Referee)).tell(n)
	s.Consent = nil
	return n, nil
}

// lapseMotion drops a motion that was made for another position.
func (s *sitting) lapseMotion() {
	if s.Consent == nil {
		return
	}
	n := notice.Notice{Text: "The game has moved on, so the referee's request for consent has lapsed."}
	for _, st := range slices.DeleteFunc(s.People(), func(st *seat) bool { return !st.Plays() }) {
		s.letterTo(st).tell(n)
	}
	s.Consent = nil
}
