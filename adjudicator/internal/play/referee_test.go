package play

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/command"
	"adjutant/adjudicator/internal/help"
)

// A new command needs its verb in package command, its handler here and its line in package help.
func TestEveryCommandHasAHandlerAndHelp(t *testing.T) {
	for _, test := range []struct{ verbs, handled, help []string }{
		{command.RefereeVerbs, slices.Sorted(maps.Keys(refereeCommands)), help.Referees.Lines},
		// The players are told of these three when they need them.
		{command.SeatVerbs, slices.Sorted(maps.Keys(seatCommands)), slices.Concat(help.Players.Lines, []string{"agree confirm resign"})},
	} {
		if !slices.Equal(test.verbs, test.handled) {
			t.Errorf("the verbs are %v, and the handlers %v", test.verbs, test.handled)
		}
		for _, verb := range test.verbs {
			if !regexp.MustCompile(`\b` + verb + `\b`).MatchString(strings.Join(test.help, "\n")) {
				t.Errorf("the help does not list %q", verb)
			}
		}
	}
}

func TestSeatAndShellGiveTheSameRuling(t *testing.T) {
	c := newClub(t)
	bySeat := c.send(referee, "set Gamble at A17.18 because I misread it").Entries[0]
	c.wantAt("Gamble", "A17.18")
	c.shell("rollback 0")
	c.wantAt("Gamble", "A16.19")
	byShell := c.shell("set Gamble at A17.18 because I misread it").Entries[0]
	if bySeat.By != "referee" || byShell.By != "host" || !slices.Equal(bySeat.Story, byShell.Story) || byShell.Private.Reason != "I misread it" {
		t.Errorf("the entries are %+v and %+v", bySeat, byShell)
	}
}

func TestRulingsRunAllOrNone(t *testing.T) {
	c := newClub(t)
	c.want(c.send(referee, "set Gamble at A17.18\npause\nremove Napoleon"), 0, kinds{referee: "refusal"})
	if c.wantAt("Gamble", "A16.19"); c.load().Paused {
		t.Error("the game is paused")
	}
	if _, err := c.load().Submit(Input{Lines: []string{"remove Napoleon"}}); err == nil {
		t.Error("the shell's wrong command is no error")
	}
}

func TestCheckOfARulingTellsWhatThePlayersWouldRead(t *testing.T) {
	c := newClub(t)
	c.want(c.send(referee, "set Gamble at A17.18\ncheck"), 0, kinds{referee: "check"})
	fx := c.shell("check set Gamble at A17.18")
	if c.want(fx, 0, nil); !fx.DryRun || strings.Count(strings.Join(fx.Reply, "\n"), "would read") != 2 {
		t.Errorf("the check says %q", fx.Reply)
	}
	c.wantAt("Gamble", "A16.19")
}

func TestRollbackVoidsEveryTicket(t *testing.T) {
	c := newClub(t)
	c.send(rebel, "Archer move A13.19")
	fx := c.shell("rollback 0")
	if c.wantAt("Archer", "A12.19"); len(fx.Tickets) != 3 || fx.Entries[0].Number != 2 {
		t.Errorf("the rollback is entry %d, with %d new tickets", fx.Entries[0].Number, len(fx.Tickets))
	}
}

func TestRefereeWhoPlaysNeedsConsent(t *testing.T) {
	c := newClub(t, func(s *Settings) { s.Referee = s.Union })
	c.want(c.send(referee, "set Gamble at A17.18"), 0, kinds{referee: "notice", rebel: "notice"})
	c.want(c.send(union, "agree"), 0, kinds{union: "refusal"})
	if fx := c.send(rebel, "agree"); len(fx.Entries) != 1 || fx.Entries[0].By != "referee" {
		t.Fatalf("consent has made %d entries", len(fx.Entries))
	}
	c.wantAt("Gamble", "A17.18")
}

func TestReplacedPlayerGetsALastMessage(t *testing.T) {
	c := newClub(t)
	fx := c.shell("replace union carol@example.test")
	if len(fx.Plain) != 1 || fx.Plain[0].To != "union@example.test" || !c.message(union).Opening || !slices.Equal(fx.Joined, []string{"carol@example.test"}) {
		t.Errorf("the last messages are %v, and %v have joined", fx.Plain, fx.Joined)
	}
}
