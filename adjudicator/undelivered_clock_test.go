package adjudicator

import (
	"testing"
	"time"
)

func staffIfLate(s *Settings) { s.Deadline, s.Grace, s.Late = "3d", "0", "staff" }

// bounces returns a mail to its sender.
func (c *club) bounces(m *sent) delivery {
	c.Helper()
	return c.deliver(bounce(m.to, "Message-ID: <"+m.ID+">"))
}

func (c *club) wantClockStopped() {
	c.Helper()
	if due := c.now().Waiting[0].Due; !due.IsZero() {
		c.Errorf("the clock runs, and the answer is due %v after the start", due.Sub(noon))
	}
}

func TestBouncedPromptStopsTheClockForOneDeadlinesLength(t *testing.T) {
	c := newClub(t, staffIfLate)
	first := c.latest[rebel]
	c.pass(time.Hour)
	c.want(c.bounces(first), union, "notice", umpire, "notice")
	c.says(umpire, "552 mailbox full", "sent again on Fri 2 Jul, 13:00 UTC", "at most until Sun 4 Jul, 13:00 UTC", `"resend confederate"`)
	c.says(union, "at most until Sun 4 Jul, 13:00 UTC")
	c.hides(union, "mailbox full")
	c.want(c.bounces(first))
	c.restart()

	c.want(c.pass(day), rebel, "turn")
	c.says(rebel, "came back undelivered", "at most until Sun 4 Jul, 13:00 UTC", first.ticket)
	c.want(c.bounces(c.latest[rebel]), umpire, "notice")
	c.reply(union, "status")
	c.says(union, "prompt has bounced")
	c.wantClockStopped()

	c.want(c.pass(2*day), rebel, "turn")
	c.says(rebel, "Due by Wed 7 Jul, 12:00 UTC")
	c.want(c.bounces(c.latest[rebel]), umpire, "notice")
	c.says(umpire, "His clock is not stopped")
	c.wantDue(6 * day)
	c.wantEntry(0)
	c.pass(3 * day)
	c.wantEntry(1)
}

func TestBouncesStopAClockForThreePromptsInAGame(t *testing.T) {
	c := newClub(t, staffIfLate)
	for range 3 {
		c.bounces(c.latest[rebel])
		c.wantClockStopped()
		c.reply(rebel, "pass")
		c.reply(union, "pass")
	}
	c.want(c.bounces(c.latest[rebel]), umpire, "notice")
	c.wantDue(3 * day)
	c.want(c.pass(day), rebel, "turn")
}

func TestClockGoesOnOnceThePlayerWrites(t *testing.T) {
	c := newClub(t, staffIfLate)
	c.bounces(c.latest[rebel])
	c.pass(day)
	again := c.latest[rebel]
	c.reply(rebel, "status")
	c.wantDue(4 * day)
	c.want(c.bounces(again), umpire, "notice")
	c.wantDue(4 * day)
}

// Some providers replace the Message-ID, so these bounces show only the ticket.
func TestResendEndsTheWaitUnlessItBouncesToo(t *testing.T) {
	c := newClub(t, staffIfLate)
	lost := bounce(rebel, "Message-ID: <rewritten@example.test>\nSubject: "+c.latest[rebel].Subject)
	c.deliver(lost)
	c.pass(time.Hour)
	c.shell("resend confederate")
	c.wantDue(3*day + time.Hour)
	c.deliver(lost)
	c.says(umpire, "at most until Sun 4 Jul, 12:00 UTC")
	c.wantClockStopped()
}

func TestStaleOrLateBounceMovesNoClock(t *testing.T) {
	c := newClub(t, within3d)
	stale := c.latest[rebel]
	c.reply(rebel, "pass")
	c.reply(union, "pass")
	prompt := c.latest[rebel]
	c.want(c.bounces(stale), umpire, "notice")
	c.wantDue(3 * day)

	c.pass(8 * day)
	c.want(c.bounces(prompt), umpire, "notice")
	c.says(umpire, "missed already", `"deadline +2d confederate"`)
	c.want(c.pass(day), rebel, "turn")
	c.reply(union, "claim")
	if c.now().Winner != "union" {
		t.Error("a bounce after two misses has stopped the claim")
	}
}

// Mail servers commonly try for five days before they give a mail back.
func TestSlowBounceForgivesOneMissOfItsPrompt(t *testing.T) {
	c := newClub(t, within3d)
	prompt := c.latest[rebel]
	c.pass(5 * day)
	c.want(c.bounces(prompt), union, "notice", umpire, "notice")
	c.says(union, "that he has missed does not count")
	c.wantClockStopped()
	c.pass(3 * day)
	c.wantDue(9 * day) // The stop has ended, and he has a reminder's notice.
	again := c.latest[rebel]
	c.pass(2 * day)
	c.want(c.reply(union, "claim"), union, "refusal")
	c.says(union, "your opponent has missed 1")
	c.want(c.bounces(again), umpire, "notice")
	c.says(umpire, "missed already")
}

func TestNoClaimWhileAPromptHasBounced(t *testing.T) {
	c := newClub(t, within3d)
	c.pass(7 * day)
	c.reply(rebel, "pass")
	c.reply(union, "pass")
	c.bounces(c.latest[rebel])
	c.want(c.reply(union, "claim"), union, "refusal")
	c.says(union, "has bounced")
}

func TestOpponentHearsOfABounceIfNoRefereeCan(t *testing.T) {
	c := newClub(t, func(s *Settings) { s.Referee = rebel })
	c.want(c.bounces(c.shell("resend confederate")[rebel]), union, "notice")
	c.hides(union, "His clock")
	c.want(c.pass(day), rebel, "turn")
}
