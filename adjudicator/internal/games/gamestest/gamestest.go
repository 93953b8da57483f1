// Package gamestest gives tests a database with a game in it.
package gamestest

import (
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/play"
	"adjutant/store"
)

// The addresses of Adjutant and of the game's people.
const (
	Office = "adjutant@example.test"
	Union  = "union@example.test"
	Rebel  = "rebel@example.test"
	Umpire = "umpire@example.test"
)

// Open returns a service whose clock stands still, with a new game of McPherson's Ridge named "ridge".
func Open(t *testing.T, render func(*games.Tx, play.Effects) error) *games.Service {
	db, err := store.Open(filepath.Join(t.TempDir(), "test.db"), 0)
	Must(t, err)
	t.Cleanup(func() { db.Close() })
	s := games.New(games.Config{
		Store: db, Log: slog.New(slog.DiscardHandler), Env: play.Env{Address: Office, Referee: Umpire}, Render: render,
		Now: func() time.Time { return time.Date(2027, 7, 1, 12, 0, 0, 0, time.UTC) }, Fault: func(string) error { return nil },
	})
	settings := play.Settings{Game: "ridge", Scenario: "mcphersons-ridge", Union: Union, Confederate: Rebel, Seed: "test", Deadline: "3d"}
	_, err = s.Create(settings, func(tx *games.Tx) (play.Effects, error) { return tx.Match.Begin("") })
	Must(t, err)
	return s
}

// Must ends the test if there is an error.
func Must(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}
