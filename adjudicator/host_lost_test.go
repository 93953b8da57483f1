package adjudicator

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
)

// noticesByGame lets the daemon finish reading the mailbox, and returns the mails that then go out, by game. Nobody may get two for one game.
func (c *club) noticesByGame() map[string]delivery {
	c.Helper()
	told := map[string]delivery{}
	c.onMail = func(m *sent) {
		game := m.Header("Adjutant-Game")
		if told[game] == nil {
			told[game] = delivery{}
		}
		if told[game][m.to] != nil {
			c.Errorf("%s is told twice of %s", m.to, game)
		}
		told[game][m.to] = m
	}
	c.must(nil, errors.Join(c.announceRestored(), c.announceRestored()))
	c.collect()
	c.onMail = nil
	return told
}

// wantToldOfLoss demands that exactly these people, in the order of the alphabet, now get a notice that a game is lost.
func (c *club) wantToldOfLoss(game string, people ...string) {
	c.Helper()
	told := c.noticesByGame()[game]
	maps.DeleteFunc(told, func(_ string, m *sent) bool { return !m.has("is lost") })
	if got := slices.Sorted(maps.Keys(told)); !slices.Equal(got, people) {
		c.Errorf("of the loss of %s, %v are told, want %v", game, got, people)
	}
}

// wantSaid demands words in the output of a command.
func (c *club) wantSaid(words ...string) func(string, error) {
	return func(said string, err error) {
		c.Helper()
		for _, w := range words {
			if err != nil || !strings.Contains(said, w) {
				c.Errorf("no %q in: %s, %v", w, said, err)
			}
		}
	}
}

// clubWithLaterGame has a backup that lacks the game "later".
func clubWithLaterGame(t *testing.T) (c *club, restore func() (string, error)) {
	c, path := newClub(t), filepath.Join(t.TempDir(), "backup.db")
	c.must(nil, c.games.Backup(path))
	c.create("later")
	return c, func() (string, error) { return c.host.Restore(path) }
}

func TestPeopleOfAGameThatTheBackupLacksAreToldOnce(t *testing.T) {
	c, restore := clubWithLaterGame(t)
	orders := c.latest[dan].answer("pass")
	c.must(nil, c.backUpIfDue(noon))
	c.wantSaid(`"later" is gone. The daemon will tell `, carol, dan, umpire)(c.offline(restore))
	c.want(c.post(orders))
	c.wantToldOfLoss("later", carol, dan, umpire)
	c.host.clock.(*testClock).jump(time.Hour)
	if said, err := c.offline(restore); err != nil || strings.Contains(said, "later") { // The daily backup still has it.
		t.Errorf("the second restore said: %s, %v", said, err)
	}
	c.want(c.post(orders))
	c.wantToldOfLoss("later")

	c.must(c.offline(func() (string, error) { return c.host.Restore("") }))
	c.wantToldOfLoss("later")
	c.host.clock.(*testClock).jump(time.Hour)
	c.must(c.offline(restore)) // It has been back, and is lost again.
	c.wantToldOfLoss("later", carol, dan, umpire)
}

func TestSecondRestoreKeepsANoticeThatHasNotGoneOut(t *testing.T) {
	c, restore := clubWithLaterGame(t)
	c.must(c.offline(restore))
	c.must(nil, c.announceRestored())
	c.must(c.offline(restore))
	c.wantToldOfLoss("later", carol, dan, umpire)
}

func TestNobodyIsToldOfAGameThatIsBackInTime(t *testing.T) {
	c, restore := clubWithLaterGame(t)
	c.must(nil, c.backUpIfDue(noon))
	c.must(c.offline(restore))
	c.must(c.offline(func() (string, error) { return c.host.Restore("") }))
	c.wantToldOfLoss("later")
}

func TestArchivedGameIsNotCalledLost(t *testing.T) {
	c, restore := clubWithLaterGame(t)
	c.must(nil, c.backUpIfDue(noon))
	c.must(c.referee("later", "end draw"))
	c.collect()
	c.must(c.offline(func() (string, error) { return c.host.Archive("later", filepath.Join(t.TempDir(), "later.zip")) }))
	c.wantSaid("`adjutant unarchive later.zip`")(c.offline(restore))
	c.must(c.offline(restore))
	c.wantToldOfLoss("later")
}

func TestPlayerWhoJoinedAfterTheBackupIsTold(t *testing.T) {
	c := newClub(t)
	restore := c.backUp()
	c.shell("replace union " + carol)
	restore()
	c.wantToldOfLoss("ridge", carol)
	c.says(carol, "in which you have no seat")
}

func TestLostGamesPeopleAreFoundInADailyBackup(t *testing.T) {
	c, restore := clubWithLaterGame(t)
	c.must(nil, c.backUpIfDue(noon))
	c.spoil(func([]byte) []byte { return nil })
	c.wantSaid(carol, "Whether anybody else sat at it cannot be known")(restore())
	c.start(c.host)
	c.wantToldOfLoss("later", carol, dan, umpire)
}

func TestOnlyThoseWhoWriteAreToldIfNothingCanBeRead(t *testing.T) {
	c, restore := clubWithLaterGame(t)
	c.must(c.newGame(Settings{Game: "third", Scenario: "mcphersons-ridge", Union: carol, Confederate: rebel}))
	prompt := c.collect()[rebel] // He also plays in ridge, which the backup has.
	c.must(nil, errors.Join(c.store.Close(), os.Remove(c.host.database())))
	c.wantSaid("list of games cannot be read", "its people cannot be known")(restore())
	c.start(c.host)
	c.want(c.post(prompt.answer("pass")))
	c.want(c.post(prompt.answer("status")))
	c.wantToldOfLoss("third", rebel)
	c.says(umpire, "belong to none of its games", "UTC "+rebel+" third", "cannot be known")
}

// wreck spoils a game's record, and takes away any buckets that are named. No earlier page is left in the file.
func (c *club) wreck(game string, buckets ...string) {
	c.tamper(func(tx *bolt.Tx) (err error) {
		for _, name := range buckets {
			err = errors.Join(err, tx.DeleteBucket([]byte(name)))
		}
		return errors.Join(err, tx.Bucket([]byte("games")).Bucket([]byte(game)).Put([]byte("record"), []byte{0, 0}))
	})
	path := c.host.database()
	from, err := bolt.Open(path, 0o600, nil)
	c.must(nil, err)
	to, err := bolt.Open(path+".new", 0o600, nil)
	c.must(nil, err)
	c.must(nil, errors.Join(bolt.Compact(to, from, 0), from.Close(), to.Close(), os.Rename(path+".new", path)))
}

func TestSalvageTellsThePeopleOfTheOnlyGameByTheIndex(t *testing.T) {
	c := newClub(t)
	c.wreck("ridge")
	c.wantSaid(`"ridge" is lost`, "The daemon will tell", union, rebel)(c.host.Salvage(""))
	c.start(c.host)
	c.wantToldOfLoss("ridge", rebel, umpire, union)
}

func TestSalvageSaysWhenPeopleCannotBeKnown(t *testing.T) {
	c := newClub(t)
	c.wreck("ridge", "members")
	c.wantSaid(`"ridge" is gone, and its people cannot be known`)(c.host.Salvage(""))
	c.start(c.host)
	c.wantToldOfLoss("ridge")
}
