package adjudicator

import "testing"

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
