// Package doctor tests a host's settings against its mail servers, and says how to fix what fails.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"

	"adjutant/cmd/adjutant/internal/config"
	"adjutant/mailer"
)

// A warning is a finding that does not stop Adjutant from working.
type warning struct{ error }

type checker struct {
	*config.Config
	wait   time.Duration
	out    io.Writer
	failed int
	junk   string // the server's name for its spam folder, if it has one
}

// Run writes a line for each check, and returns an error if any check fails. It sends one mail, from the mailbox to
// itself. It may run while the daemon does.
func Run(ctx context.Context, settings *config.Config, wait time.Duration, out io.Writer) error {
	copied := *settings
	copied.IMAP.Timeout, copied.SMTP.Timeout = wait/2, wait/2 // The mailer can take two timeouts to notice a silent server.
	c := &checker{Config: &copied, wait: wait, out: out}
	c.check(ctx, "data", c.data)
	c.check(ctx, "hosts", c.hosts)
	if c.Web.Listen != "" {
		c.check(ctx, "web", c.web)
	}
	canRead := c.check(ctx, "IMAP", c.imap)
	if canRead {
		c.check(ctx, "junk", c.findJunk)
	}
	if canSend := c.check(ctx, "SMTP", c.smtp); canRead && canSend {
		c.check(ctx, "round trip", c.roundTrip)
	}
	if c.failed > 0 {
		return fmt.Errorf("checks that failed: %d; each line marked FAIL says what to mend", c.failed)
	}
	return nil
}

func (c *checker) check(ctx context.Context, name string, try func(context.Context) (string, error)) (passed bool) {
	mark := "ok"
	finding, err := try(ctx)
	_, isWarning := errors.AsType[warning](err)
	if isWarning {
		mark, finding = "note", err.Error()
	} else if err != nil {
		mark, finding = "FAIL", err.Error()
		c.failed++
	}
	// A server's reply could hold control characters, which must not reach the terminal.
	if strings.ContainsFunc(finding, unicode.IsControl) {
		finding = strconv.Quote(finding)
	}
	fmt.Fprintf(c.out, "%-4s  %-10s  %s\n", mark, name, finding)
	return err == nil || isWarning
}

func (c *checker) data(context.Context) (string, error) {
	var f *os.File
	err := os.MkdirAll(c.Data, 0o700)
	if err == nil {
		f, err = os.CreateTemp(c.Data, "doctor-*.tmp")
	}
	if err == nil {
		_, err = f.Write(make([]byte, 1<<20))
		err = errors.Join(err, f.Sync(), f.Close(), os.Remove(f.Name()))
	}
	if err != nil {
		return "", fmt.Errorf("%w; give data a folder that this user can write, on a disk with room", err)
	}
	_, err = c.Games() // It fails on a database that is damaged, as by a copy that was cut short.
	return c.Data + " can be written", err
}

func (c *checker) hosts(context.Context) (string, error) {
	if len(c.Hosts) == 0 {
		return "", warning{errors.New("hosts is empty, so nobody can create a game by mail; add your own address")}
	}
	return c.Hosts[0] + " referees any game that names no referee", nil
}

func (c *checker) imap(ctx context.Context) (string, error) {
	if err := refusePlaceholder(c.IMAP); err != nil {
		return "", err
	}
	_, err := mailer.Inbox{Account: c.IMAP}.Check(ctx)
	return describe(c.IMAP), err
}

func (c *checker) findJunk(ctx context.Context) (_ string, err error) {
	if c.Junk == "off" {
		return "only INBOX is read", nil
	}
	c.junk, err = mailer.Inbox{Account: c.IMAP, Folder: cmp.Or(c.Junk, mailer.Junk)}.Check(ctx)
	switch {
	case err != nil:
		return "", fmt.Errorf(`%w; deadlines wait until it can be read, so mend it or set junk = "off"`, err)
	case c.junk == "" && c.Junk != "":
		return "", fmt.Errorf("the server has no folder %q; put junk right, or leave it out", c.Junk)
	case c.junk == "":
		return "", warning{errors.New(`no folder for spam was found; if there is one, name it with junk = "NAME"`)}
	}
	return c.junk + " is read too", nil
}

func (c *checker) smtp(ctx context.Context) (string, error) {
	if err := refusePlaceholder(c.SMTP); err != nil {
		return "", err
	}
	sender := mailer.NewSender(c.SMTP, c.Address)
	defer sender.Close()
	return describe(c.SMTP), sender.Check(ctx)
}

// refusePlaceholder fails, without connecting, if the server is still the example that `adjutant init` wrote.
func refusePlaceholder(a mailer.Account) error {
	if strings.Contains(a.Server, ".example.org:") {
		return fmt.Errorf("%s is only an example; put your provider's server in its place", a.Server)
	}
	return nil
}

// describe says how a successful connection was secured and how it logged in.
func describe(a mailer.Account) string {
	security := map[string]string{"tls": "TLS, its certificate trusted", "starttls": "STARTTLS, its certificate trusted", "none": "no TLS, on loopback"}
	login := "logged in as " + a.User
	if a.User == "" {
		login = "no login"
	} else if a.Token != nil {
		login += " by OAuth"
	}
	return fmt.Sprintf("%s: %s; %s", a.Server, security[a.Security], login)
}
