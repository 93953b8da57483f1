package adjudicator

import (
	"strings"
	"testing"

	"adjutant/mailer"
)

func TestUnreadableFileStopsTheTurn(t *testing.T) {
	c := newClub(t)
	for _, test := range [][2]string{{rebel, march}, {umpire, "remove Calef"}} {
		mail := c.latest[test[0]].answer(test[1])
		mail.Attachments = []mailer.Attachment{{Name: "more orders.pdf", Type: "application/pdf", Data: []byte("%PDF-1.4")}}
		c.want(c.post(mail), test[0], "refusal")
		c.says(test[0], `cannot read "more orders.pdf"`)
	}
	c.wantEntry(0)
}

func TestOwnFilesSentBackStopNothing(t *testing.T) {
	c := newClub(t)
	c.reply(rebel, "json on\npad on")
	mail := c.latest[rebel].answer(march)
	if mail.Attachments = c.latest[rebel].Attachments; len(mail.Attachments) != 2 {
		t.Fatalf("%d files came, want the pad and the JSON copy", len(mail.Attachments))
	}
	c.post(mail)
	c.wantAt("Archer", "A13.19")
}

func TestOrderUnderASignatureMarkStopsTheTurn(t *testing.T) {
	c := newClub(t)
	for _, under := range []string{"Pegram fire Gamble", "Pegram Fire Gamble", "Davis move A99.99", "check"} {
		c.want(c.reply(rebel, march+"\n-- \n"+under), rebel, "refusal")
		c.says(rebel, `"`+under+`"`, "signature")
	}
	c.wantEntry(0)
	c.reply(rebel, march+"\n-- \nJeff Davis\nArcher Hall, Room 4\nKey Account Manager\n\"Never move without covering fire.\"")
	c.wantEntry(1)
}

func TestOrdersInATableArePlayed(t *testing.T) {
	c := newClub(t)
	mail := c.latest[rebel].answer(strings.ReplaceAll(march, " ", "\n"))
	mail.HTML = "<table><tr><td>" + strings.ReplaceAll(march, " ", "<td>") + "</table>"
	c.post(mail)
	c.wantAt("Archer", "A13.19")
}

func TestLeaveInAnAutomaticReplyIsAskedAbout(t *testing.T) {
	c := newClub(t, within3d)
	unquoted := func(subject, text string) mailer.Outgoing {
		mail := c.latest[rebel].answer("")
		mail.Subject, mail.Text = subject+mail.Subject, text
		return mail
	}
	for _, mail := range []mailer.Outgoing{
		unquoted("", "Away 2 weeks."),
		unquoted("", "Away 2 weeks"),
		unquoted("Gone fishing ", "away 2 weeks"),
		unquoted("", "Thank you for your message. I am\naway 2 weeks"),
		c.latest[rebel].answer("Away for 2 weeks."),
	} {
		c.want(c.post(mail), rebel, "refusal")
		c.says(rebel, "automatic reply", `"away 14d"`)
	}
	c.want(c.post(unquoted("Out of Office ", "Away 2 weeks.")))
	c.wantDue(3 * day)

	c.post(unquoted("", "away 2 days"))
	c.post(unquoted("", "Away 3d."))
	c.reply(rebel, "Away 1 week\n\nSent from my iPhone")
	c.reply(rebel, "Away 1 day.\n"+march+"\ncheck")
	c.wantDue((3 + 2 + 3 + 7 + 1) * day)
}
