package adjudicator

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/adjudicator/internal/table"
	"adjutant/adjudicator/internal/ticket"
	"adjutant/mailer"
)

// A claim is a mail's pretence to speak for a seat.
type claim struct {
	seat    *seat
	tickets []string // the seat's that the mail carries
	stubs   []stub
}

// receive authenticates a mail and acts on it. A repeat does nothing.
func (s *sitting) receive(in *incoming) error {
	if s.in = in; s.listNewer() {
		return nil
	}
	c, err := s.claim(in)
	if err != nil || c.seat == nil {
		return err
	}
	whole := s.identity("whole", string(c.seat.Name), in.From, in.text)
	if repeat, err := s.store.Seen(s.change.Game, whole); repeat || err != nil {
		return err
	}
	if s.Archived != nil {
		s.seen = []string{whole}
		s.tellArchived(c.seat)
		return nil //nolint:nilerr // The marker is an error only to those who want the position.
	}
	var sent []mailer.Sent
	for _, t := range c.stubs {
		mails, err := s.quotable(t, in.References)
		if err != nil {
			return err
		}
		sent = append(sent, mails...)
	}
	reply, failure := s.authenticate(&c, sent)
	if failure != nil {
		return s.turnAway(c, failure)
	}
	// The ticket is part of a mail's identity, because some programs reuse a Message-ID.
	s.seen = []string{whole, s.identity("own", c.tickets[0], strings.Join(reply.Lines, "\n"))}
	if reply.Signature != "" {
		s.seen = append(s.seen, "signature/"+reply.Signature)
	} else if s.signer.Method == table.ByDKIM {
		// A domain need not sign the Message-ID, so a copy could come under another.
		s.seen = append(s.seen, "dkim/"+journal.Sum([]byte(in.Header("Date")+c.tickets[0]+strings.Join(reply.Lines, "\n"))))
	}
	if repeat, err := s.store.Seen(s.change.Game, s.seen...); repeat || err != nil {
		return err
	}
	s.author = c.seat.Name
	if err := s.obey(c.seat, reply, slices.Contains(c.tickets, c.seat.Ticket)); err != nil {
		return err
	}
	if reply.Signature != "" {
		s.mentionUnsigned(reply, sent)
	}
	return s.replaceCopied(c.tickets)
}

// mentionUnsigned tells the author of an order that stood outside his signed text, and so was not read.
func (s *sitting) mentionUnsigned(signed mailer.Reply, sent []mailer.Sent) {
	st := s.Seat(s.author)
	all, err := s.in.Reply(sent, nil)
	if err != nil || st == nil || s.letters[st.Name] == nil {
		return
	}
	inside := strings.Join(strings.Fields(signed.Signed), " ")
	outside := slices.DeleteFunc(all.Lines[:min(len(all.Lines), mostLines)], func(line string) bool {
		return strings.Contains(inside, strings.Join(strings.Fields(strings.TrimPrefix(line, "- ")), " "))
	})
	if line := s.doubtfulOrder(st, ticket.Cut(openings(outside), s.in.tickets)); line != "" {
		s.letterTo(st).tell(notice.Notice{Alert: true, Text: fmt.Sprintf("The line %q stands outside the text that you signed. No such line is read.", line)})
	}
}

// claim finds the seat that a mail would speak for, if any: one of the sender's if
// it carries a ticket of his, else that of its first ticket, else one of the sender's.
func (s *sitting) claim(in *incoming) (c claim, err error) {
	for _, word := range in.tickets {
		var t stub
		if err := s.paper(stubKey(word), &t); err != nil {
			return c, err
		}
		st := s.Seat(t.Seat)
		if st == nil || st.Since != t.Since {
			continue // It was issued to somebody who has since lost his seat.
		}
		if c.seat == nil || !c.seat.WritesFrom(in.From) && st.WritesFrom(in.From) {
			c = claim{seat: st}
		}
		if st == c.seat {
			c.tickets, c.stubs = append(c.tickets, word), append(c.stubs, t)
		}
	}
	if held := s.SeatsOf(in.From); c.seat == nil && len(held) > 0 {
		c.seat = held[max(0, slices.IndexFunc(held, func(st *seat) bool { return st.Prompt != table.NoPrompt }))]
	}
	return c, nil
}

// authenticate returns what the seat's holder wrote, or a sentence that says
// why the mail does not count. It leaves the claim only the tickets that do.
func (s *sitting) authenticate(c *claim, sent []mailer.Sent) (reply mailer.Reply, err error) {
	signer := &journal.Signer{Address: s.in.From, Method: s.SigningOf(c.seat), Mail: journal.Sum(s.in.raw)}
	key := s.confirmingKey(c.seat, sent)
	switch {
	case s.in.unreadable != nil:
		return reply, s.in.unreadable
	case len(c.tickets) == 0:
		return reply, s.noTicket()
	case key != nil:
		signer.Method, signer.Key = table.ByPGP, key.Fingerprint()
	case c.seat.Key != nil:
		if key, err = mailer.ReadKey(c.seat.Key); err != nil {
			return reply, err
		}
		signer.Key = key.Fingerprint()
	case signer.Method == table.ByPGP:
		return reply, errors.New("this game takes only OpenPGP-signed mail, and your seat has no key; the referee or the host can give it one, with the command \"key\"")
	case !c.seat.WritesFrom(s.in.From):
		return reply, fmt.Errorf("it carries your ticket, but only mail from %s counts for your seat", c.seat.Address)
	case signer.Method == table.ByDKIM:
		if signer.Key, err = s.in.VerifyDKIM(s.Address, s.resolve); err != nil {
			return reply, err
		}
	}
	if reply, err = s.in.Reply(sent, key); err != nil {
		return reply, err
	}
	if key != nil {
		signed := ticket.Words(reply.Signed)
		c.tickets = slices.DeleteFunc(c.tickets, func(word string) bool { return !slices.Contains(signed, word) })
		if len(c.tickets) == 0 {
			return reply, errors.New("the ticket is not in the signed text; put the ticket of this mail on a line of its own above your orders, and sign both")
		}
	}
	s.signer = signer
	return reply, nil
}

// gameTag is how a subject names its game.
var gameTag = regexp.MustCompile(`\[([\w.-]{1,40})\]`)

// noTicket explains a mail whose game could only be guessed, and must not lure another game's orders into this one.
func (s *sitting) noTicket() error {
	tags := gameTag.FindAllStringSubmatch(s.in.Subject, -1)
	if tags != nil && !slices.ContainsFunc(tags, func(tag []string) bool { return gameKey(tag[1]) == s.change.Game }) {
		return fmt.Errorf("it carries no ticket of yours, and you hold no seat in a game named %q. This answer is from the game %q: reply to it only with lines meant for that one",
			tags[len(tags)-1][1], s.Setup.Game)
	}
	return fmt.Errorf("it carries no ticket of yours; if it is for the game %q, send your lines again as a reply to this mail, and leave the subject as it is", s.Setup.Game)
}

// identity is a key that the mail shares with its repeats. Without a
// Message-ID, the date must tell two like mails apart.
func (s *sitting) identity(parts ...string) string {
	return journal.Sum([]byte(cmp.Or(s.in.ID, s.in.Header("Date")) + "\x00" + strings.Join(parts, "\x00")))[:32]
}
