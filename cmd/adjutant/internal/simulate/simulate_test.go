package simulate

import (
	"reflect"
	"strings"
	"testing"

	"adjutant/rules"
	"adjutant/scenarios"
)

func plan(t *testing.T, union, confederate string, standing ...string) Plan {
	scenario, err := rules.Open(scenarios.FS(), "mcphersons-ridge")
	if err != nil {
		t.Fatal(err)
	}
	return Plan{
		Scenario: scenario, Games: 12, Seed: "test", Standing: standing,
		Policies: map[rules.Side]string{rules.Union: union, rules.Confederate: confederate},
	}
}

func run(t *testing.T, p Plan) []Result {
	done := 0
	games, err := Run(t.Context(), p, func(n int) { done = n })
	if err != nil || done != p.Games {
		t.Fatalf("%d games done, and the error %v", done, err)
	}
	return games
}

func TestASeedGivesTheSameGames(t *testing.T) {
	p := plan(t, "staff", "random")
	first := run(t, p)
	if !reflect.DeepEqual(first, run(t, p)) {
		t.Error("the same seed gave other games")
	}
	if p.Seed = "another"; reflect.DeepEqual(first, run(t, p)) {
		t.Error("another seed gave the same games")
	}
}

func TestTwoIdleSidesCountTenMailsAndNoMelee(t *testing.T) {
	for _, g := range run(t, plan(t, "idle", "idle")) {
		if g.Turns != 5 || g.PlayerTurns != 10 || g.Prompts != 10 || g.Melees != 0 || g.Refusals != 0 || g.Winner != "union" {
			t.Errorf("%+v", g)
		}
		if holder := g.Objectives["McPherson farm"]; holder == nil || *holder != rules.Union {
			t.Errorf("the farm is held by %v", holder)
		}
	}
}

func TestTwoStandingOrdersMakeEveryTurnOneMail(t *testing.T) {
	questions := func(games []Result) (asked, melees int) {
		for _, g := range games {
			asked, melees = asked+g.Prompts-g.PlayerTurns, melees+g.Melees
		}
		return asked, melees
	}
	if asked, _ := questions(run(t, plan(t, "staff", "staff"))); asked == 0 {
		t.Error("by default nobody was ever asked about a melee")
	}
	if asked, melees := questions(run(t, plan(t, "staff", "staff", "rbm never", "surrender grant"))); asked != 0 || melees == 0 {
		t.Errorf("%d questions in %d melees, want none in some", asked, melees)
	}
}

func TestARefusedLineIsCountedAndTheRestRun(t *testing.T) {
	p := plan(t, "idle", "idle")
	g, _, err := p.Scenario.Start(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	var r Result
	events, err := r.answer(g, rules.Confederate, []string{"Archer move A30.30", "Davis move A11.20", "standing fire hold"}, newDice(p.Seed, 0))
	if err != nil || r.Refusals != 1 || !strings.Contains(r.Refused, "B-9.14") || !strings.Contains(events[1].Text, "Davis moves") {
		t.Errorf("%+v, %v, %v", r, events, err)
	}
}

func TestSummary(t *testing.T) {
	union := rules.Union
	game := func(winner string, lost, prompts int) Result {
		return Result{
			Winner: winner, PlayerTurns: 10, Prompts: prompts, Fires: 30, Melees: 1,
			Losses: map[rules.Side]int{rules.Union: lost}, Objectives: map[string]*rules.Side{"Hill": &union},
		}
	}
	var out strings.Builder
	if err := Summarize(&out, plan(t, "staff", "idle"), []Result{game("union", 100, 10), game("draw", 900, 14), game("union", 300, 12)}); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Games won 2 0", "Men lost, median 300 (100 to 900)", "Held Hill 3 0", "Draws: 1.", "turn: 1.20 (1.40 in the worst game)"} {
		if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), want) {
			t.Errorf("no %q in\n%s", want, out.String())
		}
	}
}

func TestOneGameIsSingular(t *testing.T) {
	var out strings.Builder
	if err := Summarize(&out, plan(t, "idle", "idle"), []Result{{}}); err != nil || !strings.Contains(out.String(), ": 1 game with") {
		t.Errorf("%v:\n%s", err, out.String())
	}
}

func TestAFaultOfThePlanNamesNoGame(t *testing.T) {
	option := plan(t, "idle", "idle")
	option.Options = []string{"zeppelins"}
	for want, p := range map[string]Plan{
		"zeppelins":           option,
		`rbm cannot be "foo"`: plan(t, "idle", "idle", "rbm foo"),
		"rbm needs a value":   plan(t, "idle", "idle", "rbm"),
	} {
		if _, err := Run(t.Context(), p, func(int) {}); err == nil || !strings.Contains(err.Error(), want) || strings.HasPrefix(err.Error(), "game ") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
