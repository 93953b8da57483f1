package adjudicator

import (
	"slices"

	"adjutant/adjudicator/internal/draft"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/mailer"
	"adjutant/rules"
)

// recentlySent is how many of a ticket's latest mails a reply is compared
// with, besides the first and those that it names.
const recentlySent = 6

// A stub is what stays with the game when a ticket is issued.
type stub struct {
	Seat  rules.Viewer `json:"seat"`
	Since int          `json:"since,omitempty"` // as in the seat when it was issued
	// Sent are the Message-IDs of the mails that carried the ticket, oldest first.
	Sent []string `json:"sent,omitempty"`
}

func stubKey(word string) string { return "ticket/" + word }
func sentKey(id string) string   { return "sent/" + id }

// A carry is a draft that a seat is to have under its next ticket, if that is for this prompt.
type carry struct {
	prompt int
	draft  draft.Draft
	notice *notice.Notice
}

// issueTicket gives a seat the ticket for a new moment. Its draft dies with the old one.
func (s *sitting) issueTicket(st *seat, prompt int) error {
	st.Ticket, st.Prompt, st.Draft, st.Conceding, st.ConsentRequests, st.PendingLeave = ticket.New(), prompt, nil, false, 0, ""
	if c, carried := s.carried[st.Name]; carried && c.prompt == prompt {
		if st.Draft = c.draft; c.notice != nil {
			s.letterTo(st).tell(*c.notice)
		}
	}
	s.StartClock(st, s.now)
	s.change.Tickets = append(s.change.Tickets, st.Ticket)
	return s.file(stubKey(st.Ticket), stub{Seat: st.Name, Since: st.Since})
}

// quotable returns the mails sent under a ticket that a reply is likely to quote.
func (s *sitting) quotable(t stub, references []string) ([]mailer.Sent, error) {
	var sent []mailer.Sent
	for i, id := range t.Sent {
		if i == 0 || i >= len(t.Sent)-recentlySent || slices.Contains(references, id) {
			var mail mailer.Sent
			if err := s.paper(sentKey(id), &mail); err != nil {
				return nil, err
			}
			sent = append(sent, mail)
		}
	}
	return sent, nil
}

// replaceCopied gives the author of a mail a new ticket if he has sent the one
// that still counts to somebody else as well.
func (s *sitting) replaceCopied(tickets []string) error {
	st := s.Seat(s.author)
	if st == nil || !slices.Contains(tickets, st.Ticket) || promptID(s.prompt(st)) != st.Prompt && s.moved {
		return nil
	}
	i := slices.IndexFunc(s.in.Recipients, func(to string) bool {
		return !mailer.SameMailbox(to, s.Address) && !mailer.SameMailbox(to, st.Address) && !st.WritesFrom(to)
	})
	if i < 0 {
		return nil
	}
	s.letterTo(st).tell(notice.Notice{
		Title: "A new ticket",
		Text: "Your mail went to " + s.in.Recipients[i] + " too, and your ticket with it. " +
			"That ticket is void: from now on, reply to this mail, and to Adjutant alone.",
	})
	return s.reissue(st)
}

// reissue replaces a seat's ticket, and keeps all that hangs on it: its prompt, draft and clock.
func (s *sitting) reissue(st *seat) error {
	kept := *st
	err := s.issueTicket(st, st.Prompt)
	kept.Ticket = st.Ticket
	*st = kept
	return err
}
