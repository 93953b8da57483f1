package table

import (
	"testing"
	"time"

	"adjutant/adjudicator/internal/deadline"
	"adjutant/rules"
)

const day = 24 * time.Hour

var noon = time.Date(2027, 7, 1, 12, 0, 0, 0, time.UTC)

// newTable seats Ann and Bob, with deadlines of three days. Bob's prompt has been sent at noon.
func newTable(t *testing.T, refereesAddress string) (table *Table, ann, bob, referee *Seat) {
	terms, err := deadline.Read("3d", "", "", "")
	if err != nil {
		t.Fatal(err)
	}
	ann = &Seat{Name: "union", Address: "ann@example.test", Prompt: NoPrompt}
	bob = &Seat{Name: "confederate", Address: "bob@example.test", Prompt: 1}
	referee = &Seat{Name: rules.Referee, Address: refereesAddress, Prompt: NoPrompt}
	table = &Table{Seats: []*Seat{ann, bob, referee}, Signing: ByTicket, Terms: terms}
	table.StartClock(bob, noon)
	bob.Timer.Sent(noon)
	return table, ann, bob, referee
}

func wantDue(t *testing.T, table *Table, st *Seat, after time.Duration) {
	t.Helper()
	if due := table.Due(st); !due.Equal(noon.Add(after)) {
		t.Errorf("the answer is due at %v, want %v after noon", due, after)
	}
}

func TestRefereeWhoPlaysSeesOnlyHisSide(t *testing.T) {
	table, _, _, referee := newTable(t, "carol@example.test")
	if table.Viewer(referee) != rules.Referee || table.Consenter() != nil || len(table.Audience()) != 3 {
		t.Error("a referee who does not play sees all, needs no consent and is told in his own seat")
	}
	table, ann, bob, referee := newTable(t, "ann@example.test")
	if table.Viewer(referee) != ann.Name || table.Consenter() != bob || len(table.Audience()) != 2 {
		t.Error("a referee who plays sees his side, needs his opponent's consent and is told once")
	}
	if bob.Address = ""; table.Consenter() != nil {
		t.Error("against the staff no consent is needed")
	}
}

func TestSeatWithAKeyMustSignWithIt(t *testing.T) {
	table, ann, bob, _ := newTable(t, "")
	table.Signing, ann.Key = ByDKIM, []byte("key")
	if a, b := table.SigningOf(ann), table.SigningOf(bob); a != ByPGP || b != ByDKIM {
		t.Errorf("they sign by %s and %s", a, b)
	}
}

func TestClockStandsStillWhileTheGameWaits(t *testing.T) {
	for name, wait := range map[string]func(*Table, bool){
		"paused":    func(table *Table, on bool) { table.Paused = on },
		"appealed":  func(table *Table, on bool) { table.Appealed = on },
		"invited":   func(table *Table, on bool) { table.Seats[0].Invited = on },
		"set aside": func(table *Table, on bool) { table.Seats[1].Excused = on },
	} {
		table, ann, _, _ := newTable(t, "")
		if wait(table, true); !table.UpdateClocks(noon.Add(day)).IsZero() {
			t.Errorf("%s: an alarm is set", name)
		}
		wait(table, false)
		table.UpdateClocks(noon.Add(11 * day))
		wantDue(t, table, ann, 13*day)
	}
}

func TestLeaveComesOutOfAnAllowance(t *testing.T) {
	table, _, bob, _ := newTable(t, "")
	if table.TakeLeave(bob, "22d", noon) == nil || table.TakeLeave(bob, "5 days", noon) != nil {
		t.Fatal("he may be away for 21 days in all")
	}
	wantDue(t, table, bob, 8*day)
	if err := table.TakeLeave(bob, "off", noon.Add(2*day)); err != nil || bob.Away != 2*day {
		t.Errorf("he has used %v: %v", bob.Away, err)
	}
	wantDue(t, table, bob, 5*day)
}

func TestDeadlineBroughtForwardLeavesTimeForAReminder(t *testing.T) {
	table, _, bob, _ := newTable(t, "")
	if _, err := table.MoveDeadlines(rules.Union, day, noon); err == nil {
		t.Error("a deadline that is not running has been moved")
	}
	if _, err := table.MoveDeadlines("", -10*day, noon); err != nil {
		t.Fatal(err)
	}
	wantDue(t, table, bob, day)
}

func TestTimesAreInTheChosenZoneOrElseThatOfHisMail(t *testing.T) {
	for want, st := range map[string]Seat{
		"Thu 1 Jul, 12:00 UTC":       {},
		"Thu 1 Jul, 17:30 UTC+05:30": {Offset: "+05:30"},
		"Thu 1 Jul, 07:00 CDT":       {Offset: "+05:30", Zone: "America/Chicago"},
	} {
		if got := st.When(noon); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
