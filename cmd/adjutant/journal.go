package main

import (
	"fmt"
	"os"

	"adjutant/adjudicator"
)

type exportCommand struct {
	Game string `arg:"" help:"The game. Until it is over, its seed and its secrets are left out."`
}

func (c *exportCommand) Run(sh *shell, host adjudicator.Host) error {
	journal, err := host.Export(c.Game)
	if err == nil {
		_, err = sh.out.Write(journal)
	}
	return err
}

type verifyCommand struct {
	File string `arg:"" help:"A journal, from \"adjutant export\" or a game's final mail; or an archive."`
	Head string `placeholder:"HASH" help:"The head printed at the foot of the last report."`
}

func (c *verifyCommand) Run(sh *shell) error {
	journal, err := os.ReadFile(c.File)
	if err != nil {
		return fmt.Errorf("cannot read the journal: %w", err)
	}
	return sh.print(adjudicator.Verify(journal, c.Head))
}
