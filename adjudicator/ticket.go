package adjudicator

import (
	"crypto/rand"
	"regexp"
	"slices"
	"strings"

	"adjutant/mailer"
	"adjutant/rules"
)

// A ticket is 13 letters of 5 bits each. The alphabet lacks 0, 1, I and O,
// which are mistaken for one another.
const (
	ticketAlphabet = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
	ticketLength   = 13
)

// recentlySent is how many of a ticket's latest mails a reply is compared
// with, besides the first and those that it names.
const recentlySent = 6

// A stub is what stays with the game when a ticket is issued.
type stub struct {
	Seat rules.Viewer `json:"seat"`
	// Sent are the Message-IDs of the mails that carried the ticket, oldest first.
	Sent []string `json:"sent,omitempty"`
}

func stubKey(ticket string) string { return "ticket/" + ticket }
func sentKey(id string) string     { return "sent/" + id }

// issueTicket gives a seat the ticket for a new moment. Its draft dies with the old one.
func (s *sitting) issueTicket(st *seat, prompt int) error {
	ticket := make([]byte, ticketLength)
	rand.Read(ticket)
	for i, b := range ticket {
		ticket[i] = ticketAlphabet[int(b)%len(ticketAlphabet)]
	}
	st.Ticket, st.Prompt, st.Draft = string(ticket), prompt, nil
	s.startClock(st)
	s.change.Tickets = append(s.change.Tickets, st.Ticket)
	return s.file(stubKey(st.Ticket), stub{Seat: st.Name})
}

// ticketWords returns the words of a text that could be tickets, in capitals,
// each once and in their order. The word "ticket" is not needed, because
// clients wrap and translate what surrounds it.
func ticketWords(text string) []string {
	var words []string
	met := map[string]bool{}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return (r < '0' || r > '9') && (r < 'A' || r > 'Z') && (r < 'a' || r > 'z')
	}) {
		if len(word) != ticketLength {
			continue
		}
		if word = strings.ToUpper(word); !met[word] && strings.Trim(word, ticketAlphabet) == "" {
			met[word], words = true, append(words, word)
		}
	}
	return words
}

// withoutTickets cuts tickets out of a sender's lines, so that they are not
// read as orders nor passed on to anyone.
func withoutTickets(lines, tickets []string) []string {
	typed := regexp.MustCompile(`(?i)(\bticket[ :=]*)?(` + strings.Join(tickets, "|") + `)\.?`)
	cut := make([]string, len(lines))
	for i, line := range lines {
		cut[i] = strings.TrimSpace(typed.ReplaceAllString(strings.ToValidUTF8(line, "\ufffd"), ""))
	}
	return cut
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
