package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strconv"
	"time"

	"adjutant/adjudicator"
	"adjutant/cmd/adjutant/internal/webmail"
	"adjutant/mailer/sandbox"
	"adjutant/rules"
	"adjutant/scenarios"
)

// defaultPort keeps the sandbox's URL the same from one run to the next.
const defaultPort = 1863

// sandbox runs the daemon against built-in mail servers, and serves a web mailbox for the user.
func (s *serveCommand) sandbox(sh *shell, host adjudicator.Host) error {
	summaries, err := rules.List(scenarios.FS())
	if err != nil {
		return err
	}
	web, err := s.listen()
	if err != nil {
		return fmt.Errorf("cannot open the web mailbox: %w; choose another --port", err)
	}
	defer web.Close()
	post, err := sandbox.StartIn(filepath.Join(host.Data, "post"))
	if err != nil {
		return err
	}
	defer post.Close()
	pages, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer pages.Close()
	host.Web = adjudicator.Web{Listener: pages, URL: "http://" + web.Addr().String()}
	mailbox := webmail.Open(webmail.Settings{
		IMAP: post.IMAP(webmail.Address), SMTP: post.SMTP(webmail.Address), Host: host, Scenarios: summaries, Seed: s.Seed,
	})
	defer mailbox.Close()
	if err := mailbox.StartFirstGame(); err != nil {
		return err
	}
	password, err := mailbox.IMAP.Password(sh.ctx)
	if err != nil {
		return err
	}
	_, port, _ := net.SplitHostPort(web.Addr().String())
	// The seats' pages share the mailbox's port, so the links in old mails last from one run to the next.
	routes := http.NewServeMux()
	routes.Handle("/", mailbox.Handler(port))
	routes.Handle("/seat/", httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: pages.Addr().String()}))
	server := &http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}
	defer server.Close()
	go server.Serve(web) //nolint:errcheck // It ends only when it is closed.
	host.Log = slog.New(greeter{cmp.Or(host.Log, slog.New(slog.DiscardHandler)).Handler(), func() {
		fmt.Fprintf(sh.out, greeting, web.Addr(), host.Data, mailbox.IMAP.Server, mailbox.SMTP.Server, webmail.Address, password)
	}})
	host.IMAP, host.SMTP = post.IMAP(host.Address), post.SMTP(host.Address)
	return host.Serve(sh.ctx)
}

// A greeter forwards the daemon's log, and prints the greeting when the daemon logs "serving". Only then does the
// daemon hold the lock on the data folder.
type greeter struct {
	slog.Handler
	greet func()
}

func (greeter) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }

func (g greeter) Handle(ctx context.Context, r slog.Record) error {
	if r.Message == "serving" {
		g.greet()
	}
	return g.Handler.Handle(ctx, r)
}

const greeting = `There is no config file, so this is the sandbox: no mail leaves this machine.
Your mail is waiting at

    http://%s/

Stop with Ctrl-C; the games and their mail are kept in %s.
To use a mail program of your own instead, without TLS:

  IMAP      %s
  SMTP      %s
  user      %s
  password  %s

`

func (s *serveCommand) listen() (net.Listener, error) {
	at := func(port int) (net.Listener, error) { return net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port)) }
	if s.Port != nil {
		return at(*s.Port)
	}
	if l, err := at(defaultPort); err == nil {
		return l, nil
	}
	return at(0)
}
