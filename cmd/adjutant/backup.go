package main

type backupCommand struct {
	File string `arg:"" help:"Where to write the copy. It holds every game's secrets."`
}

func (c *backupCommand) Run(sh *shell) error {
	host, _, err := sh.host()
	if err != nil {
		return err
	}
	return sh.print("Wrote "+c.File+". To restore it, stop the daemon and copy it to adjutant.db in the data folder.", host.Backup(c.File))
}
