package adjudicator

import (
	"fmt"
	"testing"

	"adjutant/adjudicator/internal/lobby"
	"adjutant/adjudicator/internal/play"
)

const march = "Archer move A13.19"

//nolint:misspell // The typos are what it tests.
func TestNearlyACommandRunsNoTurn(t *testing.T) {
	c := newClub(t, within3d)
	for _, line := range []string{"check please", "Please check", "check only", "Just checking!", "a dry run"} {
		c.want(c.reply(rebel, march+"\n"+line), rebel, "check")
	}
	for line, right := range map[string]string{
		"chek": "check", "Chekc": "check", "claer Archer": "clear Archer", "ofer draw": "offer draw", "Please offer a draw": "offer a draw",
		"apeal this is wrong": "appeal this is wrong", "awya 3d": "away 3d", "Conceed": "concede", "sya hello": "say hello",
	} {
		c.want(c.reply(rebel, march+"\n"+line), rebel, "refusal")
		c.says(rebel, fmt.Sprintf("did you mean %q? ", right))
	}
	c.wantEntry(0)
	c.reply(rebel, march+"\nCheers\nChuck\n- Zoe\nZoe x\nAlia\nCheck out my blog\nVirus check passed\nPlease confirm\nPlease say hello to Ann\nSent from my phone\nPlease check this mail and its attachments for viruses")
	c.wantAt("Archer", "A13.19")
}

func TestRefereesTypoStopsHisWholeMail(t *testing.T) {
	c := newClub(t)
	for _, line := range []string{"sett Gamble strength 3", "rolback 0", "Remov Gamble", "Paus", "forse", "chek", "Gamble strength 3", "move Gamble to A17.18", "Please remove Calef"} {
		c.want(c.reply(umpire, line+"\nvp union +1"), umpire, "refusal")
	}
	c.want(c.reply(umpire, "vp union +1\ncheck please"), umpire, "check")
	c.wantEntry(0)
	c.reply(umpire, "vp union +1\nSee you\nSent from my phone\nand so on\nGrant Davis\nRoom B214\nThanks in advance\nCheck out my blog")
	c.wantEntry(1)
}

func TestMendedSheetTakesItsLeaveOnce(t *testing.T) {
	c := newClub(t, within3d)
	c.reply(rebel, "away 5d\nArcher move A99.99")
	c.says(rebel, "No order has run. The rest is done", "16 days of leave left")
	c.reply(rebel, "away 5d\n"+march+"\ncheck")
	c.says(rebel, "noted already")
	c.wantDue(8 * day)
	c.reply(rebel, "away 5d")
	c.wantDue(13 * day)
	c.reply(rebel, "Archer move A99.99")
	c.says(rebel, "Nothing has run")
}

func TestRobotThatWritesABadOrderIsAnsweredNoMore(t *testing.T) {
	c := newClub(t)
	for range play.RefusalsADay {
		c.want(c.reply(rebel, "Archer is in A99.99"), rebel, "refusal")
	}
	c.want(c.reply(rebel, "Archer is in A99.99"))
	c.want(c.reply(rebel, "Archer move A99.99"), rebel, "refusal")
}

func TestOrdersBesideJoinAreNamed(t *testing.T) {
	c := newClub(t)
	c.post(fresh(umpire, hill, ""))
	c.reply(umpire, "Hi,\nyes\nIf you are not the intended recipient, do not read this.")
	c.reply(dan, "join\n"+march)
	c.says(dan, `not the line "`+march)
}

func TestLobbyWarnsOfItsLastAnswer(t *testing.T) {
	c := newClub(t)
	for range lobby.VisitsADay - 1 {
		c.post(fresh(umpire, "", "scenarios"))
	}
	c.hides(umpire, "today's answers")
	c.post(fresh(umpire, "", "scenarios"))
	c.says(umpire, "today's answers")
}
