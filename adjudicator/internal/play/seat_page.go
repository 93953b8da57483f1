package play

import (
	"errors"
	"strings"

	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/rules"
)

// pageLink returns the link to a seat's page, or "" if it has none. The seat gets its token with
// the first mail that needs one, so it does not matter when the host switched the pages on.
func pageLink(m *Match, st *table.Seat) string {
	if m.env.PagesURL == "" || st.Invited {
		return ""
	}
	if st.Token == "" {
		st.Token = ticket.NewToken()
	}
	return ticket.Link(m.env.PagesURL, m.Setup.Game, st.Token)
}

// voidPage ends a seat's link, and its ticket too, because the page shows that.
func voidPage(m *Match, st *table.Seat) {
	st.Token = ""
	m.replaceTicket(st)
}

// resetPage obeys `page reset`.
func resetPage(m *Match, st *table.Seat, _ string) (notice.Notice, error) {
	if m.env.PagesURL == "" && st.Token == "" {
		return notice.Notice{}, errors.New("you have no page, because the host serves none")
	}
	voidPage(m, st)
	return notice.Notice{
		Title: "Your page has been reset",
		Text:  "The link in your earlier mails is void, and so is their ticket. From now on, use this mail or a later one.",
	}, nil
}

// voidCopiedPage ends the writer's link if he has sent it to somebody else as well, even under an old ticket.
func voidCopiedPage(m *Match, st *table.Seat) {
	other := copiedTo(m, st)
	if other == "" || st.Token == "" || !strings.Contains(strings.Join(strings.FieldsFunc(m.in.Whole, isBreak), ""), st.Token) {
		return
	}
	voidPage(m, st)
	m.messageTo(st).tell(notice.Notice{
		Title: "A new link to your page",
		Text: "Your mail went to " + other + " too, and the link to your page with it. " +
			"That link is void, and so is your ticket: from now on, use this mail, and reply to Adjutant alone.",
	})
}

// isBreak reports whether a mail program may put a character inside a link that it wraps and quotes.
func isBreak(r rune) bool { return strings.ContainsRune(" \t\r\n>", r) }

// A Look is the game as one seat knows it.
type Look struct {
	View   *rules.View   // with the events of the seat's latest report, and those since
	Prompt *rules.Prompt // nil if nothing is wanted of the seat
}

// LookOf returns what a seat's page shows. Unlike a message, it does not count as telling the seat anything.
func LookOf(m *Match, st *table.Seat) (Look, error) {
	events, err := m.Journal.EventsFrom(st.Reported)
	if err != nil {
		return Look{}, err
	}
	view := m.Game.View(m.Viewer(st), events)
	m.Game.AddChoices(&view) // A piece that has any is shown as ready.
	return Look{&view, promptOf(st, view.Prompts)}, nil
}
