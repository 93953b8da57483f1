package inbox

import (
	"log/slog"
	"path/filepath"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/monitor"
	"adjutant/mailer"
	"adjutant/store"
)

// testFolder takes the first word of each mail for the name of its game, and commits the mark that finish returns.
func testFolder(t *testing.T, finish func(Mail) store.Mark) *Folder {
	db, err := store.Open(filepath.Join(t.TempDir(), "test.db"), 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return New(Settings{
		Store: db, Spool: t.TempDir(), Log: slog.New(slog.DiscardHandler), Stats: new(monitor.Stats),
		Write: func(_ string, change func() error) error { return change() },
		Admit: func(m Mail) (string, func() error) {
			game, _, _ := strings.Cut(string(m.Raw), " ")
			if m.Glance && m.UID%2 == 0 { // Some mails show their game only in the body.
				return "", nil
			}
			return game, func() error { return db.Commit(store.Change{Done: new(finish(m))}) }
		},
	}).Folders[0]
}

func handle(t *testing.T, f *Folder, a mailer.Arrival) {
	if err := f.Handle(t.Context(), a); err != nil {
		t.Fatal(err)
	}
}

// A mail that finishes early must not deliver the low-water mark past one still at work.
func TestLowWaterWaitsForTheSlowestMail(t *testing.T) {
	release, marks := make(chan struct{}), make(chan store.Mark, 2)
	f := testFolder(t, func(m Mail) store.Mark {
		if m.UID == 5 {
			<-release
		}
		mark := m.Mark()
		marks <- mark
		return mark
	})
	handle(t, f, mailer.Arrival{UID: 5, Raw: []byte("slow")})
	handle(t, f, mailer.Arrival{UID: 8, Raw: []byte("quick")})
	if m := <-marks; m.UID != 8 || m.Low != 4 {
		t.Errorf("the quick mail's mark is %+v", m)
	}
	close(release)
	f.Wait()
	if low, err := f.Resume(0); low < 7 || err != nil {
		t.Errorf("after both, the inbox is done up to %d, %v", low, err)
	}
}

// A restart must come back for a mail that the server had withheld.
func TestLowWaterWaitsForAWithheldMail(t *testing.T) {
	f := testFolder(t, func(m Mail) store.Mark { return m.Mark() })
	for _, step := range []struct{ uid, withheld, low uint32 }{{5, 3, 2}, {6, 3, 2}, {3, 0, 6}, {7, 0, 7}} {
		handle(t, f, mailer.Arrival{Validity: 1, UID: step.uid, Withheld: step.withheld})
		f.Wait()
		if low, err := f.Resume(1); low != step.low || err != nil {
			t.Errorf("after mail %d the inbox is done up to %d, %v; want %d", step.uid, low, err, step.low)
		}
	}
}
