package rules_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

var (
	chargeGames = flag.Int("charges", 0, "play Pickett's Charge this many times, staff against staff, if that is more than usual")
	chargeSeed  = flag.String("charge-seed", "1", `the games of "adjutant simulate --seed"`)
)

// reachesRidge reports whether an event has a brigade of the charge enter close combat on one of
// the four hexes of Cemetery Ridge that Longstreet is ordered to take, or end a move on one.
func reachesRidge(e rules.Event, charging []string) bool {
	ridge := []string{"A26.03", "A26.04", "A26.05", "A26.06"}
	return (e.Kind == rules.EventMove || e.Rule == "C-23.0a") && slices.Contains(ridge, e.To) &&
		slices.ContainsFunc(e.Units, func(name string) bool { return slices.Contains(charging, name) })
}

// playCharge plays one game of thunder-8 with the dice that the simulator gives it.
func playCharge(t *testing.T, scenario *rules.Scenario, n int) (reached bool, end rules.View) {
	dice := randDice{rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "%s %d", *chargeSeed, n))))}
	seed := dice.Uint64()
	g, _, err := scenario.Start(nil, dice)
	if err != nil {
		t.Fatal(err)
	}
	var charging []string
	for _, c := range g.View(rules.Referee, nil).Counters {
		if c.Kind == "infantry" && slices.Contains([]string{"Pickett", "Heth", "Trimble", "Wilcox-Repl"}, c.Superior) {
			charging = append(charging, c.Name)
		}
	}
	for g.Outcome() == nil {
		side := g.Waiting()[0].Side
		events, err := g.Apply(side, g.Suggest(side, "staff", seed), dice)
		if err != nil {
			t.Fatal(err)
		}
		reached = reached || slices.ContainsFunc(events, func(e rules.Event) bool { return reachesRidge(e, charging) })
	}
	return reached, g.View(rules.Referee, nil)
}

// The aim is that four charges in five reach the ridge and fail. That share is
// rounded down to whole games: 2 of the usual 3, and 40 of 50.
func TestPickettsChargeReachesTheRidgeAndFails(t *testing.T) {
	t.Parallel()
	games := testSize(2, 3, *chargeGames)
	scenario, err := rules.Open(scenarios.FS(), "thunder-8")
	if err != nil {
		t.Fatal(err)
	}
	var reaches, failures, both int
	var losses [2][]int
	for n := range games {
		reached, end := playCharge(t, scenario, n)
		for _, s := range end.Scores {
			losses[s.Side.Index()] = append(losses[s.Side.Index()], s.Lost)
		}
		failed := losses[rules.Confederate.Index()][n] > losses[rules.Union.Index()][n] && end.Outcome.Winner != rules.Confederate
		if reached {
			reaches++
		}
		if failed {
			failures++
		}
		if reached && failed {
			both++
		}
	}
	median := func(side rules.Side) int {
		lost := slices.Sorted(slices.Values(losses[side.Index()]))
		return (lost[(len(lost)-1)/2] + lost[len(lost)/2]) / 2
	}
	t.Logf("Of %d charges, %d reach the ridge; in %d the Confederates lose more men and do not win; in %d, all of that. Median losses: Union %d, Confederate %d.",
		games, reaches, failures, both, median(rules.Union), median(rules.Confederate))
	if both < 4*games/5 {
		t.Error("that is under four in five")
	}
}

func TestTheGunsBeginTheThirdDayInSupply(t *testing.T) {
	t.Parallel()
	scenario, err := rules.Open(scenarios.FS(), "thunder-8")
	if err != nil {
		t.Fatal(err)
	}
	g, _, err := scenario.Start(nil, &seededDice{})
	if err != nil {
		t.Fatal(err)
	}
	batteries := 0
	for _, c := range g.View(rules.Referee, nil).Counters {
		if c.Kind == "artillery" && c.At != "" {
			if batteries++; slices.Contains(c.State, "out-of-supply") {
				t.Errorf("%s in %s is out of supply", c.Name, c.At)
			}
		}
	}
	if batteries == 0 {
		t.Error("there are no guns")
	}
}
