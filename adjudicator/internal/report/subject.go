package report

import (
	"cmp"
	"fmt"

	"adjutant/adjudicator/internal/notice"
)

// Each part of a subject is cut to its length, so that the ticket survives
// clients that shorten the whole.
const (
	subjectGame  = 40
	subjectTitle = 60
)

// subject depends on Kind only when there is no prompt, so that a prompt and
// its checks and refusals stay in one thread.
func (m Mail) subject() string {
	if subject := clean(m.Subject); subject != "" {
		return subject
	}
	subject := "[" + clip(cmp.Or(clean(m.Game), "Adjutant"), subjectGame) + "] " + clip(m.topic(), subjectTitle)
	if m.Ticket != "" {
		subject += " - ticket " + m.Ticket
	}
	return clean(subject)
}

func (m Mail) topic() string {
	turn := ""
	if m.View != nil {
		turn = fmt.Sprintf("Turn %d: ", m.View.Turn)
	}
	switch {
	case m.Prompt != nil:
		return turn + cmp.Or(m.Prompt.Title, "Your orders")
	case m.Kind == notice.KindFinal:
		return "Game over: " + m.result()
	case m.Opening && m.Newcomer:
		return turn + "You join the game"
	case m.Opening:
		return "The game begins"
	case m.headedByNotice():
		return m.Notices[0].Title
	case m.Kind == notice.KindNotice && len(m.Past) > 0:
		return m.Past[0].title()
	case m.Kind == notice.KindResult:
		return turn + "Report"
	case m.Kind == notice.KindRefusal:
		return "Not accepted"
	case m.Kind == notice.KindCheck:
		return "Checked"
	}
	return "Notice"
}

// headedByNotice reports whether the mail has nothing to head it but its first notice.
func (m Mail) headedByNotice() bool {
	return m.Kind == notice.KindNotice && m.Prompt == nil && !m.Opening && len(m.Notices) > 0 && clean(m.Notices[0].Title) != ""
}

func (m Mail) result() string {
	switch {
	case m.View == nil || m.View.Outcome == nil:
		return "no result"
	case m.View.Outcome.Winner == "":
		return "a draw"
	}
	return m.View.Outcome.Winner.Title() + " victory"
}
