package main

import (
	"errors"
	"time"

	"adjutant/cmd/adjutant/internal/doctor"
)

type doctorCommand struct {
	Wait time.Duration `default:"1m" help:"How long to wait for a server, and for the test mail to come back."`
}

func (d *doctorCommand) Run(sh *shell) error {
	_, c, err := sh.host()
	if err != nil {
		return err
	}
	if c == nil {
		return errors.New("there is no config file to check; write one with `adjutant init`")
	}
	return doctor.Run(sh.ctx, c, d.Wait, sh.out)
}
