package terrain_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"adjutant/rules/internal/data"
	"adjutant/rules/internal/field"
	"adjutant/rules/internal/terrain"
	"adjutant/scenarios"
)

// A chart's rates let a search leave cells out. That must not cost it the path,
// nor give it another of the same cost, when the allowance only just suffices.
func TestRatesSpareWorkAndChangeNoPath(t *testing.T) {
	set, err := data.Read(scenarios.FS(), "gettysburg.txt")
	if err != nil {
		t.Fatal(err)
	}
	f, chart, rng := field.Load(set), terrain.Load(set, 6), rand.New(rand.NewPCG(1, 1))
	var tolls, plain, spared int
	for range 2000 {
		mode, from := terrain.Mode(rng.IntN(4)), field.Cell(1+rng.IntN(f.Size()-1))
		toll := func(at field.Cell, l field.Link) (int, bool) {
			tolls++
			return chart.Cost(f, mode, at, l), false
		}
		reach := f.Explore(from, 54, toll)
		goal, rates := reach[rng.IntN(len(reach))], chart.Rates[mode]
		tolls = 0
		want, _, _ := f.Route(from, goal.Cell, goal.Cost, toll, field.Rates{Cheapest: rates.Cheapest})
		plain, tolls = plain+tolls, 0
		got, end, found := f.Route(from, goal.Cell, goal.Cost, toll, rates)
		if spared += tolls; !found || end.Cost != goal.Cost || !slices.Equal(got, want) {
			t.Fatalf("mode %d goes from %s by %v for %d, want %v for %d", mode, f.Name(from), f.Names(got), end.Cost, f.Names(want), goal.Cost)
		}
	}
	if spared >= plain {
		t.Errorf("it priced %d steps with the rates, and %d without", spared, plain)
	}
}
