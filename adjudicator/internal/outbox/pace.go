package outbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"adjutant/store"
)

const (
	minute = 60
	day    = 24 * 60 * minute
)

// paceNote holds the times of the latest mails, so that a restart does not reset the day's count.
const paceNote = "pace"

// Caps are the most mails to send in any rolling minute and in any rolling day. Zero is no cap.
type Caps struct{ PerMinute, PerDay int }

// A sendLog is when the latest mails were sent, in Unix seconds, oldest first.
type sendLog []int64

// next returns the earliest time at which one more mail may go.
func (c Caps) next(sent sendLog, now time.Time) time.Time {
	next := now.Unix()
	for span, most := range map[int64]int{minute: c.PerMinute, day: c.PerDay} {
		if most > 0 && len(sent) >= most {
			// A clock that has been set back must not hold the mail for longer than
			// the span, and the extra second makes up for the fractions dropped.
			next = max(next, min(sent[len(sent)-most], now.Unix())+span+1)
		}
	}
	return time.Unix(next, 0)
}

// add returns the log with one more mail in it, and without those that no cap needs.
func (c Caps) add(sent sendLog, now time.Time) sendLog {
	sent = append(sent, now.Unix())
	return sent[max(0, len(sent)-max(c.PerMinute, c.PerDay)):]
}

func (w *Worker) sentLately() (sent sendLog, err error) {
	note, err := w.Store.Note(paceNote)
	if err == nil {
		err = json.Unmarshal(note, &sent)
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("the count of mails sent: %w", err)
	}
	return sent, nil
}

func (w *Worker) waitForCaps(ctx context.Context) error {
	sent, err := w.sentLately()
	now := w.Now()
	next := w.Caps.next(sent, now)
	if err != nil || !next.After(now) {
		return err
	}
	w.Log.Info("the outbox has reached its cap", "until", next)
	select {
	case <-w.Until(next):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// count notes that one more mail has gone.
func (w *Worker) count() error {
	sent, err := w.sentLately()
	if err != nil || w.Caps == (Caps{}) {
		return err
	}
	note, err := json.Marshal(w.Caps.add(sent, w.Now()))
	if err != nil {
		return err
	}
	return w.Write("count", func() error { return w.Store.Commit(store.Change{Notes: map[string][]byte{paceNote: note}}) })
}
