package edit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"adjutant/rules"
	"adjutant/scenarios"
)

// These tests edit games through package rules, so that they can judge what each viewer is shown.
const scenario = `title: Edits
system: %s
use: charts/%[1]s.txt
men-per-point: 100
begins: July 1 9:00am
ends: July 1 11:00am
first: confederate
[grid]
columns 1 12
rows 1 12
yards 200
[sheets]
A 1 12 0
[cover]
water A2.02
[homes]
union north
confederate south
[union]
Cutler infantry 20 regular - - independent
Meredith infantry 18 regular - - independent
[confederate]
Heth division - - - -
Archer infantry 12 regular Heth -
[set-up]
Cutler A5.11 %d
Meredith A7.11
Heth A5.02
Archer A5.02
`

// noDice fails a test in which a die is rolled.
type noDice struct{ *testing.T }

func (d noDice) Roll(int) int {
	d.Fatal("a die was rolled")
	return 0
}

// start begins a game in which Cutler has some starting strength.
func start(t *testing.T, system string, cutler int) *rules.Game {
	t.Helper()
	text := fmt.Sprintf(scenario, system, cutler)
	if system == "brigade" {
		text += "[turns]\nJuly 1 9:00am 11:00am 60\n"
	}
	s, err := rules.Open(scenarios.With(fstest.MapFS{"own.txt": {Data: []byte(text)}}), "own")
	if err != nil {
		t.Fatal(err)
	}
	g, _, err := s.Start(nil, noDice{t})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// edit makes some edits, parted by semicolons, and returns the events of the last.
func edit(t *testing.T, g *rules.Game, lines string) []rules.Event {
	t.Helper()
	var events []rules.Event
	for line := range strings.SplitSeq(lines, ";") {
		var err error
		if events, err = g.Edit(line, noDice{t}); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
	}
	return events
}

func cutlerIn(v rules.View) rules.Counter {
	return v.Counters[slices.IndexFunc(v.Counters, func(c rules.Counter) bool { return c.Name == "Cutler" })]
}

func TestEditsToAPiece(t *testing.T) {
	for _, c := range []struct {
		lines, at string
		strength  int
		state     string // its formation, then its states
		lost      int
	}{
		{"set Cutler at A6.08", "A6.08", 17, "line", 0},
		{"SET cutler TO a6.08.", "A6.08", 17, "line", 0},
		{"set Cutler strength 15", "A5.11", 15, "line", 200},
		{"set Cutler strength 20", "A5.11", 20, "line", 0},
		{"set Cutler strength 0", "", 0, "line eliminated", 1700},
		{"set Cutler column", "A5.11", 17, "column", 0},
		{"set Cutler column; set Cutler column off", "A5.11", 17, "line", 0},
		{"set Cutler routed", "A5.11", 17, "line routed", 0},
		{"set Cutler routed; set Cutler routed off", "A5.11", 17, "line", 0},
		{"set Cutler paroled", "A5.11", 17, "line paroled", 900}, // H-XI.2: half, rounded up
		{"remove Cutler", "", 17, "line departed", 0},
		{"set Cutler strength 15; remove Cutler; restore Cutler at A6.08", "A6.08", 15, "line", 200},
		{"set Cutler routed; set Cutler strength 0; restore Cutler at A6.08", "A6.08", 17, "line", 0},
	} {
		t.Run(c.lines, func(t *testing.T) {
			g := start(t, "brigade", 17)
			prompt := g.Waiting()[0].ID
			v := g.View(rules.Observer, edit(t, g, c.lines))
			u := cutlerIn(v)
			state := strings.Join(append([]string{u.Formation}, u.State...), " ")
			if u.At != c.at || u.Strength != c.strength || state != c.state || v.Scores[0].Lost != c.lost {
				t.Errorf("Cutler is at %q with %d, %s; %d men are lost", u.At, u.Strength, state, v.Scores[0].Lost)
			}
			if len(v.Events) != 1 || v.Events[0].Kind != rules.EventEdit {
				t.Errorf("an observer is told %+v, want one edit", v.Events)
			}
			if w := g.Waiting(); len(w) != 1 || w[0].Side != rules.Confederate || w[0].ID == prompt {
				t.Errorf("the game waits for %+v, want a new prompt for the same side", w)
			}
		})
	}
}

func TestPointsAddUpAndLeaveThePromptStanding(t *testing.T) {
	g := start(t, "brigade", 17)
	prompt := g.Waiting()[0].ID
	edit(t, g, "vp union +5; vp Union -2; vp confederate 1")
	if s := g.View(rules.Referee, nil).Scores; s[0].Points != 3 || s[1].Points != 1 || g.Waiting()[0].ID != prompt {
		t.Errorf("the scores are %+v, and the prompt %+v", s, g.Waiting())
	}
}

func TestAnOptionIsSwitchedOffAndOn(t *testing.T) {
	g := start(t, "brigade", 17)
	for _, line := range []string{"option surrender off", "option surrender"} {
		edit(t, g, line)
		options := g.View(rules.Referee, nil).Scenario.Options
		on := slices.ContainsFunc(options, func(o rules.Option) bool { return o.Name == "surrender" && o.On })
		if on != (line == "option surrender") {
			t.Errorf("after %q the option is on: %v", line, on)
		}
	}
}

func TestEnd(t *testing.T) {
	for line, winner := range map[string]rules.Side{"end union": rules.Union, "end Confederate": rules.Confederate, "end draw": ""} {
		g := start(t, "brigade", 17)
		if edit(t, g, line); g.Outcome() == nil || g.Outcome().Winner != winner || len(g.Waiting()) > 0 {
			t.Errorf("%q: the outcome is %+v, and the game waits for %+v", line, g.Outcome(), g.Waiting())
		}
	}
}

// In each case the edit after the colon is refused. Those before it prepare the position.
func TestARefusedEditChangesNothing(t *testing.T) {
	for _, c := range []string{
		":set", ":promote Cutler", ":set Cutler", ":set Cutlr routed", ":remove Cutler now", ":restore Cutler",
		":set Cutler at A99.99", ":set Cutler at A2.02", ":set Cutler at A7.11", ":set Cutler at A5.02",
		":set Cutler strength 21", ":set Cutler strength -1", ":set Cutler strength many", ":set Heth strength 1",
		":set Cutler limbered", ":set Cutler repl", ":set Heth routed", ":set Cutler stragglers 2",
		":restore Cutler at A6.08", "remove Cutler:remove Cutler", "remove Cutler:set Cutler at A6.08", "remove Cutler:set Cutler routed",
		":vp union", ":vp union 0", ":vp union +10000", ":vp france +1",
		":option rain", ":option surrender", ":option surrender maybe", "set Cutler paroled:option surrender off",
		":end france", ":end union now", "end draw:vp union +1",
	} {
		g := start(t, "brigade", 17)
		first, line, _ := strings.Cut(c, ":")
		if first != "" {
			edit(t, g, first)
		}
		before, _ := g.MarshalBinary()
		_, err := g.Edit(line, noDice{t})
		if after, _ := g.MarshalBinary(); err == nil || !slices.Equal(before, after) {
			t.Errorf("%q: the error is %v, or the game has changed", c, err)
		}
	}
}
