package play

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/deadline"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/rules"
)

// missesToClaim is how many deadlines in a row a player must miss before his opponent may claim.
const missesToClaim = 2

const howToClaim = `reply "claim" to take the game, or "claim staff" to play on against the staff`

// Tick acts on the deadlines and reminders that were due by a time.
func (m *Match) Tick(upTo time.Time) (Effects, error) {
	for _, st := range m.Players() {
		if at := st.Delivery.Alarm(); !at.IsZero() && !at.After(upTo) {
			resendBounced(m, st)
		}
	}
	for _, st := range m.Players() {
		// If both sides are late, the staff's answer for one may withdraw the other's prompt.
		if at := st.Timer.Alarm(m.Terms); at.IsZero() || at.After(upTo) || promptID(m.Prompt(st)) != st.Prompt && m.moved {
			continue
		}
		switch st.Timer.Advance(m.Terms, m.Now) {
		case deadline.Reminder:
			warn(m, st, "A reminder", "Your answer has not come yet.")
		case deadline.Reprieve:
			warn(m, st, "More time", "Adjutant could not keep watch when your time ran out, so you have been given more.")
		case deadline.Overdue:
			warn(m, st, "Your deadline has passed", "Your answer still counts as on time until "+st.When(m.Due(st))+".")
		case deadline.SecondMiss:
			st.Missed++ // Everyone was told at the first miss what this would mean.
		case deadline.Miss:
			if err := missDeadline(m, st); err != nil {
				return Effects{}, err
			}
		}
	}
	return m.finish()
}

func warn(m *Match, st *table.Seat, title, text string) {
	if m.Terms.Late == deadline.Staff {
		text += " If it does not come in time, the staff will answer for you."
	}
	if len(st.Draft) > 0 {
		text += ` Your draft does not run until you reply "go".`
	}
	if left := m.Terms.Leave - st.Away; left >= time.Hour {
		text += fmt.Sprintf("\nIf you need longer, reply \"away\" and a time. You have %s left.", deadline.Spell(left))
	}
	m.messageTo(st).tell(notice.Notice{Title: title, Text: text})
}

// missDeadline applies the game's policy to a player whose grace has run out, and tells everyone.
func missDeadline(m *Match, late *table.Seat) error {
	late.Missed++
	m.tellOthers(nil, func(reader *table.Seat) notice.Notice {
		return notice.Notice{Title: "A deadline has been missed", Text: describeMiss(m, late, reader)}
	})
	if m.Terms.Late == deadline.Wait {
		return nil
	}
	return m.staffOrders(table.Staff, late.Side(), "The deadline was missed.")
}

// describeMiss tells one reader of a missed deadline, and of what may come of it.
func describeMiss(m *Match, late, reader *table.Seat) string {
	who, whom, then := "The "+late.Title()+" has", "him", "his opponent may claim the game"
	switch {
	case reader == late:
		who, whom, then = "You have", "you", "your opponent may claim the game"
	case reader.Plays() && (m.Terms.Late == deadline.Staff || m.Prompt(reader) != nil):
		then = "whenever you owe no answer yourself, you may " + howToClaim
	case reader.Plays():
		then = "you may " + howToClaim
	}
	text := who + " missed the deadline, and the game waits for " + whom + "."
	if m.Terms.Late == deadline.Staff {
		text = who + " missed the deadline, so the staff has answered for " + whom + "."
	}
	switch {
	case m.Opponent(late).Address == "":
	case late.Missed >= missesToClaim:
		text += fmt.Sprintf("\nThat makes %d in a row, so %s.", late.Missed, then)
	case m.Terms.Late == deadline.Wait:
		text += fmt.Sprintf("\nNo answer by %s will count as a second miss, and then %s.", reader.When(m.Due(late)), then)
	}
	return text
}

// setDeadline obeys `deadline +2d [SIDE]` and `deadline -1d [SIDE]`, which move
// the open deadlines, and `deadline 3d` and `deadline off`, which change the terms.
func setDeadline(m *Match, r command.Ruling) (said []string, err error) {
	var what string
	switch {
	case m.Over():
		return nil, errOver
	case r.Rest == "":
		return nil, errors.New("write deadline +2d to give more time, deadline 3d for the time of every answer, or deadline off")
	case strings.ContainsAny(r.Rest[:1], "+-"):
		what, err = moveDeadlines(m, r.Rest)
	default:
		what, err = m.ChangeTerms(r.Rest, m.Now)
	}
	if err != nil {
		return nil, err
	}
	return recordRuling(m, journal.Deadline, r, what)
}

func moveDeadlines(m *Match, rest string) (what string, err error) {
	span, only := rest[1:], rules.Side("")
	if i := strings.LastIndex(span, " "); i >= 0 {
		if side, named := command.Side(span[i+1:]); named {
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
	return m.MoveDeadlines(only, by, m.Now)
}
