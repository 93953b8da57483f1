// Package doctor tries a host's settings against its servers, and says how to mend what fails.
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

// A caution is a finding that does not stop Adjutant from working.
type caution struct{ error }

type visit struct {
	*config.Config
	wait   time.Duration
	out    io.Writer
	failed int
	junk   string // the server's name for that folder, if there is one
}

// Examine writes a line for each check, and fails if any check has. It sends
// one mail, from the mailbox to itself, and may run beside the daemon.
func Examine(ctx context.Context, c *config.Config, wait time.Duration, out io.Writer) error {
	own := *c
	own.IMAP.Timeout, own.SMTP.Timeout = wait/2, wait/2 // A silent server is given up after two of these.
	v := &visit{Config: &own, wait: wait, out: out}
	v.check(ctx, "data", v.data)
	v.check(ctx, "hosts", v.hosts)
	reads := v.check(ctx, "IMAP", v.imap)
	if reads {
		v.check(ctx, "junk", v.findJunk)
	}
	if sends := v.check(ctx, "SMTP", v.smtp); reads && sends {
		v.check(ctx, "round trip", v.roundTrip)
	}
	if v.failed > 0 {
		return fmt.Errorf("checks that failed: %d; each line marked FAIL says what to mend", v.failed)
	}
	return nil
}

func (v *visit) check(ctx context.Context, name string, try func(context.Context) (string, error)) (passed bool) {
	mark := "ok"
	finding, err := try(ctx)
	if _, slight := errors.AsType[caution](err); slight {
		mark, finding = "note", err.Error()
	} else if err != nil {
		mark, finding = "FAIL", err.Error()
		v.failed++
	}
	// A server's words reach the terminal only as text.
	if strings.ContainsFunc(finding, unicode.IsControl) {
		finding = strconv.Quote(finding)
	}
	fmt.Fprintf(v.out, "%-4s  %-10s  %s\n", mark, name, finding)
	return mark != "FAIL"
}

func (v *visit) data(context.Context) (string, error) {
	var f *os.File
	err := os.MkdirAll(v.Data, 0o700)
	if err == nil {
		f, err = os.CreateTemp(v.Data, "doctor-*.tmp")
	}
	if err == nil {
		_, err = f.Write(make([]byte, 1<<20))
		err = errors.Join(err, f.Sync(), f.Close(), os.Remove(f.Name()))
	}
	if err != nil {
		return "", fmt.Errorf("%w; give data a folder that this user can write, on a disk with room", err)
	}
	return v.Data + " can be written", nil
}

func (v *visit) hosts(context.Context) (string, error) {
	if len(v.Hosts) == 0 {
		return "", caution{errors.New("hosts is empty, so nobody can create a game by mail; add your own address")}
	}
	return v.Hosts[0] + " referees any game that names no referee", nil
}

func (v *visit) imap(ctx context.Context) (string, error) {
	if err := placeholder(v.IMAP); err != nil {
		return "", err
	}
	_, err := mailer.Inbox{Account: v.IMAP}.Check(ctx)
	return describe(v.IMAP), err
}

func (v *visit) findJunk(ctx context.Context) (_ string, err error) {
	if v.Junk == "off" {
		return "only INBOX is read", nil
	}
	v.junk, err = mailer.Inbox{Account: v.IMAP, Folder: cmp.Or(v.Junk, mailer.Junk)}.Check(ctx)
	switch {
	case err != nil:
		return "", fmt.Errorf(`%w; deadlines wait until it can be read, so mend it or set junk = "off"`, err)
	case v.junk == "" && v.Junk != "":
		return "", fmt.Errorf("the server has no folder %q; put junk right, or leave it out", v.Junk)
	case v.junk == "":
		return "", caution{errors.New(`no folder for spam was found; if there is one, name it with junk = "NAME"`)}
	}
	return v.junk + " is read too", nil
}

func (v *visit) smtp(ctx context.Context) (string, error) {
	if err := placeholder(v.SMTP); err != nil {
		return "", err
	}
	sender := mailer.NewSender(v.SMTP, v.Address)
	defer sender.Close()
	return describe(v.SMTP), sender.Check(ctx)
}

// placeholder refuses, without a call, a server that still stands as `init` wrote it for want of a real one.
func placeholder(a mailer.Account) error {
	if strings.Contains(a.Server, ".example.org:") {
		return fmt.Errorf("%s is only an example; put your provider's server in its place", a.Server)
	}
	return nil
}

// describe says what a login that worked has shown.
func describe(a mailer.Account) string {
	link := map[string]string{"tls": "TLS, its certificate trusted", "starttls": "STARTTLS, its certificate trusted", "none": "no TLS, on loopback"}
	login := "logged in as " + a.User
	if a.User == "" {
		login = "no login"
	} else if a.Token != nil {
		login += " by OAuth"
	}
	return fmt.Sprintf("%s: %s; %s", a.Server, link[a.Security], login)
}
