package main

import (
	"fmt"
	"os"

	"adjutant/adjudicator"
)

type newCommand struct {
	Game           string   `arg:"" help:"A name for the game."`
	Scenario       string   `required:"" placeholder:"ID|FILE" help:"One of those that \"adjutant scenarios\" lists, or a file of your own."`
	Union          string   `required:"" placeholder:"ADDR|staff" help:"Who plays the Union."`
	Confederate    string   `required:"" placeholder:"ADDR|staff" help:"Who plays the Confederates."`
	Referee        string   `placeholder:"ADDR" help:"Who may overrule the game by mail; else the first of the config's hosts."`
	UnionKey       string   `placeholder:"FILE" help:"The Union player's public OpenPGP key."`
	ConfederateKey string   `placeholder:"FILE" help:"The Confederate player's public OpenPGP key."`
	RefereeKey     string   `placeholder:"FILE" help:"The referee's public OpenPGP key."`
	Signing        string   `placeholder:"ticket|dkim|pgp" help:"What makes a mail count; ticket by default."`
	Option         []string `placeholder:"NAME[=off]" help:"Switch a house option on or off; may be repeated."`
	Deadline       string   `placeholder:"3d" help:"The time for each answer, from when it is asked for; no limit by default."`
	Grace          string   `placeholder:"1d" help:"How long a late answer still counts; a third of the deadline by default, and at most a day."`
	Late           string   `placeholder:"wait|staff" help:"After the grace, tell the opponent and the referee, or let the staff answer; wait by default."`
	Away           string   `placeholder:"21d" help:"How long each player may be away in the whole game."`
	Seed           string   `placeholder:"TEXT" help:"Fix the dice. The game is announced as a test game."`
}

func (c *newCommand) Run(sh *shell, host adjudicator.Host) error {
	settings := adjudicator.Settings{
		Game: c.Game, Union: c.Union, Confederate: c.Confederate, Referee: c.Referee,
		Signing: c.Signing, Options: c.Option, Seed: c.Seed,
		Deadline: c.Deadline, Grace: c.Grace, Late: c.Late, Away: c.Away,
	}
	scenario, id, err := openScenario(c.Scenario)
	if err != nil {
		return err
	}
	settings.Scenario, settings.Files = id, scenario.Files()
	for key, path := range map[*[]byte]string{
		&settings.UnionKey: c.UnionKey, &settings.ConfederateKey: c.ConfederateKey, &settings.RefereeKey: c.RefereeKey,
	} {
		if path == "" {
			continue
		}
		if *key, err = os.ReadFile(path); err != nil {
			return fmt.Errorf("cannot read the key: %w", err)
		}
	}
	return sh.print(host.NewGame(settings))
}
