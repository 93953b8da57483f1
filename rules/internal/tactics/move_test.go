package tactics_test

import (
	"strings"
	"testing"

	"adjutant/rules/internal/army"
	"adjutant/rules/internal/core"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/order"
	"adjutant/rules/internal/tactics"
	"adjutant/rules/internal/turn"
)

func TestAMoveIsMadeWholeOrNotAtAll(t *testing.T) {
	for _, c := range []struct{ name, others, ground, legs, refused string }{
		{"B-9.1: infantry has 6 MP", "", "", "A5.11", ""},
		{"B-9.14: and no more", "", "", "A5.12", "B-9.14"},
		{"B-9.14: over all its legs", "", "", "A5.09 A5.12", "B-9.14"},
		{"B-9.14: prohibited terrain", "", "[cover]\nwater A5.07", "A5.07", "B-9.14"},
		{"B-9.2: through a friend", "Davis A5.08", "", "A5.11", ""},
		{"B-1.11: but not onto him", "Davis A5.08", "", "A5.08", "B-9.3"},
		{"B-1.12b: into a zone", "Cutler A5.09", "", "A5.08", ""},
		{"B-1.12b: but not on from it", "Cutler A5.09", "", "A5.08 A4.07", "B-1.12b"},
		{"B-9.15: 5 hexes out of a zone", "Cutler A5.04", "", "A5.10", ""},
		{"B-9.15: but not 6", "Cutler A5.04", "", "A5.11", "B-9.14"},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := position(t, "Archer A5.05, "+c.others, c.ground)
			var steps []order.Step
			var want string
			for _, want = range strings.Fields(c.legs) {
				steps = append(steps, order.Step{Verb: "move", Cells: []field.Cell{cell(t, g, want)}})
			}
			archer, kind := g.Named("Archer"), core.EventMove
			events := play(g, 0, func() {
				tactics.MovePiece(g, archer, steps, func(m *turn.Move, s order.Step) *core.Refusal { return tactics.Walk(g, m, s) })
			})
			if c.refused != "" {
				want, kind = "A5.05", core.EventSkipped
			}
			if at := g.Field.Name(archer.At); at != want || len(events) != 1 || events[0].Kind != kind || c.refused != "" && events[0].Rule != c.refused {
				t.Errorf("Archer is in %s, want %s; events %+v", at, want, events)
			}
		})
	}
}

func TestB98AnArrivalComesOnAsNearItsEntryAsItCan(t *testing.T) {
	for others, distance := range map[string]int{"Cutler A2.12": 0, "Davis A9.01": 1, "Cutler A9.01": 2} {
		g := position(t, others, "[arrivals]\nJuly 1 9:00am A Archer")
		g.BeginTurn(core.Confederate)
		tactics.BringOn(g, core.Confederate)
		if u := g.Named("Archer"); u.Status != army.Present || g.Field.Distance(u.At, cell(t, g, "A9.01")) != distance {
			t.Errorf("with %s, Archer is %s in %s, want %d from the entry", others, u.Status, g.Field.Name(u.At), distance)
		}
	}
}

func TestB132ALoneLeaderGoesToTheNearestUnit(t *testing.T) {
	g := position(t, "Archer A5.05, Reynolds A5.06, Cutler A5.12, Meredith A5.09")
	play(g, 0, func() {
		tactics.Overrun(g, g.Named("Archer"), []field.Cell{g.Named("Archer").At})
		g.Push(tactics.Displace{Side: core.Union})
	})
	if at := g.Field.Name(g.Named("Reynolds").At); at != "A5.09" {
		t.Errorf("Reynolds is in %s, want A5.09", at)
	}
}

func TestHXI3AParoledUnitMarchesToItsEdgeAndStays(t *testing.T) {
	g := position(t, "Archer A5.09, Cutler A5.08")
	archer := g.Named("Archer")
	g.Parole(archer, true)
	for _, want := range []int32{2, 0, 0} { // 8 hexes at 6 a turn, with no regard for the enemy
		tactics.MarchParoled(g, core.Confederate)
		if got := g.Home(core.Confederate).Steps[archer.At]; got != want {
			t.Fatalf("Archer is %d from his edge, want %d", got, want)
		}
	}
}

func TestFacing(t *testing.T) {
	g := position(t, "Archer A5.05, Cutler A6.05, Meredith A5.01")
	archer := g.Named("Archer")
	if got := tactics.CompassPoint(tactics.FacingEnemy(g, archer, archer.At)); got != "NE" {
		t.Errorf("the nearest enemy is to the %s, want NE", got)
	}
	for word, turns := range map[string]int{"N": 0, "north-east": 1, "se": 2, "South": 3, "SW": 2, "northwest": 1} {
		if dir, ok := tactics.ParseCompassPoint(word); !ok || tactics.Turns(0, dir) != turns || tactics.Turns(dir, 0) != turns {
			t.Errorf("%s is side %d (%v), want %d from north", word, dir, ok, turns)
		}
	}
	if _, ok := tactics.ParseCompassPoint("east"); ok {
		t.Error("a hex has no east side")
	}
}
