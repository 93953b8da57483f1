package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"adjutant/cmd/adjutant/internal/config"
)

type initCommand struct {
	Provider     string   `placeholder:"gmail|microsoft|fastmail" help:"Fill in this provider's servers and caps."`
	Address      string   `placeholder:"ADDR" help:"The mailbox that Adjutant is to read."`
	Host         []string `placeholder:"ADDR" help:"Your own address; may be repeated."`
	IMAP         string   `placeholder:"HOST:PORT" help:"The IMAP server, where there is no preset."`
	SMTP         string   `placeholder:"HOST:PORT" help:"The SMTP server, likewise."`
	ClientID     string   `placeholder:"ID" help:"Log in by OAuth, as the app with this ID."`
	ClientSecret string   `placeholder:"TEXT" help:"That app's secret, if it has one."`
}

func (c *initCommand) Run(sh *shell, cli *commands) error {
	options := config.InitOptions{
		Provider: c.Provider, Address: c.Address, Hosts: c.Host, IMAP: c.IMAP, SMTP: c.SMTP, ClientID: c.ClientID, ClientSecret: c.ClientSecret,
	}
	text, err := options.Text()
	if err != nil {
		return err
	}
	path := config.Path(cli.Config)
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is there already; edit it, or name another file with --config", path)
	}
	if err == nil {
		_, err = f.WriteString(text)
		err = errors.Join(err, f.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot write the config file: %w", err)
	}
	steps := []string{"Wrote " + path + ". Next:", "Read it, and put right whatever is only an example."}
	if options.UsesOAuth() {
		steps = append(steps, "Run `adjutant authorize`, to give consent in a browser.")
	} else {
		steps = append(steps, "Put the mailbox's password, or its app password, in the variable ADJUTANT_PASSWORD.")
	}
	return sh.print(strings.Join(append(steps, "Run `adjutant doctor`, and then `adjutant serve`."), "\n  "), nil)
}
