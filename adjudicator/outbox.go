package adjudicator

import (
	"context"
	"errors"
	"time"

	"adjutant/mailer"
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

// An outcome is what the server has said to a mail that is still in the outbox.
// It is remembered so that a full disk cannot have the mail sent again and again.
type outcome struct {
	place   uint64
	refusal error
}

// A courier is what the one goroutine that sends keeps in mind.
type courier struct {
	unrecorded outcome
	delays     map[uint64]*delay // by place in the outbox
}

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
		if d.unrecorded.place != m.Place {
			err = d.submit(ctx, sender, m)
		}
		if errors.Is(err, mailer.ErrDeferred) {
			deferred[m.To], waiting = true, err
			d.delayed(m, err)
		} else if err != nil {
			return err
		} else if err := d.strikeOff(m); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// submit offers the server a mail once the caps allow it, and fails unless the server's word is final.
func (d *desk) submit(ctx context.Context, sender *mailer.Sender, m store.Mail) error {
	if err := errors.Join(d.awaitTurn(ctx), d.reaching("send")); err != nil {
		return err
	}
	lingering, cut := context.WithCancel(context.WithoutCancel(ctx))
	defer cut()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(sendGrace, cut) })()
	err := sender.Send(lingering, m.To, m.Raw)
	rejected := errors.Is(err, mailer.ErrRejected)
	d.signs.CannotSend.Store(err != nil && !rejected && !errors.Is(err, mailer.ErrDeferred))
	switch {
	case rejected:
		d.signs.Undelivered.Add(1)
		d.Log.Error("mail refused for good", "game", m.Game, "to", m.To, "error", err)
	case err != nil:
		return err
	default:
		d.signs.Sent.Add(1)
		d.Log.Info("mail sent", "game", m.Game, "to", m.To)
	}
	d.unrecorded = outcome{m.Place, err}
	return nil
}

// strikeOff records what came of a mail, and takes it out of the outbox.
func (d *desk) strikeOff(m store.Mail) error {
	if why := d.unrecorded.refusal; why == nil {
		if err := d.dispatched(m); err != nil {
			return err
		}
	} else if err := d.undeliverable(m, why); errors.Is(err, errUnsaved) {
		return err
	}
	delete(d.delays, m.Place)
	if err := d.countSent(); err != nil {
		return err
	}
	return d.write("dequeue", func() error { return d.store.Dequeue(m.Place) })
}
