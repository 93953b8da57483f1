package adjudicator

import (
	"strings"
	"testing"

	"adjutant/mailer"
)

const (
	carol = "carol@example.test"
	dan   = "dan@example.test"
)

func TestReplace(t *testing.T) {
	grey := newSigner(t)
	c := newClub(t, within3d, func(s *Settings) { s.ConfederateKey = grey.public() })
	c.shell("as confederate standing rbm never; Archer move A11.19")
	c.reply(union, "Gamble move A17.18")
	old := c.latest[rebel]
	c.reply(rebel, grey.sign(old.ticket+"\nDavis move A11.22\ncheck\n"))
	c.pass(day)
	c.want(c.reply(umpire, "replace confederate "+carol+" because he has moved"), rebel, "notice", carol, "turn", union, "notice", umpire, "notice")
	c.says(rebel, "no longer hold", "he has moved")
	c.says(union, carol)
	c.says(carol, "Briefing", "How to play", "rbm: never", "Gamble moves to A17.18", "SHA-256")
	c.hides(carol, "Your draft")
	c.wantDue(4 * day)

	c.want(c.post(old.answer(grey.sign(old.ticket + "\npass\n"))))
	stolen := old.answer("status")
	stolen.From = carol
	c.want(c.post(stolen), carol, "refusal")
	c.shell("rollback 1")
	c.reply(union, "pass")
	c.want(c.reply(carol, "pass"), carol, "result", union, "turn", umpire, "result")
}

func TestReplaceStaffAndReferee(t *testing.T) {
	c := newClub(t)
	c.want(c.shell("replace confederate staff"), rebel, "notice", union, "turn", umpire, "result")
	c.want(c.shell("replace confederate "+carol), carol, "result", union, "notice", umpire, "notice")
	c.says(carol, "You take command of the Confederate army.")
	old := c.latest[umpire]
	c.want(c.reply(umpire, "replace referee "+dan), umpire, "notice", dan, "result", carol, "notice", union, "notice")
	c.want(c.post(old.answer("show 1")))
	c.want(c.reply(dan, "pause"), dan, "notice", carol, "notice", union, "notice")
}

func (c *club) replyWith(from, typed string, files ...[]byte) delivery {
	c.Helper()
	mail := c.latest[from].answer(typed)
	for _, data := range files {
		mail.Attachments = append(mail.Attachments, mailer.Attachment{Name: "key.gpg", Data: data})
	}
	return c.post(mail)
}

func TestRefereeSetsAKey(t *testing.T) {
	own, grey, forged := newSigner(t), newSigner(t), newSigner(t)
	key, _ := mailer.ReadKey(grey.public())
	c := newClub(t, func(s *Settings) { s.RefereeKey = own.public() })
	rule := func(command string, files ...[]byte) delivery {
		return c.replyWith(umpire, own.sign(c.latest[umpire].ticket+"\n"+command+"\n"), files...)
	}
	c.want(rule("key confederate "+key.Fingerprint()), umpire, "refusal")
	c.says(umpire, "attach the public key")
	// His signature does not cover an attachment, which anyone on the way could swap.
	c.want(rule("key confederate because", forged.public()), umpire, "refusal")
	c.want(rule("key confederate "+key.Fingerprint()+" because I forgot it", forged.public()), umpire, "refusal")
	c.want(rule("key confederate "+strings.ToLower(key.Fingerprint()), grey.public()), umpire, "notice", rebel, "notice", union, "notice")
	c.says(rebel, key.Fingerprint())
	c.want(c.reply(rebel, "pass"), rebel, "refusal")
	c.shell("key confederate off")
	c.want(c.reply(rebel, "pass"), rebel, "result", union, "turn", umpire, "result")
}

func TestObserver(t *testing.T) {
	c := newClub(t)
	c.want(c.shell("observer add "+dan), dan, "notice", rebel, "notice", union, "notice", umpire, "notice")
	c.hides(dan, "Gamble")
	invitation := c.latest[dan]
	c.want(c.reply(rebel, "standing rbm never\npass"), rebel, "result", union, "turn", umpire, "result")
	c.want(c.post(invitation.answer("Join")), dan, "result")
	c.want(c.reply(union, "standing fire hold\nGamble move A17.18"), rebel, "turn", union, "result", umpire, "result", dan, "result")
	c.says(dan, "Gamble moves to A17.18")
	c.hides(dan, "fire: hold")
	c.want(c.reply(dan, "end union\nshow 2\nArcher move A10.19\nconcede"), dan, "notice")
	c.says(dan, "You are watching this game")
	c.wantEntry(3)

	c.want(c.post(invitation.answer("leave")), dan, "notice")
	c.want(c.reply(rebel, "pass"), rebel, "result", union, "turn", umpire, "result")
	c.want(c.post(invitation.answer("join")))
}

func TestBadSeating(t *testing.T) {
	c := newClub(t)
	for command, want := range map[string]string{
		"replace":                 "name a seat",
		"replace union":           "not a mail address",
		"replace referee staff":   "not a mail address",
		"replace union " + office: "own mailbox",
		"key union off":           "no key",
		"key union":               "--key FILE",
		"observer " + dan:         "observer add ADDR",
		"observer add " + union:   "has a place in this game",
		"observer remove " + dan:  "is no observer",
		"deadline":                "deadline +2d",
		"replace union " + strings.Repeat("x", 40_000) + carol: "not a mail address",
		"deadline soon": "not a time",
	} {
		if _, err := c.referee("ridge", command); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", command, err, want)
		}
	}
	c.want(c.collect())
	c.wantEntry(0)
}

func TestObserversOldTicketOnlyAsks(t *testing.T) {
	c := newClub(t)
	c.shell("observer add " + dan)
	old := c.reply(dan, "join")[dan]
	c.shell("rollback 0")
	c.want(c.post(old.answer("status")), dan, "notice")
	c.want(c.post(old.answer("alias "+carol)), dan, "refusal")
	c.says(dan, "out of date")
}
