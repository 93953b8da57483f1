package mapview

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

type dice struct{ *rand.Rand }

func (d dice) Roll(sides int) int { return 1 + d.IntN(sides) }

// played is McPherson's Ridge as the staff plays it, seen by whoever is to move after each sheet.
var played = sync.OnceValues(func() ([]rules.View, error) {
	scenario, err := rules.Open(scenarios.FS(), "mcphersons-ridge")
	if err != nil {
		return nil, err
	}
	d := dice{rand.New(rand.NewPCG(1863, 7))}
	game, events, err := scenario.Start(nil, d)
	var views []rules.View
	for err == nil && len(game.Waiting()) > 0 {
		side := game.Waiting()[0].Side
		views = append(views, game.View(rules.Viewer(side), events))
		events, err = game.Apply(side, game.Suggest(side, "staff", 1), d)
	}
	if err != nil {
		return nil, err
	}
	return append(views, game.View(rules.Referee, events)), nil
})

func ridge(t testing.TB) []rules.View {
	t.Helper()
	views, err := played()
	if err != nil {
		t.Fatal(err)
	}
	return views
}

func gettysburg(t testing.TB) *rules.Board { return ridge(t)[0].Board }

func TestReplayOfAGame(t *testing.T) {
	t.Parallel()
	a, err := shared.Replay(slices.Values(ridge(t)), maxReplayBytes)
	if err != nil {
		t.Fatal(err)
	}
	if _, frames := playGIF(t, a); frames != len(ridge(t)) || len(a.GIF) > 1_000_000 {
		t.Errorf("%d views gave %d frames in %d bytes", len(ridge(t)), frames, len(a.GIF))
	}
}

func TestADistantEntryDoesNotShrinkTheFight(t *testing.T) {
	t.Parallel()
	views := ridge(t)
	v := views[slices.IndexFunc(views, func(v rules.View) bool {
		return slices.ContainsFunc(v.Counters, func(c rules.Counter) bool { return c.Entry == "A1.26" })
	})]
	entry := v.Board.Cells[slices.IndexFunc(v.Board.Cells, func(c rules.Shape) bool { return c.Name == "A1.26" })].Centre
	if v.Focus.Min.X <= entry.X {
		t.Errorf("the focus %v stretches to the entry at %v", v.Focus, entry)
	}
}
