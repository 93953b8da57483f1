package adjudicator

import (
	"context"
	"errors"
	"fmt"
	"time"

	"adjutant/adjudicator/internal/report"
	"adjutant/mailer"
	"adjutant/rules"
	"adjutant/store"
)

// The waits between tries at mail that could not be sent.
const (
	firstResend = 500 * time.Millisecond
	lastResend  = 5 * time.Minute
)

// sendGrace is how long a stopping daemon lets the mail in flight finish, so
// that a restart does not send it twice.
const sendGrace = 3 * time.Second

// send drains the outbox until the context ends. A mail leaves it only once
// the server has taken it, so each is sent at least once.
func (d *desk) send(ctx context.Context, sender *mailer.Sender) {
	defer sender.Close()
	for wait := firstResend; ; {
		var again <-chan time.Time
		if err := d.drain(ctx, sender); err == nil {
			wait = firstResend
		} else if ctx.Err() == nil {
			d.Log.Warn("mail waits in the outbox", "error", err, "retry", wait)
			again, wait = time.After(wait), min(2*wait, lastResend)
		}
		select {
		case <-ctx.Done():
			return
		case <-d.posted:
		case <-again:
		}
	}
}

// drain goes through the outbox once, and returns why any mail is still in it.
func (d *desk) drain(ctx context.Context, sender *mailer.Sender) (waiting error) {
	deferred := map[string]bool{} // Later mail to these must not overtake.
	lingering, cut := context.WithCancel(context.WithoutCancel(ctx))
	defer cut()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(sendGrace, cut) })()
	for place := uint64(0); ctx.Err() == nil; {
		m, err := d.store.NextMail(place)
		if errors.Is(err, store.ErrNotFound) {
			return waiting
		}
		if err != nil {
			return err
		}
		if place = m.Place; deferred[m.To] {
			continue
		}
		switch err := sender.Send(lingering, m.To, m.Raw); {
		case errors.Is(err, mailer.ErrDeferred):
			deferred[m.To], waiting = true, err
			continue
		case errors.Is(err, mailer.ErrRejected):
			d.Log.Error("mail refused for good", "game", m.Game, "to", m.To, "error", err)
			if err := d.guard(func() error { return d.undeliverable(m, err) }); errors.Is(err, errUnsaved) {
				return err
			}
		case err != nil:
			return err
		default:
			d.Log.Info("mail sent", "game", m.Game, "to", m.To)
			if err := d.dispatched(m); err != nil {
				return err
			}
		}
		if err := d.store.Dequeue(m.Place); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// undeliverable tells the referee of a mail that the server will never take, unless it was his own.
func (d *desk) undeliverable(m store.Mail, why error) error {
	_, err := d.sit(m.Game, func(s *sitting) error {
		if referee := s.seat(rules.Referee); referee != nil && referee.Address != m.To {
			s.letterTo(referee).tell(report.Notice{
				Title: "A mail could not be sent",
				Text:  fmt.Sprintf("The server refused a mail to %s: %v.\nOnce that is mended, \"resend SEAT\" sends the report again.", m.To, why),
			})
		}
		return nil
	})
	return err
}
