package adjudicator

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/lease"
	"adjutant/mailer"
)

// copied returns the town with a copy of the host's database in another data folder.
func (w *town) copied() *town {
	other := *w
	other.Data = filepath.Join(w.TempDir(), "data")
	database, err := os.ReadFile(w.database())
	if err := errors.Join(err, os.Mkdir(other.Data, 0o700), os.WriteFile(other.database(), database, 0o600)); err != nil {
		w.Fatal(err)
	}
	return &other
}

// serveUntilStopped runs a daemon that is expected to stop by itself.
func (w *town) serveUntilStopped() <-chan error {
	stopped := make(chan error, 1)
	go func() {
		ctx, cancel := context.WithTimeout(w.Context(), patience)
		defer cancel()
		stopped <- w.Serve(ctx)
	}()
	return stopped
}

func TestMovingHouseIsEasyAndTheOldCopyStops(t *testing.T) {
	old := newTown(t)
	old.create("ridge")
	stop := old.serve()
	prompt := old.next(rebel, "turn")
	old.next(umpire, "result")
	stop()

	moved := old.copied()
	stop = moved.serve()
	moved.send(prompt.answer("Archer move A11.19"))
	moved.until(union, "turn")
	moved.until(umpire, "result")
	stop()

	for range 2 {
		if err := <-old.serveUntilStopped(); !errors.Is(err, lease.ErrLost) || !strings.Contains(err.Error(), "adjutant restore") {
			t.Fatalf("the old copy: %v", err)
		}
	}
	old.until(umpire, "another Adjutant has used this mailbox")
	if status, err := old.Status("ridge"); err != nil || status.Entry != 0 {
		t.Errorf("the old copy has played on: %+v, %v", status, err)
	}

	// The new house burns down.
	if _, err := old.Restore(old.database()); err != nil {
		t.Fatal(err)
	}
	defer old.serve()()
	if told := old.next(umpire, "notice"); !told.has("newer than the backup") || !told.has("UTC "+rebel) {
		t.Errorf("after one alert, the referee was told:\n%s", told.text)
	}
}

func TestOfTwoDaemonsAtOnceOnlyOneAnswers(t *testing.T) {
	first := newTown(t)
	first.create("ridge")
	stop := first.serve()
	prompt := first.next(rebel, "turn")
	first.next(union, "result")
	first.next(umpire, "result")
	stop()
	stopped := first.serveUntilStopped()
	first.send(prompt.answer("status"))
	first.next(rebel, "notice")

	// The copy is taken while the first runs. That one looks for another only once a minute, so the next mail reaches both.
	second := first.copied()
	for _, err := second.Status("ridge"); err != nil; _, err = second.Status("ridge") { // It was taken in the middle of a commit.
		second = first.copied()
	}
	if _, err := second.Referee("ridge", "announce we have moved"); err != nil {
		t.Fatal(err)
	}
	defer second.serve()()
	first.until(rebel, "we have moved")
	first.send(prompt.answer("Archer move A11.19"))
	if err := <-stopped; !errors.Is(err, lease.ErrLost) {
		t.Fatalf("the first daemon: %v", err)
	}
	first.until(umpire, "another Adjutant has used this mailbox")
	first.send(first.until(union, "turn").answer("status"))
	first.next(union, "notice") // and no second prompt
}

func TestUnrelatedDatabasesMayShareAMailbox(t *testing.T) {
	w := newTown(t)
	other := *w
	other.Data = t.TempDir()
	for i, host := range []*town{w, &other, w} {
		game := []string{"a", "b", "c"}[i]
		host.create(game)
		stop := host.serve()
		for w.next(rebel, "turn").Header("Adjutant-Game") != game {
			t.Log("a mail came twice")
		}
		stop()
	}
}

// A host who changes provider copies the mailbox's folders some days before he points the daemon at them.
func TestMailboxThatGoesBackInTimeIsNoSecondDaemon(t *testing.T) {
	w := newTown(t)
	s, err := w.open(0)
	if err != nil {
		t.Fatal(err)
	}
	defer s.store.Close()
	renew := func() error {
		held := lease.New(s.games, w.IMAP, func(error) {})
		defer held.Close()
		return held.Check(t.Context())
	}
	marker, early := mailer.Marker{Account: w.IMAP, Prefix: "Adjutant-"}, ""
	defer marker.Close()
	err = errors.Join(renew(), marker.Swap(t.Context(), func(found []string) (string, error) { early = found[0]; return "", nil }))
	for range 20 {
		err = errors.Join(err, renew())
	}
	if err := errors.Join(err, marker.Swap(t.Context(), func([]string) (string, error) { return early, nil }), renew(), renew()); err != nil {
		t.Error(err)
	}
}
