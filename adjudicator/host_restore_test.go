package adjudicator

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adjutant/mailer"
	"adjutant/store"
)

func TestBackupAndRestore(t *testing.T) {
	w := newTown(t)
	w.create("ridge")
	w.create("over")
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	stop := w.serve()
	prompt := w.next(rebel, "turn")
	must(w.Referee("over", "end draw"))
	w.until(umpire, "final")
	backup := filepath.Join(t.TempDir(), "backup.db")
	must(nil, w.Backup(backup))
	if w.Backup(w.database()) == nil {
		t.Error("a backup was written over the database")
	}
	notes := filepath.Join(t.TempDir(), "notes.txt")
	must(nil, os.WriteFile(notes, []byte("mine"), 0o600))
	if err := w.Backup(notes); err == nil || !strings.Contains(err.Error(), "is no backup") {
		t.Errorf("a backup over another file: %v", err)
	}
	must(nil, w.Backup(backup))
	w.send(prompt.answer("Archer move A11.19"))
	w.until(union, "turn")
	stop()

	must(nil, os.Rename(backup, w.database()))
	defer w.serve()()
	if told := w.until(umpire, "Restored from a backup"); !told.has("newer than the backup") || !told.has("UTC "+rebel) {
		t.Errorf("the referee was told:\n%s", told.text)
	}
	w.until(rebel, "Restored from a backup")
	for game, entry := range map[string]int{"ridge": 1, "over": 1} {
		if status, err := w.Status(game); err != nil || status.Entry != entry || status.Paused != (game == "ridge") {
			t.Errorf("%s: %+v, %v", game, status, err)
		}
	}

	w.send(prompt.answer(charge + "\n# once more"))
	w.until(rebel, "kept as a draft")
	must(w.Referee("ridge", "resume"))
	fresh := w.next(rebel, "turn")
	if fresh.ticket == prompt.ticket || !fresh.has("the game has a new seed") {
		t.Errorf("the prompt after the restore:\n%s", fresh.text)
	}
	w.send(prompt.answer("pass"))
	w.next(rebel, "refusal")
	w.send(fresh.answer("go"))
	w.next(rebel, "result")
	must(w.Referee("ridge", "end draw"))
	journal, err := w.Export("ridge")
	must(nil, err)
	must(Verify(journal, ""))
	if commitments := strings.Count(string(journal), `"commitment"`); commitments != 2 {
		t.Errorf("the journal commits to %d seeds, want 2", commitments)
	}
}

// backUp makes a backup, and returns the function that goes back to it.
func (c *club) backUp() (restore func()) {
	path := filepath.Join(c.TempDir(), "backup.db")
	c.must(nil, c.games.Backup(path))
	return func() { c.must(c.offline(func() (string, error) { return c.host.Restore(path) })) }
}

func TestFinishedGameObeysNoMailNewerThanTheBackup(t *testing.T) {
	c := finishedClub(t)
	c.must(c.newGame(Settings{Game: "quiet", Scenario: "mcphersons-ridge", Union: carol, Confederate: dan}))
	c.must(c.referee("quiet", "end draw"))
	final := c.latest[umpire]
	c.collect()
	restore := c.backUp()
	rollback := c.raw(final.answer("rollback 0"))
	c.deliver(rollback)
	c.wantEntry(3)

	restore()
	c.want(c.deliver(rollback))
	c.must(nil, c.announceRestored())
	c.want(c.collect(), union, "notice", rebel, "notice", umpire, "notice")
	c.says(umpire, "the game is over, as it was then", "none has been carried out", "UTC "+umpire)
	c.want(c.deliver(rollback)) // as when the mailbox is rebuilt
	c.wantEntry(2)
	c.reply(umpire, "rollback 0")
	c.wantEntry(3)
}

func TestPeopleAreToldThatAReopenedGameIsOverAgain(t *testing.T) {
	c := finishedClub(t)
	restore := c.backUp()
	restore()
	c.must(nil, c.announceRestored())
	c.want(c.collect())
	c.shell("rollback 0") // No mail shows this.
	restore()
	restore()
	c.must(nil, c.announceRestored())
	c.want(c.collect(), union, "notice", rebel, "notice", umpire, "notice")
	c.says(rebel, "the game is over, as it was then")
}

func TestHostIsToldOfMailForNoRestoredGame(t *testing.T) {
	c := newClub(t)
	restore := c.backUp()
	c.create("later")
	orders := c.raw(c.latest[dan].answer("pass"))
	request := c.raw(mailer.Outgoing{From: umpire, To: office, ID: "new@example.test",
		Text: "new third\nscenario mcphersons-ridge\nunion " + carol + "\nconfederate " + dan})
	restore()
	c.want(c.deliver(orders))
	c.want(c.deliver(request))
	c.must(nil, c.announceRestored())
	c.collect()
	c.says(umpire, "belong to none of its games", "UTC "+dan, "UTC "+umpire)
}

func TestUnarchiveAfterARestore(t *testing.T) {
	c := newClub(t)
	open := c.backUp()
	c.reply(rebel, "Archer move A14.19")
	c.shell("end draw")
	over := c.backUp()
	file, _ := c.archive()
	archived := c.backUp()
	head := c.now().Head
	late := c.raw(c.latest[umpire].answer("rollback 0"))

	for _, restore := range []func(){open, over, archived} {
		restore()
		c.must(c.games.Unarchive(file))
		c.want(c.deliver(late))
		if now := c.now(); now.Head != head || now.Paused || now.Archive != "" {
			t.Errorf("the game came back as %+v", now)
		}
	}

	open()
	c.must(nil, c.announceRestored())
	c.shell("resume")
	c.must(c.games.Unarchive(file))
	if c.now().Head != head {
		t.Error("a game that was only resumed has not been replaced")
	}

	open()
	c.must(nil, c.announceRestored())
	c.collect()
	c.must(c.games.Unarchive(file))
	c.collect()
	c.says(rebel, "Brought back from its archive")

	open()
	c.shell("vp union +1")
	c.wantError("entry 2 is not in this archive")(c.games.Unarchive(file))
}

func TestGameArchivedDuringARestoreStillAnswers(t *testing.T) {
	c := finishedClub(t)
	c.backUp()()
	file, _ := c.archive()
	c.want(c.reply(union, "status"), union, "notice")
	c.must(nil, c.announceRestored())
	c.must(c.games.Unarchive(file))
	c.reply(umpire, "rollback 0")
	c.wantEntry(3)
}

func TestResumingTellsOfTheRestoreToo(t *testing.T) {
	c := newClub(t)
	c.backUp()()
	c.shell("resume") // before the daemon has told anybody
	for _, to := range []string{union, rebel, umpire} {
		c.says(to, "restored as it stood on Thu 1 Jul, 12:00 UTC", "is undone")
	}
}

func TestALostOutboxLeavesNobodyWaitingOrUntold(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	c.backUp()()
	c.must(c.referee("ridge", "resume")) // Its mails, with the news and the new tickets, stay in the outbox.
	c.must(nil, c.store.Close())
	page := c.firstPageOf(c.host.database(), "outbox")
	c.spoil(func(file []byte) []byte { clear(file[page*os.Getpagesize():][:os.Getpagesize()]); return file })
	c.must(c.host.Salvage(""))
	c.start(c.host)
	c.want(c.collect(), union, "notice", rebel, "notice", umpire, "notice")
	c.says(rebel, "may be lost", "restored as it stood on Thu 1 Jul, 12:00 UTC", "your orders, please")
	c.reply(rebel, "Archer move A13.19")
	c.wantAt("Archer", "A13.19")
}

func TestSalvageKeepsTheNewsOfARestore(t *testing.T) {
	t.Parallel()
	for _, lost := range []string{"notes", "outbox"} {
		c := openClub(t)
		c.backUp()()
		if lost == "outbox" {
			c.must(nil, c.announceRestored())
		}
		filler := make([]byte, os.Getpagesize()/2) // It gives the notes a page of their own.
		c.must(rand.Read(filler))
		c.must(nil, c.store.Commit(store.Change{Notes: map[string][]byte{"filler": filler}}))
		c.must(nil, c.store.Close())
		page := c.firstPageOf(c.host.database(), lost)
		c.spoil(func(file []byte) []byte { clear(file[page*os.Getpagesize():][:os.Getpagesize()]); return file })
		c.must(c.host.Salvage(""))
		c.start(c.host)
		c.must(nil, c.announceRestored())
		c.want(c.collect(), union, "notice", rebel, "notice", umpire, "notice")
	}
}
