package outbox

import (
	"context"
	"log/slog"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"adjutant/adjudicator/internal/monitor"
	"adjutant/mailer"
	"adjutant/store"
)

// The disk fills up while an earlier mail is being put off, and the server then takes that one.
func TestFullDiskRepeatsNothing(t *testing.T) {
	for _, answer := range []error{nil, mailer.ErrRejected} {
		db, err := store.Open(filepath.Join(t.TempDir(), "test.db"), 0)
		if err != nil || db.Commit(store.Change{Outgoing: []store.Mail{{To: "slow"}, {To: "quick"}}}) != nil {
			t.Fatal("cannot fill the outbox: ", err)
		}
		defer db.Close()
		var sent, told []string
		trouble := true
		c := Worker{
			Store: db, Now: time.Now, Log: slog.New(slog.DiscardHandler), Stats: new(monitor.Stats),
			Write: func(_ string, change func() error) error {
				if trouble && sent != nil {
					return syscall.ENOSPC
				}
				return change()
			},
			Send: func(_ context.Context, to string, _ []byte) error {
				if trouble && to == "slow" {
					return mailer.ErrDeferred
				}
				sent = append(sent, to)
				return answer
			},
			Taken:   func(m store.Mail) error { told = append(told, m.To); return nil },
			Refused: func(m store.Mail, _ error) error { told = append(told, m.To); return nil },
		}
		if c.Drain(t.Context()) == nil {
			t.Fatal("the outbox was drained on a full disk")
		}
		trouble = false
		if want := []string{"quick", "slow"}; c.Drain(t.Context()) != nil || !slices.Equal(sent, want) || !slices.Equal(told, want) {
			t.Errorf("answered with %v: sent %v and told of %v, want %v", answer, sent, told, want)
		}
	}
}
