package adjudicator

import "testing"

func TestLittleRoundTopIsPlayedToItsEndByMail(t *testing.T) {
	c := newClub(t, func(s *Settings) { s.Scenario = "thunder-5" })

	c.says(union, "The staff has set up your troops", "Vincent: within 1 of B29.33")
	c.want(c.reply(union, "Vincent place B20.20"), union, "refusal")
	c.want(c.reply(union, "Vincent place B28.32, column"), union, "result", rebel, "turn", umpire, "result")
	c.wantAt("Vincent", "B28.32")

	// The order is in its sender's log, and in nothing that the enemy gets.
	c.want(c.reply(rebel, "Orders:\nLee orders Hood attack Big Round Top, written, via Slyder's Lane, start 5:00pm"), rebel, "result", union, "turn", umpire, "result")
	c.says(rebel, "Order log", "Hood: attack Big Round Top via Slyder's Lane, start 5:00pm", "due at 4:30pm")
	c.hides(union, "attack Big Round Top")
	c.hides(union, "Longstreet: attack")

	c.want(c.reply(union, "Vincent move B27.31"), union, "refusal")
	c.says(union, "T-6.4b")
	c.reply(union, "clear")

	mails := 0
	for ; !c.now().Over; mails++ {
		if mails > 30 {
			t.Fatal("seventeen player turns have taken more than thirty mails")
		}
		from := holders[c.game().Waiting()[0].Side]
		if got := c.reply(from, "auto"); got[from].kind == "refusal" {
			t.Fatalf("auto was refused:\n%.900s", got[from].text)
		}
	}
	if turn := c.now().Turn; turn != 9 {
		t.Errorf("the game ended in turn %d", turn)
	}
	for _, to := range []string{union, rebel} {
		if kind := c.latest[to].kind; kind != "final" {
			t.Errorf("the last mail to %s is a %s", to, kind)
		}
		c.says(to, "The battle ends in", "less Union", "wrecked")
	}
	export, _ := c.exportGame("ridge")
	c.must(Verify(export, c.now().Head))
}
