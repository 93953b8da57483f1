package rules_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

// BenchmarkStaffGame plays whole games, staff against staff, on one core.
func BenchmarkStaffGame(b *testing.B) {
	summaries, err := rules.List(scenarios.FS())
	if err != nil {
		b.Fatal(err)
	}
	for _, summary := range summaries {
		b.Run(summary.ID, func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				scenario, err := rules.Open(scenarios.FS(), summary.ID)
				if err != nil {
					b.Fatal(err)
				}
				dice := randDice{rand.New(rand.NewPCG(seed, 1))}
				g, _, err := scenario.Start(nil, dice)
				for err == nil && g.Outcome() == nil {
					side := g.Waiting()[0].Side
					_, err = g.Apply(side, g.Suggest(side, "staff", seed), dice)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkSheet checks and applies 60 full moves, 30 fires and 10 melees with
// the armies of the three-day battle. Apply checks the sheet itself, and its
// time includes the enemy's defensive fire and all that follows from the dice.
func BenchmarkSheet(b *testing.B) {
	scenario, g, lines := crowdedTurn(b)
	dice := randDice{rand.New(rand.NewPCG(1, 1))}
	for b.Loop() {
		b.StopTimer()
		fresh := copyOf(b, scenario, g)
		b.StartTimer()
		if _, err := fresh.Apply(rules.Union, lines, dice); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N)/100, "µs/order")
}

// crowdedTurn brings both armies onto the field of gettysburg. Thirty Union
// brigades each face an enemy, and sixty other pieces stand clear in the rear.
func crowdedTurn(b *testing.B) (*rules.Scenario, *rules.Game, []string) {
	scenario, err := rules.Open(scenarios.FS(), "gettysburg")
	if err != nil {
		b.Fatal(err)
	}
	dice := randDice{rand.New(rand.NewPCG(1, 1))}
	g, _, err := scenario.Start(nil, dice)
	must := func(_ []rules.Event, err error) {
		if b.Helper(); err != nil {
			b.Fatal(err)
		}
	}
	must(nil, err)
	must(g.Apply(rules.Confederate, []string{"standing rbm never", "pass"}, dice))
	view := g.View(rules.Referee, nil)
	// place puts a piece in the next unused cell of the columns whose numbers begin so.
	used := map[string]bool{}
	place := func(name, columns string) {
		for _, cell := range view.Board.Cells {
			if strings.HasPrefix(cell.Name[1:], columns) && len(cell.Name) == len("A30.01") && !used[cell.Name] {
				if _, err := g.Edit("set "+name+" at "+cell.Name, dice); err == nil {
					used[cell.Name] = true
					return
				}
			}
		}
		b.Fatalf("no room for %s", name)
	}
	for _, a := range view.Arrivals {
		for _, name := range a.Units {
			place(name, map[rules.Side]string{rules.Union: "5", rules.Confederate: "1"}[a.Side])
		}
	}
	for _, c := range view.Counters {
		if c.At == "" {
			place(c.Name, "5")
		}
	}
	var brigades [2][]string
	for _, c := range g.View(rules.Referee, nil).Counters {
		if c.Kind == "infantry" && len(brigades[c.Side.Index()]) < 30 {
			brigades[c.Side.Index()] = append(brigades[c.Side.Index()], c.Name)
		}
	}
	var lines []string
	for i, name := range brigades[0] {
		enemy := brigades[1][i]
		place(name, "31.")
		place(enemy, "30.")
		must(g.Edit("set "+name+" line", dice))
		must(g.Edit("set "+enemy+" line", dice))
		if lines = append(lines, name+" fire "+enemy); i%3 == 0 {
			lines[i] += ", melee " + enemy
		}
	}
	return scenario, g, withFullMoves(b, g, lines, brigades[0])
}

// withFullMoves adds sixty moves, each to the farthest cell that its piece can reach.
func withFullMoves(b *testing.B, g *rules.Game, lines, busy []string) []string {
	view := g.View(rules.Viewer(rules.Union), nil)
	centres := map[string]rules.Point{}
	for _, cell := range view.Board.Cells {
		centres[cell.Name] = cell.Centre
	}
	want := len(lines) + 60
	for _, c := range view.Counters {
		away := func(cell string) int {
			dx, dy := centres[cell].X-c.Centre.X, centres[cell].Y-c.Centre.Y
			return int(dx*dx + dy*dy)
		}
		slices.SortStableFunc(c.Reach, func(a, b string) int { return away(b) - away(a) })
		for _, cell := range c.Reach {
			more := append(slices.Clone(lines), c.Name+" move "+cell)
			if len(lines) == want || slices.Contains(busy, c.Name) {
				break
			}
			if g.Check(rules.Union, more).Err() == nil {
				lines = more
				break
			}
		}
	}
	if len(lines) < want {
		b.Fatalf("only %d lines: %v", len(lines), g.Check(rules.Union, lines).Err())
	}
	return lines
}
