package adjudicator

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/journal"
)

var writeFixture = flag.Bool("write-fixture", false, "write the newest fixtures anew; never for a format that has been released")

// These are of the formats that this code writes. A new format gets a new file, and the old ones stay.
const (
	newestFixture = "testdata/format-1.db.gz"
	newestArchive = "testdata/archive-1.zip"
)

// storeFixture leaves a game with a deadline, a key, an override, a question
// that waits, a draft of its answer, and the mail that shows that draft unsent.
// Beside it lies a game of each rule system, named for that, in the thick of its fighting.
func storeFixture(t *testing.T) {
	c := newClub(t, within3d, func(s *Settings) { s.RefereeKey = newSigner(t).public() })
	ridge := maps.Clone(c.latest)
	summaries, err := shortest()
	c.must(nil, err)
	for _, summary := range summaries {
		c.must(c.newGame(Settings{Game: summary.System, Scenario: summary.ID, Union: carol, Confederate: dan, Referee: carol, Seed: "test"}))
		for range 6 {
			c.must(c.referee(summary.System, "force"))
		}
		c.collect()
	}
	c.latest = ridge
	c.shell(holdFire)
	c.reply(rebel, charge)
	c.receive(c.raw(c.latest[union].answer("Gamble retreat\ncheck")))
	c.must(nil, c.store.Compact())
	database, err := os.ReadFile(c.host.database())
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = w.Write(database)
	c.must(nil, errors.Join(err, w.Close(), os.MkdirAll("testdata", 0o755), os.WriteFile(newestFixture, packed.Bytes(), 0o644)))
}

func openFixture(t *testing.T, path string) *club {
	c, host := &club{T: t, latest: map[string]*sent{}}, Host{Address: office, Data: t.TempDir(), clock: &testClock{}}
	packed, err := os.ReadFile(path)
	c.must(nil, err)
	r, err := gzip.NewReader(bytes.NewReader(packed))
	c.must(nil, err)
	database, err := io.ReadAll(r)
	c.must(nil, errors.Join(err, os.WriteFile(host.database(), database, 0o600)))
	c.start(host)
	t.Cleanup(func() { c.store.Close() })
	return c
}

// A failure here means that a change would strand the games of those who upgrade. It needs a migration.
func TestStoredGamesGoOn(t *testing.T) {
	if *writeFixture {
		storeFixture(t)
	}
	paths, _ := filepath.Glob("testdata/format-*.db.gz")
	if len(paths) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, path := range paths {
		c := openFixture(t, path)
		stored, _, err := c.store.Game("ridge")
		strict := json.NewDecoder(bytes.NewReader(stored))
		strict.DisallowUnknownFields() // A field that has been renamed would be lost without a word.
		c.must(nil, errors.Join(err, strict.Decode(new(games.Record))))
		c.wantEntry(2)
		c.wantAt("Archer", "A15.19")
		c.wantDue(3 * day)
		c.want(c.collect(), union, "check")
		before := c.latest[union].ticket

		c.want(c.reply(union, "go"), union, "turn", rebel, "result", umpire, "result")
		if c.says(rebel, "Gamble"); c.latest[union].ticket == before {
			t.Errorf("%s: the question's ticket still holds", path)
		}
		c.want(c.reply(umpire, "pause"), umpire, "refusal")
		c.says(umpire, "not signed")
		c.shell("rollback 1")
		c.want(c.reply(rebel, charge), rebel, "result", union, "question", umpire, "result")
		export, err := c.exportGame("ridge")
		c.must(nil, err)
		c.must(Verify(export, c.now().Head))
		c.playOnOtherGames()
	}
}

func (c *club) playOnOtherGames() {
	games, err := c.allStatuses()
	if c.must(nil, err); len(games) < 5 {
		c.Fatalf("the fixture has %d games, want one more than there are rule systems", len(games))
	}
	for _, game := range games {
		if game.Game == "ridge" || testing.Short() {
			continue
		}
		c.playToTheEnd(game.Game)
	}
}

// playToTheEnd gives both sides to the staff. The rules must end the game, and its export must replay to that end.
func (c *club) playToTheEnd(game string) {
	c.must(c.referee(game, "replace confederate staff"))
	c.must(c.referee(game, "replace union staff"))
	status, err := c.status(game)
	if c.must(nil, err); !status.Over {
		c.Fatalf("%s stops in turn %d of %d", game, status.Turn, status.Turns)
	}
	export, err := c.exportGame(game)
	c.must(nil, err)
	found, err := journal.Verify(export, status.Head)
	if c.must(nil, err); !found.Revealed || len(found.Older) == 0 || found.Outcome != status.Result {
		c.Errorf("%s ended with %q, and verify finds %+v", game, status.Result, found)
	}
}

// A failure here needs a migration, or if a replay differs, a higher rules.Version.
func TestStoredArchivesOpen(t *testing.T) {
	if *writeFixture {
		t.Run("writing", func(t *testing.T) {
			c := openClub(t)
			c.reply(rebel, "auto")
			c.shell("end draw")
			file, _ := c.archive()
			c.must(nil, os.WriteFile(newestArchive, file, 0o644))
		})
	}
	paths, _ := filepath.Glob("testdata/archive-*.zip")
	if len(paths) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, path := range paths {
		c := openClub(t, func(s *Settings) { s.Game = "other" })
		file, err := os.ReadFile(path)
		c.must(nil, err)
		c.must(Verify(file, ""))
		c.must(c.games.Unarchive(file))
		c.shell("rollback 0")
		c.wantAt("Archer", "A12.19")
	}
}
