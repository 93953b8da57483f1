package adjudicator

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// missesToClaim is how many deadlines in a row a player must miss before his opponent may claim.
const missesToClaim = 2

const howToClaim = `reply "claim" to take the game, or "claim staff" to play on against the staff`

// ring acts on the timers whose alarms had come by a time.
func (s *sitting) ring(upTo time.Time) error {
	for _, st := range s.Players() {
		// Where both sides are late, the answer for one may withdraw the other's prompt.
		if at := st.Timer.Alarm(s.Terms); at.IsZero() || at.After(upTo) || promptID(s.prompt(st)) != st.Prompt && s.moved {
			continue
		}
		switch st.Timer.Advance(s.Terms, s.now) {
		case deadline.Reminder:
			s.warn(st, "A reminder", "Your answer has not come yet.")
		case deadline.Reprieve:
			s.warn(st, "More time", "Adjutant could not keep watch when your time ran out, so you have been given more.")
		case deadline.Overdue:
			s.warn(st, "Your deadline has passed", "Your answer still counts as on time until "+st.When(s.Due(st))+".")
		case deadline.SecondMiss:
			st.Missed++ // Everyone was told at the first miss what this would mean.
		case deadline.Miss:
			if err := s.miss(st); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *sitting) warn(st *seat, title, text string) {
	if s.Terms.Late == deadline.Staff {
		text += " If it does not come in time, the staff will answer for you."
	}
	if len(st.Draft) > 0 {
		text += ` Your draft does not run until you reply "go".`
	}
	if left := s.Terms.Leave - st.Away; left >= time.Hour {
		text += fmt.Sprintf("\nIf you need longer, reply \"away\" and a time. You have %s left.", deadline.Spell(left))
	}
	s.letterTo(st).tell(notice.Notice{Title: title, Text: text})
}

// miss applies the game's policy to a player whose grace has run out, and tells the table.
func (s *sitting) miss(late *seat) error {
	late.Missed++
	s.tellOthers(nil, func(reader *seat) notice.Notice {
		return notice.Notice{Title: "A deadline has been missed", Text: s.missed(late, reader)}
	})
	if s.Terms.Late == deadline.Wait {
		return nil
	}
	return s.staffOrders(theStaff, late.Side(), "The deadline was missed.")
}

// missed tells one reader of a miss, and of what may come of it.
func (s *sitting) missed(late, reader *seat) string {
	who, whom, then := "The "+late.Title()+" has", "him", "his opponent may claim the game"
	switch {
	case reader == late:
		who, whom, then = "You have", "you", "your opponent may claim the game"
	case reader.Plays():
		then = "you may " + howToClaim
	}
	text := who + " missed the deadline, and the game waits for " + whom + "."
	if s.Terms.Late == deadline.Staff {
		text = who + " missed the deadline, so the staff has answered for " + whom + "."
	}
	switch {
	case s.Opponent(late).Address == "":
	case late.Missed >= missesToClaim:
		text += fmt.Sprintf("\nThat makes %d in a row, so %s.", late.Missed, then)
	case s.Terms.Late == deadline.Wait:
		text += fmt.Sprintf("\nNo answer by %s will count as a second miss, and then %s.", reader.When(s.Due(late)), then)
	}
	return text
}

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
		what, err = s.ChangeTerms(r.rest, s.now)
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
	if rest[0] == '-' {
		by = -by
	}
	return s.MoveDeadlines(only, by, s.now)
}
