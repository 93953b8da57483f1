package adjudicator

import (
	"fmt"
	"time"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/adjudicator/internal/report"
)

// missesToClaim is how many deadlines in a row a player must miss before his opponent may claim.
const missesToClaim = 2

const howToClaim = `reply "claim" to take the game, or "claim staff" to play on against the staff`

// startClock gives a seat's prompt its deadline, counted from his return if he is away.
func (s *sitting) startClock(st *seat) {
	st.Timer, st.Excused = deadline.Timer{}, false
	if st.Prompt == noPrompt {
		return
	}
	if st.Back.After(s.now) {
		st.Timer = s.Terms.Start(st.Back)
	} else {
		st.Timer = s.Terms.Start(s.now)
	}
}

// windClocks stops or releases each timer as the game now stands, and sets the game's alarm.
func (s *sitting) windClocks() {
	stopped := s.Paused || s.Appealed || s.awaitsPlayer()
	s.change.Alarm = time.Time{}
	for _, st := range s.players() {
		st.Timer.Hold(s.Terms, stopped || st.Excused, s.now)
		if at := st.Timer.Alarm(s.Terms); !at.IsZero() && (s.change.Alarm.IsZero() || at.Before(s.change.Alarm)) {
			s.change.Alarm = at
		}
	}
}

// due is the seat's own deadline, or else that of whoever it waits for.
func (s *sitting) due(st *seat) time.Time {
	for _, other := range append([]*seat{st}, s.Seats...) {
		if other.Prompt != noPrompt {
			return other.Timer.Shown(s.Terms)
		}
	}
	return time.Time{}
}

// ring acts on the timers whose alarms had come by a time.
func (s *sitting) ring(upTo time.Time) error {
	for _, st := range s.players() {
		// Where both sides are late, the answer for one may withdraw the other's prompt.
		if at := st.Timer.Alarm(s.Terms); at.IsZero() || at.After(upTo) || promptID(s.prompt(st)) != st.Prompt && s.moved {
			continue
		}
		switch st.Timer.Ring(s.Terms, s.now) {
		case deadline.Reminder:
			s.warn(st, "A reminder", "Your answer has not come yet.")
		case deadline.Reprieve:
			s.warn(st, "More time", "Adjutant could not keep watch when your time ran out, so you have been given more.")
		case deadline.Overdue:
			s.warn(st, "Your deadline has passed", "Your answer still counts as on time until "+st.when(s.due(st))+".")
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
	s.letterTo(st).tell(report.Notice{Title: title, Text: text})
}

// miss applies the game's policy to a player whose grace has run out, and tells the table.
func (s *sitting) miss(late *seat) error {
	late.Missed++
	s.tellOthers(nil, func(reader *seat) report.Notice {
		return report.Notice{Title: "A deadline has been missed", Text: s.missed(late, reader)}
	})
	if s.Terms.Late == deadline.Wait {
		return nil
	}
	return s.staffOrders(theStaff, late.side(), "The deadline was missed.")
}

// missed tells one reader of a miss, and of what may come of it.
func (s *sitting) missed(late, reader *seat) string {
	who, whom, then := "The "+late.title()+" has", "him", "his opponent may claim the game"
	switch {
	case reader == late:
		who, whom, then = "You have", "you", "your opponent may claim the game"
	case reader.plays():
		then = "you may " + howToClaim
	}
	text := who + " missed the deadline, and the game waits for " + whom + "."
	if s.Terms.Late == deadline.Staff {
		text = who + " missed the deadline, so the staff has answered for " + whom + "."
	}
	switch {
	case s.opponent(late).Address == "":
	case late.Missed >= missesToClaim:
		text += fmt.Sprintf("\nThat makes %d in a row, so %s.", late.Missed, then)
	case s.Terms.Late == deadline.Wait:
		text += fmt.Sprintf("\nNo answer by %s will count as a second miss, and then %s.", reader.when(s.due(late)), then)
	}
	return text
}
