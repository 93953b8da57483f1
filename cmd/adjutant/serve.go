package main

import (
	"errors"
	"log/slog"

	"adjutant/cmd/adjutant/internal/config"
)

type serveCommand struct {
	Port *int   `placeholder:"N" help:"The port of the sandbox's web mailbox; else 1863, or any that is free."`
	Seed string `placeholder:"TEXT" help:"Fix the dice of the games that are started in the sandbox."`
}

func (s *serveCommand) Run(sh *shell, c *config.Config) error {
	host := hostOf(c)
	host.Log = slog.New(slog.NewTextHandler(sh.err, nil))
	if c == nil {
		return s.sandbox(sh, host)
	}
	if s.Port != nil || s.Seed != "" {
		return errors.New("--port and --seed are for the sandbox, which runs only where there is no config file")
	}
	return host.Serve(sh.ctx)
}
