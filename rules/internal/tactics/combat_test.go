package tactics_test

import (
	"reflect"
	"slices"
	"testing"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

func TestB112aAZoneCoversTheSixNeighboursUnlessRouted(t *testing.T) {
	for pieces, want := range map[string][]string{
		"Cutler A6.05":        {"A5.05", "A5.06", "A6.04", "A6.06", "A7.05", "A7.06"},
		"Cutler A6.05 routed": nil,
		"Reynolds A6.05":      nil,
	} {
		g := position(t, pieces)
		var covered []string
		for c := field.Cell(1); int(c) < g.Field.Size(); c++ {
			if tactics.Zone(g, core.Union, c) != nil {
				covered = append(covered, g.Field.Name(c))
			}
		}
		if slices.Sort(covered); !slices.Equal(covered, want) {
			t.Errorf("%s covers %v, want %v", pieces, covered, want)
		}
	}
}

func TestHXI1SurroundedAndIsolated(t *testing.T) {
	for _, c := range []struct {
		others               string
		surrounded, isolated bool
	}{
		{"Cutler A5.06", false, false},
		{"Cutler A5.06, Meredith A5.04", true, true},
		{"Cutler A5.06, Meredith A5.04, Davis A6.05", true, false}, // B-5.1b: a friend cancels a zone for a path
	} {
		g := position(t, "Archer A5.05, "+c.others)
		if s, i := tactics.Surrounded(g, g.Named("Archer")), tactics.Isolated(g, g.Named("Archer")); s != c.surrounded || i != c.isolated {
			t.Errorf("with %s: surrounded %v, isolated %v", c.others, s, i)
		}
	}
}

// Water leaves Cutler only the column north of him.
func TestRetreatsDownADefile(t *testing.T) {
	const defile = "[cover]\nwater A4.05 A4.06 A4.07 A4.08 A4.09 A6.05 A6.06 A6.07 A6.08 A6.09"
	for _, c := range []struct {
		name, others, end string
		friends           int
	}{
		{"B-10.7a: two hexes", "", "A5.08", 0},
		{"B-10.7c: on until stacking is legal", "Meredith A5.08", "A5.09", 1},
		{"B-10.71: no path", "Davis A5.08", "", 0},
	} {
		g := position(t, "Archer A5.05, Cutler A5.06, "+c.others, defile)
		paths := tactics.RetreatPaths(g, g.Named("Cutler"), []field.Cell{g.Named("Archer").At}, 2)
		if c.end == "" && paths != nil || c.end != "" && (len(paths) != 1 || g.Field.Name(paths[0].End()) != c.end || paths[0].Friends != c.friends) {
			t.Errorf("%s: got %+v", c.name, paths)
		}
	}
}

func TestB1072ARetreatCountsZonesAndEndsOutsideThem(t *testing.T) {
	g := position(t, "Archer A5.05, Cutler A5.06, Davis A5.08")
	paths := tactics.RetreatPaths(g, g.Named("Cutler"), []field.Cell{g.Named("Archer").At}, 2)
	if len(paths) < 2 || paths[0].Zones != 0 || paths[len(paths)-1].Zones == 0 {
		t.Fatalf("got %+v, want a choice of paths, with those through no zone first", paths)
	}
	for _, p := range paths {
		zones := 0
		for _, c := range p.Path {
			if g.Field.Distance(c, g.Named("Davis").At) == 1 {
				zones++
			}
		}
		if p.Zones != zones || g.Field.Distance(p.End(), g.Named("Davis").At) < 2 {
			t.Errorf("%v counts %d zones, want %d, and must end outside one", g.Field.Names(p.Path), p.Zones, zones)
		}
	}
}

func TestB1013FireAtOneTargetCombinesAndEachUnitFiresOnce(t *testing.T) {
	g := position(t, "Archer A5.05, Davis A7.05, Cutler A5.06, Meredith A6.05, Stone A7.06")
	id := func(name string) army.ID { return g.Named(name).ID }
	at := func(name string) order.Step { return order.Step{Verb: "fire", Units: []army.ID{id(name)}} }
	g.Sheet(core.Union).Orders = []order.Order{
		{Unit: id("Cutler"), Steps: []order.Step{at("Archer")}},
		{Unit: id("Stone"), Steps: []order.Step{at("Davis")}},
		{Unit: id("Meredith"), Steps: []order.Step{at("Archer"), at("Davis")}},
	}
	var got []tactics.Volley
	events := play(g, 0, func() {
		allow := func(_, _ *army.Unit) *core.Refusal { return nil }
		got = tactics.Declare(g, "fire", g.Orders(core.Union, turn.Firing, turn.Verbs("fire")), "B-10.12", allow, nil)
	})
	want := []tactics.Volley{{Firers: []army.ID{id("Cutler"), id("Meredith")}, Target: id("Archer")}, {Firers: []army.ID{id("Stone")}, Target: id("Davis")}}
	if !reflect.DeepEqual(got, want) || len(events) != 1 || events[0].Kind != core.EventSkipped || events[0].Rule != "B-10.12" {
		t.Errorf("got %v, want %v; events %+v", got, want, events)
	}
}

func TestAllMeleesGoToTheDefenderInOneQuestion(t *testing.T) {
	g := position(t, "Archer A5.05, Cutler A5.06, Davis A9.05, Meredith A9.06")
	var done []string
	melee := func(attacker, defender string) turn.Melee {
		a, d := g.Named(attacker), g.Named(defender)
		return turn.Melee{
			Attacker: a, Defender: d, Odds: func() string { return "" }, Rule: "B-11.0b",
			Paths: tactics.RetreatPaths(g, d, []field.Cell{a.At}, 2),
			Stand: step(func() { done = append(done, defender+" stands") }),
			Retreat: func(end field.Cell) turn.Step {
				return step(func() { done = append(done, defender+" "+g.Field.Name(end)) })
			},
		}
	}
	play(g, 0, func() { tactics.Handshake(g, []turn.Melee{melee("Archer", "Cutler"), melee("Davis", "Meredith")}) })
	if w := g.Waiting(); len(w) != 1 || w[0].Side != core.Union || len(w[0].Questions) != 2 {
		t.Fatalf("the game waits for %+v", w)
	}
	_, err := g.Apply(core.Union, []string{"Meredith stand", "Cutler retreat A4.07"}, die(0))
	if want := []string{"Cutler A4.07", "Meredith stands"}; err != nil || !slices.Equal(done, want) {
		t.Errorf("got %q (%v), want %q", done, err, want)
	}
}

func TestB114aLossesShatterAtHalfStrength(t *testing.T) {
	for _, c := range []struct{ loss, left, events int }{{9, 11, 0}, {10, 10, 1}, {25, 0, 0}} {
		g := position(t, "Cutler A5.06")
		var survives bool
		events := play(g, 0, func() { survives = tactics.Weaken(g, g.Named("Cutler"), c.loss, "B-1.14a") })
		if left := g.Named("Cutler").Strength; left != c.left || survives != (c.left > 0) || len(events) != c.events {
			t.Errorf("a loss of %d leaves %d (%v), with events %+v", c.loss, left, survives, events)
		}
	}
}

func TestB131bALeaderFallsOnSevenOrMore(t *testing.T) {
	for roll, want := range map[die]bool{6: false, 7: true} {
		g := position(t, "Reynolds A5.06")
		var fell bool
		play(g, roll, func() { fell = tactics.RiskLeader(g, g.Named("Reynolds"), "B-13.1b", 7) })
		if fell != want || g.Named("Reynolds").Is(army.Repl) != want {
			t.Errorf("on a %d he falls: %v", roll, fell)
		}
	}
}

func TestB17AnObjectiveScoresOnlyWhenHeldWhole(t *testing.T) {
	for _, c := range []struct {
		taken  []string
		award  int
		winner core.Side
	}{
		{[]string{"A2.02"}, 0, ""},
		{[]string{"A2.02", "A2.03"}, 4, core.Confederate},
		{[]string{"A2.02", "A2.03"}, 5, ""},
		{[]string{"A2.02", "A2.03"}, 6, core.Union},
	} {
		g := position(t, "Archer A5.05, Cutler A5.12")
		for _, name := range c.taken {
			tactics.Claim(g, g.Named("Archer"), cell(t, g, name))
		}
		g.Awards[core.Union.Index()] = c.award
		if tactics.EndOnPoints(g); g.Outcome.Winner != c.winner {
			t.Errorf("%v against an award of %d: %+v, want the winner %q", c.taken, c.award, g.Outcome, c.winner)
		}
	}
}
