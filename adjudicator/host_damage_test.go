package adjudicator

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"adjutant/adjudicator/internal/backups"
	"adjutant/store"
)

// spoil closes the database and rewrites its file.
func (c *club) spoil(how func(file []byte) []byte) {
	c.must(nil, c.store.Close())
	file, err := os.ReadFile(c.host.database())
	c.must(nil, errors.Join(err, os.WriteFile(c.host.database(), how(file), 0o600)))
}

// tamper closes the database, and changes it behind the store's back.
func (c *club) tamper(change func(*bolt.Tx) error) {
	c.must(nil, c.store.Close())
	db, err := bolt.Open(c.host.database(), 0o600, nil)
	c.must(nil, err)
	c.must(nil, errors.Join(db.Update(change), db.Close()))
}

// rewrite closes the database, and changes the stored value of one of a game's entries.
func (c *club) rewrite(game string, entry byte, how func(value []byte) []byte) {
	c.tamper(func(tx *bolt.Tx) error {
		entries, key := tx.Bucket([]byte("games")).Bucket([]byte(game)).Bucket([]byte("entries")), []byte{0, 0, 0, 0, 0, 0, 0, entry}
		return entries.Put(key, how(bytes.Clone(entries.Get(key))))
	})
}

func flipABit(value []byte) []byte { value[len(value)/2] ^= 4; return value }

func (c *club) create(game string) {
	c.must(c.newGame(Settings{Game: game, Scenario: "mcphersons-ridge", Union: carol, Confederate: dan, Seed: "test"}))
	c.collect()
}

func TestEveryCommandExplainsDamageAndSparesTheBackup(t *testing.T) {
	c := newClub(t)
	backup := filepath.Join(t.TempDir(), "backup.db")
	c.must(nil, errors.Join(c.store.Compact(), c.games.Backup(backup)))
	good, err := os.ReadFile(backup)
	c.must(nil, err)
	whole, err := os.ReadFile(c.host.database())
	c.must(nil, err)
	h := c.host
	h.SMTP = outOfOrder(t)
	for want, spoil := range map[string]func([]byte) []byte{
		"is empty":             func([]byte) []byte { return nil },
		"has been cut short":   func(file []byte) []byte { return file[:5*4096] },
		"has been overwritten": func(file []byte) []byte { clear(file[2*4096:]); return file },
		"its header":           func(file []byte) []byte { file[40] ^= 1; return file },
	} {
		c.spoil(func([]byte) []byte { return spoil(bytes.Clone(whole)) })
		second := func(_ any, err error) error { return err }
		for i, err := range []error{h.Backup(backup), h.Serve(t.Context()), second(h.Games()), second(h.Export("ridge"))} {
			if !errors.Is(err, store.ErrDamaged) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "adjutant salvage") {
				t.Errorf("command %d: got %v, want %q", i, err, want)
			}
		}
	}
	c.must(nil, os.Remove(h.database()))
	c.start(h)
	c.wantError("holds no games, and the backup")(c.offline(func() (string, error) { return "", h.Backup(backup) }))
	if now, _ := os.ReadFile(backup); !bytes.Equal(now, good) {
		t.Error("the good backup has changed")
	}
}

// The first release stored its values without a checksum.
func TestBackupAndExportCheckTheJournal(t *testing.T) {
	c := newClub(t)
	c.shell("announce hello")
	entry, err := c.store.Entry("ridge", 1)
	c.must(nil, err)
	c.rewrite("ridge", 1, func([]byte) []byte {
		return append([]byte{0}, bytes.Replace(entry, []byte(`"by":"host"`), []byte(`"by":"hosu"`), 1)...)
	})
	altered := c.wantError(`entry 1 has been altered: it does not match its hash, in the game "ridge"; stop the daemon`)
	altered(nil, c.host.Backup(filepath.Join(t.TempDir(), "b")))
	altered(c.host.Export("ridge"))
}

func TestStoredDatabasesAreWhole(t *testing.T) {
	t.Parallel()
	c := openFixture(t, "testdata/format-1.db.gz")
	c.backUp()()
	if now := c.now(); !now.Paused || now.Entry != 3 {
		t.Errorf("the restored game is %+v", now)
	}
}

func TestSalvageSavesWholeGamesAndNamesTheRest(t *testing.T) {
	c := newClub(t, within3d)
	c.create("early")
	c.must(nil, c.backUpIfDue(noon))
	c.create("late")
	c.must(c.referee("early", "announce hello"))
	c.collect()
	c.receive(c.raw(c.latest[rebel].answer("Archer move A11.19")))
	before, _ := json.Marshal(c.now())
	if said, err := c.offline(func() (string, error) { return c.host.Salvage("") }); !strings.Contains(said, "The database is whole") {
		t.Errorf("before any damage: %s, %v", said, err)
	}
	c.rewrite("early", 1, flipABit)
	c.rewrite("late", 0, flipABit)

	said, err := c.host.Salvage("")
	for _, want := range []string{`"ridge" is whole`, `"late" is lost`, `"early" is not whole`, "ends at entry 0", "adjutant.db.replaced-"} {
		if !strings.Contains(said, want) {
			t.Errorf("no %q in: %s, %v", want, said, err)
		}
	}
	c.start(c.host)
	if after, _ := json.Marshal(c.now()); !bytes.Equal(before, after) {
		t.Errorf("the whole game has changed:\n%s\n%s", before, after)
	}
	c.want(c.collect(), union, "turn", rebel, "result", umpire, "result")
	told := c.noticesByGame()
	for _, game := range []string{"early", "late"} {
		if want := []string{carol, dan, umpire}; !slices.Equal(slices.Sorted(maps.Keys(told[game])), want) || len(told) != 2 {
			t.Fatalf("the notices of %s are %v, want one each for %v", game, told, want)
		}
	}
	if m := told["early"][umpire]; !m.has("The database was damaged") || !m.has("paused until the referee resumes it") {
		t.Errorf("the referee was told:\n%s", m.text)
	}
	c.want(c.pass(3*day), union, "notice")
	c.reply(union, "pass")
	c.wantEntry(2)
}

func TestSalvagePassesOverABadBackup(t *testing.T) {
	c := newClub(t)
	c.must(nil, errors.Join(c.backUpIfDue(noon), c.backUpIfDue(noon.Add(day))))
	c.spoil(func([]byte) []byte { return nil })
	newest := c.host.backups().List()[0]
	c.must(nil, os.WriteFile(newest, []byte("This is a letter, and no database."), 0o600))
	c.wantError("cannot be read as a backup")(c.host.Salvage(newest))
	if said, err := c.host.Salvage(""); !strings.Contains(said, "goes on from a copy") {
		t.Errorf("salvage said: %s, %v", said, err)
	}
}

// The first release stored its values without a checksum, so opening the database does not find this damage.
func TestListOfGamesFailsOnDamageThatItMeets(t *testing.T) {
	c := newClub(t)
	c.tamper(func(tx *bolt.Tx) error {
		return tx.Bucket([]byte("games")).Bucket([]byte("ridge")).Put([]byte("record"), []byte{1, 0, 0, 0, 0, 0})
	})
	c.wantError("adjutant salvage")(c.host.Games())
}

func TestSalvageReplacesABuiltInFile(t *testing.T) {
	c := newClub(t)
	c.tamper(func(tx *bolt.Tx) error {
		files := tx.Bucket([]byte("files"))
		hash, content := files.Cursor().First()
		return files.Put(hash, flipABit(bytes.Clone(content)))
	})
	if said, err := c.host.Salvage(""); !strings.Contains(said, `"ridge" is whole`) {
		t.Errorf("salvage said: %s, %v", said, err)
	}
}

func TestKillsDuringTheDailyBackupLeaveOneCopyAtMost(t *testing.T) {
	c := newClub(t)
	var staged []string
	c.host.fault = func(step string) error {
		if step == "backup" {
			staged, _ = filepath.Glob(filepath.Join(c.host.Data, "backup-*"))
		}
		return nil
	}
	c.restart()
	c.must(nil, os.WriteFile(backups.StagedDaily(c.host.Data), []byte("what a kill has left"), 0o600))
	c.must(nil, c.backUpIfDue(noon))
	if left, _ := filepath.Glob(filepath.Join(c.host.Data, "backup-*")); len(staged) != 1 || left != nil {
		t.Errorf("the copies were %v, and are now %v", staged, left)
	}
}

func TestSalvageSearchesAFileWithoutHeaders(t *testing.T) {
	c := newClub(t)
	c.reply(rebel, "Archer move A11.19")
	c.spoil(func(file []byte) []byte { clear(file[:2*os.Getpagesize()]); return file })
	c.must(c.host.Salvage(""))
	c.start(c.host)
	if c.wantAt("Archer", "A11.19"); !c.now().Paused {
		t.Error("a copy that may be out of date is not paused")
	}
}

func TestDailyBackupsRotateOnlyForAGoodOne(t *testing.T) {
	c, d := newClub(t), &disk{fits: []string{"commit"}}
	c.host.fault = d.fault
	c.restart()
	for n := range 9 {
		for range 2 {
			c.must(nil, c.backUpIfDue(noon.AddDate(0, 0, n)))
		}
	}
	kept := c.host.backups().List()
	if len(kept) != 7 || filepath.Base(kept[0]) != "adjutant-2027-07-09-120000.db" || filepath.Base(kept[6]) != "adjutant-2027-07-03-120000.db" {
		t.Fatalf("the backups are %v", kept)
	}
	d.full.Store(true)
	for range 2 {
		c.wantError("no space")(nil, c.backUpIfDue(noon.AddDate(0, 0, 9)))
	}
	c.want(c.collect(), umpire, "notice")
	c.says(umpire, "The daily backup has failed", "no space")
	d.full.Store(false)
	c.must(nil, os.Truncate(c.host.database(), 5*4096))
	c.wantError("damaged")(nil, c.backUpIfDue(noon.AddDate(0, 0, 10)))
	if now := c.host.backups().List(); !slices.Equal(now, kept) {
		t.Errorf("the backups are now %v", now)
	}

	c.must(nil, errors.Join(c.store.Close(), os.Remove(c.host.database()), os.Truncate(kept[0], 5*4096)))
	c.wantError("is missing, though there are backups")(c.host.Games())
	if said, err := c.host.Restore(""); !strings.Contains(said, kept[0]+" cannot be restored") || !strings.Contains(said, "Restored "+kept[1]) {
		t.Errorf("restore said: %s, %v", said, err)
	}
	if c.start(c.host); !c.now().Paused {
		t.Error("the restored game is not paused")
	}
}

func TestDamageWhileServingStopsTheDaemonAndLosesNoMail(t *testing.T) {
	w := newTown(t)
	w.create("ridge")
	stopped := w.serveUntilStopped()
	prompt := w.next(rebel, "turn")
	for w.backups().List() == nil {
		time.Sleep(5 * time.Millisecond)
	}
	if _, err := w.Restore(""); err == nil || !strings.Contains(err.Error(), "stop the daemon first") {
		t.Errorf("a restore under the daemon: %v", err)
	}
	// bbolt's own reading of a header is not guarded against a file that is cut at that very moment, so the headers stay.
	if err := os.Truncate(w.database(), 2*int64(os.Getpagesize())); err != nil {
		t.Fatal(err)
	}
	w.send(prompt.answer("Archer move A11.19"))
	if err := <-stopped; !errors.Is(err, store.ErrDamaged) {
		t.Fatalf("the daemon: %v", err)
	}
	w.until(umpire, "its database is damaged")
	if _, err := w.Restore(""); err != nil {
		t.Fatal(err)
	}
	defer w.serve()()
	if told := w.until(umpire, "Restored from a backup"); !told.has("UTC " + rebel) {
		t.Errorf("the referee was told:\n%s", told.text)
	}
}
