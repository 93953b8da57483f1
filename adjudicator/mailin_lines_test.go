package adjudicator

import (
	"cmp"
	"fmt"
	"testing"
)

func TestOrderInsideTheQuoteIsRefusedAloud(t *testing.T) {
	c := newClub(t)
	for _, test := range [][3]string{
		{rebel, "pass", "Archer move A13.19"},
		{rebel, "pass", "check"},
		{umpire, "pause", "remove Calef"},
	} {
		seat, inside := test[0], test[2]
		mail := c.latest[seat].answer(test[1])
		mail.Text += "\n> " + inside + "\n"
		c.want(c.post(mail), seat, "refusal")
		c.says(seat, `"`+inside+`"`, "inside the quoted mail")
		c.wantEntry(0)
	}
}

func TestChatInsideTheQuoteIsLetBe(t *testing.T) {
	c := newClub(t)
	mail := c.latest[rebel].answer("pass")
	mail.Text += "\n> What a fine morning!\n"
	c.post(mail)
	c.wantEntry(1)
}

func TestAnEmptyLineEndsAHeadingInEveryClient(t *testing.T) {
	c := newClub(t)
	typed := []string{"next turn:", "Archer move A13.19", "Pegram hold", "", "Davis move A11.20", "check"}
	each := func(form, empty string) (text string) {
		for _, line := range typed {
			text += fmt.Sprintf(form, cmp.Or(line, empty))
		}
		return text
	}
	for client, body := range map[string][2]string{
		"plain text":       {each("%s\n", ""), ""},
		"a rule for a gap": {each("%s\n", "-----"), ""},
		"Gmail":            {each("%s\n", ""), each("<div>%s</div>", "<br>")},
		"Gmail on a phone": {each("%s\n", ""), "<p>" + each("%s<br>", "") + "</p>"},
		"Outlook":          {each("%s\n\n", " "), each("<p class=MsoNormal>%s</p>", "&nbsp;")},
		"HTML alone":       {"", each("<div>%s</div>", "<br>")},
		"HTML paragraphs":  {"", each("<p>%s</p>", "&nbsp;")},
	} {
		c.reply(rebel, "clear")
		mail := c.latest[rebel].answer("")
		mail.Text, mail.HTML = body[0], body[1]
		c.want(c.post(mail), rebel, "check")
		if got := c.latest[rebel]; !got.has("next turn: Pegram hold") || got.has("next turn: Davis") || got.has("Not read as orders") || !got.has("Davis move A11.20") {
			t.Errorf("%s: only Archer and Pegram should wait for the next turn:\n%s", client, got.text)
		}
	}
}
