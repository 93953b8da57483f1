package rules_test

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
)

// position is a game that waits for a side, with a sheet that would answer it.
type position struct {
	game  *rules.Game
	side  rules.Side
	sheet []string
}

// skirmishPositions returns a turn that suits typedOrders, and a question that can be answered with a surrender.
func skirmishPositions(f *testing.F) []position {
	_, g := startSkirmish(f)
	turn := position{g.Known(rules.Referee), rules.Confederate, []string{"pass"}}
	for _, line := range []string{"set Archer at A15.19", "set Gamble mounted", "set Gamble shattered"} {
		if _, err := g.Edit(line, &seededDice{}); err != nil {
			f.Fatal(err)
		}
	}
	if _, err := g.Apply(rules.Confederate, []string{"Archer melee Gamble"}, &seededDice{}); err != nil {
		f.Fatal(err)
	}
	return []position{turn, {g, rules.Union, []string{"Gamble surrender, else retreat", "all stand"}}}
}

// playedPositions has the staff begin a scenario with every question to be
// asked, and keeps the latest prompt of each title.
func playedPositions(f *testing.F, s *rules.Scenario) []position {
	const prompts = 30
	dice := &seededDice{}
	g, _, err := s.Start(nil, dice)
	if err != nil {
		f.Fatal(err)
	}
	asks := slices.DeleteFunc(g.StandingOrders(), func(line string) bool { return !strings.HasSuffix(line, " ask") })
	latest, questions := map[string]position{}, 0
	for n := 0; (n < prompts || questions == 0) && g.Outcome() == nil; n++ {
		p := g.Waiting()[0]
		sheet := g.Suggest(p.Side, "staff", 0)
		if latest[p.Title] = (position{g.Known(rules.Referee), p.Side, sheet}); p.Kind == rules.PromptQuestion {
			questions++
		}
		if _, err := g.Apply(p.Side, slices.Concat(sheet, asks), dice); err != nil {
			f.Fatal(err)
		}
	}
	if questions == 0 {
		f.Fatalf("%s ends without a question", s.Summary().ID)
	}
	var positions []position
	for _, title := range slices.Sorted(maps.Keys(latest)) {
		positions = append(positions, latest[title])
	}
	return positions
}

// everyVerb writes each of a game's forms of order with names from the position.
func everyVerb(p position) []string {
	v := p.game.View(rules.Viewer(p.side), nil)
	var unit, leader, enemy rules.Counter
	for _, c := range v.Counters {
		switch {
		case c.At == "":
		case c.Side != p.side:
			enemy = c
		case c.Kind == "leader":
			leader = c
		case len(unit.Targets) == 0:
			unit = c
		}
	}
	cell := unit.At
	if len(unit.Reach) > 0 {
		cell = unit.Reach[len(unit.Reach)/2]
	}
	names := strings.NewReplacer(
		"UNIT", unit.Name, "BRIGADE", unit.Name, "BATTERY", unit.Name, "LEADER", leader.Name, "ENEMY", enemy.Name,
		"HEX", cell, "AREA", cell, "PLACE", cell, "[", "", "]", "", "...", "",
	)
	var lines []string
	for _, verb := range v.Verbs {
		lines = append(lines, names.Replace(otherForms.ReplaceAllString(verb.Form, "")))
	}
	return lines
}

var otherForms = regexp.MustCompile(`\|\w+`)

// FuzzCheck checks, in every rule system, that no sheet panics or changes the game, that a reading is read back the
// same, and that what passes the check can be applied.
func FuzzCheck(f *testing.F) {
	for _, want := range slices.Sorted(maps.Keys(typedOrders)) {
		f.Add(uint8(0), want+"\n"+typedOrders[want][0])
	}
	f.Add(uint8(0), strings.Join(slices.Sorted(maps.Keys(typedBranches)), "\n"))
	f.Add(uint8(0), "Davis hold if "+strings.Join(slices.Sorted(maps.Keys(typedConditions)), "\nDavis hold if "))
	f.Add(uint8(1), "if odds are at least 2:1: Gamble surrender, else retreat\nall retreat A16.18 else stand unless shattered")
	for _, mail := range []string{
		"Hi Tom,\n\nCould you have Pegram's guns shell Col. Gamble? Archer and Davis go to A14,19 and 1421 respectively, then he digs in.\n\nRegards,\nJ.R.",
		"Unit | From | To | Notes\nArcher | A12.19 | A14.19 | go\n\nUnit: Davis\nAction: move\nHex: A14.21", "Moves:\n  Archer - A14.19\nShooting:\n  Pegram - Gamble\nMelee: none",
		"Next turn:\nIf Gamble is routed, everyone else attacks the cut; otherwise the artillery fires at him (carefully)", "Gamble gets shelled by Pegram, and so does Davis\nno wait, make that Day",
		"Heth's division storms the Seminary until 30% losses, then falls back. Pegram shoots Gamble, or else Barlow", "Let Gamble go. Both brigades stand and fight, pull him back",
	} {
		f.Add(uint8(0), mail)
		f.Add(uint8(1), mail)
	}
	positions := skirmishPositions(f)
	for _, s := range builtIn(f, 1) {
		positions = append(positions, playedPositions(f, s)...)
	}
	for i, p := range positions {
		f.Add(uint8(i), strings.Join(p.sheet, "\n"))
		if p.game.Waiting()[0].Kind == rules.PromptTurn {
			f.Add(uint8(i), strings.Join(everyVerb(p), "\n"))
		}
	}
	f.Fuzz(func(t *testing.T, at uint8, sheet string) {
		p := positions[int(at)%len(positions)]
		g, lines := p.game.Known(rules.Referee), strings.Split(sheet, "\n")
		before, _ := g.MarshalBinary()
		v := g.Check(p.side, lines)
		if at < 2 { // a plan takes many checks' time
			wantSameVerdictInPlan(t, g, p.side, lines, v)
		}
		if after, _ := g.MarshalBinary(); !bytes.Equal(after, before) {
			t.Fatal("the check or the plan changed the game")
		}
		var readings, valid []string
		for _, l := range v.Lines {
			if l.Reading != "" && l.Refusal == nil && len(l.Reading) <= 1000 {
				readings, valid = append(readings, l.Reading), append(valid, l.Text)
			}
		}
		again := g.Check(p.side, readings)
		for i, l := range again.Lines {
			if l.Reading != readings[i] {
				t.Fatalf("%q is read as %q, and that as %q", valid[i], readings[i], l.Reading)
			}
		}
		agrees := func(v rules.Verdict, lines []string) {
			if _, err := g.Known(rules.Referee).Apply(p.side, lines, &seededDice{}); v.Answers && (err == nil) != (v.Err() == nil) {
				t.Fatalf("the check said %v, and play %v", v.Err(), err)
			}
		}
		// Most sheets have a bad line, so their valid lines are also applied by themselves.
		if agrees(v, lines); v.Err() != nil {
			agrees(again, readings)
		}
	})
}

// wantSameVerdictInPlan makes the plan of a sheet, with the piece of its last line chosen.
func wantSameVerdictInPlan(t *testing.T, g *rules.Game, side rules.Side, lines []string, v rules.Verdict) {
	piece := ""
	if n := len(v.Lines); n > 0 {
		piece = v.Lines[n-1].Subject
	}
	if p := g.Plan(side, lines, piece); asJSON(t, p.Verdict) != asJSON(t, v) {
		t.Fatalf("the check said %v, and the plan %v", v.Err(), p.Verdict.Err())
	}
}
