package main

import "adjutant/adjudicator"

type backupCommand struct {
	File string `arg:"" help:"Where to write the copy. It holds every game's secrets."`
}

func (c *backupCommand) Run(sh *shell, host adjudicator.Host) error {
	return sh.print("Wrote "+c.File+", and checked every game in it. To go back to it, stop the daemon and run `adjutant restore "+c.File+"`.", host.Backup(c.File))
}

type restoreCommand struct {
	File string `arg:"" optional:"" help:"A backup; else the newest of the daily ones that is whole."`
}

func (c *restoreCommand) Run(sh *shell, host adjudicator.Host) error {
	return sh.print(host.Restore(c.File))
}

type salvageCommand struct {
	Backup string `arg:"" optional:"" help:"The backup for the games that are not whole; else the newest of the daily ones that is whole."`
}

func (c *salvageCommand) Run(sh *shell, host adjudicator.Host) error {
	return sh.print(host.Salvage(c.Backup))
}
