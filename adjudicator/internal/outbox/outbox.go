// Package outbox hands queued mail to the SMTP server: each mail at least once,
// each person's in order, and all within the provider's caps. It knows no game.
package outbox

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"adjutant/adjudicator/internal/monitor"
	"adjutant/mailer"
	"adjutant/store"
)

const (
	// The waits between tries at mail that could not be sent.
	firstResend = 500 * time.Millisecond
	lastResend  = 5 * time.Minute
	// sendGrace is how long a stopping daemon lets the mail in flight finish, so
	// that a restart does not send it twice.
	sendGrace = 3 * time.Second
	// longDelay is how long a server may put a mail off before that is reported.
	longDelay = 12 * time.Hour
)

// A Worker drains the outbox. It is for one goroutine.
type Worker struct {
	Store *store.Store
	// Write runs each step that changes the store.
	Write func(step string, change func() error) error
	// Ready, if set, fails if the mail with that place may not be sent now.
	Ready func(ctx context.Context, place uint64) error
	// Send is as [mailer.Sender.Send].
	Send  func(ctx context.Context, to string, raw []byte) error
	Caps  Caps
	Now   func() time.Time
	Until func(time.Time) <-chan time.Time // delivers once that time has come
	Log   *slog.Logger
	Stats *monitor.Stats

	// These are called when the server has taken a mail, has refused it for good,
	// or has long been putting it off. One that fails is called again.
	// One that fails with store.ErrBusy is called again at the next wake, and holds up no other mail.
	Taken            func(store.Mail) error
	Refused, Delayed func(m store.Mail, why error) error
	// Resumed, if set, adds to a change the mails that tell of a long hold, now that it has ended.
	Resumed func(*store.Change, Hold) error

	tried map[uint64]*attempt // by place in the outbox
}

// An attempt is what has come so far of a mail that is still in the outbox. It
// is remembered so that a full disk cannot have the mail sent, or reported, again.
type attempt struct {
	putOff    time.Time // when the server first did that
	delayTold bool
	final     bool  // the server has taken the mail, or refused it
	refusal   error // if the latter
	finalTold bool
	noted     bool // a restart would know that the server has taken it
}

// Run drains the outbox now and whenever mail is queued, until the context ends.
func (w *Worker) Run(ctx context.Context, queued <-chan struct{}) {
	for wait := firstResend; ; {
		var again <-chan time.Time
		if err := w.Drain(ctx); err == nil {
			wait = firstResend
		} else if ctx.Err() == nil {
			w.Log.Warn("mail waits in the outbox", "error", err, "retry", wait)
			again, wait = time.After(wait), min(2*wait, lastResend)
		}
		select {
		case <-ctx.Done():
			return
		case <-queued:
		case <-again:
		}
	}
}

// Drain goes through the outbox once, and returns why any mail is still in it.
func (w *Worker) Drain(ctx context.Context) (waiting error) {
	deferred := map[string]bool{} // Later mail to these addresses must not overtake theirs.
	for place := uint64(0); ctx.Err() == nil; {
		m, err := w.Store.NextMail(place)
		if errors.Is(err, store.ErrNotFound) {
			return waiting
		}
		if err != nil {
			return err
		}
		if place = m.Place; deferred[m.To] {
			continue
		}
		if err := w.deliver(ctx, m); errors.Is(err, mailer.ErrDeferred) {
			deferred[m.To], waiting = true, err
		} else if err != nil && !errors.Is(err, store.ErrBusy) {
			return err
		}
	}
	return ctx.Err()
}

// deliver sends a mail and reports the outcome. The mail leaves the outbox only once the server has taken or refused it.
func (w *Worker) deliver(ctx context.Context, m store.Mail) error {
	a, err := w.attemptAt(m)
	if err == nil && !a.final {
		err = w.offer(ctx, m, a)
	}
	if err == nil {
		err = w.finish(m, a)
	}
	if err != nil && a != nil && a.final && a.refusal == nil && !a.noted {
		a.noted = w.noteSent(fingerprint(m)) == nil
	}
	return err
}

// finish reports a mail that the server has taken or refused, and takes it out of the outbox.
func (w *Worker) finish(m store.Mail, a *attempt) error {
	if !a.finalTold {
		if err := w.tell(m, a.refusal); err != nil {
			return err
		}
		a.finalTold = true
	}
	if err := w.count(); err != nil {
		return err
	}
	if err := w.Write("dequeue", func() error { return w.Store.Dequeue(m.Place) }); err != nil {
		return err
	}
	delete(w.tried, m.Place)
	return nil
}

// offer sends a mail once the caps allow it, and the disk has room to record that. It fails unless the server has taken the mail or refused it for good.
func (w *Worker) offer(ctx context.Context, m store.Mail, a *attempt) error {
	if err := w.waitForCaps(ctx); err != nil {
		return err
	}
	if w.Ready != nil {
		if err := w.Ready(ctx, m.Place); err != nil {
			return err
		}
	}
	if err := w.noteSent(); err != nil {
		return err
	}
	sendCtx, cut := context.WithCancel(context.WithoutCancel(ctx))
	defer cut()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(sendGrace, cut) })()
	err := w.Send(sendCtx, m.To, m.Raw)
	rejected, deferred := errors.Is(err, mailer.ErrRejected), errors.Is(err, mailer.ErrDeferred)
	w.Stats.CannotSend.Store(err != nil && !rejected && !deferred)
	switch {
	case rejected:
		w.Stats.Undelivered.Add(1)
		w.Log.Error("mail refused for good", "game", m.Game, "to", m.To, "error", err)
	case deferred:
		if a.putOff = cmp.Or(a.putOff, w.Now()); !a.delayTold && w.Now().Sub(a.putOff) >= longDelay {
			a.delayTold = w.Delayed(m, err) == nil
		}
		return cmp.Or(w.endHold(), err)
	case err != nil && ctx.Err() == nil:
		return errors.Join(err, w.beginHold(err))
	case err != nil:
		return err
	default:
		w.Stats.Sent.Add(1)
		w.Log.Info("mail sent", "game", m.Game, "to", m.To)
	}
	a.final, a.refusal = true, err
	return w.endHold()
}

func (w *Worker) tell(m store.Mail, refusal error) error {
	if refusal != nil {
		return w.Refused(m, refusal)
	}
	return w.Taken(m)
}
