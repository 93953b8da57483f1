package main

import (
	"fmt"
	"os"
	"strings"

	"adjutant/adjudicator"
)

type refereeCommand struct {
	Game    string   `arg:"" help:"The game to overrule."`
	Command []string `arg:"" sep:"none" help:"Such as: set Gamble at A17.18 because he was misplaced"`
	Key     string   `placeholder:"FILE" help:"The public OpenPGP key, for the command \"key SEAT\"."`
}

func (c *refereeCommand) Run(sh *shell, host adjudicator.Host) error {
	var keys [][]byte
	if c.Key != "" {
		key, err := os.ReadFile(c.Key)
		if err != nil {
			return fmt.Errorf("cannot read the key: %w", err)
		}
		keys = append(keys, key)
	}
	return sh.print(host.Referee(c.Game, strings.Join(c.Command, " "), keys...))
}
