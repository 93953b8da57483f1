package adjudicator

import "testing"

func TestQuietTurnsComeInOneDigest(t *testing.T) {
	c := newClub(t)
	c.reply(rebel, "Archer move A10.19")
	c.want(c.reply(union, "auto until 12pm"), union, "result", rebel, "turn", umpire, "result")
	c.want(c.reply(rebel, "Archer move A9.19"), rebel, "turn", umpire, "result")
	c.want(c.shell("announce Lunch is at noon."), union, "notice", rebel, "notice")
	c.want(c.reply(rebel, "Archer move A8.19"), rebel, "turn", umpire, "result")
	c.want(c.reply(rebel, "Archer move A7.19"), union, "turn", rebel, "result", umpire, "result")
	c.says(union, "A7.19", "hands the command back")
}

func TestRollbackKeepsTheDigestOfWhatStands(t *testing.T) {
	c := newClub(t)
	c.reply(rebel, "Archer move A10.19")
	c.reply(union, "auto until 12pm")
	c.reply(rebel, "Archer move A9.19")
	c.reply(rebel, "Archer move A8.19")
	c.shell("rollback 3")
	c.says(union, "Archer moves to A9.19")
	c.hides(union, "Archer moves to A8.19")
}
