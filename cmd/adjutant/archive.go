package main

import (
	"cmp"
	"fmt"
	"os"
)

type archiveCommand struct {
	Game string `arg:"" help:"A game that is over."`
	File string `arg:"" optional:"" help:"The zip file to create; else GAME.zip."`
}

func (c *archiveCommand) Run(sh *shell) error {
	host, _, err := sh.host()
	if err != nil {
		return err
	}
	return sh.print(host.Archive(c.Game, cmp.Or(c.File, c.Game+".zip")))
}

type unarchiveCommand struct {
	File string `arg:"" help:"A file from \"adjutant archive\"."`
}

func (c *unarchiveCommand) Run(sh *shell) error {
	host, _, err := sh.host()
	if err != nil {
		return err
	}
	file, err := os.ReadFile(c.File)
	if err != nil {
		return fmt.Errorf("cannot read the archive: %w", err)
	}
	return sh.print(host.Unarchive(file))
}
