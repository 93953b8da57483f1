package play

import (
	"testing"
	"time"

	"adjutant/rules"
)

func (c *club) wantNoOffer() {
	c.Helper()
	c.want(c.send(union, "accept draw"), 0, kinds{union: "refusal"})
	c.says(union, "no offer of a draw stands", true)
}

func TestDrawOfferLapsesWhoeverPlaysTheTurn(t *testing.T) {
	c := newClub(t, func(s *Settings) { s.Deadline, s.Grace, s.Late = "3d", "0", "staff" })
	c.send(rebel, "pass\noffer draw")
	for _, play := range []func(*club){
		func(c *club) { c.shell("force") },
		func(c *club) { c.shell("as union pass") },
		func(c *club) { c.tickAfter(2 * day); c.tickAfter(3 * day) },
		func(c *club) { c.shell("replace union " + carol) },
	} {
		other := c.branch()
		play(other)
		other.wantNoOffer()
	}
}

func TestDrawOfferLapsesUnderAutoUntil(t *testing.T) {
	for name, scenario := range map[string]func(*Settings){"in turn": func(*Settings) {}, "at once": jointTurns} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t, scenario)
			c.send(rebel, "pass")
			c.send(union, "auto until turn 4")
			c.send(rebel, "offer draw")
			c.send(union, "concede")
			if at := c.branch(); len(at.send(union, "accept draw").Entries) != 1 {
				t.Error("the offer cannot be accepted before the turn is played")
			}
			c.send(rebel, "pass")
			c.wantNoOffer()
			c.want(c.send(union, "confirm"), 0, kinds{union: "refusal"})
		})
	}
}

func TestOfferThatLapsesAtOnceSaysSo(t *testing.T) {
	c := newClub(t)
	c.send(rebel, "pass")
	c.send(union, "auto until turn 3")
	last := c.branch()
	c.send(rebel, "pass\noffer draw")
	c.says(union, "the offer of a draw has lapsed", true)

	// The staff hands the command back as his turn begins, so that turn has yet to be played.
	last.send(rebel, "pass")
	last.send(rebel, "pass\noffer draw")
	if last.send(union, "accept draw"); !last.load().Over() {
		t.Errorf("the offer has lapsed too soon: %s", last.text(union))
	}
}

func TestRequestForConsentLapsesAloud(t *testing.T) {
	c := newClub(t, refereePlaysUnion)
	c.send(referee, "vp union +1")
	restored := c.branch()
	c.shell("replace referee " + carol)
	c.says(rebel, "request for consent has lapsed", true)

	restored.run(restored.load(), func(m *Match) (Effects, error) { return m.PauseRestored(noon) })
	restored.shell("resume")
	restored.want(restored.send(rebel, "agree"), 0, kinds{rebel: "refusal"})
}

func TestOnlyAPlayerWhoOwesNothingMayClaim(t *testing.T) {
	c := newClub(t, jointTurns, func(s *Settings) { s.Deadline = "3d" })
	for _, after := range []time.Duration{2, 3, 4} {
		c.tickAfter(after * day)
	}
	c.says(union, "whenever you owe no answer yourself", true)
	c.tickAfter(7 * day)
	for _, text := range []string{"claim", "claim staff"} {
		c.want(c.send(union, text), 0, kinds{union: "refusal"})
		c.says(union, "send your own answer first", true)
	}
	c.send(union, "pass")
	c.want(c.send(rebel, "claim"), 0, kinds{rebel: "refusal"})
	if c.send(union, "claim"); c.load().Game.Outcome().Winner != rules.Union {
		t.Error("the claim has not won the game")
	}
}
