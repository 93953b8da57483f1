package adjudicator

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestOpeningMails(t *testing.T) {
	c := newClub(t)
	c.want(c.latest, rebel, "turn", union, "result", umpire, "result")
	tickets := map[string]bool{}
	for to, m := range c.latest {
		tickets[m.ticket] = true
		if !regexp.MustCompile(`^[A-Z2-9]{13}$`).MatchString(m.ticket) || !strings.Contains(m.Subject, "ticket "+m.ticket) {
			t.Errorf("ticket %q, subject %q", m.ticket, m.Subject)
		}
		if m.Header("Adjutant-Game") != "ridge" || !m.Machine {
			t.Errorf("%s: game %q, automatic %v", to, m.Header("Adjutant-Game"), m.Machine)
		}
		// The SHA-256 of "test".
		c.says(to, "ticket "+m.ticket, "test game", "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08", c.now().Head)
	}
	if len(tickets) != 3 {
		t.Errorf("the seats share tickets: %v", tickets)
	}
}

func TestWrongSender(t *testing.T) {
	c := newClub(t)
	prompt := c.latest[rebel]
	forged := prompt.answer("Archer move A10.19\ncheck")
	forged.From = "stranger@example.test"
	c.want(c.post(forged), rebel, "refusal")
	c.says(rebel, "stranger@example.test", "your orders, please")
	if m := c.latest[rebel]; m.Subject != prompt.Subject || !slices.Contains(m.References, prompt.ID) {
		t.Errorf("the refusal left the prompt's thread: %q, %v", m.Subject, m.References)
	}
	c.want(c.post(forged))
	c.want(c.reply(rebel, "go"), rebel, "refusal")
	c.says(rebel, "no draft")
	c.wantEntry(0)
}

func TestMissingTicket(t *testing.T) {
	c := newClub(t)
	mail := c.latest[rebel].answer("")
	mail.Subject, mail.Text = "my orders", "pass"
	c.want(c.post(mail), rebel, "refusal")
	c.says(rebel, "no ticket")
	mail.From = "stranger@example.test"
	c.want(c.post(mail))
	c.wantEntry(0)

	mail.From, mail.Text = rebel, "ticket "+strings.ToLower(c.latest[rebel].ticket)+"\npass"
	c.want(c.post(mail), rebel, "result", union, "turn", umpire, "result")
}

func TestMailForAnotherGameIsNotLuredIntoThisOne(t *testing.T) {
	c := newClub(t)
	c.want(c.post(fresh(rebel, "Re: [hill] You have been replaced", charge)), rebel, "refusal")
	c.says(rebel, `no seat in a game named "hill"`, `from the game "ridge"`)
	c.hides(rebel, "send your lines again")
	c.post(fresh(rebel, "[EXTERNAL] Re: [Ridge] Turn 1", charge))
	c.says(rebel, "send your lines again")
}

func TestOtherSeatsTicket(t *testing.T) {
	c := newClub(t)
	mail := c.latest[rebel].answer("Gamble move A19.19")
	mail.From = union
	c.want(c.post(mail), rebel, "refusal", union, "refusal")
	c.says(rebel, union)
	c.hides(rebel, "A19.19")
	c.hides(union, c.latest[rebel].ticket)

	mail = c.latest[umpire].answer("end union")
	mail.From = union
	c.want(c.post(mail), umpire, "refusal", union, "refusal")
	c.wantEntry(0)
}

func TestStaleTicketOnlyAsks(t *testing.T) {
	c := newClub(t)
	old := c.latest[rebel]
	c.reply(rebel, "pass")
	c.reply(union, "pass")
	current, entry := c.latest[rebel].ticket, c.now().Entry
	for _, typed := range []string{"pass", "standing rbm never", "status\nArcher move A10.19\ncheck", "say hello"} {
		c.want(c.post(old.answer(typed)), rebel, "refusal")
		c.says(rebel, "out of date")
	}
	c.want(c.post(old.answer("help")), rebel, "notice")
	c.wantEntry(entry)
	if got := c.latest[rebel].ticket; got != current || got == old.ticket {
		t.Errorf("the answer has ticket %s; the current one is %s, the old one %s", got, current, old.ticket)
	}
}

func TestRepeatGetsNoAnswer(t *testing.T) {
	c := newClub(t)
	check, orders := c.latest[rebel].answer("Archer move A10.19\ncheck"), c.latest[rebel].answer("go")
	c.want(c.post(check), rebel, "check")
	c.want(c.post(check))
	c.want(c.post(orders), rebel, "result", union, "turn", umpire, "result")
	c.restart()
	c.want(c.post(orders))
	orders.Subject = "[list] " + orders.Subject
	c.want(c.post(orders))
	c.wantEntry(1)

	// A program that reuses its Message-ID still gets its next turn played.
	c.reply(union, "pass")
	c.reply(rebel, "Archer hold\ncheck")
	next := c.latest[rebel].answer("go")
	next.ID = orders.ID
	c.post(next)
	c.wantEntry(3)
}

func TestMachineMailDoesNothing(t *testing.T) {
	c := newClub(t)
	mail := c.latest[rebel].answer("pass")
	mail.Headers = map[string]string{"Auto-Submitted": "auto-replied"}
	c.want(c.post(mail))
	c.wantEntry(0)
}

func TestAnswersIgnoreReplyTo(t *testing.T) {
	c := newClub(t)
	mail := c.latest[rebel].answer("help")
	mail.Headers = map[string]string{"Reply-To": "stranger@example.test"}
	c.want(c.post(mail), rebel, "notice")
}

func TestForgerCannotFloodOrLockOut(t *testing.T) {
	c := newClub(t)
	prompt, answers := c.latest[rebel], 0
	for range 45 {
		forged := prompt.answer("pass")
		forged.From, forged.Text = "stranger@example.test", "pass"
		answers += len(c.post(forged))
	}
	if answers != 20 {
		t.Errorf("45 forgeries got %d answers", answers)
	}
	c.want(c.post(prompt.answer("hello")), rebel, "refusal")
	c.want(c.post(prompt.answer("pass")), rebel, "result", union, "turn", umpire, "result")
}

func TestOpenPGP(t *testing.T) {
	blue, grey := newSigner(t), newSigner(t)
	c := newClub(t, func(s *Settings) { s.Signing, s.UnionKey, s.ConfederateKey = "pgp", blue.public(), grey.public() })
	prompt := c.latest[rebel]
	orders := "ticket " + prompt.ticket + "\nArcher move A10.19\n"
	good := prompt.answer(grey.sign(orders) + "\nDavis move A11.22")
	for name, typed := range map[string]string{
		"unsigned":        orders,
		"another's key":   blue.sign(orders),
		"altered":         strings.Replace(grey.sign(orders), "A10.19", "A14.19", 1),
		"ticket unsigned": grey.sign("Archer move A10.19\n"),
	} {
		t.Log(name)
		bad := prompt.answer(typed)
		bad.ID = good.ID // A spoiled copy must not shut out the true mail.
		c.want(c.post(bad), rebel, "refusal")
	}
	c.want(c.reply(umpire, "pause"), umpire, "refusal")
	c.wantEntry(0)

	c.want(c.post(good), rebel, "result", union, "turn", umpire, "result")
	c.wantAt("Archer", "A10.19")
	c.wantAt("Davis", "A12.21")
	c.says(rebel, `"Davis move A11.22" stands outside the text that you signed`)
	if said, _ := c.referee("ridge", "show 1"); !strings.Contains(said, "signed by pgp") {
		t.Errorf("entry 1: %s", said)
	}

	// The same signature under a new Message-ID and the next turn's subject.
	c.reply(union, blue.sign("ticket "+c.latest[union].ticket+"\npass\n"))
	replay := c.latest[rebel].answer("")
	replay.Text = good.Text
	c.want(c.post(replay))
	c.wantEntry(2)
}

func TestSeatWithKeyMustSign(t *testing.T) {
	grey := newSigner(t)
	c := newClub(t, func(s *Settings) { s.ConfederateKey = grey.public() })
	c.want(c.reply(rebel, "pass"), rebel, "refusal")
	c.says(rebel, "not signed")
	c.reply(rebel, grey.sign(c.latest[rebel].ticket+"\npass\n"))
	c.reply(union, "pass")
	c.wantEntry(2)
}
