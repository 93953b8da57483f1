package adjudicator

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/adjudicator/internal/journal"
	"adjutant/rules"
)

// setDeadline obeys `deadline +2d [SIDE]` and `deadline -1d [SIDE]`, which move
// the open deadlines, and `deadline 3d` and `deadline off`, which change the terms.
func (s *sitting) setDeadline(r ruling) (said []string, err error) {
	var what string
	switch {
	case s.over():
		return nil, errOver
	case r.rest == "":
		return nil, errors.New("write deadline +2d to give more time, deadline 3d for the time of every answer, or deadline off")
	case strings.ContainsAny(r.rest[:1], "+-"):
		what, err = s.moveDeadlines(r.rest)
	default:
		what, err = s.changeTerms(r.rest)
	}
	if err != nil {
		return nil, err
	}
	return s.minute(journal.Deadline, r, what)
}

func (s *sitting) moveDeadlines(rest string) (what string, err error) {
	span, only := rest[1:], rules.Side("")
	if i := strings.LastIndex(span, " "); i >= 0 {
		if side, named := sideNamed(span[i+1:]); named {
			span, only = strings.TrimSuffix(span[:i], " for"), side
		}
	}
	by, err := deadline.ReadSpan(span)
	if err != nil {
		return "", err
	}
	var said []string
	for _, st := range s.players() {
		switch {
		case st.Timer.Due.IsZero() || only != "" && only != st.side():
		case rest[0] == '+':
			s.extend(st, by)
			said = append(said, fmt.Sprintf("The referee has given the %s %s more.", st.title(), deadline.Spell(by)))
		case !st.Timer.Missed():
			st.Timer.Move(s.Terms, -by, s.now)
			said = append(said, fmt.Sprintf("The referee has brought the %s's deadline forward.", st.title()))
		}
	}
	if said == nil {
		return "", errors.New(`no such deadline is running; "deadline 3d" sets the time for every answer`)
	}
	return strings.Join(said, "\n"), nil
}

// extend gives a player more time. One who is late already is forgiven, and has it from now.
func (s *sitting) extend(st *seat, by time.Duration) {
	if st.Excused = false; !st.Timer.Missed() {
		st.Timer.Move(s.Terms, by, s.now)
		return
	}
	st.Timer, st.Missed = s.Terms.Start(s.now), 0
	st.Timer.Move(s.Terms, by-s.Terms.Allowed, s.now)
}

func (s *sitting) changeTerms(span string) (what string, err error) {
	var allowed time.Duration
	if !strings.EqualFold(span, "off") {
		if allowed, err = deadline.ReadSpan(span); err != nil {
			return "", err
		}
	}
	s.Terms.Allow(allowed)
	for _, st := range s.players() {
		s.startClock(st)
	}
	return "The referee has changed the deadlines. " + s.Terms.String(), nil
}
