package main

import (
	"fmt"
	"log/slog"

	"adjutant/mailer"
	"adjutant/mailer/sandbox"
)

type serveCommand struct{}

func (serveCommand) Run(sh *shell) error {
	host, c, err := sh.host()
	if err != nil {
		return err
	}
	host.Log = slog.New(slog.NewTextHandler(sh.err, nil))
	if c != nil {
		return host.Serve(sh.ctx, mailer.Inbox{Account: c.IMAP, Poll: c.Poll}, c.SMTP)
	}
	post, err := sandbox.Start()
	if err != nil {
		return err
	}
	defer post.Close()
	imap, smtp := post.IMAP(host.Address), post.SMTP(host.Address)
	password, err := imap.Password(sh.ctx)
	if err != nil {
		return err
	}
	fmt.Fprintf(sh.out, `There is no config file, so this is the sandbox: no mail leaves this machine.
Point a mail client at it, without TLS:

  IMAP      %s
  SMTP      %s
  user      you@example.test, or any other name at example.test
  password  %s

Then, in this folder:

  adjutant new first --scenario mcphersons-ridge --confederate you@example.test --union staff

`, imap.Server, smtp.Server, password)
	return host.Serve(sh.ctx, mailer.Inbox{Account: imap}, smtp)
}
