package adjudicator

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/archive"
	"adjutant/adjudicator/internal/play"
	"adjutant/store"
)

// finishedClub has played one mail of its game, and ended it.
func finishedClub(t *testing.T) *club {
	c := newClub(t)
	c.reply(rebel, "Archer move A14.19")
	c.shell("end draw")
	return c
}

// offline runs a command as the shell does when no daemon has the database.
func (c *club) offline(command func() (string, error)) (string, error) {
	c.must(nil, c.store.Close())
	defer c.start(c.host)
	return command()
}

func sameGame(a, b store.Change) bool {
	a.Revision, b.Revision = 0, 0
	return reflect.DeepEqual(a, b)
}

func (c *club) archive() (file []byte, said string) {
	c.Helper()
	path := filepath.Join(c.TempDir(), "ridge.zip")
	said, err := c.offline(func() (string, error) { return c.host.Archive("Ridge", path) })
	c.must(nil, err)
	file, err = os.ReadFile(path)
	c.must(nil, err)
	return file, said
}

func (c *club) wantError(words string) func(any, error) {
	return func(_ any, err error) {
		if c.Helper(); err == nil || !strings.Contains(err.Error(), words) {
			c.Errorf("got the error %v, want %q", err, words)
		}
	}
}

func TestArchiveLosesNothing(t *testing.T) {
	c := finishedClub(t)
	before, err := c.store.Whole("ridge")
	c.must(nil, err)
	head := c.now().Head
	file, said := c.archive()
	if left, _ := c.store.Whole("ridge"); left.Entries != nil || !strings.Contains(said, "has shrunk") {
		t.Errorf("%d entries are left, and archive said: %s", len(left.Entries), said)
	}
	if said, err := Verify(file, head); !strings.Contains(said, "Every entry replays") {
		t.Errorf("verify said %q, %v", said, err)
	}
	if now := c.now(); now.Archive != "ridge.zip" || now.Winner != "draw" || now.Head != head {
		t.Errorf("the status is %+v", now)
	}
	c.wantError("`adjutant unarchive ridge.zip` brings it back")(c.referee("ridge", "history"))
	c.wantError("named \"ridge\" already")(c.newGame(Settings{Game: "ridge", Scenario: "mcphersons-ridge", Union: union, Confederate: rebel}))

	c.must(c.games.Unarchive(file))
	if after, err := c.store.Whole("ridge"); err != nil || !sameGame(before, after) {
		t.Errorf("the game did not come back as it was: %v", err)
	}
	c.wantError("not archived")(c.games.Unarchive(file))
	c.want(c.shell("rollback 0"), union, "notice", rebel, "turn", umpire, "notice")
	c.shell("end union")
	c.archive()
	c.wantError("not the latest archive")(c.games.Unarchive(file))
}

func TestArchiveMovesAGameToAnotherHost(t *testing.T) {
	c := finishedClub(t)
	file, _ := c.archive()
	c.host.Data = t.TempDir() + "/new"
	c.must(c.offline(func() (string, error) { return c.host.Unarchive(file) }))
	c.want(c.reply(union, "status"), union, "notice")
	c.says(union, "Gamble")
	if games, err := c.store.GamesOf(rebel, 5); len(games) != 1 {
		t.Errorf("the Confederate has the games %v: %v", games, err)
	}
}

func TestLateMailForAnArchivedGame(t *testing.T) {
	c := newClub(t)
	played := c.raw(c.latest[rebel].answer("Archer move A14.19"))
	c.deliver(played)
	c.shell("end draw")
	c.archive()
	c.want(c.deliver(played))

	late := c.raw(c.latest[union].answer("say well played"))
	c.want(c.deliver(late), union, "notice")
	c.says(union, "This game has been archived", "ridge is over.", "has not been passed on", "ask the host")
	c.want(c.deliver(late))

	forged := c.latest[rebel].answer("status")
	forged.From = "stranger@example.test"
	c.want(c.post(forged), rebel, "notice")

	fresh := c.latest[rebel].answer("")
	fresh.Subject, fresh.Text, fresh.References = "hello", "games", nil
	c.post(fresh)
	c.says(rebel, "ridge: over, and archived")

	answers := 0
	for range play.RefusalsADay + 5 {
		answers += len(c.reply(umpire, "rollback 0"))
	}
	if answers != play.RefusalsADay {
		t.Errorf("%d mails were answered, want %d", answers, play.RefusalsADay)
	}
}

func TestGameStaysUnlessItsArchiveIsSafe(t *testing.T) {
	c := newClub(t)
	folder := t.TempDir()
	try := func(name string) (string, error) {
		return c.offline(func() (string, error) { return c.host.Archive("ridge", filepath.Join(folder, name)) })
	}
	c.wantError("is not over")(try("a.zip"))
	c.must(c.referee("ridge", "end draw"))
	c.wantError("has not gone out yet")(try("a.zip"))
	c.collect()
	c.wantError("exists already")(try("."))
	c.wantError("the game stays as it is")(try("missing/a.zip"))
	_, revision, err := c.games.Pack("ridge")
	c.must(nil, err)
	c.reply(union, "status")
	c.wantError("came meanwhile")(c.removeArchived("ridge", revision, "a.zip"))
	if files, _ := os.ReadDir(folder); len(files) > 0 || c.now().Archive != "" {
		t.Errorf("the folder has %v, and the status is %+v", files, c.now())
	}
}

func TestSpoiledArchivesAreRefused(t *testing.T) {
	c := finishedClub(t)
	file, _ := c.archive()
	altered := func(alter func(*archive.Contents)) []byte {
		contents, err := archive.Read(file)
		c.must(nil, err)
		alter(&contents)
		spoiled, err := contents.Write(c.host.clock.now())
		c.must(nil, err)
		return spoiled
	}
	flipped := bytes.Clone(file)
	flipped[200] ^= 1 // in the journal, which comes first
	for _, test := range []struct {
		file []byte
		want string
	}{
		{file[:len(file)/2], "damaged"},
		{flipped, "damaged"},
		{altered(func(a *archive.Contents) { a.States = a.States[:2] }), "incomplete"},
		{altered(func(a *archive.Contents) { a.States[1] = a.States[0] }), "entry 1 has been altered or lost"},
		{altered(func(a *archive.Contents) { a.Mails[1] = nil }), "entry 1 has been altered or lost"},
		{altered(func(a *archive.Contents) { a.Journal = bytes.ReplaceAll(a.Journal, []byte("A14.19"), []byte("A14.20")) }), "altered"},
	} {
		c.wantError(test.want)(c.games.Unarchive(test.file))
		c.wantError(test.want)(Verify(test.file, ""))
	}
	if c.now().Archive == "" {
		t.Error("a spoiled archive was taken")
	}
}
