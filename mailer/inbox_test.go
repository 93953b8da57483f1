package mailer_test

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"

	"adjutant/mailer"
)

// A watcher runs an inbox, and keeps its progress as a caller would.
type watcher struct {
	arrivals chan mailer.Arrival
	log      chan string
}

func (w watcher) Write(line []byte) (int, error) {
	select {
	case w.log <- string(line):
	default:
	}
	return len(line), nil
}

func watch(t *testing.T, in mailer.Inbox) watcher {
	w := watcher{make(chan mailer.Arrival, 10), make(chan string, 10)}
	done := map[uint32]uint32{}
	in.Log = slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{Level: slog.LevelWarn}))
	if in.Resume == nil {
		in.Resume = func(validity uint32) (uint32, error) { return done[validity], nil }
	}
	first := in.Handle
	in.Handle = func(a mailer.Arrival) error {
		if first != nil {
			if err := first(a); err != nil {
				return err
			}
		}
		done[a.Validity] = a.UID
		w.arrivals <- a
		return nil
	}
	ended := make(chan error)
	go func() { ended <- in.Watch(t.Context()) }()
	t.Cleanup(func() {
		if err := receive(t, ended); !errors.Is(err, context.Canceled) {
			t.Errorf("Watch ended with %v", err)
		}
	})
	return w
}

func (w watcher) want(t *testing.T, body string) mailer.Arrival {
	t.Helper()
	a := receive(t, w.arrivals)
	if string(a.Raw) != from+"\r\n"+body {
		t.Fatalf("got mail %q, want %q", a.Raw, body)
	}
	return a
}

func TestInboxIsToldOfMail(t *testing.T) {
	t.Parallel()
	for _, security := range []string{"none", "tls", "starttls"} {
		t.Run(security, func(t *testing.T) {
			s := startIMAP(t, security)
			s.deliver("one")
			w := watch(t, mailer.Inbox{Account: s.account, Poll: time.Hour})
			if a := w.want(t, "one"); a.UID != 1 || !a.Received.Equal(arrivalTime) {
				t.Errorf("UID %d, received %v", a.UID, a.Received)
			}
			for _, raw := range []string{"two", "three"} {
				s.deliver(raw)
				w.want(t, raw)
			}
			status := must(s.user.Status("INBOX", &imap.StatusOptions{NumUnseen: true}))
			if *status.NumUnseen != 3 {
				t.Errorf("%d of 3 mails are left unseen", *status.NumUnseen)
			}
		})
	}
}

func TestInboxHeedsMailThatComesWhileItIsBusy(t *testing.T) {
	t.Parallel()
	s := startIMAP(t, "none")
	s.deliver("one")
	s.deliver("two")
	w := watch(t, mailer.Inbox{Account: s.account, Poll: time.Hour, Handle: func(a mailer.Arrival) error {
		if a.UID == 1 {
			s.deliver("three") // announced in the course of fetching "two"
		}
		return nil
	}})
	for _, raw := range []string{"one", "two", "three"} {
		w.want(t, raw)
	}
}

func TestInboxPollsWithoutIdle(t *testing.T) {
	t.Parallel()
	s := startIMAP(t, "none")
	s.mu.Lock()
	s.withhold = " IDLE"
	s.mu.Unlock()
	s.deliver("one")
	w := watch(t, mailer.Inbox{Account: s.account, Poll: 10 * time.Millisecond})
	w.want(t, "one")
	s.deliver("two")
	w.want(t, "two")
}

func TestInboxResumes(t *testing.T) {
	t.Parallel()
	s := startIMAP(t, "none")
	s.deliver("done long ago")
	asked := make(chan uint32, 1)
	w := watch(t, mailer.Inbox{Account: s.account, Resume: func(v uint32) (uint32, error) { asked <- v; return 1, nil }})
	receive(t, asked)
	s.deliver("new")
	w.want(t, "new")
}

func TestInboxOutlastsFaults(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]func(imapServer){
		"a cut link":      func(s imapServer) { s.cut() },
		"a silent server": func(s imapServer) { s.silence() },
		"a new UIDVALIDITY": func(s imapServer) {
			must(0, errors.Join(s.user.Delete("INBOX"), s.user.Create("INBOX", nil)))
			s.cut()
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startIMAP(t, "none")
			s.account.Timeout = 200 * time.Millisecond
			s.deliver("one")
			w := watch(t, mailer.Inbox{Account: s.account, Poll: 50 * time.Millisecond})
			w.want(t, "one")
			fault(s)
			s.deliver("two")
			w.want(t, "two")
		})
	}
}

func TestInboxOffersAFailedMailAgain(t *testing.T) {
	t.Parallel()
	s := startIMAP(t, "none")
	s.deliver("one")
	failure := errors.New("disk full")
	w := watch(t, mailer.Inbox{Account: s.account, Handle: func(mailer.Arrival) (err error) {
		err, failure = failure, nil
		return err
	}})
	w.want(t, "one")
	wantError(t, errors.New(receive(t, w.log)), "disk full")
}

func TestInboxFetchesOnlyTheHeaderOfAHugeMail(t *testing.T) {
	t.Parallel()
	s := startIMAP(t, "none")
	s.deliver(strings.Repeat("x", 25<<20))
	wantError(t, watch(t, mailer.Inbox{Account: s.account}).want(t, "").Refused, "larger than 25 MB")
}

// badAccounts are settings that must fail, for IMAP and SMTP alike, and say why.
var badAccounts = []struct {
	name, server string
	spoil        func(*mailer.Account)
	want         string
}{
	{"wrong password", "tls", func(a *mailer.Account) { a.Password = password("hunter2") }, "check the user and password"},
	{"untrusted TLS", "tls", func(a *mailer.Account) { a.CAFile = "" }, "name its authority in ca_file"},
	{"untrusted STARTTLS", "starttls", func(a *mailer.Account) { a.CAFile = "" }, "name its authority in ca_file"},
	{"no certificate in ca_file", "tls", func(a *mailer.Account) { a.CAFile = "testdata/orders.txt" }, "holds no PEM certificate"},
	{"STARTTLS not offered", "none", func(a *mailer.Account) { a.Security = "starttls" }, "STARTTLS"},
	{"TLS to a plain port", "none", func(a *mailer.Account) { a.Security = "tls" }, "this port does not begin with TLS"},
	{"plain to a TLS port", "tls", func(a *mailer.Account) { a.Security, a.Timeout = "none", 50*time.Millisecond }, "no answer for 50ms"},
}

func TestInboxExplainsBadAccounts(t *testing.T) {
	t.Parallel()
	for _, test := range badAccounts {
		t.Run(test.name, func(t *testing.T) {
			account := startIMAP(t, test.server).account
			test.spoil(&account)
			logged := receive(t, watch(t, mailer.Inbox{Account: account}).log)
			if !strings.Contains(logged, test.want) || strings.Contains(logged, "hunter2") {
				t.Errorf("logged %q, want %q and no password", logged, test.want)
			}
		})
	}
}
