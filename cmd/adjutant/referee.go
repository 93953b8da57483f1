package main

import "strings"

type refereeCommand struct {
	Game    string   `arg:"" help:"The game to overrule."`
	Command []string `arg:"" sep:"none" help:"Such as: set Gamble at A17.18 because he was misplaced"`
}

func (c *refereeCommand) Run(sh *shell) error {
	host, _, err := sh.host()
	if err != nil {
		return err
	}
	return sh.say(host.Referee(c.Game, strings.Join(c.Command, " ")))
}
