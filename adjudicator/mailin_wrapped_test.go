package adjudicator

import (
	"strings"
	"testing"
)

// wrap breaks lines as a client does that sends plain text.
func wrap(text string, width int) string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		for len(line) > width {
			at := strings.LastIndex(line[:width+1], " ")
			lines, line = append(lines, line[:at]), line[at+1:]
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func TestWrappedOrderIsReadWhole(t *testing.T) {
	c := newClub(t)
	const order = "Archer moves to hex A13.20, then to hex A15.19, then fire at Gamble, then melee Gamble, then advance"
	const strict = "Archer move A13.20 A15.19, fire Gamble, melee Gamble, advance"
	c.want(c.reply(rebel, order+"\ncheck"), rebel, "check")
	draft := func() string {
		s, err := c.games.Read("ridge")
		c.must(nil, err)
		var lines []string
		for _, d := range s.Seat("confederate").Draft {
			lines = append(lines, d.Text)
		}
		return strings.Join(lines, "\n")
	}
	if draft() != strict {
		t.Fatalf("the order is wrong in itself:\n%.900s", c.latest[rebel].text)
	}
	for _, width := range []int{66, 72, 74, 76, 80} {
		c.want(c.reply(rebel, "clear\n"+wrap(order, width)+"\nDavis move A11.22\ncheck\nThanks"), rebel, "check")
		if got := draft(); got != strict+"\nDavis move A11.22" {
			t.Errorf("wrapped at %d, the draft is %q", width, got)
		}
	}
}

func TestWrappedOrderIsNeverObeyedByHalves(t *testing.T) {
	c := newClub(t)
	c.want(c.reply(rebel, "Archer moves to hex A13.20, then to hex A14.19, then to hex A15.19\ncheck"), rebel, "check")
	c.hides(rebel, "not in order")
	for _, tail := range []string{"A30.19", "Cemetery Hill"} {
		c.want(c.reply(rebel, "Archer moves to hex A13.20, then to hex A14.19, then to hex A15.19\n"+tail), rebel, "refusal")
	}
	c.wantEntry(0)
}

func TestWrappedProse(t *testing.T) {
	c := newClub(t)
	const words = "I hope that your horses are rested, for they will have a long way to go before the sun is down"
	c.reply(rebel, wrap("say "+words, 72)+"\nArcher move A11.19")
	c.says(union, "a long way to | go before the sun is down")
	c.hides(union, "down Archer")
	c.wantAt("Archer", "A11.19")
	c.reply(umpire, wrap("set Devin routed because "+words+"\npause", 72))
	c.says(union, "a long way to | go before the sun is down", "paused")
}
