package play

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

// wantRefusedWhole demands that the latest input made no entry, and that only its writer was told, in these words.
func (c *club) wantRefusedWhole(seat rules.Viewer, words string) {
	c.Helper()
	c.want(c.last, 0, kinds{seat: notice.KindRefusal})
	if told := c.message(seat).Notices; len(told) != 1 || !strings.Contains(told[0].Text, words) {
		c.Errorf("the refusal says %v, want only %q", told, words)
	}
}

// The limits are those of docs/mail.md.
func TestMailPastALimitIsRefusedWhole(t *testing.T) {
	for _, limit := range []struct {
		seat  rules.Viewer
		most  int
		lines string
	}{
		{"confederate", 200, "status|map Archer|help orders|rule B-9.14|games|scenarios|say Well,|concde|please check this"},
		{"confederate", 50, "zone UTC|alias me@example.test|away 1h|appeal No|offer draw|pad on|json on|concede"},
		{"confederate", 5, "key"},
		{rules.Referee, 500, "vp union +1|set Archer at A13.19|What a day"},
		{rules.Referee, 200, "map"},
		{rules.Referee, 50, "force|check force|as union pass|rollback 0|history|show 0|announce Hello|replace union staff|observer add o@example.test|option rbm off"},
		{rules.Referee, 5, "key union"},
	} {
		c := openClub(t)
		for line := range strings.SplitSeq(limit.lines, "|") {
			c.submit(Input{Seat: limit.seat, Current: true, Lines: slices.Repeat([]string{line}, limit.most+1)})
			c.wantRefusedWhole(limit.seat, fmt.Sprintf(" %d ", limit.most))
		}
	}
}

func TestMailAtTheLimitsRuns(t *testing.T) {
	c := newClub(t)
	c.send("confederate", strings.Repeat("map Archer\n", 200)+strings.Repeat("zone UTC\n", 50)+"pass")
	if len(c.last.Entries) != 1 {
		t.Errorf("the sheet made %d entries", len(c.last.Entries))
	}
	if c.send(rules.Referee, strings.Repeat("vp union +1\n", 60)+strings.Repeat("announce Hello\n", 50)); len(c.last.Entries) != 110 {
		t.Errorf("110 commands made %d entries", len(c.last.Entries))
	}
}

func TestOneMailCannotPlayAGameTwice(t *testing.T) {
	c := newClub(t)
	c.send("confederate", "pass")
	for _, played := range []string{"force", "as union auto until end"} {
		c.send(rules.Referee, played+"\nrollback 0")
		c.wantRefusedWhole(rules.Referee, "Put the rollback first")
	}
	if c.send(rules.Referee, "rollback 0\nforce"); len(c.last.Entries) != 2 {
		t.Errorf("a rollback and then a turn made %d entries", len(c.last.Entries))
	}
}

func TestJournalKeepsNoHeapOfCopies(t *testing.T) {
	c := newClub(t)
	c.send(rules.Referee, "announce "+strings.Repeat("x", 100_000))
	c.wantRefusedWhole(rules.Referee, "100 KB")
	in := Input{Seat: rules.Referee, Current: true, Signer: &journal.Signer{}, Raw: make([]byte, 20<<20), Lines: slices.Repeat([]string{"vp union +1"}, 6)}
	c.submit(in)
	c.wantRefusedWhole(rules.Referee, "100 MB")
	if in.Lines = in.Lines[1:]; len(c.submit(in).Entries) != 5 {
		t.Error("five copies of 20 MB were refused")
	}
}

// wrapped is a sheet of different good orders, each of which may be the end of the line before.
func wrapped(lines int) Input {
	in := Input{Seat: "confederate", Current: true, Lines: []string{"check"}}
	for i := range lines {
		in.Lines = append(in.Lines, fmt.Sprintf("turn 2: Archer move A%d.%d", 1+i%20, 10+i/20))
		if i > 0 {
			in.Wrapped = append(in.Wrapped, i+1)
		}
	}
	return in
}

func TestTooManyBrokenLinesAreRefused(t *testing.T) {
	c := newClub(t)
	c.want(c.submit(wrapped(20)), 0, kinds{"confederate": notice.KindCheck})
	for _, lines := range []int{300, 402} {
		c.submit(wrapped(lines))
		c.wantRefusedWhole("confederate", "too many long lines")
	}
}

// Allocations measure the work whatever else the machine is doing.
func TestClearingManyUnitsCostsLittleMoreThanClearingOne(t *testing.T) {
	c := openClub(t, func(s *Settings) { s.Scenario = "thunder-10" })
	cost := func(lines int) float64 {
		return testing.AllocsPerRun(1, func() { c.send("union", strings.Repeat("clear Reynolds\n", lines)) })
	}
	if one, many := cost(1), cost(50); many > 2*one {
		t.Errorf("50 lines take %.0f allocations, and one takes %.0f", many, one)
	}
}
