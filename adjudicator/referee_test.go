package adjudicator

import (
	"slices"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/games"
	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/play"
	"adjutant/adjudicator/internal/undelivered"
	"adjutant/mailer"
	"adjutant/store"
)

func TestEditsByMail(t *testing.T) {
	c := newClub(t)
	old := c.latest[umpire]
	got := c.reply(umpire, "Dear Adjutant,\nset Gamble at A17.18 because he was misplaced.\nremove Devin\nvp union +3")
	if len(got) != 3 {
		t.Fatalf("got %d mails: %s", len(got), got[umpire].text)
	}
	c.wantEntry(3)
	c.wantAt("Gamble", "A17.18")
	c.wantAt("Devin", "")
	c.says(union, "he was misplaced", "A17.18")
	c.says(rebel, "he was misplaced")

	c.want(c.post(old.answer("history\nrestore Devin at A18.18")), umpire, "refusal")
	c.says(umpire, "out of date")
	c.want(c.post(old.answer("history")), umpire, "notice")
	c.says(umpire, "edit, by the referee")
	c.reply(umpire, "restore Devin at A18.18")
	c.wantAt("Devin", "A18.18")
}

func TestRefereesMailIsAllOrNothing(t *testing.T) {
	c := newClub(t)
	for typed, want := range map[string]string{
		"remove Devin\nremove Nobody": `Line 2, "remove Nobody"`,
		"pause\nrollbak 0":            `did you mean "rollback 0"`,
		"See you on Monday":           "no command",
	} {
		c.want(c.reply(umpire, typed), umpire, "refusal")
		c.says(umpire, want)
	}
	if c.wantEntry(0); c.now().Paused {
		t.Error("the game is paused")
	}
}

func TestPlayerIsNoReferee(t *testing.T) {
	c := newClub(t)
	c.want(c.reply(rebel, "remove Gamble\nend confederate"), rebel, "refusal")
	c.wantEntry(0)
}

func TestBadCommands(t *testing.T) {
	c := newClub(t)
	for command, want := range map[string]string{
		"dance":                             "the commands are announce, as, deadline, end",
		"rollback":                          "from 0 to 0",
		"rollback 1":                        "from 0 to 0",
		"rollback -1":                       "from 0 to 0",
		"rollback 0":                        "stands at entry 0",
		"rollback 0 please":                 "keep dice",
		"resume":                            "not paused",
		"pause for lunch":                   "because",
		"resend nobody":                     "union or confederate or referee",
		"force union":                       "not waiting for the Union",
		"as nobody pass":                    "as union or as confederate",
		"as confederate Cheers":             "no order",
		"as confederate Archer move A99.19": "A99.19",
		"announce":                          "what the players are to be told",
		"retry":                             "no mail",
	} {
		if _, err := c.referee("ridge", command); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", command, err, want)
		}
	}
	if _, err := c.referee("hill", "pause"); err == nil || !strings.Contains(err.Error(), `no game named "hill"`) {
		t.Errorf("an unknown game: %v", err)
	}
	c.want(c.collect())
	c.wantEntry(0)
}

func TestPause(t *testing.T) {
	c := newClub(t)
	prompt := c.latest[rebel]
	c.want(c.shell("pause because of the holidays"), rebel, "notice", union, "notice", umpire, "notice")
	c.says(union, "of the holidays")
	c.want(c.post(prompt.answer("Archer move A10.19")), rebel, "refusal")
	c.says(rebel, "paused")
	c.wantAt("Archer", "A12.19")
	c.want(c.reply(umpire, "resume"), rebel, "notice", union, "notice", umpire, "notice")
	c.post(prompt.answer("go"))
	c.wantAt("Archer", "A10.19")
}

func TestRollbackAcrossAHandshake(t *testing.T) {
	c := newClub(t)
	first := c.latest[rebel]
	c.shell(holdFire)
	c.want(c.reply(rebel, charge), rebel, "result", union, "question", umpire, "result")
	question := c.latest[union]
	c.want(c.shell("rollback 0 because of a slip"), rebel, "turn", union, "notice", umpire, "notice")
	c.wantAt("Archer", "A12.19")
	c.want(c.post(question.answer("all stand")), union, "refusal")
	c.want(c.post(first.answer("pass")), rebel, "refusal")
	c.wantEntry(3)

	// The same prompt comes back, but not its ticket.
	second := c.latest[rebel]
	c.shell("rollback 0")
	c.want(c.post(second.answer("pass")), rebel, "refusal")
	c.want(c.reply(rebel, "pass"), rebel, "result", union, "turn", umpire, "result")
}

func TestRollbackAndDice(t *testing.T) {
	c := newClub(t, func(s *Settings) { s.Referee = union })
	fight := func() []int {
		c.shell("as confederate Archer move A15.19, fire Gamble; Davis move A11.22; Pegram fire Gamble")
		s, err := c.games.Read("ridge")
		c.must(nil, err)
		e, err := s.Journal.Entry(s.Tip.Last())
		c.must(nil, err)
		return e.Private.Dice
	}
	first := fight()
	c.shell("rollback 0 keep dice")
	c.shell("vp union +1")
	if kept := fight(); len(first) < 2 || !slices.Equal(kept, first) {
		t.Errorf("kept dice are %v, the first %v", kept, first)
	}
	c.shell("rollback 0")
	if fresh := fight(); slices.Equal(fresh, first) {
		t.Errorf("a plain rollback gave the same dice, %v", fresh)
	}
	c.shell("end draw")
	export, _ := c.exportGame("ridge")
	c.must(Verify(export, c.now().Head))
}

func TestReopenedGameHasANewSeed(t *testing.T) {
	c := newClub(t)
	c.want(c.shell("end union because the rebel has gone"), rebel, "final", union, "final", umpire, "final")
	if now := c.now(); !now.Over || now.Winner != "union" || len(now.Waiting) != 0 {
		t.Fatalf("after the end: %+v", now)
	}
	for _, command := range []string{"rollback 0 keep dice", "pause", "force", "remove Devin", "announce Well played"} {
		if _, err := c.referee("ridge", command); err == nil {
			t.Errorf("%s was carried out after the end", command)
		}
	}
	c.shell("rollback 0")
	s, err := c.games.Read("ridge")
	c.must(nil, err)
	if s.Tip.Seed() == "test" {
		t.Fatal("the revealed seed still rules")
	}
	c.says(rebel, journal.Sum([]byte(s.Tip.Seed())))
	c.shell("force")
	c.shell("end draw")
	export, _ := c.exportGame("ridge")
	c.must(Verify(export, c.now().Head))
}

func TestAsKeepsTheOrdersSecret(t *testing.T) {
	c := newClub(t)
	c.want(c.reply(umpire, "as confederate standing rbm never; Archer move A10.19"), rebel, "result", union, "turn", umpire, "result")
	c.says(rebel, "standing rbm never")
	c.says(union, "orders for the Confederate side")
	c.hides(union, "rbm never")
}

func TestResend(t *testing.T) {
	c := newClub(t)
	c.want(c.shell("resend union"), union, "result")
	c.says(union, "How to play")
	c.reply(rebel, "Archer move A10.19")
	before := c.latest[union]
	c.want(c.shell("resend Union"), union, "turn")
	if after := c.latest[union]; after.ticket != before.ticket || after.ID == before.ID || after.has("How to play") || !after.has("A10.19") {
		t.Errorf("resent:\n%s", after.text)
	}
	c.wantEntry(1)
}

func TestResendLeavesOutWhatWasUndone(t *testing.T) {
	c := newClub(t)
	c.reply(rebel, "Archer move A10.19")
	c.says(union, "Archer moves to A10.19")
	c.shell("rollback 0")
	c.want(c.shell("resend union"), union, "result")
	c.hides(union, "Archer moves to A10.19")
}

func TestRefereeWhoPlaysSeesOneSide(t *testing.T) {
	c := newClub(t, func(s *Settings) { s.Referee = union })
	asReferee := c.latest[union] // The referee's opening mail is the later.
	c.says(rebel, "The referee also plays the Union side")
	c.reply(rebel, "standing rbm never")
	c.want(c.post(asReferee.answer("show 1\nstatus")), union, "notice")
	c.says(union, "Confederate orders")
	c.hides(union, "rbm never")
	c.want(c.reply(rebel, "pass"), rebel, "result", union, "turn")
}

func TestFailedMailIsSetAsideAndRetried(t *testing.T) {
	c := newClub(t)
	const sound = "mcphersons-ridge"
	rename := func(scenario string) {
		c.must(c.games.UpdateRecord("ridge", func(tx *games.Tx) (play.Effects, error) {
			tx.Match.Setup.Scenario = scenario
			return tx.Match.Notify()
		}))
	}
	rename("damaged")
	c.want(c.reply(rebel, "Archer move A10.19"), rebel, "notice", umpire, "notice")
	c.says(umpire, rebel, "retry")
	if games, _ := c.allStatuses(); games[0].Fault == "" {
		t.Errorf("the list hides the damage: %+v", games)
	}
	rename(sound)
	c.want(c.shell("retry"), rebel, "result", union, "turn", umpire, "result")
	c.wantAt("Archer", "A10.19")
	if n := c.now().Aside; n != 0 {
		t.Errorf("%d mails are still aside", n)
	}
}

func TestUndeliverableMailIsReported(t *testing.T) {
	c := newClub(t)
	lost := undelivered.Reporter{Games: c.games}
	c.must(nil, lost.Refused(store.Mail{Game: "ridge", To: umpire}, mailer.ErrRejected))
	c.want(c.collect())
	c.must(nil, lost.Refused(store.Mail{Game: "ridge", To: union}, mailer.ErrRejected))
	c.want(c.collect(), umpire, "notice")
	c.says(umpire, union, "resend")
}

func TestStandingOrderDoesNotPlayOnThroughAPause(t *testing.T) {
	c := newClub(t)
	c.shell(holdFire)
	c.reply(rebel, charge)
	c.shell("pause")
	c.want(c.reply(union, "standing rbm never"), union, "refusal")
	c.wantEntry(3)
	c.want(c.reply(rebel, "standing rbm never"), rebel, "notice")
	c.shell("resume")
	c.want(c.reply(union, "go"), union, "turn", rebel, "result", umpire, "result")
}
