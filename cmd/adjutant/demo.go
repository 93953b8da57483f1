package main

import "adjutant/cmd/adjutant/internal/demo"

type demoCommand struct {
	Out string `default:"adjutant-demo" placeholder:"DIR" help:"Where to keep the game's mails, maps and journal; adjutant-demo by default."`
}

func (c *demoCommand) Run(sh *shell) error {
	return demo.Run(sh.ctx, c.Out, sh.out)
}
