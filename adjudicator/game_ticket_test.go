package adjudicator

import "testing"

func TestCopiedTicketIsReplaced(t *testing.T) {
	c := newClub(t)
	copyTo := func(address, typed string) delivery {
		return c.deliver(append([]byte("Cc: "+address+"\r\n"), c.raw(c.latest[rebel].answer(typed))...))
	}
	old := c.latest[rebel]
	if copyTo("Rebel+sent@example.test", "status")[rebel].ticket != old.ticket {
		t.Error("a copy to himself has cost him his ticket")
	}
	c.want(copyTo(union, "Archer move A11.19\ncheck"), rebel, "check")
	c.says(rebel, "went to "+union+" too")
	fresh := c.latest[rebel]
	c.want(c.post(old.answer("pass")), rebel, "refusal")
	c.wantEntry(0)

	// The draft has outlived the ticket, and a turn's end needs no word about a ticket that it ends anyway.
	c.latest[rebel] = fresh
	copyTo(union, "go")
	c.wantAt("Archer", "A11.19")
	c.hides(rebel, "That ticket is void")
}
