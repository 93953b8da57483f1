package play

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
)

// recall returns a turn as a seat knew it, and fails if asking changed the record.
func (c *club) recall(seat rules.Viewer, turn int) rules.View {
	c.Helper()
	m := c.load()
	view, err := History(m, m.Seat(seat), turn)
	c.must(err)
	if record, _ := json.Marshal(m.Record); string(record) != string(c.saved.record) {
		c.Error("History has changed the record")
	}
	if view.Prompts != nil || slices.ContainsFunc(view.Counters, func(u rules.Counter) bool { return u.Reach != nil || u.Threats != nil }) {
		c.Error("an earlier turn offers orders")
	}
	if i := slices.IndexFunc(view.Events, func(e rules.Event) bool { return e.Turn != turn }); i >= 0 {
		c.Errorf("turn %d tells %+v", turn, view.Events[i])
	}
	return view
}

func placeOf(v rules.View, name string) string {
	if i := slices.IndexFunc(v.Counters, func(u rules.Counter) bool { return u.Name == name }); i >= 0 {
		return v.Counters[i].At
	}
	return ""
}

func (c *club) wantDavis(turn int, cell string) {
	c.Helper()
	view := c.recall(union, turn)
	moves := slices.DeleteFunc(view.Events, func(e rules.Event) bool { return e.Kind != rules.EventMove || e.Units[0] != "Davis" })
	if at := placeOf(view, "Davis"); at != cell || len(moves) != 1 || !slices.Contains(moves[0].Path, cell) {
		c.Errorf("after turn %d Davis is in %s, by %+v; want one move to %s", turn, at, moves, cell)
	}
}

func TestHistoryFollowsTheGameThroughARollback(t *testing.T) {
	c := newClub(t)
	for _, cell := range []string{"A10.23", "A9.23"} {
		c.send(rebel, "Davis move "+cell)
		c.send(union, "pass")
	}
	c.wantDavis(1, "A10.23")
	c.wantDavis(2, "A9.23")

	c.shell("rollback 2")
	m := c.load()
	for _, turn := range []int{-1, 0, 3} {
		if _, err := History(m, m.Seat(union), turn); !errors.Is(err, ErrNoTurn) {
			t.Errorf("turn %d: %v", turn, err)
		}
	}
	c.send(rebel, "Davis move A10.24")
	c.wantDavis(2, "A10.24")
	c.send(union, "pass")
	c.shell("replace union " + carol)
	c.wantDavis(1, "A10.23")
	c.wantDavis(2, "A10.24")
}

// Under "auto until" one entry holds the start of the next turn too, or many turns.
func TestHistoryStopsWhereTheStaffPlayedOn(t *testing.T) {
	c := newClub(t)
	c.send(rebel, "Davis move A10.23")
	c.send(union, "auto until turn 4")
	c.send(rebel, "auto until turn 4")
	for turn := 1; turn <= 3; turn++ {
		view := c.recall(referee, turn)
		if view.Turn != turn+1 {
			t.Errorf("turn %d ends in turn %d", turn, view.Turn)
		}
		ends := map[string]string{}
		for earlier := 1; earlier <= turn; earlier++ {
			for _, e := range c.recall(referee, earlier).Events {
				if len(e.Path) > 0 {
					ends[e.Units[0]] = e.Path[len(e.Path)-1]
				}
			}
		}
		for _, name := range []string{"Archer", "Davis"} {
			if at := placeOf(view, name); ends[name] != "" && at != ends[name] {
				t.Errorf("after turn %d %s is in %s, but his last move ended in %s", turn, name, at, ends[name])
			}
		}
	}
	c.wantDavis(1, "A10.23")
}

func TestHistoryKeepsItsFogAfterTheGame(t *testing.T) {
	c := newClub(t, inFog, refereePlaysUnion)
	c.send(union, "pass")
	c.send(rebel, "pass")
	_, foe := c.hiddenEnemy(rules.Union)
	c.shell("end draw")
	for seat, want := range map[rules.Viewer]string{union: "", referee: "", rebel: foe.At} {
		if at := placeOf(c.recall(seat, 1), foe.Name); at != want {
			t.Errorf("the %s finds %s in %q, want %q", seat, foe.Name, at, want)
		}
	}
	if at := placeOf(c.recall(union, 2), foe.Name); at != foe.At {
		t.Errorf("the last turn should lay all open, and has %s in %q", foe.Name, at)
	}
}

func TestAskingForEarlierTurns(t *testing.T) {
	c := newClub(t)
	c.send(union, "auto until turn 4")
	for range 3 {
		c.send(rebel, "pass")
		for c.load().Prompt(c.load().Seat(union)) != nil {
			c.send(union, "auto")
		}
	}
	for text, want := range map[string]string{
		"report turn 9": "the game has come to turn 4", "map turn 0": "counted from 1", "map turn three": `as in "map turn 1"`, "report turn": "in figures",
		"map turn 99999999999999999999": "in figures", "map turn 1\nmap turn 2\nmap turn 3\nmap turn 4": "one mail can show 3 turns",
	} {
		c.want(c.send(rebel, text), 0, kinds{rebel: "refusal"})
		c.says(rebel, want, true)
	}
	c.want(c.send(rebel, "Map turn 2.\nReport of turn 1, please\n"+strings.Repeat("report turn2\n", 100)), 0, kinds{rebel: "notice"})
	if past := c.message(rebel).Past; len(past) != 2 || past[0].Turn != 2 || !past[0].Report || past[1].View.Events[0].Turn != 1 {
		t.Errorf("he is shown %d turns", len(past))
	}
	c.send(referee, "rollback 1\nstatus")
	c.send(referee, "report turn 2")
	c.says(referee, "the game has come to turn 1", true)
}
