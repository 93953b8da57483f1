package play

import (
	"slices"
	"strings"
	"testing"
	"time"

	"adjutant/adjudicator/internal/journal"
	"adjutant/adjudicator/internal/notice"
	"adjutant/rules"
)

var turnPassed = kinds{rebel: "result", union: "turn", referee: "result"}

func TestTheJournalKeepsTheStrictForm(t *testing.T) {
	c := newClub(t)
	fx := c.send(rebel, "Hi Tom,\n\nDavis marches up to A14.21, and Archer goes to A14.19. Cheers!")
	if got, want := strings.Join(fx.Entries[0].Private.Orders, "; "), "Davis move A14.21; Archer move A14.19"; got != want {
		t.Errorf("the journal has %q, want %q", got, want)
	}
}

func TestALikelyReadingWaitsForGo(t *testing.T) {
	c := newClub(t)
	c.want(c.send(rebel, "Archer and Davis move to A13.19 and A13.21"), 0, kinds{rebel: notice.KindRefusal})
	c.want(c.send(rebel, "Archer moved to A13.18"), 0, kinds{rebel: notice.KindRefusal})
	c.send(rebel, "go")
	c.wantAt("Archer", "A13.18")
	c.wantAt("Davis", "A13.21")
}

func TestGoGetsPastASignatureThatHasBeenQueried(t *testing.T) {
	c := newClub(t)
	const motto = "\n\nDon't run this until tomorrow."
	c.want(c.send(rebel, "Archer move A13.19"+motto), 0, kinds{rebel: notice.KindRefusal})
	c.want(c.send(rebel, "Davis move A13.21"+motto), 0, kinds{rebel: notice.KindRefusal})
	c.want(c.send(rebel, "go\nno wait, scratch that"+motto), 0, kinds{rebel: notice.KindRefusal})
	c.send(rebel, "go"+motto)
	c.wantAt("Archer", "A13.19")
	c.wantAt("Davis", "A13.21")
}

func TestSayThatRunsOnToAnOrderIsNotPassedOn(t *testing.T) {
	c := newClub(t)
	c.want(c.send(rebel, "Say Buford has fallen. In that case,\nDavis move A13.21"), 0, kinds{rebel: notice.KindRefusal})
}

func TestWholeGameInMemory(t *testing.T) {
	c := newClub(t)
	c.want(c.last, 1, kinds{rebel: "turn", union: "result", referee: "result"})
	for m := c.load(); !m.Over(); m = c.load() {
		if fx := c.send(rules.Viewer(m.Game.Waiting()[0].Side), "auto"); len(fx.Entries) != 1 {
			t.Fatalf("a sheet made %d entries", len(fx.Entries))
		}
	}
	c.want(c.last, 1, kinds{rebel: "final", union: "final", referee: "final"})
	m := c.load()
	export, err := m.Export()
	c.must(err)
	if f, err := journal.Verify(export, m.Tip.Head); err != nil || !f.Revealed || f.Dice == 0 {
		t.Errorf("the journal verifies as %+v: %v", f, err)
	}
}

func TestStaffAnswersAtOnce(t *testing.T) {
	c := newClub(t, func(s *Settings) { s.Union = "staff" })
	fx := c.send(rebel, "pass")
	if c.want(fx, 2, kinds{rebel: "turn", referee: "result"}); fx.Entries[0].By != "confederate" || fx.Entries[1].By != "staff" {
		t.Errorf("the entries are by %s and %s", fx.Entries[0].By, fx.Entries[1].By)
	}
}

func TestWrongLineRunsNothingAndKeepsADraft(t *testing.T) {
	c := newClub(t)
	c.want(c.send(rebel, "Archer move A13.19\nDavis move A99.99"), 0, kinds{rebel: "refusal"})
	c.want(c.send(rebel, "check"), 0, kinds{rebel: "check"})
	c.wantAt("Archer", "A12.19")
	c.want(c.send(rebel, "go"), 1, turnPassed)
	c.wantAt("Archer", "A13.19")
}

func TestCheckChangesNothing(t *testing.T) {
	c := newClub(t)
	m := c.load()
	if good, bad := m.Check(rebel, []string{"Archer move A13.19"}), m.Check(rebel, []string{"Archer move A99.99"}); good.Err() != nil || bad.Err() == nil {
		t.Errorf("the verdicts are %v and %v", good.Err(), bad.Err())
	}
	c.want(c.run(m, func(m *Match) (Effects, error) { return m.Notify() }), 0, nil)
}

func TestOldTicketOnlyAsks(t *testing.T) {
	c := newClub(t)
	c.want(c.submit(Input{Seat: rebel, Lines: []string{"pass"}}), 0, kinds{rebel: "refusal"})
	c.want(c.submit(Input{Seat: rebel, Lines: []string{"say hello"}}), 0, kinds{rebel: "refusal"})
	c.want(c.submit(Input{Seat: rebel, Lines: []string{"status"}}), 0, kinds{rebel: "notice"})
}

func TestTalkEndsNoTurn(t *testing.T) {
	c := newClub(t)
	c.want(c.send(rebel, "Good morning"), 0, kinds{rebel: "refusal"})
	c.want(c.send(rebel, "say Good luck!"), 0, kinds{rebel: "notice", union: "notice"})
	if said := c.message(union).Notices[0].Quote; said != "Good luck!" {
		t.Errorf("the opponent reads %q", said)
	}
}

func TestHandshake(t *testing.T) {
	c := newClub(t)
	c.send(union, "standing fire hold")
	c.want(c.send(rebel, "Archer move A15.19, melee Gamble"), 1, kinds{rebel: "result", union: "question", referee: "result"})
	c.want(c.send(union, "Gamble retreat"), 1, turnPassed)
}

func TestDoubtfulOrderStopsTheRest(t *testing.T) {
	c := newClub(t)
	in := Input{Seat: rebel, Current: true, Lines: []string{"pass"}, Doubtful: []string{"Archer move A13.19"}}
	c.want(c.submit(in), 0, kinds{rebel: "refusal"})
	in.Doubtful = []string{"Sent from my phone"}
	c.want(c.submit(in), 1, turnPassed)
}

func TestCopiedTicketIsReplacedAndTheDraftStays(t *testing.T) {
	c := newClub(t)
	old := c.load().Seat(rebel).Ticket
	fx := c.submit(Input{Seat: rebel, Current: true, Lines: []string{"Archer move A13.19", "check"}, CopiedTo: []string{"friend@example.test"}})
	if st := c.load().Seat(rebel); st.Ticket == old || len(st.Draft) != 1 || len(fx.Tickets) != 1 || fx.Tickets[0].Word != st.Ticket {
		t.Errorf("the seat is %+v, and the new tickets are %v", st, fx.Tickets)
	}
}

func TestTicketIsNotPassedOn(t *testing.T) {
	c := newClub(t)
	word := c.load().Seat(rebel).Ticket
	c.submit(Input{Seat: rebel, Current: true, Tickets: []string{word}, Lines: []string{"say Hello ticket " + word}})
	if said := c.message(union).Notices[0].Quote; said != "Hello" {
		t.Errorf("the opponent reads %q", said)
	}
}

func TestDrawOfferLapsesAfterATurn(t *testing.T) {
	c := newClub(t)
	c.send(rebel, "pass\noffer draw")
	c.send(union, "pass")
	c.want(c.send(union, "accept draw"), 0, kinds{union: "refusal"})
	c.send(rebel, "offer draw")
	c.want(c.send(union, "accept draw"), 1, kinds{rebel: "final", union: "final", referee: "final"})
}

// The times are those of the table in docs/referee.md.
func TestDeadlines(t *testing.T) {
	c := newClub(t, func(s *Settings) { s.Deadline = "3d" })
	for _, step := range []struct {
		after, next time.Duration
		want        kinds
	}{
		{day, 2 * day, nil},
		{2 * day, 3 * day, kinds{rebel: "notice"}},
		{3 * day, 4 * day, kinds{rebel: "notice"}},
		{4 * day, 7 * day, kinds{rebel: "notice", union: "notice", referee: "notice"}},
	} {
		fx := c.tickAfter(step.after)
		if c.want(fx, 0, step.want); !fx.Alarm.Equal(noon.Add(step.next)) {
			t.Errorf("after %v the alarm is %v", step.after, fx.Alarm)
		}
	}
	c.want(c.send(union, "claim"), 0, kinds{union: "refusal"})
	c.want(c.tickAfter(7*day), 0, nil)
	if c.send(union, "claim"); c.load().Game.Outcome().Winner != rules.Union {
		t.Error("the claim has not won the game")
	}
}

func TestNotificationsAreLimitedEachDay(t *testing.T) {
	c := newClub(t)
	notify := func(limit Limit) int {
		return len(c.run(c.load(), func(m *Match) (Effects, error) { return m.Notify(Notification{To: m.Seat(referee), Limit: limit}) }).Messages)
	}
	sent := 0
	for range 25 {
		sent += notify(LimitUndelivered)
	}
	other := notify(LimitUnsigned)
	c.now = c.now.Add(day)
	if got := []int{sent, other, notify(LimitUndelivered)}; !slices.Equal(got, []int{20, 1, 1}) {
		t.Errorf("under one limit, under another and on the next day, %v were sent", got)
	}
}
