package main

import (
	"errors"
	"os"
)

type authorizeCommand struct{}

func (authorizeCommand) Run(sh *shell) error {
	_, c, err := sh.host()
	if err != nil {
		return err
	}
	if c == nil || c.OAuth == nil {
		return errors.New("there is no config file with an [oauth] table; docs/providers.md says how to write one")
	}
	return sh.print("Consent is stored in "+c.OAuth.File+". Try it with `adjutant doctor`.", c.OAuth.Authorize(sh.ctx, c.IMAP.User, os.Stdin, sh.out))
}
