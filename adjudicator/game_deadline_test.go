package adjudicator

import (
	"strings"
	"testing"
	"time"

	"adjutant/store"
)

func TestLateWait(t *testing.T) {
	c := newClub(t, within3d)
	prompt := c.latest[rebel]
	c.says(rebel, "Due by Sun 4 Jul, 12:00 UTC", "due within 3 days, with a grace of 1 day")
	c.want(c.pass(2*day - time.Second))
	c.want(c.pass(time.Second), rebel, "notice")
	c.says(rebel, "A reminder", "Due by Sun 4 Jul, 12:00 UTC", prompt.ticket)
	c.restart()
	c.want(c.pass(day), rebel, "notice")
	c.says(rebel, "still counts as on time until Mon 5 Jul, 12:00 UTC")
	c.want(c.pass(day), rebel, "notice", union, "notice", umpire, "notice")
	c.says(union, "The Confederate player has missed the deadline", "No answer by Thu 8 Jul, 12:00 UTC", `"claim"`)
	c.want(c.reply(union, "claim"), union, "refusal")
	c.says(union, "your opponent has missed 1")

	c.want(c.pass(100 * day))
	c.wantEntry(0)
	c.want(c.reply(union, "claim"), rebel, "final", union, "final", umpire, "final")
	c.says(rebel, "Union victory", "missed 2 deadlines in a row")
	if alarms, _ := c.store.Alarms(1); alarms != nil {
		t.Errorf("a finished game has the alarm %v", alarms)
	}
}

func TestLateStaff(t *testing.T) {
	c := newClub(t, within3d, func(s *Settings) { s.Late, s.Grace = "staff", "0" })
	prompt := c.latest[rebel]
	c.want(c.pass(2*day), rebel, "notice")
	c.says(rebel, "the staff will answer for you")
	c.want(c.pass(day), rebel, "result", union, "turn", umpire, "result")
	c.says(rebel, "You have missed the deadline, so the staff has answered for you.")
	c.wantDue(6 * day)
	c.want(c.post(prompt.answer("pass")), rebel, "refusal")
	if said, _ := c.referee("ridge", "history"); !strings.Contains(said, "Confederate orders, by the staff") {
		t.Errorf("history: %s", said)
	}
}

func TestMeetingADeadlineClearsTheCount(t *testing.T) {
	c := newClub(t, within3d)
	c.pass(7 * day)
	c.reply(rebel, "pass")
	c.reply(union, "pass\nstatus")
	c.says(union, "Deadlines missed in a row by the Confederate player: 2.")
	c.pass(3*day + 23*time.Hour) // In the grace.
	c.reply(rebel, "pass")
	c.want(c.reply(union, "claim"), union, "refusal")
	c.says(union, "has missed 0")
}

func TestClaimStaff(t *testing.T) {
	c := newClub(t, within3d)
	prompt := c.latest[rebel]
	c.pass(7 * day)
	c.want(c.reply(union, "claim staff"), rebel, "notice", union, "turn", umpire, "result")
	c.says(rebel, "You no longer hold the Confederate seat", "missed 2 deadlines")
	c.want(c.post(prompt.answer("pass")))
	if now := c.now(); now.Seats["confederate"] != "staff" || now.Over {
		t.Errorf("%+v", now)
	}
}

func TestClockStartsWhenThePromptIsSent(t *testing.T) {
	c := newClub(t, within3d)
	c.must(c.referee("ridge", "as confederate pass"))
	c.host.clock.(*testClock).jump(10 * day)
	if alarms, _ := c.store.Alarms(1); alarms != nil {
		t.Fatalf("a prompt in the outbox has the alarm %v", alarms)
	}
	c.wantDue(13 * day)
	c.collect()
	c.wantDue(13 * day)
}

func TestClockJumpWarnsFirst(t *testing.T) {
	c := newClub(t, within3d, func(s *Settings) { s.Late = "staff" })
	c.pass(3 * day)
	c.want(c.jump(300*day), rebel, "notice")
	c.says(rebel, "you have been given more")
	c.want(c.jump(0))
	c.wantDue(304 * day)
	c.wantEntry(0)
}

func TestAway(t *testing.T) {
	c := newClub(t, within3d)
	c.want(c.reply(rebel, "Away for 2 weeks"), rebel, "notice", union, "notice", umpire, "notice")
	c.says(union, "The Confederate player is away", "Thu 15 Jul")
	c.wantDue(17 * day)
	c.want(c.reply(rebel, "away 8d"), rebel, "refusal")
	c.says(rebel, "7 days of leave left")
	c.want(c.pass(4 * day))
	c.reply(rebel, "away off")
	c.says(rebel, "17 days of leave left")
	c.wantDue(7 * day)

	// A prompt that comes while he is away counts from his return.
	c.reply(union, "away 10d")
	c.reply(rebel, "pass")
	c.wantDue(17 * day)
}

func TestAwayBuysNoMoreThanItCosts(t *testing.T) {
	c := newClub(t, within3d)
	c.pass(3*day + time.Hour)
	c.reply(rebel, "away 1m")
	c.wantDue(4*day + time.Minute)
	c.reply(rebel, "away 20d\naway off")
	c.wantDue(4 * day)
}

func TestAppeal(t *testing.T) {
	c := newClub(t, within3d)
	c.pass(day)
	c.want(c.reply(rebel, "appeal Is Davis really there?"), rebel, "notice", union, "notice", umpire, "notice")
	c.says(umpire, "Is Davis really there?")
	c.hides(union, "really there")
	c.want(c.pass(30 * day))
	c.reply(umpire, "history")
	if !c.now().Appealed {
		t.Error("a question closed the appeal")
	}
	c.want(c.reply(umpire, "announce He is."), rebel, "notice", union, "notice", umpire, "notice")
	c.says(rebel, "answer to the appeal")
	c.wantDue(33 * day)

	c.want(c.reply(rebel, "appeal Are you sure?"), rebel, "refusal")
	c.says(rebel, "once this turn")
	c.reply(rebel, "pass")
	c.reply(union, "pass")
	c.want(c.reply(rebel, "appeal Are you sure?"), rebel, "notice", union, "notice", umpire, "notice")
}

func TestPauseStopsTheClock(t *testing.T) {
	c := newClub(t, within3d)
	c.pass(day)
	c.shell("pause")
	c.want(c.pass(30 * day))
	c.shell("resume")
	c.wantDue(33 * day)
}

func TestRefereeMovesDeadlines(t *testing.T) {
	c := newClub(t)
	if _, err := c.referee("ridge", "deadline +2d"); err == nil {
		t.Error("a deadline that does not run was put off")
	}
	for _, step := range []struct {
		command string
		due     time.Duration
	}{{"deadline 3d", 3 * day}, {"deadline +2d", 5 * day}, {"deadline -1 day confederate", 4 * day}, {"deadline -9d", day}} {
		c.shell(step.command)
		c.wantDue(step.due)
	}
	c.pass(10 * day)
	c.shell("deadline +2d")
	c.wantDue(12 * day)
	c.want(c.reply(union, "claim"), union, "refusal")
	c.shell("deadline off")
	c.want(c.pass(100 * day))
}

func TestTimesAreInEachReadersZone(t *testing.T) {
	c := newClub(t, within3d)
	c.reply(rebel, "zone america/chicago")
	c.says(rebel, "Sun 4 Jul, 07:00 CDT")
	mail := c.latest[union].answer("status")
	mail.Date = noon.In(time.FixedZone("", 5*3600+1800))
	c.post(mail)
	c.says(union, "Sun 4 Jul, 17:30 UTC+05:30")

	c.must(c.newGame(Settings{Game: "next", Scenario: "mcphersons-ridge", Union: union, Confederate: rebel, Deadline: "1d"}))
	c.collect()
	c.says(rebel, "Fri 2 Jul, 07:00 CDT")
}

func TestMailSetAsideStopsItsSendersClock(t *testing.T) {
	c := newClub(t, within3d)
	c.failOn(c.latest[rebel].answer("pass"))
	c.want(c.pass(30 * day))
	c.shell("retry")
	c.wantDue(33 * day)
}

func TestDamagedGameHoldsUpNoOther(t *testing.T) {
	c := newClub(t, within3d)
	c.must(nil, c.games.Commit(store.Change{Game: "damaged", Record: []byte("{"), Alarm: noon.Add(2*day - time.Minute)}))
	c.want(c.jump(2*day), rebel, "notice")
	if alarms, _ := c.store.Alarms(1); alarms[0] != (store.Alarm{Game: "damaged", At: noon.Add(2*day + time.Hour)}) {
		t.Errorf("the next alarm is %v", alarms)
	}
}

func TestPauseAfterAnEarlyReturnCostsNoTime(t *testing.T) {
	c := newClub(t, within3d)
	c.reply(union, "away 20d")
	c.reply(rebel, "pass")
	c.reply(union, "away off")
	c.wantDue(3 * day)
	c.shell("pause")
	c.pass(10 * day)
	c.shell("resume")
	c.wantDue(13 * day)
}
