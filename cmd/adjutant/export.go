package main

type exportCommand struct {
	Game string `arg:"" help:"The game. Until it is over, its seed and its secrets are left out."`
}

func (c *exportCommand) Run(sh *shell) error {
	host, _, err := sh.host()
	if err != nil {
		return err
	}
	journal, err := host.Export(c.Game)
	if err == nil {
		_, err = sh.out.Write(journal)
	}
	return err
}
