package adjudicator

import (
	"strings"
	"testing"

	"adjutant/adjudicator/internal/mailout"
)

func refereePlaysUnion(s *Settings) { s.Referee = union }

// rule has the referee who also plays give commands, under a current ticket.
func (c *club) rule(old *sent, typed string) delivery {
	c.Helper()
	c.post(old.answer("status"))
	return c.reply(old.to, typed)
}

func TestRulingsOfARefereeWhoPlaysWait(t *testing.T) {
	c := newClub(t, within3d, refereePlaysUnion)
	asReferee := c.latest[union]
	c.shell("vp union +1")
	for _, typed := range []string{
		"remove Archer", "set Archer strength 1", "vp union +9", "option rbm off", "end union", "rollback 0",
		"as confederate pass", "force", "replace confederate " + carol, "deadline 1h", "pause\nremove Davis",
	} {
		c.want(c.rule(asReferee, typed), union, "notice", rebel, "notice")
		c.says(rebel, "asks you to agree", strings.ReplaceAll(typed, "\n", " "))
		c.wantEntry(1)
	}
	// He may have agreed to an earlier one, which has since been swapped.
	c.want(c.reply(rebel, "agree"), rebel, "refusal")
	c.want(c.reply(rebel, "agree 3"), rebel, "refusal")
	c.want(c.reply(rebel, "decline"), rebel, "notice", union, "notice")
	c.want(c.reply(rebel, "agree 11"), rebel, "refusal")
	c.rule(asReferee, "deadline +1d\ndeadline 7d\nannounce Take your time")
	c.wantEntry(4)
}

func TestAgreedRulingRuns(t *testing.T) {
	c := newClub(t, refereePlaysUnion)
	asReferee := c.latest[union]
	player := c.shell("resend union")[union]
	c.rule(asReferee, "set Gamble at A17.18 because I misread it\nvp confederate +1")
	c.want(c.post(player.answer("agree")), union, "refusal")
	c.reply(rebel, "agree")
	c.wantAt("Gamble", "A17.18")
	c.says(rebel, "I misread it", "your orders, please")
	c.want(c.reply(rebel, "agree"), rebel, "refusal")
	if said, _ := c.referee("ridge", "show 1"); !strings.Contains(said, "by the referee") || !strings.Contains(said, "From "+rebel) {
		t.Errorf("entry 1 does not show both: %s", said)
	}

	c.rule(asReferee, "remove Archer")
	c.reply(rebel, "pass")
	c.says(rebel, "has lapsed")
	c.want(c.reply(rebel, "agree"), rebel, "refusal")
	c.wantEntry(3)
}

func TestAgreedRulingThatCannotRun(t *testing.T) {
	c := newClub(t, refereePlaysUnion)
	c.rule(c.latest[union], "vp union +1\nas confederate Archer move A30.19")
	c.want(c.reply(rebel, "agree"), rebel, "notice", union, "notice")
	c.says(rebel, "nothing has run", "MP")
	c.hides(union, "MP")
	c.wantEntry(0)
}

func TestNoConsentIsAskedOfTheStaff(t *testing.T) {
	c := newClub(t, refereePlaysUnion, func(s *Settings) { s.Confederate = "staff" })
	c.reply(union, "remove Devin")
	c.wantAt("Devin", "")
}

func TestCheckPreviewsARuling(t *testing.T) {
	c := newClub(t)
	c.out.Draw = mailout.DrawMaps
	c.want(c.reply(umpire, "set Gamble at A17.18 because of a slip\nreplace union "+carol+"\nobserver add "+dan+"\ncheck"), umpire, "check")
	c.says(umpire, "Would do: set Gamble at A17.18", "The Confederate player would read: Gamble is placed in A17.18. His reason: of a slip")
	moved := c.latest[umpire].Attachments[0].Data
	c.want(c.reply(umpire, "check vp union +1"), umpire, "check")
	if string(moved) == string(c.latest[umpire].Attachments[0].Data) {
		t.Error("the map does not show the change")
	}
	c.want(c.reply(umpire, "check\nset Gamble at A12.19"), umpire, "refusal")
	if said, err := c.referee("ridge", "check as confederate Archer move A10.19"); err != nil || !strings.Contains(said, "A10.19") {
		t.Errorf("on the command line: %s, %v", said, err)
	}
	c.want(c.collect())
	c.wantEntry(0)
	c.wantAt("Gamble", "A16.19")
}
