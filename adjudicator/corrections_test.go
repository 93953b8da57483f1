package adjudicator

import (
	"os"
	"testing"
)

const corrected = "The rules have been corrected"

// countCorrected counts, by address, the mails that say that the rules have been corrected.
func (c *club) countCorrected() map[string]int {
	count := map[string]int{}
	c.onMail = func(m *sent) {
		if m.has(corrected) {
			count[m.to]++
		}
	}
	return count
}

func TestAStoredGamesPeopleAreToldOnceOfCorrections(t *testing.T) {
	t.Parallel()
	c := openFixture(t, "testdata/format-1.db.gz")
	count := c.countCorrected()
	c.collect() // a mail that the older release wrote

	c.must(c.referee("ridge", "check rollback 1")) // which sends nothing, and so must not use the notice up
	c.want(c.reply(union, "status"), union, "notice")
	c.says(union, corrected, `"help corrections"`)
	c.wantEntry(2)
	c.restart()
	c.reply(union, "status")
	c.hides(union, corrected)

	c.want(c.reply(union, "go"), union, "turn", rebel, "result", umpire, "result")
	c.says(rebel, corrected)
	c.says(umpire, corrected)
	c.shell("rollback 1")
	c.restart()
	c.reply(rebel, charge)
	c.want(c.reply(rebel, "help corrections"), rebel, "notice")
	c.says(rebel, "Corrections")

	// Carol both plays and referees this game.
	for range 2 {
		c.must(c.referee("brigade", "force"))
		c.collect()
	}
	c.reply(carol, "status")
	for _, address := range []string{union, rebel, umpire, carol, dan} {
		if count[address] != 1 {
			t.Errorf("%s was told %d times", address, count[address])
		}
	}
}

func TestNoNewOrFinishedGameIsToldOfCorrections(t *testing.T) {
	c := newClub(t, func(s *Settings) { s.Game = "other" })
	for _, address := range []string{union, rebel, umpire} {
		c.hides(address, corrected)
	}
	count := c.countCorrected()
	c.reply(rebel, "auto")

	finished, err := os.ReadFile("testdata/archive-1.zip")
	c.must(nil, err)
	c.must(c.games.Unarchive(finished))
	if got := c.shell("resend union"); got[union] == nil || len(count) > 0 {
		t.Fatalf("the report was sent to %v, and these were told: %v", got, count)
	}
	c.shell("rollback 0")
	c.says(union, corrected)
}
