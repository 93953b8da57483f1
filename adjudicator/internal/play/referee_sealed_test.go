package play

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

const (
	sealedOrder = "Heth move 54"
	handedBack  = "Your orders have been handed back"
)

func jointTurns(s *Settings) { s.Scenario = "states-july-1" }

// branch returns a copy of the game as it is stored, which can be played on by itself.
func (c *club) branch() *club {
	other := *c
	other.saved.entries, other.saved.states = slices.Clone(c.saved.entries), slices.Clone(c.saved.states)
	other.saved.data = maps.Clone(c.saved.data)
	return &other
}

func (c *club) wantHandedBack(cause string) {
	c.Helper()
	if kept := c.load().Seat(rebel).Draft; len(kept) != 1 || kept[0].Text != sealedOrder || strings.Count(c.text(rebel), handedBack) != 1 {
		c.Errorf("after %q the draft is %v, and he reads %s", cause, kept, c.text(rebel))
	}
}

func TestSealedSheetSurvivesAnyMixOfRulings(t *testing.T) {
	c := newClub(t, jointTurns)
	c.send(rebel, sealedOrder)
	const edit = "set Heth strength 11\n"
	for _, text := range []string{
		edit + "set Heth strength 10", edit + "vp union +1\npause\nset Heth strength 10\nresume\nset Heth strength 9",
		"rollback 0", edit + "rollback 0", edit + edit + "rollback 2", "rollback 0\n" + edit, "end draw\nrollback 0",
		edit + "force union", edit + "force confederate", edit + "as union pass\n" + edit,
		edit + "as confederate standing retreat ask\n" + edit, edit + "replace union " + carol + "\n" + edit,
	} {
		other := c.branch()
		other.send(referee, text)
		other.wantHandedBack(text)
		other.says(union, sealedOrder, false)
	}
	// After these it still lies sealed, or has run.
	for _, text := range []string{"vp union +1\npause\nresume", edit + "rollback 1", "force union\n" + edit} {
		other := c.branch()
		if other.send(referee, text); other.load().Seat(rebel).Draft != nil {
			t.Errorf("%q has made a draft", text)
		}
		other.says(rebel, handedBack, false)
	}
}

func TestHandedBackSheetSurvivesLaterRulings(t *testing.T) {
	c := newClub(t, jointTurns)
	c.send(rebel, sealedOrder)
	for _, line := range []string{"set Heth strength 11", "set Heth strength 10", "rollback 2"} {
		c.shell(line)
		c.wantHandedBack(line)
	}
	forced := c.branch()
	if forced.shell("force"); forced.load().Seat(rebel).Draft != nil {
		t.Error("the draft has outlived its turn")
	}
	c.send(rebel, "go")
	c.send(union, "pass")
	c.wantAt("Heth", "54")
}

func TestSealedSheetSurvivesAgreedRulings(t *testing.T) {
	c := newClub(t, jointTurns, refereePlaysUnion)
	c.send(rebel, sealedOrder)
	const edits = "set Heth strength 11\nset Heth strength 10"
	c.send(referee, "check\n"+edits)
	c.says(referee, "sealed", false)
	c.send(referee, edits)
	c.send(rebel, "agree")
	c.wantHandedBack(edits)
}
