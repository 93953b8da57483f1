package adjudicator

import (
	"testing"

	"adjutant/adjudicator/internal/mailout"
	"adjutant/adjudicator/internal/mapview"
)

func TestEarlierTurnsByMail(t *testing.T) {
	c := newClub(t)
	c.reply(rebel, "Davis move A10.23")
	c.reply(union, "pass")
	c.reply(rebel, "Davis move A9.23")
	c.out.Draw = mailout.DrawMaps
	c.want(c.reply(umpire, "map turn 1"), umpire, "notice")
	c.says(umpire, "Turn 1, as you knew it", "Davis (A10.23)")
	c.hides(umpire, "What happened")
	if files := c.latest[umpire].Attachments; len(files) == 0 || files[0].Type != "image/png" {
		t.Errorf("the answer has %d files, and should begin with a map", len(files))
	}
	c.out.Draw = func(*mailout.PendingMail) ([]mapview.Picture, error) { return nil, nil }
	c.want(c.reply(union, "report turn 1"), union, "notice")
	c.says(union, "your orders, please", "What happened", "to A10.23", "Davis (A10.23): infantry")
	c.hides(union, "A9.23")
	c.wantEntry(3)
}

func TestEarlierTurnsOfStoredGames(t *testing.T) {
	t.Parallel()
	c := openFixture(t, "testdata/format-1.db.gz")
	c.collect()
	for _, game := range []string{"brigade", "regimental", "states", "thunder"} {
		c.must(c.referee(game, "resend confederate"))
		c.collect()
		c.want(c.reply(dan, "report turn 1"), dan, "notice")
		c.says(dan, "Turn 1, as you knew it", "What happened", "Your forces", "game "+game)
	}
}

func TestBriefReportsAreOneSeatsSetting(t *testing.T) {
	c := newClub(t)
	c.want(c.reply(union, "reports short"), union, "refusal")
	c.says(union, `write "reports brief" or "reports full"`)
	c.want(c.reply(union, "reports brief"), union, "notice")
	c.restart()
	c.reply(rebel, "Davis move A10.23")
	c.says(union, "Confederate moves: Davis to A10.23", `"reports full"`)
	c.hides(union, "Reaches")
	c.says(rebel, "What happened")
	c.reply(union, "status")
	c.says(union, "Reaches")
	c.reply(union, "reports full\npass")
	c.reply(rebel, "pass")
	c.says(union, "Reaches")
}
