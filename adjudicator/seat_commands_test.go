package adjudicator

import "testing"

func TestDrawOffer(t *testing.T) {
	c := newClub(t)
	c.want(c.reply(union, "accept draw"), union, "refusal")
	c.want(c.reply(rebel, "I offer a draw.\npass"), rebel, "result", union, "turn", umpire, "result")
	c.says(union, "offers a draw")
	c.want(c.reply(rebel, "accept draw"), rebel, "refusal")
	c.want(c.reply(union, "accept draw\nGamble hold"), union, "refusal")
	c.says(union, "send it by itself")
	c.reply(union, "pass")
	c.want(c.reply(union, "accept draw"), union, "refusal")

	c.reply(rebel, "offer draw")
	c.want(c.reply(union, "decline draw"), union, "notice", rebel, "notice")
	c.want(c.reply(union, "accept draw"), union, "refusal")
	c.reply(rebel, "offer draw")
	c.want(c.reply(union, "Accept draw"), rebel, "final", union, "final", umpire, "final")
	if now := c.now(); now.Winner != "draw" {
		t.Errorf("%+v", now)
	}
}

func TestConcessionIsConfirmed(t *testing.T) {
	c := newClub(t)
	c.want(c.reply(rebel, "confirm"), rebel, "refusal")
	c.want(c.reply(rebel, "concede\nconfirm"), rebel, "refusal")
	c.want(c.reply(rebel, "I resign"), rebel, "notice")
	asked := c.latest[rebel]
	c.reply(rebel, "pass")
	c.want(c.post(asked.answer("confirm")), rebel, "refusal")
	c.want(c.reply(rebel, "confirm"), rebel, "refusal")
	c.wantEntry(1)

	c.reply(rebel, "concede")
	c.want(c.reply(rebel, "confirm"), rebel, "final", union, "final", umpire, "final")
	c.says(union, "Union victory", "The Confederate player has conceded.")
	export, _ := c.exportGame("ridge")
	c.must(Verify(export, c.now().Head))
}

func TestAlias(t *testing.T) {
	const work = "work@example.test"
	c := newClub(t)
	fromWork := func(typed string) delivery {
		mail := c.latest[rebel].answer(typed)
		mail.From = work
		return c.post(mail)
	}
	c.want(fromWork("alias "+work), rebel, "refusal")
	c.want(c.reply(rebel, "alias "+union), rebel, "refusal")
	c.want(c.reply(rebel, "alias Work@example.test<mailto:Work@example.test>"), rebel, "notice")
	c.want(fromWork("pass"), rebel, "result", union, "turn", umpire, "result")
	c.want(fromWork("alias "+work+" off"), rebel, "notice")
	c.want(fromWork("status"), rebel, "refusal")
}

func TestTalkIsNoCommand(t *testing.T) {
	c := newClub(t, within3d)
	c.want(c.reply(rebel, "Away we go!\nI agree that it was close\nClaim what you like\nAccept my apologies\nConfirm you got this\npass"),
		rebel, "result", union, "turn", umpire, "result")
	c.says(rebel, "Not read as orders")
}

func TestSeatCommandsNeedTheCurrentTicket(t *testing.T) {
	c := newClub(t, within3d)
	old := c.latest[rebel]
	c.reply(rebel, "pass")
	for _, typed := range []string{"away 3d", "status\nconcede", "alias x@example.test", "appeal now", "offer draw"} {
		c.want(c.post(old.answer(typed)), rebel, "refusal")
		c.says(rebel, "out of date")
	}
}
