package main

import (
	"errors"
	"os"
	"time"

	"adjutant/cmd/adjutant/internal/config"
	"adjutant/cmd/adjutant/internal/doctor"
)

type authorizeCommand struct{}

func (authorizeCommand) Run(sh *shell, c *config.Config) error {
	if c == nil || c.OAuth == nil {
		return errors.New("there is no config file with an [oauth] table; docs/providers.md says how to write one")
	}
	return sh.print("Consent is stored in "+c.OAuth.File+". Try it with `adjutant doctor`.", c.OAuth.Authorize(sh.ctx, c.IMAP.User, os.Stdin, sh.out))
}

type doctorCommand struct {
	Wait time.Duration `default:"1m" help:"How long to wait for a server, and for the test mail to come back."`
}

func (d *doctorCommand) Run(sh *shell, c *config.Config) error {
	if c == nil {
		return errors.New("there is no config file to check; write one with `adjutant init`")
	}
	return doctor.Run(sh.ctx, c, d.Wait, sh.out)
}
