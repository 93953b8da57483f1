// Package simulate plays many games of a scenario without mail, to measure the
// rules, the scenario and the staff.
package simulate

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"adjutant/rules"
)

// Plan says what to play.
type Plan struct {
	Scenario *rules.Scenario
	Games    int
	Seed     string // the same seed gives the same games, on any number of cores
	Options  []string
	Policies map[rules.Side]string
	Standing []string // standing orders for both sides, such as "rbm always"
}

// Run plays the games on all cores, and calls progress with the number done after each.
func Run(ctx context.Context, p Plan, progress func(done int)) ([]Result, error) {
	// A bad option or standing order is reported once, as an error in the plan and not in a particular game.
	if _, err := new(Result).start(p, newDice(p.Seed, 0)); err != nil {
		return nil, err
	}
	results := make([]Result, p.Games)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var mu sync.Mutex
	done := 0
	for i := range results {
		group.Go(func() error {
			var err error
			if results[i], err = play(ctx, p, newDice(p.Seed, i)); err != nil {
				return fmt.Errorf("game %d: %w", i+1, err)
			}
			mu.Lock()
			defer mu.Unlock()
			done++
			progress(done)
			return nil
		})
	}
	return results, group.Wait()
}

type dice struct{ *rand.Rand }

func newDice(seed string, game int) dice {
	return dice{rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "%s %d", seed, game))))}
}

func (d dice) Roll(sides int) int { return 1 + d.IntN(sides) }
