package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// banner says what is wanted, from whom and by when. It is also what a phone
// shows under the subject in its list of mail.
func (w writer) banner() {
	b := w.add(styleBanner, w.headline(), "")
	b.side = w.side
	b.note(w.wanted()).note(w.turnLine()).note(w.ticket())
}

func (w writer) headline() string {
	switch {
	case w.Kind == notice.KindFinal:
		return "The game is over: " + w.result() + "."
	case w.Kind == notice.KindRefusal && w.Partly:
		return "No order has run. The rest is done, as noted below."
	case w.Kind == notice.KindRefusal:
		return "Not accepted. Nothing has run."
	case w.Kind == notice.KindCheck && w.Verdict != nil && w.Verdict.Err() != nil:
		return "Checked: not in order yet."
	case w.Kind == notice.KindCheck:
		return "Checked: in order, but not yet run."
	case w.Prompt != nil:
		return w.request() + "."
	case w.headedByNotice():
		return w.Notices[0].Title
	case w.Kind == notice.KindNotice && len(w.Past) > 0:
		return "A look back."
	case w.Opening && w.Newcomer && w.side != "":
		return "You take command of the " + w.side.Title() + " army."
	case w.Opening && w.Newcomer:
		return "You join the game as its " + string(w.Seat) + "."
	case w.Opening && w.side != "":
		return "The game begins. You command the " + w.side.Title() + " army."
	case w.Opening && w.Seat == rules.Referee:
		return "The game begins. You are its referee."
	case w.Opening:
		return "The game begins. You are watching it."
	case w.Kind == notice.KindResult:
		return "Nothing for you to do now."
	}
	return "A notice from Adjutant."
}

// request asks for the answer to the prompt.
func (w writer) request() string {
	what := "orders"
	if w.Prompt.Kind == rules.PromptQuestion {
		what = "answer"
	}
	return w.Prompt.Side.Title() + ": your " + what + ", please"
}

// wanted says who owes an answer and by when, as far as the headline has not said it.
func (w writer) wanted() string {
	var says []string
	switch {
	case w.Kind == notice.KindFinal:
		return ""
	case w.Prompt != nil && (w.Kind == notice.KindCheck || w.Kind == notice.KindRefusal):
		says = append(says, w.request()+w.due(", by ")+".")
	case w.Prompt != nil:
		says = append(says, sentence(w.due("due by ")))
	case len(w.view.Waiting) > 0:
		names := each(w.view.Waiting, func(s rules.Side) string { return w.sideName(s, "you") })
		says = append(says, "Waiting for "+list(names, "and")+w.due(", due by ")+".")
	}
	if w.Paused {
		says = append(says, "The game is paused, and no deadline runs until it resumes.")
	}
	return strings.Join(says, " ")
}

// due gives the deadline in the reader's zone, after a prefix, or "".
func (w writer) due(prefix string) string {
	if w.Deadline.IsZero() || w.Paused {
		return ""
	}
	return prefix + notice.When(w.Deadline, cmp.Or(w.Zone, time.UTC))
}

func (w writer) turnLine() string {
	if w.View == nil {
		return ""
	}
	v := w.view
	turn := fmt.Sprintf("turn %d", v.Turn)
	if v.Scenario.Turns >= v.Turn {
		turn += fmt.Sprintf(" of %d", v.Scenario.Turns)
	}
	parts := []string{v.Scenario.Title, turn, v.Clock}
	if !slices.Contains([]string{"day", "daylight"}, v.Light) {
		parts = append(parts, v.Light)
	}
	return capital(commas(parts)) + "."
}

// ticket words the line with the ticket. The ticket stands near the start, so that
// wrapping cannot part it from the word "ticket", and no full stop follows it.
func (w writer) ticket() string {
	switch {
	case w.Ticket == "":
		return ""
	case w.Signing == "pgp":
		return "Put ticket " + w.Ticket + " in your reply, and sign it."
	case w.Prompt != nil:
		return "Just reply; ticket " + w.Ticket + " signs for you."
	}
	return "If you reply, ticket " + w.Ticket + " signs for you."
}
