package main

import (
	"errors"
	"os"

	"golang.org/x/term"

	"adjutant/cmd/adjutant/internal/simulate"
	"adjutant/rules"
)

type simulateCommand struct {
	Scenario    string   `required:"" help:"A built-in scenario's id, or the path of your own." placeholder:"ID|FILE"`
	Games       int      `default:"20" help:"How many games to play." placeholder:"N"`
	Seed        string   `default:"1" help:"The same seed gives the same games." placeholder:"TEXT"`
	Option      []string `help:"Switch a house option on, or off." placeholder:"NAME[=off]"`
	Standing    []string `help:"A standing order for both sides, such as \"rbm always\"." placeholder:"ORDER"`
	Union       string   `default:"staff" enum:"staff,random,idle" help:"Who plays the Union: staff, random or idle."`
	Confederate string   `default:"staff" enum:"staff,random,idle" help:"Who plays the Confederates."`
	JSON        bool     `help:"Write each game's figures as JSON."`
}

func (c *simulateCommand) Run(sh *shell) error {
	if c.Games < 1 || c.Games > 1_000_000 {
		return errors.New("--games must be from 1 to 1000000")
	}
	scenario, _, err := openScenario(c.Scenario)
	if err != nil {
		return err
	}
	plan := simulate.Plan{
		Scenario: scenario, Games: c.Games, Seed: c.Seed, Options: c.Option, Standing: c.Standing,
		Policies: map[rules.Side]string{rules.Union: c.Union, rules.Confederate: c.Confederate},
	}
	progress := func(int) {}
	if f, ok := sh.err.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		progress = func(done int) { simulate.ProgressBar(f, done, c.Games) }
		defer progress(c.Games)
		progress(0)
	}
	games, err := simulate.Run(sh.ctx, plan, progress)
	if err != nil {
		return err
	}
	if c.JSON {
		return sh.printJSON(map[string]any{"games": games})
	}
	return simulate.Summarize(sh.out, plan, games)
}
