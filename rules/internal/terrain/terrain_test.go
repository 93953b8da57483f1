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
	var priced, plain, spared int
	for range 2000 {
		mode, from := terrain.Mode(rng.IntN(4)), field.Cell(1+rng.IntN(f.Size()-1))
		stepCost := func(at field.Cell, l field.Link) (int, bool) {
			priced++
			return chart.Cost(f, mode, at, l), false
		}
		reach := f.Explore(from, 54, stepCost)
		goal, rates := reach[rng.IntN(len(reach))], chart.Rates[mode]
		priced = 0
		want, _, _ := f.Route(from, goal.Cell, goal.Cost, stepCost, field.Rates{Cheapest: rates.Cheapest})
		plain, priced = plain+priced, 0
		got, end, found := f.Route(from, goal.Cell, goal.Cost, stepCost, rates)
		if spared += priced; !found || end.Cost != goal.Cost || !slices.Equal(got, want) {
			t.Fatalf("mode %d goes from %s by %v for %d, want %v for %d", mode, f.Name(from), f.Names(got), end.Cost, f.Names(want), goal.Cost)
		}
	}
	if spared >= plain {
		t.Errorf("it priced %d steps with the rates, and %d without", spared, plain)
	}
}
