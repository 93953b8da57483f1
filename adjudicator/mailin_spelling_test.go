package adjudicator

import (
	"strings"
	"testing"
)

// A club has no mail server, so these addresses are only ever compared.
const (
	dotted   = "no.such.player@gmail.com"
	undotted = "nosuchplayer@googlemail.com"
)

func (c *club) replyAs(from, seated, typed string) delivery {
	c.Helper()
	out := c.latest[seated].answer(typed)
	out.From = from
	return c.post(out)
}

func TestGmailPlayerWritesInAnotherSpelling(t *testing.T) {
	c := newClub(t, func(s *Settings) { s.Confederate, s.Union = dotted, "u.nion@example.test" })
	c.want(c.post(fresh(undotted, "Hello", "pass")), dotted, "refusal")
	c.says(dotted, "carries no ticket")
	c.hides(dotted, "not yours")
	c.want(c.replyAs("u.nion@example.test", "u.nion@example.test", "alias "+undotted), "u.nion@example.test", "refusal")
	c.says("u.nion@example.test", "belongs to another seat")
	c.want(c.replyAs("nosuchplayer+x@gmail.com", dotted, "pass"), dotted, "refusal")
	c.wantEntry(0)

	c.replyAs(undotted, dotted, "pass")
	c.wantEntry(1)
	c.replyAs(union, "u.nion@example.test", "pass")
	c.says("u.nion@example.test", "only mail from u.nion@example.test counts")
	c.wantEntry(1)
}

func TestGmailPlayerJoinsInAnotherSpelling(t *testing.T) {
	c := newClub(t)
	c.post(fresh(umpire, "A game", strings.Replace(hill, dan, dotted, 1)))
	c.reply(umpire, "")
	c.want(c.replyAs(undotted, dotted, "pass"), dotted, "refusal")
	c.want(c.replyAs(undotted, dotted, "join"), dotted, "turn", umpire, "notice")
}

func TestRefereeCannotHideBehindAnotherSpelling(t *testing.T) {
	c := newClub(t, func(s *Settings) { s.Union, s.Referee = dotted, undotted })
	c.says(rebel, "The referee also plays the Union side")
}
