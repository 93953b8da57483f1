package player

import (
	"context"
	"fmt"
)

// A Table is the players and referee of one game. They stay in step only by reading their mail.
type Table struct {
	Seats []*Seat
	// OnMail, if set, is called with every mail that a seat sends or receives, in order.
	OnMail func(seat *Seat, sent bool, raw []byte) error
}

// A Seat is one person at a table.
type Seat struct {
	Name string // union, confederate or referee
	*Client
	Latest *Mail // the last mail that he read, which is the one that he replies to
}

// Seat returns the seat of that name, or nil.
func (t *Table) Seat(name string) *Seat {
	for _, seat := range t.Seats {
		if seat.Name == name {
			return seat
		}
	}
	return nil
}

// AwaitOpening waits for everyone's opening mail.
func (t *Table) AwaitOpening(ctx context.Context) error {
	for _, seat := range t.Seats {
		if err := t.read(ctx, seat); err != nil {
			return err
		}
	}
	return nil
}

// Reply composes a seat's reply to its latest mail, and passes it to Send.
func (t *Table) Reply(ctx context.Context, seat *Seat, typed string) error {
	raw, err := seat.Reply(seat.Latest, typed)
	if err != nil {
		return err
	}
	return t.Send(ctx, seat, raw)
}

// Send sends a seat's mail and waits for the answer. If the answer has a new ticket, the game has moved on, and Send
// also waits until every seat has read a mail with the new journal head.
func (t *Table) Send(ctx context.Context, seat *Seat, raw []byte) error {
	if err := t.notify(seat, true, raw); err != nil {
		return err
	}
	if err := seat.Send(ctx, seat.Latest.From, raw); err != nil {
		return fmt.Errorf("sending the %s's mail: %w", seat.Name, err)
	}
	before := seat.Latest.Ticket
	if err := t.read(ctx, seat); err != nil || seat.Latest.Ticket == before {
		return err
	}
	for _, other := range t.Seats {
		for other.Latest.Head != seat.Latest.Head {
			if err := t.read(ctx, other); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Table) read(ctx context.Context, seat *Seat) error {
	mail, err := seat.Next(ctx)
	if err != nil {
		return err
	}
	seat.Latest = mail
	return t.notify(seat, false, mail.Raw)
}

func (t *Table) notify(seat *Seat, sent bool, raw []byte) error {
	if t.OnMail == nil {
		return nil
	}
	return t.OnMail(seat, sent, raw)
}
