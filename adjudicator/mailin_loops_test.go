package adjudicator

import (
	"fmt"
	"strings"
	"testing"

	"adjutant/adjudicator/internal/play"
)

// answersToRobot lets a robot answer every mail that it gets, and returns how many answers it drew.
func answersToRobot(c *club, seat string, write func(n int) string) int {
	for n := range 2 * play.RefusalsInARow {
		last := c.latest[seat]
		if c.reply(seat, write(n)); c.latest[seat] == last {
			return n
		}
	}
	c.Fatal("the loop does not end")
	return 0
}

func TestNoRefusalGetsRoundTheCap(t *testing.T) {
	for name, robot := range map[string]struct{ seat, text string }{
		"a refused command":            {rebel, "away until case %d is closed"},
		"a refused order that varies":  {rebel, "Archer is in A99.99\nCase %d"},
		"a query beside a refused one": {rebel, "rule X%d\nhelp"},
		"a refused ruling":             {umpire, "remove case%d"},
	} {
		t.Run(name, func(t *testing.T) {
			got := answersToRobot(newClub(t), robot.seat, func(n int) string { return fmt.Sprintf(robot.text, n) })
			if got != play.RefusalsADay {
				t.Errorf("%d answers, want %d", got, play.RefusalsADay)
			}
		})
	}
}

func TestRobotThatNeverRepeatsItselfIsAnsweredNoMore(t *testing.T) {
	c := newClub(t)
	got := answersToRobot(c, rebel, func(n int) string { return "Archer move Z" + strings.Repeat("z", n) })
	if got != play.RefusalsInARow {
		t.Errorf("%d answers, want %d", got, play.RefusalsInARow)
	}
	c.says(rebel, "the last refusal that you get today")
	c.want(c.reply(rebel, "Davis move A13.22\nArcher move Nowhere"))
	c.reply(rebel, march)
	c.wantEntry(1)
	c.wantAt("Davis", "A12.21") // The mail that got no answer left no draft.
	c.want(c.reply(rebel, "Archer move Nowhere"), rebel, "refusal")
}
