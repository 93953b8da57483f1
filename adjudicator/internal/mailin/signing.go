package mailin

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/table"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/mailer"
)

// A claim is the seat that a mail says it speaks for, before that is authenticated.
type claim struct {
	seat    *table.Seat
	tickets []string             // those of the seat's that the mail carries
	records []games.TicketRecord // one for each ticket
}

// claimOf finds the seat that a mail would speak for, if any. That is a seat of the sender's whose ticket
// it carries, or else the seat of its first ticket, or else any seat of the sender's.
func claimOf(tx *games.Tx, in *Mail) (c claim, err error) {
	for _, word := range in.Tickets {
		var t games.TicketRecord
		if err := tx.GetData(games.TicketKey(word), &t); err != nil {
			return c, err
		}
		st := tx.Match.Seat(t.Seat)
		if st == nil || st.Since != t.Since {
			continue // It was issued to somebody who has since lost his seat.
		}
		if c.seat == nil || !c.seat.WritesFrom(in.From) && st.WritesFrom(in.From) {
			c = claim{seat: st}
		}
		if st == c.seat {
			c.tickets, c.records = append(c.tickets, word), append(c.records, t)
		}
	}
	if held := tx.Match.SeatsOf(in.From); c.seat == nil && len(held) > 0 {
		c.seat = held[max(0, slices.IndexFunc(held, func(st *table.Seat) bool { return st.Prompt != table.NoPrompt }))]
	}
	return c, nil
}

// recentlySent is how many of a ticket's latest mails a reply is compared with,
// besides the ticket's first mail and those that the reply refers to.
const recentlySent = 6

// quotable returns the mails sent under some tickets that a reply is likely to quote.
func quotable(tx *games.Tx, tickets []games.TicketRecord, references []string) (sent []mailer.Sent, err error) {
	for _, t := range tickets {
		for i, id := range t.Sent {
			if i == 0 || i >= len(t.Sent)-recentlySent || slices.Contains(references, id) {
				var m games.SentMail
				if err := tx.GetData(games.SentKey(id), &m); err != nil {
					return nil, err
				}
				sent = append(sent, mailer.Sent{Subject: m.Subject, Text: m.Text, HTML: m.HTML})
			}
		}
	}
	return sent, nil
}

// authenticate returns what the seat's holder wrote and how that is known, or else a sentence that says
// why the mail does not count. If the mail is signed, it removes from the claim the tickets that are not.
func (d *delivery) authenticate(c *claim, sent []mailer.Sent) (reply mailer.Reply, signer *journal.Signer, err error) {
	signer = &journal.Signer{Address: d.in.From, Method: d.tx.Match.SigningOf(c.seat), Mail: journal.Sum(d.in.Raw)}
	key := d.confirmingKey(c.seat, sent)
	switch {
	case d.in.Unreadable != nil:
		return reply, nil, d.in.Unreadable
	case len(c.tickets) == 0:
		return reply, nil, d.noTicket()
	case key != nil:
		signer.Method, signer.Key = table.ByPGP, key.Fingerprint()
	case c.seat.Key != nil:
		if key, err = mailer.ReadKey(c.seat.Key); err != nil {
			return reply, nil, err
		}
		signer.Key = key.Fingerprint()
	case signer.Method == table.ByPGP:
		return reply, nil, errors.New("this game takes only OpenPGP-signed mail, and your seat has no key; the referee or the host can give it one, with the command \"key\"")
	case !c.seat.WritesFrom(d.in.From):
		return reply, nil, fmt.Errorf("it carries your ticket, but only mail from %s counts for your seat", c.seat.Address)
	case signer.Method == table.ByDKIM:
		if signer.Key, err = d.in.VerifyDKIMReply(d.receiver.Address, d.receiver.Resolve, sent, d.in.received); err != nil {
			return reply, nil, err
		}
	}
	if reply, err = d.in.Reply(sent, key); err != nil {
		return reply, nil, err
	}
	if key != nil {
		signed := ticket.Words(reply.Signed)
		c.tickets = slices.DeleteFunc(c.tickets, func(word string) bool { return !slices.Contains(signed, word) })
		if len(c.tickets) == 0 {
			return reply, nil, errors.New("the ticket is not in the signed text; put the ticket of this mail on a line of its own above your orders, and sign both")
		}
	}
	return reply, signer, nil
}

// confirmingKey returns the key that the seat has offered, if that key has signed both `key confirm`
// and the seat's current ticket, which was issued after the offer. Otherwise it returns nil.
func (d *delivery) confirmingKey(st *table.Seat, sent []mailer.Sent) *mailer.Key {
	offered := st.OfferedKey(d.tx.Match.Now)
	if offered == nil {
		return nil
	}
	key, _ := mailer.ReadKey(offered) // It was read before it was stored.
	reply, _ := d.in.Reply(sent, key) // If the key has not signed the mail, there are no lines.
	confirms := slices.ContainsFunc(ticket.Cut(reply.Lines, []string{st.Ticket}), func(line string) bool {
		verb, rest := command.Split(line)
		return verb == "key" && strings.EqualFold(rest, "confirm")
	})
	if !confirms || !slices.Contains(ticket.Words(reply.Signed), st.Ticket) {
		return nil
	}
	return key
}

// gameTag matches the name of a game in a subject.
var gameTag = regexp.MustCompile(`\[([\w.-]{1,40})\]`)

// noTicket explains the refusal of a mail whose game could only be guessed. It takes
// care that the sender does not answer it with orders that are meant for another game.
func (d *delivery) noTicket() error {
	tags := gameTag.FindAllStringSubmatch(d.in.Subject, -1)
	if tags != nil && !slices.ContainsFunc(tags, func(tag []string) bool { return games.Key(tag[1]) == d.tx.Change.Game }) {
		return fmt.Errorf("it carries no ticket of yours, and you hold no seat in a game named %q. This answer is from the game %q: reply to it only with lines meant for that one",
			tags[len(tags)-1][1], d.tx.Match.Setup.Game)
	}
	return fmt.Errorf("it carries no ticket of yours; if it is for the game %q, send your lines again as a reply to this mail, and leave the subject as it is", d.tx.Match.Setup.Game)
}
