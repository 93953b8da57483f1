package adjudicator

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"adjutant/adjudicator/internal/pace"
	"adjutant/store"
)

// paceNote holds the times of the latest mails, so that a restart does not begin a new day.
const paceNote = "pace"

func (h Host) caps() pace.Caps { return pace.Caps{PerMinute: h.PerMinute, PerDay: h.PerDay} }

func (d *desk) sentLately() (log pace.Log, err error) {
	if err := d.note(paceNote, &log); err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("the count of mails sent: %w", err)
	}
	return log, nil
}

func (d *desk) awaitTurn(ctx context.Context) error {
	log, err := d.sentLately()
	now := d.clock.now()
	next := d.caps().Next(log, now)
	if err != nil || !next.After(now) {
		return err
	}
	d.Log.Info("the outbox has reached its cap", "until", next)
	select {
	case <-d.clock.until(next):
	case <-ctx.Done():
	}
	return ctx.Err()
}

func (d *desk) countSent() error {
	log, err := d.sentLately()
	if err != nil || d.caps() == (pace.Caps{}) {
		return err
	}
	note, err := json.Marshal(d.caps().Add(log, d.clock.now()))
	if err != nil {
		return err
	}
	return d.commit(store.Change{Notes: map[string][]byte{paceNote: note}})
}
