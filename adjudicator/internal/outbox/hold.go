package outbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"adjutant/store"
)

// holdNote keeps the Hold while it lasts, so that `status` can show it and a restart does not forget it.
const holdNote = "hold"

// longHold is how long a hold must last for the hosts to be mailed about it afterwards.
const longHold = time.Hour

// A Hold is a time in which no mail at all can be sent.
type Hold struct {
	Since time.Time `json:"since"`
	Why   string    `json:"why"` // the error that began it
}

// String describes the hold on one line.
func (h Hold) String() string {
	return fmt.Sprintf("no mail has gone out since %s: %q", h.Since.Format("2 Jan 15:04 MST"), h.Why)
}

// Held returns the present hold, or nil.
func Held(db *store.Store) (h *Hold, err error) {
	note, err := db.Note(holdNote)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	if err == nil {
		err = json.Unmarshal(note, &h)
	}
	return h, err
}

// beginHold records why no mail can be sent, unless a hold has begun already.
func (w *Worker) beginHold(why error) error {
	if h, err := Held(w.Store); h != nil || err != nil {
		return err
	}
	w.Log.Error("no mail can be sent; all of it is kept and tried again", "error", why)
	note, err := json.Marshal(Hold{w.Now(), fmt.Sprintf("%.500s", why)})
	if err != nil {
		return err
	}
	return w.Write("hold", func() error { return w.Store.Commit(store.Change{Notes: map[string][]byte{holdNote: note}}) })
}

// endHold forgets any hold. The hosts could not be mailed while it lasted, so a long one is reported now.
func (w *Worker) endHold() error {
	h, err := Held(w.Store)
	if h == nil || err != nil {
		return err
	}
	change := store.Change{Notes: map[string][]byte{holdNote: nil}}
	if w.Resumed != nil && w.Now().Sub(h.Since) >= longHold {
		if err := w.Resumed(&change, *h); err != nil {
			return err
		}
	}
	return w.Write("resume", func() error { return w.Store.Commit(change) })
}
